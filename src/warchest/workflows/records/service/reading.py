"""One pass over the journal's effects, which gives everybody's service record."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic_core import from_json

from warchest.battletech.designs import Grade
from warchest.battletech.rules import Skills
from warchest.journal import Effect
from warchest.journal.schema import StepRow
from warchest.systems.chaos import effects as fx
from warchest.systems.chaos.editions import Edition
from warchest.systems.chaos.state import Chaos
from warchest.systems.chaos.stored import StoredOpFor, StoredPilot, StoredSortie, StoredUnit
from warchest.workflows.records.service.honours import Career, Condition
from warchest.workflows.records.service.model import (
    Arrival,
    Departure,
    Downing,
    EnemyRecord,
    FoughtBattle,
    HeldHonour,
    MachineRecord,
    Part,
    PilotRecord,
    ServiceRecords,
    Tenure,
)

_REPORTS = ("chaos.track-battle", "chaos.track-finish")
_OF_SORTIES = frozenset((fx.SortieSet, fx.TrackClosed))
_TRADES = ("chaos.unit-transfer", "chaos.pilot-transfer", "chaos.trade-accept")
_ARRIVALS: Mapping[str, Arrival] = {
    "chaos.buy": "bought",
    "chaos.recruit": "hired",
    "chaos.hire-take": "hired",
    "chaos.salvage-buy": "salvaged",
    "chaos.unit-ransom": "ransomed",
    "chaos.prisoner-ransom": "ransomed",
    "chaos.prisoner-release": "freed",
    "chaos.prisoner-recruit": "turned",
    **dict.fromkeys(_TRADES, "traded"),
}
_DEPARTURES: Mapping[str, Departure] = {"chaos.sell": "sold", **dict.fromkeys(_TRADES, "traded")}


@dataclass
class _Report:
    """The battle that the step being read reports."""

    battle: FoughtBattle
    parts: dict[str, Part]  # by unit
    by_pilot: dict[str, Part] = field(default_factory=dict)


class RecordReader:
    """Reads only what everyone may know. An OpFor and a deployment count once their battle is reported."""

    def __init__(self, present: Chaos, rules: Edition) -> None:
        self.records = ServiceRecords(forces={id_: force.name for id_, force in present.forces.items()})
        self._tracks = present.tracks
        self._conditions = [Condition(name, honour) for name, honour in rules.honours.items()]
        self._seats: dict[str, str] = {}  # by unit
        self._last_seat: dict[str, str] = {}  # by pilot
        self._grades: dict[str, Grade] = {}
        self._sorties: dict[str, StoredSortie] = {}  # by force
        self._began: dict[str, str] = {}  # by force, the step that started its track
        self._latest: dict[str, FoughtBattle] = {}  # by force
        self._booked: dict[PilotRecord, int] = {}  # the kills of finished tracks
        self._careers: dict[PilotRecord, Career] = {}
        self._report: _Report | None = None

    def read(self, row: StepRow, effects: Sequence[Effect]) -> None:
        self._row = row
        is_of_a_sortie = not _OF_SORTIES.isdisjoint(map(type, effects))
        self._report = self._begin_report(effects) if is_of_a_sortie else None
        for effect in effects:
            if reader := _READERS.get(type(effect)):
                reader(self, effect)
        if self._report:
            parts = self._report.battle.parts
            wrecked = Counter(part.force for part in parts if part.is_wrecked)
            for part in parts:
                if part.force and part.pilot:
                    self._career(part.pilot).judge(part, row.home, wrecked[part.force])

    def _career(self, pilot: PilotRecord) -> Career:
        if pilot not in self._careers:
            self._careers[pilot] = Career(pilot, self._conditions)
        return self._careers[pilot]

    @property
    def _command(self) -> str:
        return str(from_json(self._row.command)["kind"])

    def _begin_report(self, effects: Sequence[Effect]) -> _Report | None:
        """Who fought is known before the effects say what became of them."""
        after = dict(filter(None, map(_fought, effects)))
        if not after or self._command not in _REPORTS:
            return None
        first, sortie = next(iter(after.items()))
        if sortie.battles == self._sorties[first].battles:  # it only settles the battle before it
            battle = self._latest[first]
        else:
            track = self._tracks.get(sortie.track)
            name = track.name if track else "an unknown track"
            is_one_of_several = sortie.battles > 1 or (track and track.battles > 1)
            name += f", battle {sortie.battles}" if is_one_of_several else ""
            self.records.battles.append(
                battle := FoughtBattle(self._row.id, self._row.home, sortie.track, name, self._began[first])
            )
        self.records.reported_at[self._row.home] = battle
        report = _Report(battle, {part.machine.id: part for part in battle.parts})
        is_new = not battle.parts
        for force, sortie in after.items():
            before = self._sorties[force]
            self._latest[force] = battle
            unlisted = (id_ for id_ in sortie.fought if id_ not in before.fought)
            for id_ in dict.fromkeys((*(before.deployed if is_new else ()), *unlisted)):
                machine, pilot = self.records.machines[id_], self.records.pilots.get(self._seats[id_])
                self._take_part(report, Part(battle, force, machine, pilot, self._grades[id_]))
            self._tally(report, force, before, sortie)
        for effect in effects:
            if isinstance(effect, fx.OpForFought):
                self._face(report, effect.opfor)
        return report

    def _take_part(self, report: _Report, part: Part) -> None:
        report.parts[part.machine.id] = part
        report.battle.parts.append(part)
        part.machine.parts.append(part)
        if part.pilot:
            part.pilot.parts.append(part)

    def _tally(self, report: _Report, force: str, before: StoredSortie, after: StoredSortie) -> None:
        """A mini-campaign's sortie counts all its battles so far, so this one's share is the difference."""
        for id_ in after.pilots:
            pilot = self.records.pilots[id_]
            kills = after.kills.get(id_, 0) - before.kills.get(id_, 0)
            wounds = after.wounds.get(id_, 0) - before.wounds.get(id_, 0)
            part = pilot.parts[-1] if pilot.parts and pilot.parts[-1].force == force else None
            if part and part.battle.track == after.track:
                part.kills, part.wounds = part.kills + kills, part.wounds + wounds
                report.by_pilot[id_] = part
            else:  # the GM let a pilot with no machine be reported
                pilot.other_kills += kills

    def _face(self, report: _Report, opfor: StoredOpFor) -> None:
        for enemy in opfor.enemies:
            id_ = enemy.unit.id
            if id_ in report.parts:  # allies each keep a copy
                continue
            if (known := self.records.enemies.get(id_)) and not _still_rides(known, enemy.unit):
                del self.records.machines[id_], self._grades[id_]
            machine, pilot = self._machine(enemy.unit), self._pilot(enemy.pilot)
            part = Part(report.battle, "", machine, pilot, enemy.unit.grade, enemy=id_, enemy_fate=enemy.fate)
            part.is_harmed = enemy.unit.grade != self._grades.get(id_, "intact")
            part.is_leader, part.wounds = id_ == opfor.leader, max(enemy.pilot.wounds - pilot.wounds, 0)
            part.fate = None if enemy.pilot.status == "active" else enemy.pilot.status
            self._grades[id_] = enemy.unit.grade
            self._take_part(report, part)
            skills = Skills(gunnery=enemy.pilot.gunnery, piloting=enemy.pilot.piloting)
            record = self.records.enemies.setdefault(id_, EnemyRecord(id_, pilot, skills))
            record.skills = skills
            record.parts.append(part)
            # A wreck or a prisoner gets a new id, from the step and the enemy's key.
            if enemy.fate in ("salvaged", "surrendered"):
                how = "salvage" if enemy.fate == "salvaged" else "surrendered"
                self.records.machines[f"@{self._row.id}/{how}-enemy-{enemy.key}"] = machine
            if part.fate == "captured":
                self.records.pilots[f"@{self._row.id}/prisoner-enemy-{enemy.key}"] = pilot

    def _machine(self, unit: StoredUnit) -> MachineRecord:
        if not (machine := self.records.machines.get(unit.id)):
            machine = self.records.machines[unit.id] = MachineRecord(unit.id, unit.name, design=unit.design)
        machine.id, machine.name, machine.design = unit.id, unit.name, unit.design
        return machine

    def _pilot(self, stored: StoredPilot) -> PilotRecord:
        if not (pilot := self.records.pilots.get(stored.id)):
            pilot = PilotRecord(stored.id, stored.name, other_kills=stored.kills)
            self.records.pilots[stored.id] = pilot
        pilot.id, pilot.name = stored.id, stored.name
        if pilot.status != stored.status:
            pilot.status, pilot.status_entry = stored.status, self._row.home
        return pilot

    def _arrive(self, record: MachineRecord | PilotRecord, force: str) -> None:
        if record.force == force:  # it is only put back as it was, when a contract is undone
            return
        if not self._report:
            record.tenures.append(Tenure(force, self._row.home, _ARRIVALS.get(self._command, "mustered")))
            return
        is_taken = record.tenures and record.tenures[-1].departure == "lost"
        arrival: Arrival = "mustered" if isinstance(record, PilotRecord) else "salvaged"
        if is_taken:
            record.tenures[-1], arrival = record.tenures[-1]._replace(departure="captured"), "captured"
        battle = record.parts[-1].battle if record.parts else self._report.battle
        record.tenures.append(Tenure(force, self._row.home, arrival, battle))

    def _leave(self, record: MachineRecord | PilotRecord) -> None:
        departure = "lost" if self._report else _DEPARTURES.get(self._command, "left")
        record.tenures[-1] = record.tenures[-1]._replace(departure=departure)

    def _force_founded(self, effect: fx.ForceFounded) -> None:
        self.records.forces.setdefault(effect.force, effect.name)

    def _force_left(self, effect: fx.ForceLeft) -> None:
        known: list[PilotRecord | MachineRecord] = [
            *self.records.pilots.values(),
            *self.records.machines.values(),
        ]
        for record in known:
            if record.force == effect.force:
                self._leave(record)

    def _unit_joined(self, effect: fx.UnitJoined) -> None:
        unit = effect.unit
        self._arrive(self._machine(unit), effect.force)
        self._seats[unit.id], self._last_seat[unit.pilot] = unit.pilot, unit.id
        self._grades[unit.id] = unit.grade

    def _unit_changed(self, effect: fx.UnitChanged) -> None:
        machine = self.records.machines[effect.unit]
        machine.name, machine.design = effect.name or machine.name, effect.design or machine.design
        if effect.pilot is not None:
            self._seats[effect.unit], self._last_seat[effect.pilot] = effect.pilot, effect.unit
        if effect.grade:
            self._grades[effect.unit] = effect.grade
        if self._report and (part := self._report.parts.get(effect.unit)):
            part.grade = effect.grade or part.grade
            part.is_harmed |= bool(effect.grade or effect.troopers_lost or effect.suits_damaged)

    def _unit_left(self, effect: fx.UnitLeft) -> None:
        self._leave(self.records.machines[effect.unit])
        if self._report and (part := self._report.parts.get(effect.unit)):
            part.is_lost = True
        if (sortie := self._sorties.get(effect.force)) and effect.unit in sortie.deployed:
            deployed = tuple(id_ for id_ in sortie.deployed if id_ != effect.unit)
            self._sorties[effect.force] = sortie.but(deployed=deployed)

    def _pilot_joined(self, effect: fx.PilotJoined) -> None:
        pilot = self._pilot(effect.pilot)
        pilot.captor = ""
        self._arrive(pilot, effect.force)

    def _pilot_changed(self, effect: fx.PilotChanged) -> None:
        pilot = self.records.pilots[effect.pilot]
        pilot.name = effect.name or pilot.name
        if effect.kills is not None:
            pilot.other_kills = effect.kills - self._booked.get(pilot, 0)
        if effect.status:
            pilot.status, pilot.status_entry = effect.status, self._row.home
            if self._report and (part := self._report.by_pilot.get(effect.pilot)):
                part.fate = None if effect.status == "active" else effect.status

    def _pilot_left(self, effect: fx.PilotLeft) -> None:
        pilot = self.records.pilots[effect.pilot]
        self._leave(pilot)
        if self._seats.get(unit := self._last_seat.get(effect.pilot, "")) == effect.pilot:
            self._seats[unit] = ""
        if not pilot.parts and self._command == "chaos.pilot-remove":
            del self.records.pilots[effect.pilot]

    def _experience_gained(self, effect: fx.ExperienceGained) -> None:
        pilot = self.records.pilots[effect.pilot]
        self._booked[pilot] = self._booked.get(pilot, 0) + effect.kills

    def _prisoner_taken(self, effect: fx.PrisonerTaken) -> None:
        pilot = self._pilot(effect.prisoner.but(status="captured"))
        pilot.captor = effect.force
        if pilot.tenures and pilot.tenures[-1].departure == "lost":
            pilot.tenures[-1] = pilot.tenures[-1]._replace(departure="captured")

    def _prisoner_left(self, effect: fx.PrisonerLeft) -> None:
        pilot = self.records.pilots[effect.prisoner]
        pilot.captor, pilot.status, pilot.status_entry = "", "active", self._row.home

    def _sortie_set(self, effect: fx.SortieSet) -> None:
        if effect.sortie and effect.sortie.started:
            self._began.setdefault(effect.force, self._row.id)
        else:
            self._began.pop(effect.force, None)
        if effect.sortie:
            self._sorties[effect.force] = effect.sortie

    def _track_closed(self, effect: fx.TrackClosed) -> None:
        self._began.pop(effect.force, None)
        if self._report and effect.result:
            self._report.battle.results[effect.force] = effect.result.victory

    def _brought_down(self, effect: fx.BroughtDown) -> None:
        if not self._report:
            return
        by, victim = (self._report.parts.get(it.unit) for it in (effect.by, effect.victim))
        if victim:
            victim.downed_by, victim.downer = by, effect.by.name
        if by:
            downing = Downing(by, victim, effect.victim.name)
            by.victims.append(downing)
            self._report.battle.downings.append(downing)
            if not by.force:
                by.kills += 1

    def _honour_given(self, effect: fx.HonourGiven) -> None:
        pilot = self.records.pilots[effect.pilot]
        self._career(pilot).give(HeldHonour(pilot, effect.name, effect.citation, self._row.home, None))

    def _honour_withdrawn(self, effect: fx.HonourWithdrawn) -> None:
        pilot = self.records.pilots[effect.pilot]
        self._career(pilot).withdraw(HeldHonour(pilot, effect.name, effect.citation, self._row.home, None))


def _still_rides(enemy: EnemyRecord, unit: StoredUnit) -> bool:
    """An enemy whom a track names keeps their id in another machine."""
    is_kept = enemy.parts[-1].enemy_fate in (None, "escaped")
    return is_kept and enemy.machine.design.name == unit.design.name


def _fought(effect: Effect) -> tuple[str, StoredSortie] | None:
    """A force and its sortie, if the effect holds one that has seen a battle."""
    if type(effect) is fx.TrackClosed and effect.result:
        return effect.force, effect.result.sortie
    if type(effect) is fx.SortieSet and effect.sortie and effect.sortie.battles:
        return effect.force, effect.sortie
    return None


_READERS: Mapping[type[Effect], Callable[[RecordReader, Any], None]] = {
    fx.ForceFounded: RecordReader._force_founded,
    fx.ForceLeft: RecordReader._force_left,
    fx.UnitJoined: RecordReader._unit_joined,
    fx.UnitChanged: RecordReader._unit_changed,
    fx.UnitLeft: RecordReader._unit_left,
    fx.PilotJoined: RecordReader._pilot_joined,
    fx.PilotChanged: RecordReader._pilot_changed,
    fx.PilotLeft: RecordReader._pilot_left,
    fx.ExperienceGained: RecordReader._experience_gained,
    fx.PrisonerTaken: RecordReader._prisoner_taken,
    fx.PrisonerLeft: RecordReader._prisoner_left,
    fx.SortieSet: RecordReader._sortie_set,
    fx.TrackClosed: RecordReader._track_closed,
    fx.BroughtDown: RecordReader._brought_down,
    fx.HonourGiven: RecordReader._honour_given,
    fx.HonourWithdrawn: RecordReader._honour_withdrawn,
}
