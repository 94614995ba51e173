"""The fleets as others are shown them: their names, their status and their facts."""

from collections.abc import Iterator, Mapping
from typing import Any

from warchest.base.exact import counted
from warchest.journal import Fact
from warchest.systems.fleet.deeds import heroic_roll_is_due, too_damaged
from warchest.systems.fleet.rules import FleetRules
from warchest.systems.fleet.state import Fleet, Fleets, Ship


def names(state: Fleets, kind: str, fleet: str) -> Mapping[str, str]:
    things: Mapping[str, Any] = state.fleets
    if kind == "ship":
        things = state.fleet(fleet).ships
    if kind == "enemy":
        things = state.fleet(fleet).under_way().enemies
    return {id_: thing.name for id_, thing in things.items()}


def report(state: Fleets, rules: FleetRules, fleet_id: str) -> dict[str, Any]:
    fleet = state.fleet(fleet_id)
    ships = [_ship(ship, fleet, rules) for ship in fleet.ships.values()]
    end_rolls = sum(ship["end_roll"] for ship in ships)
    due = f", with {counted(end_rolls, 'end roll')} due" if end_rolls else ""
    enemies = fleet.battle.enemies.values() if fleet.battle else ()
    engaged = " and ".join(other.name for other in state.challengers(fleet))
    idle = (
        f"engaged by {engaged}, and yet to start its side of the battle." if engaged else "between battles."
    )
    return {
        "fleet": fleet.name,
        "rules": rules.name,
        "ships": ships,
        "battle": fleet.battle and fleet.battle.name,
        "enemies": [{"name": enemy.name, "df": enemy.df} for enemy in enemies],
        "standing": f"{fleet.name}: {counted(len(ships), 'ship')}, "
        + (f"in {fleet.battle.name}{due}." if fleet.battle else idle),
    }


def _ship(ship: Ship, fleet: Fleet, rules: FleetRules) -> dict[str, Any]:
    part = fleet.part_of(ship)
    return {
        "name": ship.name,
        "df": ship.df,
        "crew": ship.crew,
        "die": rules.die(ship.crew),
        "traits": list(ship.traits),
        "player": ship.player or fleet.player,
        "damage": part.damage,
        "end_roll": part.earned and not too_damaged(part, rules),
        "heroic_roll_made": part.heroic == "made",
        "heroic_roll_due": heroic_roll_is_due(part, rules),
    }


def facts(state: Fleets) -> Iterator[Fact]:
    for fleet in state.fleets.values():
        yield Fact(fleet.id, fleet.name, "battle", fleet.battle.name if fleet.battle else "none")
        for ship in fleet.ships.values():
            part = fleet.part_of(ship)
            aspects = {
                "DF": str(ship.df),
                "crew": ship.crew,
                "traits": ", ".join(ship.traits) or "none",
                "damage": part.damage,
                "end roll": "earned" if part.earned else "none",
            }
            yield from (Fact(ship.id, ship.name, aspect, value) for aspect, value in aspects.items())
