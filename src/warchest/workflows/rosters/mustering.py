"""From a roster in a file to the commands that bring it into a force."""

from collections import Counter
from collections.abc import Iterable

from warchest.base.names import folded
from warchest.battletech.profiles import Profiles
from warchest.exchange.rosters import ListedPilot, ListedUnit, RosterFile, RosterRow, unnamed_pilot
from warchest.journal import Command
from warchest.systems.chaos.pilots import AddPilot, EditPilot
from warchest.systems.chaos.rules import ChaosRules
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.units import AddUnit, EditUnit

_SET_AFTERWARDS = ("experimental_parts", "keep", "stored")  # no unit joins with these


class NameClaims:
    """A name that is taken is numbered: two pilots called Smith are two people."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(map(folded, taken))
        self._numbers = Counter[str]()

    def claim(self, name: str) -> str:
        free = name
        while folded(free) in self._taken:
            self._numbers[folded(name)] += 1
            free = f"{name} #{self._numbers[folded(name)] + 1}"
        self._taken.add(folded(free))
        return free


def is_unnamed(row: RosterRow) -> bool:
    """Whether the pilot's name was made up from the unit's."""
    names = (row.unit.name, row.unit.design.name) if row.unit else ()
    return row.pilot is not None and row.pilot.name in (unnamed_pilot(name) for name in names if name)


def keeps_seat(row: RosterRow) -> bool:
    return row.status not in ("dead", "dismissed")


class Muster:
    """Gathers the commands that add units and pilots to a force, and warnings about their names."""

    def __init__(self, force: Force, profiles: Profiles, rules: ChaosRules) -> None:
        self.force, self.profiles, self.rules = force, profiles, rules
        self.commands: list[Command] = []
        self.warnings: list[str] = []
        self.unit_names = NameClaims(unit.name for unit in force.units.values())
        self.pilot_names = NameClaims(pilot.name for pilot in force.pilots.values())
        self._ids = {it.megamek_id for things in (force.units, force.pilots) for it in things.values()}

    def add(self, roster: RosterFile) -> None:
        for row in roster.rows:
            pilot = self.add_pilot(row.pilot, row) if row.pilot else None
            if row.unit:
                self.add_unit(row.unit, pilot if keeps_seat(row) else None)
            if pilot and row.status != "active":
                self.commands.append(EditPilot(force=self.force.id, pilot=pilot, status=row.status))

    def add_pilot(self, pilot: ListedPilot, row: RosterRow) -> str:
        """Leaves them active where they have a seat to take, and gives the name that they join under."""
        name = self.claim(self.pilot_names, pilot.name, is_given=not is_unnamed(row))
        own = {"name": name, "xp": max(pilot.xp, 0), "megamek_id": self._own(pilot.megamek_id)}
        self.commands.append(AddPilot(**dict(pilot.but(xp=0))).but(force=self.force.id, **own))
        if pilot.xp < 0:
            self.commands.append(EditPilot(force=self.force.id, pilot=name, xp=pilot.xp))
        if pilot.wounds >= self.rules.force.deadly_wounds and row.status != "dead":
            self.commands.append(EditPilot(force=self.force.id, pilot=name, status="active"))
        return name

    def add_unit(self, unit: ListedUnit, pilot: str | None) -> None:
        name = self.claim(self.unit_names, unit.name or unit.design.name, is_given=bool(unit.name))
        fields = dict(unit)
        later = {key: value for key in _SET_AFTERWARDS if (value := fields.pop(key))}
        own = {"name": name, "pilot": pilot, "megamek_id": self._own(unit.megamek_id)}
        self.commands.append(AddUnit(**fields).but(force=self.force.id, **own))
        if later:
            self.commands.append(EditUnit(force=self.force.id, unit=name, **later))

    def claim(self, names: NameClaims, name: str, *, is_given: bool = True) -> str:
        free = names.claim(name)
        if is_given and free != name:
            self.warnings.append(f"The name {name} is taken, so this one is {free}.")
        return free

    def _own(self, megamek_id: str) -> str:
        """A file imported twice makes twins, and the second must not answer to the first's id."""
        is_free = megamek_id not in self._ids
        self._ids.add(megamek_id)
        return megamek_id if is_free else ""
