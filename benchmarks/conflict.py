"""Tactical Conflict's odds at skills 65 and 55 and Forces 100 against 100, each from a cold start.

Steady bids of 5 and 7: icepool solves the same absorbing chain (`repeat="inf"`), and is given each round's
odds free. A second baseline is the quickest way found to have icepool do the whole job: it counts each
round from two d100s, and plays a fixed number of rounds that is known beforehand to be enough. Results
must be equal as fractions.

Best play: the baseline builds each state's matrix with numpy, checks for a saddle point, and otherwise
calls `scipy.optimize.linprog`. It too is given each round's odds free. Every state's value is compared;
linprog keeps its own tolerance of 1e-7.
"""

import time
from collections.abc import Callable
from functools import cache
from itertools import product
from typing import Any

import icepool
import numpy as np
from scipy.optimize import linprog

from benchmarks.measure import Result, best_of
from tests.conflict import oracle
from warchest.analysis.conflict.best_play import Battlefield
from warchest.analysis.conflict.calculator import Question
from warchest.analysis.conflict.steady import steady_odds
from warchest.systems.conflict import SYSTEM

SKILLS, FORCES, BIDS = (65, 55), (100, 100), (5, 7)
MATCHUP = Question(skill=SKILLS, forces=FORCES).matchup(SYSTEM.load_pack())


def run() -> list[Result]:
    return [*_steady(), *_best_play()]


def _timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


@cache
def _longest(a: int, b: int) -> int:
    """The most rounds that a battle at steady bids can last."""
    following = oracle.following(a, b, min(BIDS[0], a), min(BIDS[1], b))
    return 1 + max(_longest(*forces) for forces in following) if a and b else 0


def _steady() -> list[Result]:
    pairs = product(*(range(1, bid + 1) for bid in BIDS))
    given = {bids: icepool.Die(dict(enumerate(oracle.round_counts(SKILLS, bids)))) for bids in pairs}

    @cache
    def counted(*bids: int) -> icepool.Die:
        def verdict(*rolls: int) -> Any:
            return icepool.Reroll if (which := oracle.verdict(SKILLS, bids, rolls)) is None else which

        return icepool.map(verdict, icepool.d100, icepool.d100)

    def ended(dice: Callable[..., icepool.Die], rounds: Any) -> icepool.Die:
        return icepool.Die([FORCES]).map(oracle.chain(dice, BIDS), star=True, repeat=rounds)

    longest = _longest(*FORCES)
    ours = best_of(7, lambda: steady_odds(MATCHUP, FORCES, BIDS))
    solved, chain = _timed(lambda: ended(lambda *bids: given[bids], "inf"))
    whole, fixed = _timed(lambda: ended(counted, longest))
    stepping = best_of(3, lambda: ended(counted, longest))
    if not list(steady_odds(MATCHUP, FORCES, BIDS)) == oracle.outcomes(chain) == oracle.outcomes(fixed):
        raise AssertionError("The odds at steady bids differ from icepool's.")
    return [
        Result(
            "Battle odds at steady bids, against icepool solving the same chain",
            solved / ours,
            at_least=100,
            detail=f"{1000 * ours:.1f} ms against {solved:.2f} s; equal as fractions",
        ),
        Result(
            f"The same, against icepool counting each round and playing a fixed {longest}",
            whole / ours,
            at_least=10,
            detail=f"against {whole:.2f} s, of which {1000 * stepping:.0f} ms is playing the rounds",
        ),
    ]


def _best_play() -> list[Result]:
    def solve() -> Battlefield:
        field = Battlefield(MATCHUP, FORCES)
        field.solve()
        return field

    chances = _round_chances()
    ours, field = min((_timed(solve) for _ in range(2)), key=lambda timed: timed[0])
    usual, (values, programs) = _timed(lambda: _by_linprog(chances))
    return [
        Result(
            "Best play for all states, against a saddle check and linprog",
            usual / ours,
            at_least=3,
            detail=f"{ours:.2f} s against {usual:.2f} s; {programs:,} of 10,000 states have no saddle point",
        ),
        Result(
            "Largest difference from linprog in any state's value",
            float(np.abs(field.solved[0] - values).max()) * 1e6,
            unit=" millionths",
            at_most=1,
            detail=f"the solver's own bound is {field.best_play().gap:.0e}",
        ),
    ]


def _round_chances() -> np.ndarray:
    """By verdict and both bids, from the rule page alone: degrees, then the bid, then the lower roll."""
    rolls, bids = np.arange(1, 101), np.arange(max(FORCES) + 1)[:, None]
    scores = []
    for skill in SKILLS:
        target = skill + np.minimum(bids, 60)
        passes = (rolls == 1) | ((rolls <= target) & (rolls != 100))
        scores.append(passes * (np.maximum(1, 1 + (target - rolls) // 10) * 10**6 + bids * 1000 - rolls))
    counts = np.zeros((3, len(bids), len(bids)))
    for bid, own in enumerate(scores[0]):
        one, other = own[None, :, None], scores[1][:, None, :]
        cases = one > other, one < other, (one == 0) & (other == 0)
        counts[:, bid] = [case.sum(axis=(1, 2)) for case in cases]
    return counts / counts.sum(axis=0)


def _by_linprog(chances: np.ndarray) -> tuple[np.ndarray, int]:
    values, programs = np.zeros((FORCES[0] + 1, FORCES[1] + 1)), 0
    values[1:, 0], values[0, 0] = 1, 0.5
    for a, b in product(range(1, FORCES[0] + 1), range(1, FORCES[1] + 1)):
        i, j = np.arange(1, a + 1)[:, None], np.arange(1, b + 1)
        win, loss, draw = chances[:, 1 : a + 1, 1 : b + 1]
        payoff = win * values[a, np.maximum(b - i - j, 0)] + loss * values[np.maximum(a - i - j, 0), b]
        payoff += draw * values[a - i, b - j]
        values[a, b] = payoff.min(axis=1).max()
        if payoff.max(axis=0).min() - values[a, b] > 1e-9:
            programs += 1
            floors, total = np.c_[-payoff.T, np.ones(b)], [[1] * a + [0]]
            values[a, b] = -linprog([0] * a + [-1], floors, np.zeros(b), total, [1]).fun
    return values, programs
