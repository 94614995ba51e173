"""What one battle did: damage, wounds, fates, units left on a lost field, and prisoners."""

from warchest.base.errors import Impossible
from warchest.base.exact import counted
from warchest.base.names import unused
from warchest.battletech.condition import condition_of
from warchest.battletech.designs import is_graded, worse
from warchest.battletech.outcomes import UnitOutcome
from warchest.battletech.units import Pilot, PilotStatus, Unit
from warchest.journal import Decision, Line
from warchest.systems.chaos.effects import PilotChanged, PrisonerTaken, UnitChanged, UnitLeft
from warchest.systems.chaos.orders import Ref
from warchest.systems.chaos.pilots import meet_fate
from warchest.systems.chaos.reports import Report
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.stored import StoredPilot


def take_damage(outcome: UnitOutcome, force: Force, unit: Unit, ref: Ref) -> Decision:
    after = outcome.condition_after(unit, ref.rules)
    if outcome.grade and after.grade != outcome.condition_of(unit, ref.rules).grade:
        yield Line(text=f"{unit.name} still {is_graded(unit.grade)}, as it went in", warning=True)
    changed = {key: value for key, value in after._asdict().items() if value != getattr(unit, key)}
    if changed:
        yield Line(text=f"{unit.name}: {after}")
    if parts := outcome.experimental_parts:
        if after.grade == "intact":
            raise Impossible(f"{unit.name} has damaged equipment, so give its grade too.", field="damage")
        yield Line(text=f"{unit.name}: {counted(parts, 'piece')} of experimental equipment damaged")
        changed["experimental_parts"] = unit.experimental_parts + parts
    if outcome.ammo_spent:
        changed["ammo_spent"] = True
    if sheet := outcome.sheet:
        changed["sheet"] = sheet.repaired() if after.grade == "intact" else sheet
    if changed:
        yield UnitChanged(force=force.id, unit=unit.id, **changed)


def is_left_on_the_field(outcome: UnitOutcome, unit: Unit, *, field_lost: bool) -> bool:
    """Without a victory, destroyed and immobilised units are lost unless recovered [ruling]."""
    if outcome.ruling:
        return outcome.ruling == "lost"
    return field_lost and (worse(unit.grade, "crippled") or outcome.immobilised)


def take_wounds(
    outcome: UnitOutcome, force: Force, pilot: Pilot, ref: Ref, *, usual_fate: PilotStatus | None
) -> Decision:
    deadly = ref.rules.force.deadly_wounds
    if taken := outcome.wounds:
        wounds = outcome.wounds_after(pilot, ref.rules)
        yield Line(
            text=f"{pilot.name}: {counted(taken, 'wound')}{f', {wounds} in all' if wounds != taken else ''}"
        )
        yield PilotChanged(force=force.id, pilot=pilot.id, wounds=wounds)
    fate = outcome.pilot_fate or usual_fate or pilot.status
    if (fate := "dead" if pilot.wounds >= deadly else fate) != pilot.status:
        yield from meet_fate(force, pilot, fate)


def lose(force: Force, unit: Unit) -> Decision:
    yield Line(text=f"{unit.name} ({condition_of(unit)}) is lost", warning=True)
    yield UnitLeft(force=force.id, unit=unit.id)


def take_prisoners(report: Report, force: Force, ref: Ref, usual: tuple[int, int]) -> Decision:
    for captive in report.prisoners:
        name = unused(captive.name, (prisoner.name for prisoner in force.prisoners.values()))
        gunnery = usual[0] if captive.gunnery is None else captive.gunnery
        piloting = usual[1] if captive.piloting is None else captive.piloting
        prisoner = Pilot(ref.new_id(f"prisoner-{captive.key}"), name, gunnery, piloting)
        yield Line(text=f"{name} ({ref.rules.game.skills_of(prisoner)}) is taken prisoner")
        yield PrisonerTaken(force=force.id, prisoner=StoredPilot.of(prisoner))
