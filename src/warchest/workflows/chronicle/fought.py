"""Each track as it was fought: its battles, its results, and the reports written of it."""

from dataclasses import dataclass, field

from warchest.gate import Gate
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.battles import Result
from warchest.systems.chaos.dispatches import FiledDispatch
from warchest.systems.chaos.state import Chaos
from warchest.systems.chaos.tracks import Track
from warchest.workflows.records.service import service_records
from warchest.workflows.records.service.model import FoughtBattle, HeldHonour, Part


@dataclass(eq=False)
class FoughtTrack:
    """Its `id` is that of the step that started it, which outlasts an undone debrief and any retcon."""

    id: str
    track: Track  # as the viewer knows it
    battles: list[FoughtBattle] = field(default_factory=list)
    tracks_before: dict[str, int] = field(default_factory=dict)  # by each force that fought it
    results: dict[str, Result] = field(default_factory=dict)  # by force, once it is over
    reports: list[FiledDispatch] = field(default_factory=list)

    @property
    def entry(self) -> int:
        return self.battles[-1].entry

    @property
    def honours(self) -> list[HeldHonour]:
        return [honour for battle in self.battles for honour in battle.honours]

    @property
    def losses(self) -> list[Part]:
        return [part for battle in self.battles for part in battle.losses()]

    def aftermath(self, force: str) -> str:
        return self.results[force].aftermath(self.track) if force in self.results else ""


def fought_tracks(campaign: Gate) -> dict[str, FoughtTrack]:
    """By id, in the order of their first battles."""
    with campaign.reading():
        state, records = campaign.state(SYSTEM), service_records(campaign)
    fought: dict[str, FoughtTrack] = {}
    finished = dict.fromkeys(state.forces, 0)
    for battle in records.battles:
        if battle.track not in state.tracks:  # it was given up part-way, and then removed
            continue
        whole = fought.setdefault(battle.began, FoughtTrack(battle.began, state.tracks[battle.track]))
        whole.battles.append(battle)
        whole.tracks_before |= {force: finished[force] for force in battle.forces if force in finished}
        for force in battle.results:
            whole.results[force] = state.forces[force].history[finished[force]]
            finished[force] += 1
    _file_reports(fought, state)
    return fought


def _file_reports(fought: dict[str, FoughtTrack], state: Chaos) -> None:
    """If a track is undone and played again, what was written of it goes with the replay."""
    places = {
        (force, it.battles[0].track, before): it
        for it in fought.values()
        for force, before in it.tracks_before.items()
    }
    for filed in state.dispatches.values():
        report = filed.dispatch
        whole = fought.get(report.battle)
        if not whole and (replay := places.get((filed.force, report.track, report.tracks_before))):
            whole = replay if _entry_of(replay.id) > _entry_of(filed.step) else None
        if whole and filed.force in whole.tracks_before:
            whole.reports.append(filed)


def _entry_of(step: str) -> int:
    return int(step.partition(".")[0])
