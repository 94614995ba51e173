"""What a pack says of honours. Each is a condition on a pilot's service record, tried after every battle."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any

from warchest.base.records import Label, Record
from warchest.packs import Formula, Over
from warchest.packs.loading import built_in_table

MEASURES = (
    *("battles", "victories", "defeats", "kills", "wounds", "wrecks", "machines"),
    *("leaders_downed", "scores_settled", "battles_in_this_machine", "battles_unscathed"),
    *("kills_this_battle", "wounds_this_battle", "tons_outweighed", "comrades_down", "standing", "alive"),
)


class Honour(Record):
    when: Annotated[Formula, Over(*MEASURES)]
    citation: Label = ""


@cache
def usual_honours() -> dict[str, Any]:
    """Those of the built-in packs, for a pack that was saved without any."""
    return dict(built_in_table(Path(__file__).with_name("battletech.toml"))["honours"])
