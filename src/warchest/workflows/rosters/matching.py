"""Which of a force's units and pilots the rows of a roster are."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from warchest.base.names import folded
from warchest.battletech.rosters import Roster
from warchest.battletech.units import Pilot, Unit
from warchest.exchange.rosters import RosterRow
from warchest.workflows.rosters.mustering import NameClaims, is_unnamed

Thing = TypeVar("Thing", Unit, Pilot)


class RowMatches(NamedTuple):
    """By the index of the row."""

    units: dict[int, Unit]
    pilots: dict[int, Pilot]


def match(rows: Sequence[RosterRow], force: Roster) -> RowMatches:
    """By name, then by a name or an id from an earlier file; a unit then by its pilot, then by its design."""
    found = RowMatches({}, {})
    people = {at: row.pilot for at, row in enumerate(rows) if row.pilot}
    names = {
        at: it.name for at, it in people.items() if not is_unnamed(rows[at]) or rows[at].former_pilot_name
    }
    pilots = force.pilots.values()
    _pair(found.pilots, _numbered(names), pilots, _name)
    _pair(found.pilots, {at: folded(rows[at].former_pilot_name) for at in people}, pilots, _name)
    _pair(found.pilots, {at: it.megamek_id for at, it in people.items()}, pilots, lambda it: it.megamek_id)

    listed, units = {at: row.unit for at, row in enumerate(rows) if row.unit}, force.units.values()
    designs = {at: it.design.name for at, it in listed.items()}
    _pair(found.units, _numbered({at: it.name for at, it in listed.items() if it.name}), units, _name)
    _pair(found.units, {at: folded(rows[at].former_unit_name) for at in listed}, units, _name)
    _pair(found.units, {at: it.megamek_id for at, it in listed.items()}, units, lambda it: it.megamek_id)
    seats = {at: (designs[at], found.pilots[at].id) for at in listed if at in found.pilots}
    _pair(found.units, seats, units, lambda it: (it.design.name, it.pilot))
    # An exported row whose unit has since left the force is not some other unit of its design.
    loose = {at: design for at, design in designs.items() if not rows[at].former_unit_name}
    lances = {at: (design, listed[at].lance) for at, design in loose.items()}
    _pair(found.units, lances, units, lambda it: (it.design.name, it.lance))
    _pair(found.units, loose, units, lambda it: it.design.name)

    riders = {at: unit.pilot for at, unit in found.units.items() if at in people and at not in names}
    _pair(found.pilots, riders, pilots, lambda it: it.id)
    return found


def _name(thing: Unit | Pilot) -> str:
    return folded(thing.name)


def _numbered(names: Mapping[int, str]) -> dict[int, str]:
    """As they were when the file first came in: its second Smith is Smith #2."""
    claims = NameClaims()
    return {at: folded(claims.claim(name)) for at, name in names.items()}


def _pair(
    found: dict[int, Thing],
    wanted: Mapping[int, Hashable],
    things: Iterable[Thing],
    key_of: Callable[[Thing], Hashable],
) -> None:
    """Gives each row that has no match yet the first free thing with the key that it wants."""
    taken = {thing.id for thing in found.values()}
    free: dict[Hashable, deque[Thing]] = defaultdict(deque)
    for thing in things:
        if thing.id not in taken:
            free[key_of(thing)].append(thing)
    for at, key in wanted.items():
        if key and at not in found and free[key]:
            found[at] = free[key].popleft()
