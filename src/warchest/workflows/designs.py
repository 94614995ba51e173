"""Where a campaign meets the catalogue."""

from collections.abc import Iterator
from itertools import chain

from warchest.base.names import folded
from warchest.battletech.designs import PARTICULARS, Design
from warchest.battletech.measures import weight_class
from warchest.catalog import load_catalog
from warchest.dice import seeded
from warchest.journal import Command
from warchest.journal.world import World
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.market import ACQUISITION, SearchMarket
from warchest.systems.chaos.state import Chaos, Force


def find_design(state: Chaos, name: str) -> Design:
    """The catalogue's, or failing that one that the campaign holds, which may have been typed in by hand."""
    catalog = load_catalog()
    held = (design for force in state.forces.values() for design in _designs_of(force))
    named = (design for design in held if folded(design.name) == folded(name))
    return catalog.get(name) or next(named, None) or catalog.find(name)


def _designs_of(force: Force) -> Iterator[Design]:
    yield from (unit.design for unit in force.units.values())
    yield from [force.offer] if force.offer else []
    if force.opfor and force.opfor.revealed:
        yield from (enemy.unit.design for enemy in force.opfor.enemies)


def typed_in_design(command: Command, world: World) -> Design | None:
    """Limits and prices go by a design's figures, so a player's must be the catalogue's or the GM's."""
    for design in (value for _field, value in command if isinstance(value, Design)):
        held = (it for force in world.state(SYSTEM).forces.values() for it in _designs_of(force))
        known = filter(None, chain([load_catalog().get(design.name)], held))
        stated = [name for name in PARTICULARS if getattr(design, name)]
        if not any(
            design.is_same(it) and all(getattr(design, name) == getattr(it, name) for name in stated)
            for it in known
        ):
            return design
    return None


def with_candidate(search: Command, world: World, seed: str) -> Command:
    """A general search's candidate is keyed like its roll, so undoing and searching again finds the same."""
    if not isinstance(search, SearchMarket) or search.design:
        return search.but(candidate=None)
    rules, year = world.rules(SYSTEM), world.state(SYSTEM).force(search.force).year
    fitting = [
        design
        for design in load_catalog().designs()
        if design.type == search.type
        and search.weight_class in (None, weight_class(design, rules))
        and design.is_built_by(year)
    ]
    chance = seeded(seed, search.force, "candidate", world.last_occurrence(search.force, ACQUISITION) + 1)
    return search.but(candidate=chance.choice(fitting) if fitting else None)
