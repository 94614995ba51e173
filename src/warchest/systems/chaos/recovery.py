"""The house rule by which repairs and healing take days."""

from operator import attrgetter

from warchest.base.exact import counted
from warchest.base.limits import MOST_DAYS
from warchest.battletech.condition import fieldable, until
from warchest.battletech.units import Pilot, Unit
from warchest.journal import Decision, Line
from warchest.systems.chaos.editions import Edition, Job, NextStep
from warchest.systems.chaos.effects import PilotChanged, UnitChanged
from warchest.systems.chaos.rules import ChaosRules
from warchest.systems.chaos.state import Force


def _figure(job: Job) -> str:
    grade = job.unit.grade if job.unit else ""
    return f"days_to_repair.{grade.replace('obliterated', 'destroyed')}" if grade else "days_to_heal_a_wound"


def days_for(job: Job, rules: ChaosRules) -> int:
    """Of a repair or a healing."""
    if not rules.time.repairs_take_time:
        return 0
    days: int = attrgetter(_figure(job))(rules.time)
    return days * (job.wounds or 1)


def take_time(force: Force, job: Job, rules: ChaosRules) -> Decision:
    """A unit's repairs go on side by side, and a pilot's wounds heal one after another."""
    if not (days := days_for(job, rules)):
        return
    it: Unit | Pilot
    if job.pilot:
        it, doing = force.pilot(job.subject), "recovering"
        yield PilotChanged(force=force.id, pilot=it.id, days_out=min(it.days_out + days, MOST_DAYS))
    else:
        it, doing = force.unit(job.subject), "being repaired"
        yield UnitChanged(force=force.id, unit=it.id, days_out=max(it.days_out, days))
    working = rules.marked(f"time.{_figure(job)}", f"it takes {counted(days, 'day')}")
    yield Line(text=f"{it.name} is {doing} {until(force, it.days_out)}", working=(working,))


def days_until_ready(unit: Unit, force: Force) -> int:
    return max(unit.days_out, force.pilots[unit.pilot].days_out if unit.pilot else 0)


def step_while_waiting(force: Force, rules: Edition) -> NextStep | None:
    """For a force with no unit that can fight, where waiting would give it one."""
    if not (coming := fieldable(force, rules, rules.days_to_spare(force))):
        return None
    days = min(days_until_ready(unit, force) for unit in coming)
    return NextStep("wait", f"No unit can fight {until(force, days)}. Let time pass.")
