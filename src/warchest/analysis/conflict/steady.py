"""The exact odds of a whole battle in which each side bids the same every round, or all it has left."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from math import lcm

from warchest.analysis.conflict.rounds import FATES, Matchup, Odds, Pair, check_forces, ways
from warchest.systems.conflict.bids import fault_in
from warchest.systems.conflict.losses import STAKES


def steady_odds(matchup: Matchup, forces: Pair, bids: Pair) -> Odds:
    """A battle's exact odds at steady bids.

    A round at a time. Its states share one denominator, so no fraction is reduced until the end.
    """
    check_forces(forces)
    for name, bid, pool in zip(("The first side", "The second side"), bids, forces, strict=True):
        if fault := fault_in(min(bid, pool), name, pool, matchup.rules):
            raise fault
    ranks = cache(matchup.ranks)

    @cache
    def round_at(one: int, other: int) -> tuple[int, list[tuple[int, int, int]]]:
        counts = ways(ranks(0, one), ranks(1, other))
        costs = [(STAKES[first].cost(one, other), STAKES[second].cost(other, one)) for first, second in FATES]
        return sum(counts), [(count, *cost) for count, cost in zip(counts, costs, strict=True) if count]

    fighting: dict[Pair, int] = {forces: 1}
    win = loss = draw = 0
    denominator = 1
    while fighting:
        rounds = [round_at(min(bids[0], a), min(bids[1], b)) for a, b in fighting]
        scale = lcm(*{total for total, _ in rounds})
        win, loss, draw, denominator = win * scale, loss * scale, draw * scale, denominator * scale
        following: dict[Pair, int] = defaultdict(int)
        for ((a, b), weight), (total, outcomes) in zip(fighting.items(), rounds, strict=True):
            for count, cost_a, cost_b in outcomes:
                share = weight * (count * scale // total)
                if a > cost_a and b > cost_b:
                    following[a - cost_a, b - cost_b] += share
                elif a > cost_a:
                    win += share
                elif b > cost_b:
                    loss += share
                else:
                    draw += share
        fighting = following
    return Odds(*(Fraction(share, denominator) for share in (win, loss, draw)))
