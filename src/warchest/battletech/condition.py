"""The state that a unit is in, and whether it can fight."""

from collections.abc import Iterable
from typing import NamedTuple

from warchest.base.dates import date_told, days_after
from warchest.base.errors import Impossible
from warchest.base.exact import counted
from warchest.battletech.crippling import grade_of_troopers, least_casualties
from warchest.battletech.designs import GRADE_NAMES, Design, Grade, is_graded, worse
from warchest.battletech.rosters import Roster
from warchest.battletech.rules import BattleTechRules
from warchest.battletech.units import Pilot, Unit


class Condition(NamedTuple):
    grade: Grade
    troopers_lost: int = 0
    suits_damaged: int = 0

    def __str__(self) -> str:
        return GRADE_NAMES[self.grade] + self.casualties

    @property
    def casualties(self) -> str:
        lost = f", {counted(self.troopers_lost, 'trooper')} lost" if self.troopers_lost else ""
        damaged = f", {counted(self.suits_damaged, 'suit')} damaged" if self.suits_damaged else ""
        return lost + damaged


def condition_of(unit: Unit) -> Condition:
    return Condition(unit.grade, unit.troopers_lost, unit.suits_damaged)


def assessed(
    design: Design, grade: Grade | None, lost: int, damaged: int, rules: BattleTechRules
) -> Condition:
    """Troopers' grade follows from their casualties unless it is given; a grade alone means the fewest."""
    if (lost and not design.has_troopers) or (damaged and design.type != "battle-armor"):
        raise Impossible(f"{design.name} has no {'suits' if damaged else 'troopers'} to count.")
    if lost + damaged > design.troopers:
        raise Impossible(
            f"{design.name} has only {design.troopers} troopers: {lost} lost and {damaged} damaged is more."
        )
    if not design.has_troopers:
        return Condition(grade or "intact")
    if grade and (worse(grade, "crippled") or not lost + damaged):
        return Condition(grade, *least_casualties(design, grade, rules.crippling))
    if grade in (None, "intact") or lost == design.troopers:
        return Condition(grade_of_troopers(design, lost, damaged, rules.crippling), lost, damaged)
    return Condition(grade or "intact", lost, damaged)


def needs_pilot(unit: Unit) -> bool:
    """Troopers are their own crew, and a lent unit brings one [ruling]."""
    return not (unit.design.has_troopers or unit.supplemental)


def require_active(pilot: Pilot) -> None:
    if pilot.status != "active":
        raise Impossible(f"{pilot.name} is {pilot.status}.", field="pilot")


def is_fit(pilot: Pilot, rules: BattleTechRules) -> bool:
    return pilot.status == "active" and pilot.wounds <= rules.force.fieldable_wounds


def until(force: Roster, days: int) -> str:
    """When something that is out for these days will be back."""
    return f"until {date_told(days_after(force.date, days))}" if force.date else f"for {counted(days, 'day')}"


def why_unfieldable(unit: Unit, force: Roster, rules: BattleTechRules, after_days: int = 0) -> str:
    """Empty for a unit that can fight, now or once some days have passed."""
    pilot = force.pilots.get(unit.pilot)
    if unit.stored:
        return "it is in storage"
    if unit.laid_up:
        return "it is not yet ready"
    if worse(unit.grade, rules.force.fieldable_grade):
        return f"it {is_graded(unit.grade)}"
    if unit.days_out > after_days:
        return f"it is being repaired {until(force, unit.days_out)}"
    if pilot is None:
        return "it has no pilot or crew" if needs_pilot(unit) else ""
    if pilot.status != "active":
        return f"{pilot.name} is {pilot.status}"
    if pilot.days_out > after_days:
        return f"{pilot.name} is recovering {until(force, pilot.days_out)}"
    return "" if is_fit(pilot, rules) else f"{pilot.name} has {counted(pilot.wounds, 'wound')}"


def fieldable(force: Roster, rules: BattleTechRules, after_days: int = 0) -> list[Unit]:
    return [unit for unit in force.units.values() if not why_unfieldable(unit, force, rules, after_days)]


def initiative_bonus(pilots: Iterable[Pilot]) -> int:
    return max((pilot.command for pilot in pilots if pilot.status == "active"), default=0)
