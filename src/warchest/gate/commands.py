"""Commands by their kind, for programs."""

from typing import Any

from warchest.gate.campaign_file import SYSTEMS
from warchest.journal import Command
from warchest.journal.adoption import AdoptRules
from warchest.journal.codec import Codec


def command(kind: str, /, **fields: Any) -> Command:
    """A validated command, such as `command("chaos.repair", unit="Atlas")`."""
    return Codec(SYSTEMS).command({**fields, "kind": kind})


def command_models() -> dict[str, type[Command]]:
    """Every command's pydantic model, by its kind."""
    models: dict[str, type[Command]] = {AdoptRules.kind: AdoptRules}
    for system in SYSTEMS.with_the_calendar():
        models |= system.commands
    return dict(sorted(models.items()))
