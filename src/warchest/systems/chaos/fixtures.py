"""Whom a force is to fight this round, whether it has, and whom it has met before."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from warchest.systems.chaos.battles import Result
from warchest.systems.chaos.rounds import THE_GM
from warchest.systems.chaos.state import Chaos, Force


class Fixture(NamedTuple):
    """A force's game in the present round. One that `is_paired` with no `rival` fights the GM."""

    force: Force
    is_paired: bool
    rival: Force | None
    result: Result | None  # once it has been played

    @property
    def told(self) -> str:
        return f"{self.force.name} against {self.rival.name if self.rival else 'the GM'}"


def playing(state: Chaos) -> list[Force]:
    return [force for force in state.forces.values() if not force.retired]


def results_in(state: Chaos, force: Force, number: int) -> Sequence[Result]:
    """The finished tracks that the force began while the round of this number was the present one."""
    first, *later = (it.tracks_before.get(force.id, 0) for it in state.league.rounds[number - 1 : number + 1])
    return force.history[first : later[0] if later else None]


def fixture_of(state: Chaos, force: Force) -> Fixture:
    """A force whose opponent drops out before their game fights the GM [ruling]."""
    if (now := state.league.round) is None:
        return Fixture(force, is_paired=False, rival=None, result=None)
    results, named = results_in(state, force, len(state.league.rounds)), now.opponent_of(force.id)
    if named is None or (now.is_over and not results and not force.is_committed):
        result = results[-1] if results else None
        rival = state.forces.get(result.against[0]) if result and result.against else None
        return Fixture(force, is_paired=False, rival=rival, result=result)
    rival = state.forces.get(named)
    if met := next((it for it in results if named in it.against), None):
        return Fixture(force, is_paired=True, rival=rival, result=met)
    if rival and not rival.retired:
        return Fixture(force, is_paired=True, rival=rival, result=None)
    return Fixture(
        force, is_paired=True, rival=None, result=next((it for it in results if not it.against), None)
    )


def games_unplayed(state: Chaos) -> tuple[str, ...]:
    return tuple(it.told for it in fixtures(state) if not it.result)


def fixtures(state: Chaos) -> list[Fixture]:
    """Each game of the present round once: the pairs in their order, then what the unpaired have played."""
    paired = (id_ for pair in (state.league.round.pairs if state.league.round else ()) for id_ in pair)
    listed, seen = [], set[str]()
    for force in filter(None, map(state.forces.get, dict.fromkeys((*paired, *state.forces)))):
        game = fixture_of(state, force)
        if force.id not in seen and (game.result or (game.is_paired and not force.retired)):
            listed.append(game)
            seen.update([game.rival.id] if game.rival else [])
    return listed


def is_left_over(state: Chaos, force: Force) -> bool:
    """Whether the battle that the force is fighting began before the present round."""
    now = state.league.round
    return now is not None and now.tracks_before.get(force.id, 0) > len(force.history)


def round_track(state: Chaos) -> str:
    """The present round's, where the organiser has listed one."""
    id_ = state.league.track_of(len(state.league.rounds))
    return id_ if id_ in state.tracks else ""


def is_yet_to_play(state: Chaos, force: Force) -> bool:
    """Whether a round still lets the force play. A left-over game on another track does not use that up."""
    if (now := state.league.round) is None or now.is_over or fixture_of(state, force).result:
        return False
    results = results_in(state, force, len(state.league.rounds))
    return not any(round_track(state) in ("", it.sortie.track) for it in results)


def times_met(state: Chaos) -> Counter[frozenset[str]]:
    """By pairings or by battles really fought, whichever is more, since a pairing that is played is both."""
    paired = Counter(frozenset(pair) for it in state.league.rounds for pair in it.pairs)
    fought = Counter(
        frozenset((force.id, rival))
        for force in state.forces.values()
        for result in force.history
        for rival in result.against
        if force.id < rival
    )
    return paired | fought


def byes(state: Chaos, force: Force) -> tuple[int, bool]:
    """In how many rounds it was given the GM or fought the GM; and whether it has ever done so."""
    rounds = sum(
        it.opponent_of(force.id) == THE_GM or any(not one.against for one in results_in(state, force, number))
        for number, it in enumerate(state.league.rounds, 1)
    )
    return rounds, bool(rounds) or any(not it.against for it in force.history)
