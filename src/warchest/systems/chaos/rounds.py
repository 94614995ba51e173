"""A league as the state holds it: its contract and tracks, its rounds, and its calendar."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from warchest.base.values import Value

THE_GM = ""  # the other half of a bye
Pair = tuple[str, str]


@dataclass(frozen=True, kw_only=True)
class Round(Value):
    """Its ids may be of forces that have since retired or been removed."""

    pairs: tuple[Pair, ...]
    tracks_before: Mapping[str, int]  # how many each force had begun when the round opened
    choices: tuple[Pair, ...] = ()  # the force that rolled higher, and the other
    is_over: bool = False  # so that a game which has not begun is off

    def opponent_of(self, force: str) -> str | None:
        """None for a force that is not paired."""
        return next((pair[pair[0] == force] for pair in self.pairs if force in pair), None)

    def chooser(self, force: str, rival: str) -> str | None:
        """Which of the two chooses to attack or defend, once they have rolled."""
        return next((pair[0] for pair in self.choices if {*pair} == {force, rival}), None)


@dataclass(frozen=True, kw_only=True)
class League(Value):
    tracks: tuple[str, ...] = ()  # by round; empty where the players choose
    rounds: tuple[Round, ...] = ()
    contract: str = ""
    contract_month: int = 0  # the one of its own that the league is in; below 0 with travel still to come
    month: int = 0  # how many the organiser has begun
    real_months: int = 0  # how many the organiser has closed
    months_due: Mapping[str, int] = field(default_factory=dict)  # where each force's own calendar should be

    @property
    def round(self) -> Round | None:
        return self.rounds[-1] if self.rounds else None

    def track_of(self, number: int) -> str:
        return self.tracks[number - 1] if 0 < number <= len(self.tracks) else ""

    def with_round(self, changed: Round) -> "League":
        return self.but(rounds=(*self.rounds[:-1], changed))
