"""What a player or a spectator may see. Sight is by the viewer's own forces."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from warchest.journal import Viewer
from warchest.systems.chaos.arc import open_tracks, standings
from warchest.systems.chaos.battles import Battle, Sortie
from warchest.systems.chaos.branches import Branch, standing
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.tracks import Track

ON_THE_MAP = ("name", "cost", "next", "start", "final", "repeatable")  # what everyone knows of every track


Known = TypeVar("Known")
Part = tuple[str, Branch | None, str]  # a track, its branch or None for its own, and "aftermath" or "next"


def _known(state: Chaos, viewer: Viewer, known_to: Callable[[Force], set[Known]]) -> set[Known]:
    """What the viewer's forces know. Someone in no force knows only what every force does."""
    if own := state.forces_of(viewer):
        return set().union(*map(known_to, own))
    playing = [force for force in state.forces.values() if not force.retired] or list(state.forces.values())
    return set.intersection(*map(known_to, playing)) if playing else set()


def revealed_tracks(state: Chaos, viewer: Viewer) -> set[str]:
    """Those that are or have been open to the viewer's forces."""
    return _known(
        state, viewer, lambda it: {id_ for id_, how in standings(state, it).items() if how != "closed"}
    )


def _earned(state: Chaos, force: Force) -> set[Part]:
    """A track marked as played has no result, and tells its own aftermath."""
    parts: set[Part] = {(id_, None, "aftermath") for id_ in force.marks}
    for result in force.history:
        id_ = result.sortie.track
        earned = result.branches(state.tracks[id_])
        own, told = standing(earned, "aftermath")
        parts.update((id_, branch, "aftermath") for branch in ([None] if own else []) + told)
        parts.update((id_, branch, "next") for branch in standing(earned, "next")[1])
    return parts


def _as_earned(id_: str, track: Track, earned: set[Part]) -> Track:
    branches = (
        branch.but(
            aftermath=branch.aftermath if (id_, branch, "aftermath") in earned else "",
            next=branch.next if (id_, branch, "next") in earned else (),
        )
        for branch in track.branches
    )
    return track.but(
        aftermath=track.aftermath if (id_, None, "aftermath") in earned else "",
        branches=tuple(branch for branch in branches if branch.aftermath or branch.next),
    )


def view(state: Chaos, viewer: Viewer) -> Chaos:
    """Players read a track once it opens, and then its hooks and what they earned once it is played.

    They never read its notes, and meet its named enemies only in the OpFor.
    """
    branching = [track for track in state.tracks.values() if track.branches]
    earned = _known(state, viewer, lambda it: _earned(state, it)) if branching else set()
    played = _known(state, viewer, lambda it: {id_ for id_, how in it.closed.items() if how == "played"})
    opened, own = revealed_tracks(state, viewer), {force.id for force in state.forces_of(viewer)}

    def told(id_: str, track: Track) -> Track:
        if id_ in played:
            track = _as_earned(id_, track, earned) if track.branches else track
            return track.but(notes="", enemies=()) if track.notes or track.enemies else track
        if id_ in opened:
            return track.but(notes="", enemies=(), hooks="", aftermath="", branches=())
        return Track.model_construct(**{key: getattr(track, key) for key in ON_THE_MAP})

    def seen(force: Force) -> Force:
        return replace(force, battle=_battle_seen(force.battle, own, state)) if force.battle else force

    return replace(
        state,
        tracks={id_: told(id_, track) for id_, track in state.tracks.items()},
        ties={key: contest for key, contest in state.ties.items() if key[0] in opened},
        forces={id_: seen(force) for id_, force in state.forces.items()},
        open_as_seen={id_: open_tracks(state, it) for id_, it in state.forces.items()} if branching else None,
    )


def _battle_seen(battle: Battle, own: set[str], state: Chaos) -> Battle:
    """Until it starts, a deployment against a rival, or by an owner, is for its own side alone."""

    def seen(force: str, sortie: Sortie) -> Sortie:
        is_secret = not sortie.started and (battle.sides[1] or state.force(force).owners)
        return (
            sortie.but(deployed=(), options=())
            if is_secret and own.isdisjoint(battle.side_of(force))
            else sortie
        )

    return battle.but(
        sorties={force: seen(force, sortie) for force, sortie in battle.sorties.items()},
        opfor=battle.opfor if battle.opfor and battle.opfor.revealed else None,
    )
