"""Closing a track's books: its battles, then rewards, salvage and experience."""

from collections import Counter
from collections.abc import Generator

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.base.exact import counted, shown
from warchest.base.names import pick
from warchest.battletech.condition import why_unfieldable
from warchest.journal import Decision, Effect, Line
from warchest.systems.chaos import casualties, enemy_fates, salvage
from warchest.systems.chaos.battles import Result, Sortie
from warchest.systems.chaos.effects import SortieSet, TrackClosed
from warchest.systems.chaos.orders import Ref
from warchest.systems.chaos.price_list import unpriced
from warchest.systems.chaos.prices import repair_price
from warchest.systems.chaos.quotes import Quotes
from warchest.systems.chaos.reports import Report
from warchest.systems.chaos.rules import ChaosRules
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.stored import StoredResult, StoredSortie
from warchest.systems.chaos.tracks import VICTORIES, Track, Victory


def _under_way(report: Report, force: Force, ref: Ref) -> tuple[Sortie, Track]:
    """A retcon can leave another track under way than the one that was fought."""
    if force.sortie is None or not force.sortie.started:
        raise Impossible("No track is under way.")
    track = ref.state.track(force.sortie.track)
    if report.track not in ("", force.sortie.track):
        ref.refuse("The track that was fought", f"This is not a report of {track.name}, which is under way.")
    return force.sortie, track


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


def _fight(
    report: Report, victory: Victory | None, force: Force, sortie: Sortie, ref: Ref
) -> Generator[Effect | Line, None, Sortie]:
    """One battle's effects. Returns the sortie with that battle counted in."""
    track = ref.state.track(sortie.track)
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
    enemies = enemy_fates.after_the_battle(report, force, ref.rules)
    report = enemy_fates.with_spoils(report, enemies)
    wrecks = tuple(salvage.claimed(report, track, victory, ref))
    lost = []
    for unit in units:
        outcome = report.outcome(unit.id, unit.pilot)
        yield from casualties.take_damage(outcome, force, unit, ref)
        lost += [unit] if casualties.is_left_on_the_field(outcome, unit, field_lost=victory == "none") else []
    stranded = {unit.pilot for unit in lost}
    for pilot in pilots:
        outcome = report.outcome("", pilot.id)
        yield from casualties.take_wounds(outcome, force, pilot, ref, stranded=pilot.id in stranded)
    for unit in lost:
        yield from casualties.lose(force, unit)
    yield from enemy_fates.leave_the_field(force, enemies)
    usual = ref.rules.levels[track.opfor_skill]
    yield from casualties.take_prisoners(report, force, ref, (usual.gunnery, usual.piloting))
    yield from (Line(text=caution, warning=True) for caution in report.cautions)
    return sortie.but(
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


class ReportBattle(Report):
    """Report one battle of a mini-campaign. Rewards, salvage and XP wait for the track's finish."""

    kind = "chaos.track-battle"
    words = "track battle"

    victory: Victory | None = Field(None, description="With none, wrecks on this field are lost.")

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        sortie, track = _under_way(self, force, ref)
        if track.battles == 1 or sortie.battles >= track.battles:
            ref.refuse(
                "Battles", f"{track.name} has {counted(track.battles, 'battle')}.", "Finish the track."
            )
        result = f": {VICTORIES[self.victory]}" if self.victory else ""
        yield Line(text=f"{track.name}, battle {sortie.battles + 1} of {track.battles}{result}")
        after = yield from _fight(self, self.victory, force, sortie, ref)
        for wreck in after.wrecks[len(sortie.wrecks) :]:
            yield Line(text=f"The {wreck.name} ({wreck.grade}) can be claimed after the last battle")
        yield SortieSet(force=force.id, sortie=StoredSortie.of(after))


def repair_bills(force: Force, rules: ChaosRules) -> dict[str, int]:
    """In SP, by the name of each owned unit that can be repaired and that the rules can price."""
    damaged = (unit for unit in force.owned() if unit.grade not in ("intact", "obliterated"))
    return {unit.name: it.sp for unit in damaged if (it := Quotes().of(repair_price, unit, rules))}


def _repair_bill(force: Force, ref: Ref) -> Decision:
    if bills := repair_bills(force, ref.rules):
        working = tuple(f"{name}: {shown(sp)} SP to repair" for name, sp in bills.items())
        working += tuple(unpriced([force], ref.rules))
        yield Line(text=f"Repairing everything would cost {shown(sum(bills.values()))} SP", working=working)


class FinishTrack(Report):
    """Report a track's last or only battle, and settle it."""

    kind = "chaos.track-finish"
    words = "track finish"
    backed_up = "track end"
    reveals = True

    victory: Victory = Field(description="The result, as the GM states it.")

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        before, track = _under_way(self, force, ref)
        met = objectives_met(self, before, track)
        earnings = ref.rules.rewards.earnings(force, track, before.but(objectives=met), self.victory)
        text = f"Finished {track.name} with {VICTORIES[self.victory]}: {earnings.told}"
        yield Line(text=text, working=earnings.working)
        if track.objectives and (proposed := track.proposed_victory(met)) != self.victory:
            yield Line(
                text=f"The objectives met suggest {VICTORIES[proposed]} [ruling]; the GM's word stands"
            )
        if before.battles + 1 < track.battles:
            yield Line(
                text=f"It ends after {before.battles + 1} of its {track.battles} battles", warning=True
            )
        yield from earnings.postings
        sortie = yield from _fight(self, self.victory, force, before, ref)
        if before.battles >= track.battles:  # each has had its own report, so this one only settles
            sortie = sortie.but(battles=before.battles)
        yield from self._claim(force, sortie, len(before.wrecks), ref)
        yield from ref.rules.advancement.award(force, sortie, ref.rules)
        yield from _repair_bill(force, ref)
        yield from ref.rules.rewards.warnings(force)
        result = Result(
            name=track.name,
            victory=self.victory,
            sortie=sortie,
            opfor_percent=track.opfor_percent,
            opfor_skill=track.opfor_skill,
            earned=earnings.total,
            wp=force.wp,
            sp=force.sp,
        )
        yield TrackClosed(force=force.id, track=sortie.track, how="played", result=StoredResult.of(result))

    def _claim(self, force: Force, sortie: Sortie, waiting: int, ref: Ref) -> Decision:
        for index, wreck in enumerate(sortie.wrecks):
            if index < waiting and self.victory == "none":
                yield Line(text=f"Without a victory, the {wreck.name} from an earlier battle is not claimed")
            else:
                yield from salvage.bring_home(force, wreck, ref)
