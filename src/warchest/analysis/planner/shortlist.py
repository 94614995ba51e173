"""Which treatments can be in the strongest plan. However large the force, few are close calls.

Put a price in strength on a coin. Each unit then has a best treatment, and each other one falls short of that
by its regret. No plan that can be paid for is stronger than the ceiling less the regrets of its treatments.
"""

from bisect import bisect_right
from collections.abc import Sequence

import highspy
import numpy as np
from numpy.typing import NDArray

from warchest.analysis.planner.choices import Treatment
from warchest.base.exact import Number
from warchest.systems.chaos.warchest_points.cash import Cash

Floats = NDArray[np.float64]

_LEEWAY = 1e-4  # far more than floats lose here


class Shortlist:
    def __init__(self, units: Sequence[Sequence[Treatment]], funds: Cash, fee: int) -> None:
        self._units = units
        # Two sums must not fall below 0: the coins at the end, and those before the first bill is paid.
        spare = np.array([funds.spare(fee), funds.spare(0)], float)
        strengths = [np.array([it.strength for it in own], float) for own in units]
        coins = [np.array([_coins(it, funds) for it in own], float) for own in units]
        prices = _prices(strengths, coins, spare)
        worths = [strength + gains @ prices for strength, gains in zip(strengths, coins, strict=True)]
        self._ceiling = float(spare @ prices + sum(own.max() for own in worths)) + _LEEWAY
        self._regrets = [(own.max() - own).tolist() for own in worths]
        self._ranked = sorted(regret for own in self._regrets for regret in own)[len(units) :]

    def rivals_reaching(self, strength: Number | float) -> int:
        """How many treatments, besides each unit's best, could be in a plan of this strength or more."""
        return bisect_right(self._ranked, self._ceiling - strength)

    def of(self, rivals: int) -> list[list[Treatment]]:
        """Each unit's best treatment, and at least this many others: those with the least regret."""
        most = max(self._ranked[:rivals], default=0)
        return [
            [choice for choice, regret in zip(own, regrets, strict=True) if regret <= most]
            for own, regrets in zip(self._units, self._regrets, strict=True)
        ]


def _coins(choice: Treatment, funds: Cash) -> tuple[int, int]:
    net = funds.net(choice.proceeds, choice.costs)
    return net, 0 if choice.bills else net


def _prices(strengths: Sequence[Floats], coins: Sequence[Floats], spare: Floats) -> Floats:
    """Any that are 0 or more are sound. Those at which treatments could be split give the lowest ceiling."""
    solver = highspy.Highs()  # type: ignore[no-untyped-call]
    solver.silent()
    for least in -spare:
        solver.addRow(least, highspy.kHighsInf, 0, [], [])
    for row, (own, gains) in enumerate(zip(strengths, coins, strict=True), len(spare)):
        solver.addRow(1, 1, 0, [], [])
        for strength, gain in zip(own, gains, strict=True):
            solver.addCol(-strength, 0, 1, 3, [0, 1, row], [*gain, 1])
    solver.run()
    is_solved = solver.getModelStatus() == highspy.HighsModelStatus.kOptimal
    return np.abs(solver.getSolution().row_dual[: len(spare)]) if is_solved else np.zeros(len(spare))
