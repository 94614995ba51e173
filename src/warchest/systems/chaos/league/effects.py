"""Every fact that a league records. None of them needs its forces to be there, as they may be removed."""

from warchest.journal import Effect
from warchest.systems.chaos.rounds import Pair, Round
from warchest.systems.chaos.state import Chaos


class LeagueChanged(Effect):
    """None leaves a field as it is."""

    kind = "chaos.league-changed"

    tracks: tuple[str, ...] | None = None
    contract: str | None = None
    contract_month: int | None = None
    month: int | None = None
    real_months: int | None = None
    months_due: dict[str, int] | None = None

    def apply(self, state: Chaos) -> None:
        state.league = state.league.but(**{name: value for name, value in self if value is not None})


class RoundOpened(Effect):
    kind = "chaos.round-opened"

    pairs: tuple[Pair, ...] = ()

    def apply(self, state: Chaos) -> None:
        # A battle that is under way belongs to the round in which it began, however late it is reported.
        begun = {id_: len(force.history) + force.in_track for id_, force in state.forces.items()}
        opened = Round(pairs=self.pairs, tracks_before=begun)
        state.league = state.league.but(rounds=(*state.league.rounds, opened))


class RoundEnded(Effect):
    kind = "chaos.round-ended"

    def apply(self, state: Chaos) -> None:
        state.league = state.league.with_round(state.league.rounds[-1].but(is_over=True))


class PairsChanged(Effect):
    """These take the place of any pair that one of their forces was in."""

    kind = "chaos.pairs-changed"

    pairs: tuple[Pair, ...]

    def apply(self, state: Chaos) -> None:
        now, moved = state.league.rounds[-1], {id_ for pair in self.pairs for id_ in pair if id_}
        kept = (pair for pair in now.pairs if moved.isdisjoint(pair))
        state.league = state.league.with_round(now.but(pairs=(*kept, *self.pairs)))


class ChoiceWon(Effect):
    kind = "chaos.choice-won"

    winner: str
    loser: str

    def apply(self, state: Chaos) -> None:
        now = state.league.rounds[-1]
        others = (pair for pair in now.choices if {*pair} != {self.winner, self.loser})
        state.league = state.league.with_round(now.but(choices=(*others, (self.winner, self.loser))))
