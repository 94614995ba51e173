"""The advancement roll, what it gains, and what a crippled ship's crew may lose."""

from collections.abc import Sequence
from typing import Literal

from warchest.journal import Decision, Line
from warchest.systems.fleet.effects import ShipSet
from warchest.systems.fleet.orders import Ref
from warchest.systems.fleet.rules import LEVELS, Level
from warchest.systems.fleet.state import Fleet, Ship
from warchest.systems.fleet.stored import StoredShip

Change = Literal["trait", "level"]


def _odd_or_even(die: int, *, trait: bool, level: bool) -> Change | None:
    """What a die changes.

    Odd is a trait and even a level; where that one is impossible, the other [ruling].
    """
    if trait and (die % 2 or not level):
        return "trait"
    return "level" if level else None


def gain(crew: Level, traits_left: int, die: int) -> Change | None:
    """What a crew that advances gains. A green one always becomes regular."""
    return _odd_or_even(die, trait=crew != "green" and traits_left > 0, level=crew != "elite")


def _random_trait(traits: Sequence[str], ship: Ship, ref: Ref, purpose: str) -> str:
    if len(traits) == 1:
        return traits[0]
    faces = ", ".join(f"{face} {trait}" for face, trait in enumerate(traits, 1))
    return traits[ref.roll(f"d{len(traits)}", ship.id, purpose, f"{ship.name}'s trait ({faces})") - 1]


def advancement_roll(fleet: Fleet, ship: Ship, ref: Ref, occasion: Literal["heroic", "end"]) -> Decision:
    """Roll for a crew to advance. It is a CQ check in reverse: the crew advances by failing."""
    die = ref.rules.die(ship.crew)
    rolled = ref.roll(die, ship.id, f"{occasion} roll", f"{ship.name}'s {occasion} roll")
    working = [
        f"{rolled} on the {ship.crew} crew's {die}, advancing on {ref.rules.quality.passes_on - 1} or less"
    ]
    if ref.rules.passes(rolled):
        yield Line(text=f"{ship.name}'s crew stays as it is", working=tuple(working))
        return
    left = [trait for trait in ref.rules.traits if trait not in ship.traits]
    if gain(ship.crew, len(left), 1) != gain(ship.crew, len(left), 2):
        if ref.rules.gains.fresh_die:
            rolled = ref.roll(
                die, ship.id, f"{occasion} gain", f"{ship.name}'s gain (odd a trait, even a level)"
            )
        working.append(f"{rolled} is {'odd: a trait' if rolled % 2 else 'even: a level'}")
    match gain(ship.crew, len(left), rolled):
        case "trait":
            trait = _random_trait(left, ship, ref, f"{occasion} trait")
            told, after = f"gains {trait}", ship.but(traits=(*ship.traits, trait))
        case "level":
            after = ship.but(crew=LEVELS[LEVELS.index(ship.crew) + 1])
            told = f"is now {after.crew}, with a {ref.rules.die(after.crew)}"
        case None:
            told, after = "has nothing left to gain", ship
    yield Line(text=f"{ship.name}'s crew {told}", working=tuple(working))
    yield ShipSet(fleet=fleet.id, ship=StoredShip.of(after))


def crippled_check(fleet: Fleet, ship: Ship, ref: Ref) -> Decision:
    """Roll for what a crippled ship's crew loses. Green with no traits is the floor [ruling]."""
    die = ref.rules.die(ship.crew)
    rolled = ref.roll(die, ship.id, "crippled check", f"{ship.name}'s CQ check for being crippled")
    loss = _odd_or_even(rolled, trait=bool(ship.traits), level=ship.crew != "green")
    match None if ref.rules.passes(rolled) else loss:
        case "trait":
            trait = _random_trait(ship.traits, ship, ref, "lost trait")
            told, after = f"loses {trait}", ship.but(traits=tuple(t for t in ship.traits if t != trait))
        case "level":
            after = ship.but(crew=LEVELS[LEVELS.index(ship.crew) - 1])
            told = f"falls to {after.crew}"
        case None:
            told, after = "loses nothing", ship
    working = f"{rolled} on a {die}, passing on {ref.rules.quality.passes_on} or more"
    yield Line(text=f"{ship.name} was crippled, and its crew {told}", working=(working,))
    yield ShipSet(fleet=fleet.id, ship=StoredShip.of(after))
