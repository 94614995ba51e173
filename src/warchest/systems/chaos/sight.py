"""What a player or a spectator may see. Sight is by the viewer's own forces."""

from collections.abc import Callable
from dataclasses import replace

from warchest.journal import Viewer
from warchest.systems.chaos.arc import standings
from warchest.systems.chaos.battles import Battle, Sortie
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.tracks import Track

ON_THE_MAP = ("name", "cost", "next", "start", "final", "repeatable")  # what everyone knows of every track


def _known(state: Chaos, viewer: Viewer, tracks_of: Callable[[Force], set[str]]) -> set[str]:
    """The tracks that the viewer's forces know. Someone in no force knows only what every force does."""
    if own := state.forces_of(viewer):
        return set().union(*map(tracks_of, own))
    playing = [force for force in state.forces.values() if not force.retired] or list(state.forces.values())
    return set.intersection(*map(tracks_of, playing)) if playing else set()


def revealed_tracks(state: Chaos, viewer: Viewer) -> set[str]:
    """Those that are or have been open to the viewer's forces."""
    return _known(
        state, viewer, lambda it: {id_ for id_, how in standings(state, it).items() if how != "closed"}
    )


def view(state: Chaos, viewer: Viewer) -> Chaos:
    """Players read a track once it opens, its hooks and aftermath once it is played, and its notes never."""
    played = _known(state, viewer, lambda it: {id_ for id_, how in it.closed.items() if how == "played"})
    opened, own = revealed_tracks(state, viewer), {force.id for force in state.forces_of(viewer)}

    def told(id_: str, track: Track) -> Track:
        if id_ in played:
            return track.but(notes="") if track.notes else track
        if id_ in opened:
            return track.but(notes="", hooks="", aftermath="")
        return Track.model_construct(**{key: getattr(track, key) for key in ON_THE_MAP})

    def seen(force: Force) -> Force:
        return replace(force, battle=_battle_seen(force.battle, own, state)) if force.battle else force

    return replace(
        state,
        tracks={id_: told(id_, track) for id_, track in state.tracks.items()},
        ties={key: contest for key, contest in state.ties.items() if key[0] in opened},
        forces={id_: seen(force) for id_, force in state.forces.items()},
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
