"""Marking a track as played or open by hand."""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.journal import Decision, Line
from warchest.systems.chaos.arc import open_tracks
from warchest.systems.chaos.effects import ForceChanged, MarkTakenBack, TrackClosed
from warchest.systems.chaos.meetings import require_no_shared_battle
from warchest.systems.chaos.orders import ForceCommand, Ref, TrackName
from warchest.systems.chaos.state import Chaos, Force


class MarkTrack(ForceCommand):
    """For a campaign already under way: mark the tracks played, in their order, or open one."""

    kind = "chaos.track-mark"
    words = "track mark"
    heading = "Mark a track as played or open"
    positional = ("track", "standing")

    track: TrackName
    standing: Literal["played", "open", "unplayed"] = Field(
        description="Unplayed takes back a mark of played."
    )
    borrowed: bool = Field(False, description="The force borrowed to play it.")

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        state, track = ref.state, ref.state.track(self.track)
        if force.in_track:
            raise Impossible("Finish the track that is under way first.")
        was_open = open_tracks(state, force)
        opened = tuple(id_ for id_ in force.opened if id_ != self.track)
        on_credit = ", on borrowed WP" if self.borrowed and self.standing == "played" else ""
        yield Line(text=f"Marked {track.name} as {self.standing}{on_credit}")
        if self.borrowed and not on_credit:
            yield Line(text="Borrowing counts only for a played track, so it is left out", warning=True)
        if self.standing == "open":
            yield ForceChanged(force=force.id, opened=(*opened, self.track))
        elif self.standing == "played":
            require_no_shared_battle(force)
            yield from self._warnings(force, state, was_open)
            yield TrackClosed(force=force.id, track=self.track, how="played")
            yield ForceChanged(force=force.id, opened=opened, borrowed=self.borrowed)
        elif self.track in force.marks:
            yield MarkTakenBack(force=force.id, track=self.track)
        else:
            raise Impossible(f"{track.name} is not marked as played, so there is no mark to take back.")
        now_open = open_tracks(state, force)
        if shut := [id_ for id_ in was_open if id_ not in (*now_open, self.track)]:
            yield Line(text=f"No longer open: {_names(state, shut)}")
        yield Line(text=f"Open now: {_names(state, now_open) or 'none'}")

    def _warnings(self, force: Force, state: Chaos, was_open: list[str]) -> Decision:
        if self.track not in was_open:
            name = state.track(self.track).name
            yield Line(
                text=f"{name} is out of order: it was not open, yet the story goes on from it", warning=True
            )
        if force.sortie:
            prepared = state.track(force.sortie.track).name
            yield Line(text=f"What was prepared for {prepared} is given up", warning=True)
        if force.opfor:
            yield Line(text="Its opposing force is given up too", warning=True, seen_by=())


def _names(state: Chaos, ids: Iterable[str]) -> str:
    return ", ".join(state.track(id_).name for id_ in ids)
