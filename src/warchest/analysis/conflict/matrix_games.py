"""One zero-sum game: the rows' player wants the payoff high, and the columns' player wants it low."""

from typing import Any, NamedTuple

import highspy
import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

TOLERANCE = 1e-9


class Solution(NamedTuple):
    """Both players' best mixes.

    The rows' mix earns at least `floor` against every column; the columns' gives at most `ceiling`.
    """

    floor: float
    ceiling: float
    rows: dict[int, float]
    columns: dict[int, float]


class Solver:
    """Solves matrix games with one HiGHS, since making one costs more than a small game does."""

    def __init__(self) -> None:
        self._highs: Any = highspy.Highs()  # type: ignore[no-untyped-call]
        self._highs.setOptionValue("output_flag", False)
        self._highs.setOptionValue("presolve", "off")
        self._highs.setOptionValue("simplex_strategy", 4)  # primal, since y = 0 is a feasible start
        self._highs.setOptionValue("primal_feasibility_tolerance", TOLERANCE / 10)
        self._highs.setOptionValue("dual_feasibility_tolerance", TOLERANCE / 10)

    def solve(self, payoff: Array) -> Solution:
        """Find both players' best mixes.

        A saddle point if there is one. Else the game among a few rows and columns is solved, and each
        player's better replies are added until there are none: best play leaves most bids out.
        """
        worst, best = payoff.min(axis=1), payoff.max(axis=0)
        row, column = int(worst.argmax()), int(best.argmin())
        if best[column] - worst[row] <= TOLERANCE:
            return Solution(worst[row], best[column], {row: 1.0}, {column: 1.0})
        rows, columns = np.zeros(len(worst), bool), np.zeros(len(best), bool)
        rows[row] = rows[payoff[:, column].argmax()] = True
        columns[column] = columns[payoff[row].argmin()] = True
        while True:
            row_mix, column_mix = self._mixes(payoff[rows][:, columns])
            earned, given = row_mix @ payoff[rows], payoff[:, columns] @ column_mix
            value = earned[columns] @ column_mix
            better_rows, better_columns = ~rows & (given > value), ~columns & (earned < value)
            if given.max() - earned.min() <= TOLERANCE or not (better_rows.any() or better_columns.any()):
                return Solution(
                    earned.min(), given.max(), _played(rows, row_mix), _played(columns, column_mix)
                )
            rows |= better_rows
            columns |= better_columns

    def _mixes(self, payoff: Array) -> tuple[Array, Array]:
        """Solve a game as a linear program.

        With payoffs scaled to between 1 and 2: maximise the sum of y, where payoff @ y ≤ 1 and y ≥ 0.
        """
        height, width = payoff.shape
        scaled = 1 + (payoff - payoff.min()) / (np.ptp(payoff) or 1)
        program = highspy.HighsLp()
        program.num_row_, program.num_col_ = height, width
        program.col_cost_ = [-1.0] * width
        program.col_lower_, program.col_upper_ = [0.0] * width, [highspy.kHighsInf] * width
        program.row_lower_, program.row_upper_ = [-highspy.kHighsInf] * height, [1.0] * height
        program.a_matrix_.start_ = list(range(0, height * width + 1, height))
        program.a_matrix_.index_ = list(range(height)) * width
        program.a_matrix_.value_ = scaled.T.ravel().tolist()
        self._highs.passModel(program)
        self._highs.run()
        solution = self._highs.getSolution()
        rows, columns = np.abs(solution.row_dual), np.abs(solution.col_value)
        return rows / rows.sum(), columns / columns.sum()


def _played(among: NDArray[np.bool_], mix: Array) -> dict[int, float]:
    return {
        int(index): float(share) for index, share in zip(np.flatnonzero(among), mix, strict=True) if share > 0
    }
