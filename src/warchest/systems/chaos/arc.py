"""The story arc: which of its tracks are open to a force, and the GM's marks."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from warchest.base.names import folded
from warchest.systems.chaos.branches import Branch
from warchest.systems.chaos.fixtures import is_yet_to_play, round_track
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.tracks import Track

Standing = Literal["under way", "prepared", "open", "played", "forfeited", "closed"]


def opened_by(state: Chaos, track: Track, closed: Iterable[str], earned: Sequence[Branch] = ()) -> list[str]:
    """With none listed, every unplayed track opens but those of its branches, unless it is final [ruling]."""
    wanted, shut = set(map(folded, track.next_after(earned))), set(closed)
    unearned = set(map(folded, track.every_next))
    return [
        id_
        for id_, other in state.tracks.items()
        if (other.repeatable or id_ not in shut)
        and (
            folded(other.name) in wanted if wanted else not track.final and folded(other.name) not in unearned
        )
    ]


def leads_to(tracks: Mapping[str, Track]) -> dict[str, list[str]]:
    """For each track, the others among `tracks` that it can lead to."""
    ids = {folded(track.name): id_ for id_, track in tracks.items()}
    return {
        id_: [to for to in dict.fromkeys(map(ids.get, map(folded, track.every_next))) if to and to != id_]
        for id_, track in tracks.items()
    }


def _first_tracks(tracks: dict[str, Track]) -> list[str]:
    """Those marked `start`, else those that nothing leads to. A loop starts at its first written [ruling]."""
    if marked := [id_ for id_, track in tracks.items() if track.start]:
        return marked
    roads, reached, firsts = leads_to(tracks), set[str](), list[str]()
    for id_ in tracks:
        if id_ not in reached:
            onward = _reached_from(id_, roads)
            firsts = [*(first for first in firsts if first not in onward), id_]
            reached |= onward
    return firsts


def _reached_from(start: str, roads: Mapping[str, list[str]]) -> set[str]:
    reached, newest = set[str](), {start}
    while newest:
        reached |= newest
        newest = {to for id_ in newest for to in roads[id_]} - reached
    return reached


def _last_earned(state: Chaos, force: Force) -> list[Branch]:
    """A track that was forfeited, or only marked as played, has no result and earns no branch."""
    last = force.last_track
    was_fought = force.closed[last] == "played" and last not in force.marks
    return force.history[-1].branches(state.tracks[last]) if was_fought else []


def _in_this_arc(state: Chaos, force: Force) -> list[str]:
    if not force.last_track:
        return _first_tracks(state.tracks)
    return opened_by(state, state.tracks[force.last_track], force.closed, _last_earned(state, force))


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
    if state.open_as_seen is not None:
        return state.open_as_seen[force.id]
    by_the_league = round_track(state) if is_yet_to_play(state, force) else ""
    by_the_gm = [id_ for id_ in (*force.opened, by_the_league) if id_ in state.tracks]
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
    named = ((track, name) for track in listed for name in dict.fromkeys(track.every_next))
    return [(track, name) for track, name in named if folded(name) not in written]


def awaited(state: Chaos, force: Force) -> list[str]:
    """The names of the tracks that the force's last one leads to, but that are not written yet."""
    if not (last := state.tracks.get(force.last_track)):
        return []
    onward = last.next_after(_last_earned(state, force))
    return [name for track, name in unwritten(state.tracks.values()) if track is last and name in onward]
