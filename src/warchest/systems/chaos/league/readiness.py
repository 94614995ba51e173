"""What keeps a paired force from playing its game."""

from warchest.systems.chaos.arc import open_tracks
from warchest.systems.chaos.editions import Edition
from warchest.systems.chaos.fixtures import Fixture
from warchest.systems.chaos.state import Chaos, Force


def tracks_for(game: Fixture, state: Chaos) -> list[str]:
    """Those that are open to both of its forces, or to the one that fights the GM."""
    own = open_tracks(state, game.force)
    theirs = open_tracks(state, game.rival) if game.rival else own
    return [id_ for id_ in own if id_ in theirs]


def why_no_track(game: Fixture, state: Chaos) -> str:
    if game.result or game.force.in_track or (game.rival and game.rival.in_track) or tracks_for(game, state):
        return ""
    cure = "can set one for the round" if state.tracks else "has still to enter one on the Tracks page"
    return f"No track is open to {game.told}. The organiser {cure}."


def why_not_ready(force: Force, state: Chaos, rules: Edition) -> str:
    if rules.schedule.next_step(state, force, rules).action == "muster":
        return f"{force.name} has not mustered its roster."
    hindrance = rules.leagues.hindrance(state, force, rules)
    return hindrance.text if hindrance else ""
