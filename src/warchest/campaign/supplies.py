"""What a command needs from outside its game. It is gathered first, so that the command carries it."""

from collections.abc import Callable
from functools import partial

from warchest.base.names import pick
from warchest.journal import Command
from warchest.journal.world import World


def look_ups(world: World) -> dict[str, Callable[[str], object]]:
    """By the kind in a field's `Names` tag."""
    return {"design": partial(_design, world), "contest": partial(_contest, world)}


def _design(world: World, name: str) -> object:
    from warchest.campaign.chaos.designs import find_design

    return find_design(world, name)


def _contest(world: World, name: str) -> str:
    from warchest.campaign.chaos.ties import contest_names

    return pick("battle", name, contest_names(world))


def supplied(command: Command, world: World, seed: str) -> Command:
    """`command` with whatever is drawn for it from the catalogue, and a report with its track."""
    if command.kind == "chaos.market-search":
        from warchest.campaign.chaos.designs import with_candidate

        return with_candidate(command, world, seed)
    if command.kind in ("chaos.track-battle", "chaos.track-finish"):
        sortie = world.state(world.systems[command.system]).force(dict(command)["force"]).sortie
        return command.but(track=sortie.track if sortie else "")
    return command
