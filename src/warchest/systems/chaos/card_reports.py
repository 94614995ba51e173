"""An Alpha Strike report, turned into the grades, wounds and fates that every report has."""

from collections.abc import Generator

from warchest.base.errors import Impossible, WayOut, found
from warchest.battletech import card_damage
from warchest.battletech.designs import Grade, worse
from warchest.battletech.pips import UNMARKED, Pips
from warchest.battletech.rules import Cards
from warchest.battletech.units import Pilot, Unit
from warchest.journal import Effect, Line
from warchest.systems.chaos import barracks
from warchest.systems.chaos.battles import Battle
from warchest.systems.chaos.orders import Ref
from warchest.systems.chaos.reports import Report
from warchest.systems.chaos.state import Force

WRECK_ROLL, CREW_ROLL = "truly destroyed", "crew"
Reading = Generator[Effect | Line, None, Report]


def _deployed(battle: Battle, ref: Ref) -> list[tuple[Force, Unit]]:
    forces = map(ref.state.force, battle.forces)
    return [(force, force.unit(id_)) for force in forces for id_ in battle.sorties[force.id].deployed]


def with_ammunition_spent(report: Report, battle: Battle, ref: Ref) -> Report:
    """Every unit that fought needs rearming, unless it has ENE."""
    if not ref.rules.game.has_cards:
        return report
    armed = (
        unit.id
        for _, unit in _deployed(battle, ref)
        if not (unit.design.card and unit.design.card.has("ENE"))
    )
    return report.but(ammo_spent=tuple(dict.fromkeys((*report.ammo_spent, *armed))))


def read(report: Report, battle: Battle, ref: Ref) -> tuple[Report, list[Effect | Line]]:
    """The plain report; and the rolls' lines and the barracks' effects, which follow the battle's own."""
    if ref.rules.cards is None:
        if field := "pips" if report.pips else "squads_lost" if report.squads_lost else "":
            cause = f"That is how Alpha Strike is reported, and this campaign plays {ref.rules.game.title}."
            raise Impossible(cause, WayOut("State the unit's grade.", "damage"), field=field)
        return report, []
    reading, afterwards = _read(report, battle, ref.rules.cards, ref), []
    while True:
        try:
            afterwards.append(next(reading))
        except StopIteration as end:
            return end.value.but(pips={}, squads_lost={}), afterwards


def _read(report: Report, battle: Battle, rules: Cards, ref: Ref) -> Reading:
    deployed, enemies = _deployed(battle, ref), battle.opfor.enemies if battle.opfor else ()
    if {*report.pips, *report.squads_lost} - {unit.id for _, unit in deployed} - {it.id for it in enemies}:
        raise Impossible("Only a unit that is deployed has a card in this battle.", field="pips")
    for force, unit in deployed:
        if unit.design.has_troopers:
            report = yield from barracks.after_the_battle(
                report, force, unit, battle.sorties[force.id], rules, ref
            )
        elif unit.id in report.squads_lost:
            raise Impossible(f"{unit.name} is not infantry or battle armour.", field="squads_lost")
        elif unit.id in report.pips or (unit.id in report.immobilised and unit.id not in report.damage):
            report = yield from _own(report, unit, force.pilots.get(unit.pilot), rules, ref)
    for enemy in (it for it in enemies if it.id in report.pips):
        ending = found(
            report.enemies.get(enemy.id), f"Say what became of {enemy.name}, as well as its damage."
        )
        pips = _marked(report, enemy.unit)
        grade = yield from _graded(enemy.unit, pips, ending.grade, rules, ref)
        ending = ending.but(grade=grade, sheet=enemy.unit.sheet.but(pips=pips.carried_on()))
        report = report.but(enemies=report.enemies | {enemy.id: ending})
    return report


def _marked(report: Report, unit: Unit) -> Pips:
    pips = report.pips.get(unit.id, UNMARKED).on_top_of(unit.sheet.pips or UNMARKED)
    card_damage.require_on_the_card(unit.name, unit.design, pips)
    return pips.on_top_of(Pips(hits=("immobilised",))) if unit.id in report.immobilised else pips


def _graded(
    unit: Unit, pips: Pips, stated: Grade | None, rules: Cards, ref: Ref
) -> Generator[Line, None, Grade]:
    """A grade that is stated stands, and needs no roll."""
    grade, why = stated or card_damage.level_of(unit.name, unit.design, pips, rules), ""
    if grade == "destroyed" and not stated and not unit.design.has_troopers:
        grade, why = card_damage.wreck_of(
            unit.design,
            pips,
            rules,
            lambda: ref.roll("2d6", unit.id, WRECK_ROLL, f"whether {unit.name} can be repaired"),
        )
    if pips.carried_on() != UNMARKED:
        end = {"destroyed": ", but it can be repaired", "obliterated": ", and truly destroyed"}.get(grade, "")
        yield Line(text=f"{unit.name}'s card has {pips}{end}", working=(why,) if why else ())
    return grade


def _own(report: Report, unit: Unit, pilot: Pilot | None, rules: Cards, ref: Ref) -> Reading:
    pips, ending = _marked(report, unit), report.enemies.get(unit.id) or report.taken.get(unit.id)
    said = report.pips.get(unit.id, UNMARKED)
    if 0 < said.armor < pips.armor or 0 < said.structure < pips.structure:
        yield Line(text=f"{unit.name} went in with {unit.sheet.pips}, which stays marked", warning=True)
    grade = yield from _graded(
        unit, pips, report.damage.get(unit.id) or (ending.grade if ending else None), rules, ref
    )
    stuck = [unit.id] if pips.has("immobilised") else []
    report = report.but(
        damage=report.damage | {unit.id: grade},
        sheets=report.sheets | {unit.id: unit.sheet.but(pips=pips.carried_on())},
        immobilised=tuple(dict.fromkeys((*report.immobilised, *stuck))),
    )
    if (
        pilot is None
        or pilot.id in report.wounds
        or pilot.id in report.fates
        or (ending and ending.takes_prisoner)
    ):
        return report
    return (yield from _crew(report, pilot, pips, worse(grade, "crippled"), rules, ref))


def _crew(report: Report, pilot: Pilot, pips: Pips, is_wrecked: bool, rules: Cards, ref: Ref) -> Reading:
    """A crew is wounded or it is not, so a second wound adds nothing to the first [ruling]."""

    def roll() -> int:
        return ref.roll("2d6", pilot.id, CREW_ROLL, f"what became of {pilot.name}")

    fate, why = card_damage.crew_of(pips, rules, roll if is_wrecked else None)
    if why:
        yield Line(text=f"{pilot.name} {'got out' if fate == 'unhurt' else 'was'} {fate}", working=(why,))
    if fate == "killed":
        return report.but(fates=report.fates | {pilot.id: "dead"})
    if fate == "wounded" and pilot.wounds < rules.wounds:
        return report.but(wounds=report.wounds | {pilot.id: rules.wounds - pilot.wounds})
    return report
