"""Listing a league's tracks, pairing its rounds, and the roll for who attacks."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from pydantic import Field

from warchest.base.errors import Impossible, WayOut, found
from warchest.base.exact import counted
from warchest.base.records import Record
from warchest.journal import Command, Decision, Flag, Line, Names, Right, Typed, Unasked, Viewer
from warchest.systems.chaos.fixtures import (
    Fixture,
    fixture_of,
    games_unplayed,
    playing,
    round_track,
    times_met,
)
from warchest.systems.chaos.league.effects import ChoiceWon, LeagueChanged, PairsChanged, RoundOpened
from warchest.systems.chaos.league.readiness import why_no_track, why_not_ready
from warchest.systems.chaos.meetings import call_off
from warchest.systems.chaos.orders import ForceCommand, ForceName, Ref
from warchest.systems.chaos.rounds import THE_GM, Pair, Round
from warchest.systems.chaos.state import Chaos, Force

TrackOrNone = Annotated[str, Names("track")]
ForceOrGm = Annotated[str, Names("force")]
MOST_ROUNDS = 100


def _present_round(state: Chaos) -> Round:
    if state.league.round is None:
        raise Impossible("No round has begun.", WayOut("Pair one first.", command="league pair"))
    if state.league.round.is_over:
        way_out = WayOut("Pair the next.", command="league pair")
        raise Impossible(f"Round {len(state.league.rounds)} is over.", way_out)
    return state.league.round


def _in_play(id_: str, state: Chaos, field: str) -> Force:
    if (force := state.force(id_)).retired:
        raise Impossible(
            f"{force.name} is retired.", WayOut("Bring it back first.", command="force return"), field=field
        )
    return force


def _told(pairs: Iterable[Pair], state: Chaos) -> Iterator[str]:
    met = times_met(state)
    for first, second in pairs:
        again = ", which it has met before" if second and met[frozenset((first, second))] else ""
        yield f"{state.force(first).name} against {state.force(second).name if second else 'the GM'}{again}"


class ListTracks(Command):
    """Set the league's one list of tracks, a round at a time from the first."""

    kind = "chaos.league-tracks"
    words = "league tracks"
    heading = "List the league's tracks"

    tracks: Annotated[
        tuple[TrackOrNone, ...], Flag("track"), Typed('NAME, or "" where the players choose')
    ] = Field(max_length=MOST_ROUNDS, description="The track of the next round in the list.")

    def decide(self, ref: Ref) -> Decision:
        last = max((number for number, id_ in enumerate(self.tracks, 1) if id_), default=0)
        names = [ref.state.track(id_).name if id_ else "the players' choice" for id_ in self.tracks[:last]]
        yield Line(
            text=f"The league's tracks are: {', '.join(names)}"
            if names
            else "The league's players choose their own tracks"
        )
        yield LeagueChanged(tracks=self.tracks[:last])


class Pairing(Record):
    force: ForceName
    against: ForceOrGm = THE_GM


class PairRound(Command):
    """Open the league's next round, and pair every force that is not retired."""

    kind = "chaos.league-pair"
    heading = "Pair the league's next round"

    track: TrackOrNone = Field("", description="The track that everyone plays, if not the one on the list.")
    rest: bool = Field(
        False,
        title="Only those with no opponent",
        description="Stay in the present round, and pair latecomers and any who are to fight the GM.",
    )
    # Drawn up before the command is decided, so that a retcon never changes who fought whom.
    pairs: Annotated[tuple[Pairing, ...] | None, Unasked()] = Field(
        None, description="Warchest's own if left out."
    )

    def decide(self, ref: Ref) -> Decision:
        state, pairs = ref.state, tuple((it.force, it.against) for it in self.pairs or ())
        named = Counter(id_ for pair in pairs for id_ in pair if id_)
        for id_, times in named.items():
            force = _in_play(id_, state, "pairs")
            if times > 1:
                raise Impossible(f"{force.name} is paired twice.", field="pairs")
        if not playing(state):
            raise Impossible("There is no force to pair.")
        number = len(state.league.rounds) + (not self.rest)
        yield from _pair_the_rest(pairs, state) if self.rest else self._open(number, pairs, state)
        if self.track:
            tracks = [state.league.track_of(it) for it in range(1, max(number, len(state.league.tracks)) + 1)]
            tracks[number - 1] = self.track
            yield LeagueChanged(tracks=tuple(tracks))
        if track := round_track(state):
            yield Line(text=f"Everyone plays {state.track(track).name}")
        yield from _cautions(pairs, ref)

    def _open(self, number: int, pairs: Sequence[Pair], state: Chaos) -> Decision:
        games = counted(len(pairs), "game") if pairs else "each force finds its own opponent"
        yield Line(text=f"Round {number} of the league: {games}", working=tuple(_told(pairs, state)))
        if unplayed := games_unplayed(state):
            text = f"Round {number - 1} ends with {counted(len(unplayed), 'game')} not reported"
            yield Line(text=text, working=unplayed, warning=True)
        yield RoundOpened(pairs=tuple(pairs))


