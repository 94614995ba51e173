"""What a command needs from outside its game. It is gathered first, so that the command carries it."""

from collections.abc import Callable
from typing import Any

from warchest.journal import Command, System
from warchest.journal.world import World


def look_ups(world: World) -> dict[str, Callable[[str], object]]:
    """By the kind in a field's `Names` tag."""
    return {}


def supplied(command: Command, system: System[Any, Any], world: World, seed: str) -> Command:
    """`command` with whatever is drawn for it from the catalogue."""
    return command
