"""Bringing a force into line with a roster that it was imported from, or exported to."""

from collections.abc import Collection, Mapping
from typing import Any

from warchest.base.names import folded
from warchest.base.records import Record
from warchest.battletech.abilities import read_ability
from warchest.battletech.condition import assessed, condition_of
from warchest.battletech.units import Pilot, PilotStatus, Unit
from warchest.exchange.rosters import ListedPilot, ListedUnit, RosterFile, RosterRow
from warchest.systems.chaos.forces import EditForce
from warchest.systems.chaos.pilots import AssignPilot, EditPilot
from warchest.systems.chaos.units import EditUnit
from warchest.workflows.rosters.matching import match
from warchest.workflows.rosters.mustering import Muster, NameClaims, is_unnamed, keeps_seat

_CONDITION = {"grade", "troopers_lost", "suits_damaged"}


class Update(Muster):
    """Changes only what the file gives, adds what is new, and removes nothing."""

    def add(self, roster: RosterFile) -> None:
        rows, force = roster.rows, self.force
        units, pilots = match(rows, force)
        self._seats = {unit.id: unit.pilot for unit in force.units.values()}
        self._units = {pilot: unit for unit, pilot in self._seats.items()}
        for at, row in enumerate(rows):
            self._take(row, units.get(at), pilots.get(at))
        listed = {it.id for things in (units, pilots) for it in things.values()}
        absent = [
            it.name for things in (force.units, force.pilots) for it in things.values() if it.id not in listed
        ]
        if absent:
            self.warnings.append(f"These are not in the file, and stay in the force: {', '.join(absent)}.")
        chiefs = [at for at, row in enumerate(rows) if row.pilot and row.pilot.commander]
        demoted = (
            row.pilot.name
            for at, row in enumerate(rows)
            if at in pilots and pilots[at].id == force.commander and row.pilot and not chiefs
            if "commander" in row.pilot.model_fields_set
        )
        self.warnings += (f"The file names no commander, so {name} still commands." for name in demoted)
        if len(chiefs) > 1:
            self.warnings.append("The file names several commanders, and the last of them commands.")

    def _take(self, row: RosterRow, unit: Unit | None, pilot: Pilot | None) -> None:
        force, who = self.force, ""
        status: PilotStatus = "active"
        if row.pilot and pilot:
            who, status = pilot.id, self._edit_pilot(pilot, row.pilot, row)
        elif row.pilot:
            who = self.add_pilot(row.pilot.but(commander=row.pilot.commander and not force.commander), row)
        if row.pilot and row.pilot.commander and who != force.commander and (pilot or force.commander):
            self.commands.append(EditForce(force=force.id, commander=who))
        wanted = row.status if row.gives_status or row.status != "active" else status
        rider = who if wanted not in ("dead", "dismissed") and keeps_seat(row) else ""
        is_moving = bool(row.unit and rider and (not unit or self._seats[unit.id] != rider))
        if is_moving and status != "active":  # only the active can take a seat
            self.commands.append(EditPilot(force=force.id, pilot=who, status=(status := "active")))
        if row.unit and unit:
            self._edit_unit(unit, row.unit, row)
            if is_moving or (row.gives_seat and not rider and self._seats[unit.id] not in ("", who)):
                self._seat(rider, unit)
        elif row.unit:
            self._vacate(rider)
            self.add_unit(row.unit, rider or None)
        if who and wanted != status:
            self.commands.append(EditPilot(force=force.id, pilot=who, status=wanted))

    def _seat(self, pilot: str, unit: Unit) -> None:
        ousted = self._seats[unit.id]
        self.commands.append(
            AssignPilot(force=self.force.id, pilot=pilot or ousted, unit=unit.id if pilot else None)
        )
        self._vacate(ousted)
        self._vacate(pilot)
        self._seats[unit.id], self._units[pilot] = pilot, unit.id

    def _vacate(self, pilot: str) -> None:
        if pilot and (unit := self._units.pop(pilot, None)):
            self._seats[unit] = ""

    def _edit_pilot(self, pilot: Pilot, listed: ListedPilot, row: RosterRow) -> PilotStatus:
        """Gives the status that this leaves them in."""
        abilities = tuple(str(read_ability(it, self.rules)) for it in listed.abilities)
        listed = listed.but(abilities=abilities) if abilities else listed
        is_as_skilled = self.rules.game.levels(listed) == self.rules.game.levels(pilot)
        assumed = ("gunnery", "piloting") if row.assumes_skills or is_as_skilled else ()
        now = vars(pilot) | dict(self.profiles(pilot.id))
        edits = _differences(listed, now, ("name", "commander", "megamek_id", *assumed))
        if not is_unnamed(row):
            edits |= self._renaming(self.pilot_names, pilot, listed.name)
        if edits:
            self.commands.append(EditPilot(force=self.force.id, pilot=pilot.id, **edits))
        if edits.get("wounds", 0) < self.rules.force.deadly_wounds:
            return pilot.status
        self._vacate(pilot.id)
        return "dead"

    def _edit_unit(self, unit: Unit, listed: ListedUnit, row: RosterRow) -> None:
        edits = _differences(listed, vars(unit), ("name", "design", "sheet", "megamek_id", *_CONDITION))
        edits |= self._renaming(self.unit_names, unit, listed.name or unit.name)
        design = unit.design.but(**row.figures) if listed.design.name == unit.design.name else listed.design
        if design != unit.design:
            edits["design"] = design
        if _CONDITION & listed.model_fields_set:
            kept = unit if design.has_troopers and listed.grade != "intact" else listed
            lost, damaged = (
                getattr(listed if key in listed.model_fields_set else kept, key)
                for key in ("troopers_lost", "suits_damaged")
            )
            grade = listed.grade or (None if design.has_troopers else unit.grade)
            if (condition := assessed(design, grade, lost, damaged, self.rules)) != condition_of(unit):
                edits |= condition._asdict()
        if edits:
            self.commands.append(EditUnit(force=self.force.id, unit=unit.id, **edits))
        if (
            (listed.sheet.locations or listed.sheet.pips)
            and listed.sheet != unit.sheet
            and listed.grade != "intact"
        ):
            self.warnings.append(
                f"{unit.name} takes the file's condition, but not its damage point by point."
            )

    def _renaming(self, names: NameClaims, thing: Unit | Pilot, name: str) -> dict[str, str]:
        """Smith #2 is still the Smith of the file."""
        is_same = folded(name) in (folded(thing.name), folded(thing.name).rpartition(" #")[0])
        return {} if is_same else {"name": self.claim(names, name)}


def _differences(listed: Record, now: Mapping[str, Any], but_for: Collection[str]) -> dict[str, Any]:
    given = ((key, value) for key, value in listed if key in listed.model_fields_set and key not in but_for)
    return {key: value for key, value in given if value is not None and value != now[key]}
