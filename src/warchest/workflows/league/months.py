"""Finding who cannot begin the league's next month, by trying it, so that one force never stops the rest."""

from warchest.base.errors import Refused, WarchestError
from warchest.dice import RollNeeded, TypedDice
from warchest.journal import Command
from warchest.journal.world import World
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.contracts import league
from warchest.systems.chaos.contracts.months import NextMonth
from warchest.systems.chaos.contracts.rules import ContractRules
from warchest.systems.chaos.fixtures import playing
from warchest.systems.chaos.state import Force


def with_those_held_back(month: Command, world: World) -> Command:
    world.rules(SYSTEM).of_family(ContractRules)
    held, trial = {}, world.fork()
    for force in playing(world.state(SYSTEM)):
        if why := _not_joined(force, world) or _refusal(force, trial):
            held[force.id] = why
    return month.but(held_back=held)


def _not_joined(force: Force, world: World) -> str:
    state, rules = world.state(SYSTEM), world.rules(SYSTEM)
    if rules.schedule.next_step(state, force, rules).action == "muster":
        return "It has not mustered its roster."
    contract = league.has_to_sign(force, state)
    is_ending = contract and state.league.contract_month == contract.months
    return f"It has not signed {contract.name}." if contract and not is_ending else ""


def _refusal(force: Force, trial: World) -> str:
    """A month concerns one force alone, so one that fails half way spoils `trial` for no other."""
    try:
        for _ in range(league.months_behind(force, trial.state(SYSTEM)) + 1):
            trial.decide("trial", 0, NextMonth(force=force.id), TypedDice(()))
    except RollNeeded:
        return "There are dice to roll as its contract ends, so end that first."
    except Refused as refusal:
        return f"{refusal.cause} {refusal.way_out}".strip()
    except WarchestError as error:
        return str(error)
    return ""
