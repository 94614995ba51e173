"""From a roster in a file to the commands that bring it into a force."""

from collections.abc import Iterator

from warchest.base.names import unused
from warchest.exchange.rosters import RosterFile
from warchest.journal import Command
from warchest.systems.chaos.pilots import AddPilot, EditPilot
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.units import AddUnit, EditUnit


def muster(roster: RosterFile, force: Force) -> Iterator[Command]:
    """The commands that add it. A name that is taken is numbered: two pilots called Smith are two people."""
    units = [unit.name for unit in force.units.values()]
    pilots = [pilot.name for pilot in force.pilots.values()]
    ids = {thing.megamek_id for things in (force.units, force.pilots) for thing in things.values()}
    for row in roster.rows:
        pilot = row.pilot and _claim(row.pilot.name, pilots)
        if row.pilot:
            yield AddPilot(**dict(row.pilot)).but(
                force=force.id, name=pilot, megamek_id=_own(row.pilot.megamek_id, ids)
            )
        if row.unit:
            name = _claim(row.unit.name or row.unit.design.name, units)
            seated = pilot if row.status not in ("dead", "dismissed") else None
            yield AddUnit(**dict(row.unit)).but(
                force=force.id, name=name, pilot=seated, megamek_id=_own(row.unit.megamek_id, ids)
            )
            if row.ammo_spent:
                yield EditUnit(force=force.id, unit=name, ammo_spent=True)
        if pilot and row.status != "active":
            yield EditPilot(force=force.id, pilot=pilot, status=row.status)


def _own(megamek_id: str, taken: set[str]) -> str:
    """A file imported twice makes twins, and the second must not answer to the first's id."""
    is_free = megamek_id not in taken
    taken.add(megamek_id)
    return megamek_id if is_free else ""


def _claim(name: str, taken: list[str]) -> str:
    taken.append(unused(name, taken))
    return taken[-1]
