"""The exact odds of one opposed test, counted over all 10,000 pairs of rolls."""

from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from warchest.base.errors import Impossible
from warchest.base.limits import FORCES_FOR_EXACT_ODDS
from warchest.systems.conflict import d100
from warchest.systems.conflict.losses import Verdict
from warchest.systems.conflict.rules import ConflictRules, Tests
from warchest.systems.conflict.state import Skill

Pair = tuple[int, int]  # the first side's figure, then the second's

LEFT_OUT = "Whole-battle odds leave out the better plan's bonus, Triage and Feats."

# The two sides' fates, in the order of `Odds`.
FATES: tuple[tuple[Verdict, Verdict], ...] = (("won", "lost"), ("lost", "won"), ("both failed",) * 2)


class Odds(NamedTuple):
    """The first side's chances. In a round a draw is both failing; in a battle, both reaching 0 together."""

    win: Fraction
    loss: Fraction
    draw: Fraction


@dataclass(frozen=True)
class Matchup:
    """All that the odds depend on, besides the Forces."""

    skills: tuple[Skill, Skill]
    rules: ConflictRules

    def ranks(self, side: int, bid: int) -> list[d100.Rank]:
        tests = self.rules.tests
        return ranks(d100.test_of(self.skills[side], bid, bid, tests), tests)


def check_forces(forces: Pair) -> None:
    if min(forces) < 1:
        raise Impossible("Each side needs Forces of at least 1.", field="forces")
    if max(forces) > FORCES_FOR_EXACT_ODDS:
        cause = f"{max(forces):,} is over the limit of {FORCES_FOR_EXACT_ODDS} Forces a side for exact odds."
        raise Impossible(cause, field="forces")


def ranks(test: d100.Test, rules: Tests) -> list[d100.Rank]:
    """How each roll of the d100 would stand, from worst to best."""
    return sorted(
        d100.rank(test, roll, d100.degrees_of(test.target, roll, rules), rules) for roll in d100.FACES
    )


def ways(first: list[d100.Rank], second: list[d100.Rank]) -> tuple[int, int, int]:
    """How many pairs of rolls win, lose and both fail. The rest are rolled again, so count for nothing."""
    wins = sum(bisect_left(second, rank) for rank in first)
    losses = sum(bisect_left(first, rank) for rank in second)
    return wins, losses, first.count(d100.FAILED) * second.count(d100.FAILED)


def round_odds(first: d100.Test, second: d100.Test, rules: Tests) -> Odds:
    counts = ways(ranks(first, rules), ranks(second, rules))
    return Odds(*(Fraction(count, sum(counts)) for count in counts))
