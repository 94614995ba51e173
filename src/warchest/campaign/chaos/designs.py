"""Where a campaign meets the catalogue."""

from warchest.base.names import folded
from warchest.catalog import load_catalog
from warchest.dice import seeded
from warchest.journal import Command
from warchest.journal.world import World
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.designs import Design
from warchest.systems.chaos.market import ACQUISITION, SearchMarket
from warchest.systems.chaos.measures import weight_class


def find_design(world: World, name: str) -> Design:
    """The catalogue's, or failing that one on a roster, which may have been typed in by hand."""
    catalog = load_catalog()
    on_a_roster = (
        unit.design for force in world.state(SYSTEM).forces.values() for unit in force.units.values()
    )
    named = (design for design in on_a_roster if folded(design.name) == folded(name))
    return catalog.get(name) or next(named, None) or catalog.find(name)


def with_candidate(search: Command, world: World, seed: str) -> Command:
    """A general search's candidate is keyed like its roll, so undoing and searching again finds the same."""
    if not isinstance(search, SearchMarket) or search.design:
        return search.but(candidate=None)
    rules = world.rules(SYSTEM)
    fitting = [
        design
        for design in load_catalog().designs()
        if design.type == search.type and search.weight_class in (None, weight_class(design, rules))
    ]
    chance = seeded(seed, search.force, "candidate", world.last_occurrence(search.force, ACQUISITION) + 1)
    return search.but(candidate=chance.choice(fitting) if fitting else None)
