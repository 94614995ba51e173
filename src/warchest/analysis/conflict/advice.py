"""Odds for a war as it stands. They are given the war alone, which holds no sealed bid."""

from itertools import accumulate
from random import Random

from warchest.analysis.conflict.rounds import Matchup, Odds, Pair, round_odds
from warchest.systems.conflict.bids import ablest
from warchest.systems.conflict.orders import open_round, raging
from warchest.systems.conflict.rules import ConflictRules
from warchest.systems.conflict.state import War
from warchest.systems.conflict.tactics import tactics_tests


def position(war: War, rules: ConflictRules) -> tuple[Matchup, Pair]:
    """A war as the solver takes it.

    Each side has its ablest commander's best speciality, and its pools count as one.
    """
    first, second = war.totals(raging(war).forces)
    one, other = (ablest(war, side).tactics_skill() for side in war.sides)
    return Matchup((one, other), rules), (first, second)


def prospects(war: War, rules: ConflictRules) -> dict[str, Odds]:
    """The first side's odds in the round whose bids are shown, by the side with the better plan."""
    first, second = war.sides
    odds = {}
    for better_plan in (first, "", second):
        one, other = tactics_tests(war, open_round(war), better_plan, {}, rules)
        odds[better_plan] = round_odds(one.test, other.test, rules.tests)
    return odds


def drawn(bids: dict[int, float], chance: Random) -> int:
    """Draw one bid from a mix.

    Of Random's methods, only random() is promised to repeat in every version of Python.
    """
    draw = chance.random()
    return next(
        (bid for bid, up_to in zip(bids, accumulate(bids.values()), strict=True) if draw < up_to), max(bids)
    )