def _cautions(pairs: Sequence[Pair], ref: Ref) -> Decision:
    """Once these are the round's pairs, whatever stands in the way of their games."""
    state = ref.state
    forces = (state.force(id_) for pair in pairs for id_ in pair if id_)
    if whys := tuple(filter(None, (why_not_ready(force, state, ref.rules) for force in forces))):
        yield Line(text=f"{counted(len(whys), 'force')} cannot play yet", working=whys, warning=True)
    sides = [ref.rules.leagues.side_of(state.force(id_), ref.rules) for id_, other in pairs if not other]
    if len(sides) > 1 and all(sides):
        text = "Only forces on opposing contracts are paired, so those with no opposite fight the GM"
        yield Line(text=text, warning=True)
    games = (fixture_of(state, state.force(first)) for first, _ in pairs)
    if whys := tuple(filter(None, (why_no_track(game, state) for game in games))):
        yield Line(text=f"{counted(len(whys), 'game')} cannot be played yet", working=whys, warning=True)


def _pair_the_rest(pairs: Sequence[Pair], state: Chaos) -> Decision:
    _present_round(state)
    if not pairs:
        raise Impossible("Every force has its game for this round.")
    text = f"Round {len(state.league.rounds)} of the league has {counted(len(pairs), 'new pairing')}"
    yield Line(text=text, working=tuple(_told(pairs, state)))
    yield PairsChanged(pairs=tuple(pairs))


class ChangePair(Command):
    """Pair two forces in the present round. Their opponents then fight each other, or the GM."""

    kind = "chaos.league-match"
    words = "league match"
    heading = "Change a pair"
    positional = ("first",)

    first: ForceName = Field(title="Force")
    against: ForceOrGm = Field(THE_GM, description="The GM if left out.")

    def decide(self, ref: Ref) -> Decision:
        state = ref.state
        now = _present_round(state)
        if self.first == self.against:
            raise Impossible("A force cannot fight itself.", field="against")
        named = {"first": self.first, "against": self.against}
        games = [fixture_of(state, _in_play(id_, state, field)) for field, id_ in named.items() if id_]
        if now.opponent_of(self.first) == self.against:
            raise Impossible(f"That is the pairing already: {games[0].told}.")
        rivals = (it.rival for it in games if it.is_paired and it.rival and not it.rival.retired)
        left = [it.id for it in rivals if it.id not in named.values()]
        pairs = [(self.first, self.against), *([(left[0], (*left, THE_GM)[1])] if left else [])]
        told = list(_told(pairs, state))
        yield Line(text=f"Round {len(state.league.rounds)} now has {', and '.join(told)}")
        for game in games:
            if game.is_paired and game.result:
                ref.refuse("Played already", f"This round's game has been played: {game.told}.")
            yield from _part(game, state)
            if (battle := game.force.battle) and battle.is_shared and {*battle.forces} != {*pairs[0]}:
                text = (
                    f"{game.force.name} stays in the battle that it has arranged, unless that is called off"
                )
                yield Line(text=text, warning=True)
        yield PairsChanged(pairs=tuple(pairs))
        yield from _cautions(pairs, ref)


def _part(game: Fixture, state: Chaos) -> Decision:
    """Call off what a pair that is broken up was arranging, which would keep both from their new games."""
    pair = [game.force, game.rival] if game.is_paired and game.rival else []
    for force in pair:
        if force.battle and not force.in_track and {*force.battle.forces} == {it.id for it in pair}:
            yield from call_off(force.battle, "The GM", state)


class RollForChoice(ForceCommand):
    """Roll 2d6 for each of two forces in a league. The higher chooses to attack or defend."""

    kind = "chaos.league-roll"
    words = "league roll"
    heading = "Roll for who attacks"

    against: ForceOrGm = Field("", description="The force that it is paired with if left out.")

    def scopes(self, state: Chaos, own: str) -> tuple[str, ...]:
        rival = self.against or ((it := fixture_of(state, state.force(own)).rival) and it.id)
        return tuple(dict.fromkeys((own, rival))) if rival else (own,)

    def right(self, state: Chaos, player: Viewer) -> Right:
        return Right.DO if state.admits(player, state.force(self.force)) else Right.NONE

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        now = _present_round(ref.state)
        named = _in_play(self.against, ref.state, "against") if self.against else None
        rival = found(
            named or fixture_of(ref.state, force).rival, f"{force.name} is not paired with another force."
        )
        if rival is force:
            raise Impossible("A force cannot fight itself.", field="against")
        if chooser := now.chooser(force.id, rival.id):
            ref.refuse("One roll a game", f"They have rolled, and {ref.state.force(chooser).name} chooses.")
        if any(it.battle and {force.id, rival.id} <= {*it.battle.forces} for it in (force, rival)):
            cause = f"{force.name} and {rival.name} have drawn their sides already."
            raise Impossible(cause, WayOut("Call the battle off first.", command="track cancel"))
        own = theirs = 0
        while own == theirs:  # a tie is rolled again [ruling]
            own, theirs = (ref.roll("2d6", it.id, "choice of side", it.name) for it in (force, rival))
        winner, loser = (force, rival) if own > theirs else (rival, force)
        rolled = f"{max(own, theirs)} to {min(own, theirs)}"
        yield Line(text=f"{winner.name} beats {loser.name} by {rolled}, and chooses to attack or defend")
        yield ChoiceWon(winner=winner.id, loser=loser.id)
