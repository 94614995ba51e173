"""A roster as some file holds it, and the commands that bring it into a force."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from warchest.base.errors import BadInput
from warchest.base.names import unused
from warchest.journal import Command
from warchest.systems.chaos.designs import looked_up
from warchest.systems.chaos.pilots import AddPilot, EditPilot
from warchest.systems.chaos.state import Force, PilotStatus
from warchest.systems.chaos.units import AddUnit, EditUnit


@dataclass(frozen=True)
class RosterRow:
    """A unit with its pilot, or either alone. The unit's design is the whole record."""

    unit: AddUnit | None = None
    pilot: AddPilot | None = None
    status: PilotStatus = "active"
    ammo_spent: bool = False


@dataclass(frozen=True)
class RosterFile:
    rows: tuple[RosterRow, ...]
    warnings: tuple[str, ...] = ()

    @classmethod
    def of(cls, source: str, rows: Sequence[RosterRow], warnings: Sequence[str]) -> Self:
        if not rows:
            raise BadInput(source, " ".join(["lists no units that can be used.", *warnings]))
        return cls(tuple(rows), tuple(warnings))

    def commands(self, force: Force) -> Iterator[Command]:
        """A name that is already taken is numbered: two pilots called Smith are two people."""
        units = [unit.name for unit in force.units.values()]
        pilots = [pilot.name for pilot in force.pilots.values()]
        ids = {thing.megamek_id for things in (force.units, force.pilots) for thing in things.values()}
        for row in self.rows:
            pilot = row.pilot and _claim(row.pilot.name, pilots)
            if row.pilot:
                yield row.pilot.but(force=force.id, name=pilot, megamek_id=_own(row.pilot.megamek_id, ids))
            if row.unit:
                name = _claim(row.unit.name or looked_up(row.unit.design).name, units)
                seated = pilot if row.status not in ("dead", "dismissed") else None
                yield row.unit.but(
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
