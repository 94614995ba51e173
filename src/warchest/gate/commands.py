"""Commands by their kind, for programs."""

from typing import Any

from warchest.base.shapes import shape_of
from warchest.base.typed import as_meant
from warchest.gate.campaign_file import SYSTEMS
from warchest.journal import Command
from warchest.journal.adoption import AdoptRules
from warchest.journal.codec import Codec


def command(kind: str, /, **fields: Any) -> Command:
    """A validated command, such as `command("chaos.repair", unit="Atlas")`."""
    codec = Codec(SYSTEMS)
    # Respelt first, since pydantic alone would take "1.000" for 1.
    return codec.command({**as_meant(fields, shape_of(codec.command_type(kind))), "kind": kind})


def command_models() -> dict[str, type[Command]]:
    """Every command's pydantic model, by its kind."""
    models: dict[str, type[Command]] = {AdoptRules.kind: AdoptRules}
    for system in SYSTEMS.with_the_calendar():
        models |= system.commands
    return dict(sorted(models.items()))
