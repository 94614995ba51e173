"""What commands need from the catalogue and from other games. Each is imported only when it is asked for."""

from collections.abc import Callable
from functools import partial

from warchest.base.names import pick
from warchest.gate.deciding import Supplier
from warchest.journal import Command
from warchest.journal.world import World


class CampaignSupplier(Supplier):
    def look_ups(self, world: World) -> dict[str, Callable[[str], object]]:
        return {"design": partial(_design, world), "contest": partial(_contest, world)}

    def made_up(self, command: Command, world: World) -> str:
        if command.system != "chaos":
            return ""
        from warchest.workflows.designs import typed_in_design

        design = typed_in_design(command, world)
        return (
            f"The figures of the {design.name} were typed in, and are not the catalogue's." if design else ""
        )

    def supplied(self, command: Command, world: World, seed: str) -> Command:
        """`command` with whatever is drawn for it from the catalogue, and a report with its track."""
        if command.kind == "chaos.force-found":
            from warchest.systems.chaos.calendars import days_ahead

            return command.but(days_in=days_ahead(world.state(world.systems[command.system])))
        if command.kind == "chaos.market-search":
            from warchest.workflows.designs import with_candidate

            return with_candidate(command, world, seed)
        if command.kind in ("chaos.month", "chaos.opfor-draw"):
            from warchest.workflows.drawing import with_enemy, with_stock

            return (with_stock if command.kind == "chaos.month" else with_enemy)(command, world, seed)
        if command.kind == "chaos.league-pair":
            from warchest.workflows.league.pairing import with_pairs

            return with_pairs(command, world)
        if command.kind == "chaos.league-month":
            from warchest.workflows.league.months import with_those_held_back

            return with_those_held_back(command, world)
        if command.kind in ("chaos.track-battle", "chaos.track-finish"):
            sortie = world.state(world.systems[command.system]).force(dict(command)["force"]).sortie
            return command.but(track=sortie.track if sortie else "")
        return command


def _design(world: World, name: str) -> object:
    from warchest.workflows.designs import find_design

    return find_design(world.state(world.systems["chaos"]), name)


def _contest(world: World, name: str) -> str:
    from warchest.workflows.tracks.ties import contest_names, contests_in

    return pick("battle", name, contest_names(contests_in(world)))
