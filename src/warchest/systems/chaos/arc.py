"""The story arc: writing its tracks, and which of them are open to a force."""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.base.names import folded, require_unused
from warchest.journal import Command, Decision, Line
from warchest.systems.chaos.effects import ForceChanged, TrackClosed, TrackRemoved, TrackWritten
from warchest.systems.chaos.orders import ForceCommand, Ref, TrackName
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.tracks import Track

Standing = Literal["under way", "prepared", "open", "played", "forfeited", "closed"]


def opened_by(state: Chaos, track: Track, closed: Iterable[str]) -> list[str]:
    """With none listed, every track not yet played is open, unless this one is final [ruling]."""
    wanted, shut = set(map(folded, track.next)), set(closed)
    return [
        id_
        for id_, other in state.tracks.items()
        if (other.repeatable or id_ not in shut)
        and (folded(other.name) in wanted if wanted else not track.final)
    ]


def _first_tracks(tracks: dict[str, Track]) -> list[str]:
    """Those marked `start`, else those that no other track lists as next."""
    led_to = {
        folded(name) for track in tracks.values() for name in track.next if folded(name) != folded(track.name)
    }
    marked = [id_ for id_, track in tracks.items() if track.start]
    return marked or [id_ for id_, track in tracks.items() if folded(track.name) not in led_to]


def _in_this_arc(state: Chaos, force: Force) -> list[str]:
    if not force.last_track:
        return _first_tracks(state.tracks)
    return opened_by(state, state.tracks[force.last_track], force.closed)


def next_arc(state: Chaos, force: Force) -> list[str]:
    """Once its arc is complete, a force goes on at the first of any tracks written since."""
    if _in_this_arc(state, force):
        return []
    return _first_tracks(
        {id_: t for id_, t in state.tracks.items() if state.written[id_] >= force.tracks_known}
    )


def open_tracks(state: Chaos, force: Force) -> list[str]:
    if force.retired:
        return []
    by_the_gm = [id_ for id_ in force.opened if id_ in state.tracks]
    return list(dict.fromkeys((_in_this_arc(state, force) or next_arc(state, force)) + by_the_gm))


def standings(state: Chaos, force: Force) -> dict[str, Standing]:
    found: dict[str, Standing] = {id_: force.closed.get(id_, "closed") for id_ in state.tracks}
    if force.sortie and force.sortie.started:
        return found | {force.sortie.track: "under way"}
    found |= dict.fromkeys(open_tracks(state, force), "open")
    return found | {force.sortie.track: "prepared"} if force.sortie else found


def unwritten(tracks: Iterable[Track]) -> list[tuple[Track, str]]:
    """Each next track that is named but not written yet, with the track that names it."""
    listed = list(tracks)
    written = {folded(track.name) for track in listed}
    return [(track, name) for track in listed for name in track.next if folded(name) not in written]


class AddTrack(Command):
    """Add a track to the campaign."""

    kind = "chaos.track-add"

    track: Track

    def decide(self, ref: Ref) -> Decision:
        require_unused("track", self.track.name, ref.state.tracks, field="track")
        yield Line(text=f"Added the track {self.track.name}")
        yield TrackWritten(id=ref.new_id("track"), track=self.track)


class EditTrack(Command):
    """Rewrite a track. What has already been paid and earned stays as it was."""

    kind = "chaos.track-edit"

    track: TrackName
    to: Track

    def decide(self, ref: Ref) -> Decision:
        old = ref.state.track(self.track)
        require_unused("track", self.to.name, ref.state.tracks, self.track, field="to")
        self._keep_what_is_in_play(ref.state)
        yield Line(
            text=f"Rewrote the track {old.name}" + ("" if old.name == self.to.name else f" as {self.to.name}")
        )
        yield TrackWritten(id=self.track, track=self.to)
        for id_, other in list(ref.state.tracks.items()):
            renamed = tuple(self.to.name if folded(name) == folded(old.name) else name for name in other.next)
            if renamed != other.next:
                yield TrackWritten(id=id_, track=other.but(next=renamed))

    def _keep_what_is_in_play(self, state: Chaos) -> None:
        names = {option.name for option in self.to.options} | {goal.name for goal in self.to.objectives}
        for force in state.forces.values():
            if force.sortie and force.sortie.track == self.track:
                for name in {*force.sortie.options, *force.sortie.objectives} - names:
                    raise Impossible(f'{force.name} has chosen or met "{name}", so it must stay.', field="to")


class RemoveTrack(Command):
    """Remove a track that no force has entered."""

    kind = "chaos.track-remove"
    words = "track remove"
    positional = ("track",)

    track: TrackName

    def decide(self, ref: Ref) -> Decision:
        track = ref.state.track(self.track)
        for force in ref.state.forces.values():
            if self.track in force.closed or (force.sortie and force.sortie.track == self.track):
                raise Impossible(f"{track.name} is part of {force.name}'s story.", field="track")
        yield Line(text=f"Removed the track {track.name}")
        yield TrackRemoved(id=self.track)


class MarkTrack(ForceCommand):
    """For a campaign already under way: mark the tracks played, in their order, or open one."""

    kind = "chaos.track-mark"
    words = "track mark"
    positional = ("track", "standing")

    track: TrackName
    standing: Literal["played", "open"]
    borrowed: bool = Field(False, description="The force borrowed to play it.")

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        track = ref.state.track(self.track)
        if force.in_track:
            raise Impossible("Finish the track that is under way first.")
        opened = tuple(id_ for id_ in force.opened if id_ != self.track)
        yield Line(
            text=f"Marked {track.name} as {self.standing}{', on borrowed WP' if self.borrowed else ''}"
        )
        if self.standing == "open":
            yield ForceChanged(force=force.id, opened=(*opened, self.track))
        else:
            yield TrackClosed(force=force.id, track=self.track, how="played")
            yield ForceChanged(force=force.id, opened=opened, borrowed=self.borrowed)
