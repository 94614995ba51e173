"""One battle of a track, from its report to what it did to every force in it."""

from collections import Counter
from collections.abc import Generator

from warchest.base.errors import Impossible
from warchest.base.names import pick
from warchest.battletech.condition import condition_of, why_unfieldable
from warchest.battletech.enemies import Enemy
from warchest.battletech.outcomes import UnitOutcome
from warchest.journal import Effect, Line
from warchest.systems.chaos import casualties, enemy_fates, salvage, takedowns
from warchest.systems.chaos.battles import Battle, Sortie
from warchest.systems.chaos.branches import Victory
from warchest.systems.chaos.effects import BroughtDown
from warchest.systems.chaos.orders import Ref
from warchest.systems.chaos.reports import Report
from warchest.systems.chaos.shares import Fought, Share, SharedReport, shared_out
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.tracks import Track


def under_way(report: Report, force: Force, ref: Ref) -> Battle:
    """A retcon can leave another track under way than the one that was fought."""
    if force.battle is None or not force.in_track:
        raise Impossible("No track is under way.")
    if report.track not in ("", force.battle.track):
        name = ref.state.track(force.battle.track).name
        ref.refuse("The track that was fought", f"This is not a report of {name}, which is under way.")
    return force.battle


def reported(
    report: Report, victory: Victory | None, force: Force, battle: Battle, ref: Ref
) -> tuple[SharedReport, list[BroughtDown]]:
    downed = takedowns.takedowns_in(report, battle, ref.state)
    report = takedowns.with_their_kills(report, downed, battle, ref)
    return shared_out(report, victory, force, battle, ref), downed


def objectives_met(report: Report, sortie: Sortie, track: Track) -> dict[str, int]:
    """Over all the battles of a track, each objective counts once, or once for each item."""
    listed, met = {objective.name: objective for objective in track.objectives}, dict(sortie.objectives)
    for typed, count in report.objectives.items():
        objective = listed[pick("objective", typed, {name: name for name in listed})]
        if count > 1 and not objective.each:
            raise Impossible(f'"{objective.name}" is met once or not at all.', field="objectives")
        before = met.get(objective.name, 0)
        met[objective.name] = before + count if objective.each else max(before, count)
    return {name: count for name, count in met.items() if count}


def _require_new_files(report: Report, force: Force, sortie: Sortie, track: Track, ref: Ref) -> None:
    """Units keep their ids from week to week, so last week's file would match as well as this week's."""
    if not report.files:
        return
    for name, earlier in (*((result.name, result.sortie) for result in force.history), (track.name, sortie)):
        if set(report.files) & set(earlier.files):
            ref.refuse(
                "One battle, one report",
                f"That file already reported a battle of {name}.",
                "Use this battle's.",
            )


def fight(share: Share, enemies: list[Enemy], ref: Ref) -> Generator[Effect | Line, None, Fought]:
    """What the battle did to one force."""
    force, sortie, track, report, _victory = share
    units = [force.unit(id_) for id_ in dict.fromkeys((*sortie.deployed, *report.units_named()))]
    seated = [unit.pilot for unit in units if unit.pilot]
    pilots = [force.pilot(id_) for id_ in dict.fromkeys((*seated, *report.pilots_named()))]
    absent = [unit.name for unit in units if unit.id not in sortie.deployed and unit.id not in sortie.fought]
    absent += [pilot.name for pilot in pilots if pilot.id not in seated and pilot.id not in sortie.pilots]
    if absent:
        ref.refuse(
            "Deployed", f"Not deployed in {track.name}: {', '.join(absent)}.", "Leave them out of the report."
        )
    _require_new_files(report, force, sortie, track, ref)
    if report.salvage or report.surrendered:
        ref.rules.rewards.require_the_field(share, ref)
    wrecks, field_lost = tuple(salvage.claimed(report, ref)), ref.rules.rewards.loses_the_field(share, ref)
    crews: dict[str, UnitOutcome] = {}  # by pilot
    went_in, lost = {unit.id: condition_of(unit) for unit in units}, []
    for unit in units:
        outcome = crews[unit.pilot] = report.outcome(unit.id, unit.pilot)
        yield from casualties.take_damage(outcome, force, unit, ref)
        lost += [unit] if casualties.is_left_on_the_field(outcome, unit, field_lost=field_lost) else []
    fates = {unit.pilot: ref.rules.rewards.fate_of_a_lost_crew() for unit in lost}
    for pilot in pilots:
        outcome = crews.get(pilot.id) or report.outcome("", pilot.id)
        yield from casualties.take_wounds(outcome, force, pilot, ref, usual_fate=fates.get(pilot.id))
    for unit in lost:
        yield from casualties.lose(force, unit)
    yield from enemy_fates.doubt_kills(report, enemies, ref.rules)
    yield from enemy_fates.leave_the_field(force, enemies)
    usual = ref.rules.levels[track.opfor_skill]
    yield from casualties.take_prisoners(report, force, ref, (usual.gunnery, usual.piloting))
    yield from (Line(text=caution, warning=True) for caution in report.cautions)
    after = sortie.but(
        battles=sortie.battles + 1,
        deployed=tuple(
            u.id for u in units if u.id in force.units and not why_unfieldable(u, force, ref.rules)
        ),
        fought=sortie.fought | {unit.id: unit.grade for unit in units},
        pilots=tuple(dict.fromkeys((*sortie.pilots, *(pilot.id for pilot in pilots)))),
        objectives=objectives_met(report, sortie, track),
        kills=dict(Counter(sortie.kills) + Counter(report.kills)),
        wounds=dict(Counter(sortie.wounds) + Counter(report.wounds)),
        wrecks=sortie.wrecks + wrecks,
        files=sortie.files + report.files,
    )
    return Fought(share, after, [unit.id for unit in units if condition_of(unit) != went_in[unit.id]], lost)
