"""Commands by their kind, for programs."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from warchest.campaign.campaign import SYSTEMS, Campaign
from warchest.campaign.rulebooks import find_pack
from warchest.journal import Command
from warchest.journal.adoption import AdoptRules
from warchest.journal.codec import Codec
from warchest.packs import amended

if TYPE_CHECKING:
    from warchest.opfor.builder import OpForBuilder


def command(kind: str, /, **fields: Any) -> Command:
    """A validated command, such as `command("chaos.repair", unit="Atlas")`."""
    return Codec(SYSTEMS).command({**fields, "kind": kind})


def command_models() -> dict[str, type[Command]]:
    """Every command's pydantic model, by its kind."""
    models: dict[str, type[Command]] = {AdoptRules.kind: AdoptRules}
    for system in SYSTEMS.all():
        models |= system.commands
    return dict(sorted(models.items()))


def use_rules(pack: str | Path) -> Command:
    """The command that adopts a built-in pack or a TOML file."""
    return AdoptRules.of(*find_pack(str(pack)))


def set_rules(campaign: Campaign, changes: Mapping[str, Any], *, game: str = "chaos") -> Command:
    """The command that changes the figures at these dotted keys, as house rules."""
    return AdoptRules.of(SYSTEMS[game], amended(campaign.rules(SYSTEMS[game]), changes))


def roll_opfor(rules: str | Path = "chaos", **wishes: Any) -> "OpForBuilder":
    """An OpFor with no campaign, to adjust or export: `roll_opfor(budget=5000, skill="veteran")`."""
    from warchest.opfor.builder import OpForBuilder

    return OpForBuilder(SYSTEMS["chaos"].load_pack(rules)).roll(**wishes)
