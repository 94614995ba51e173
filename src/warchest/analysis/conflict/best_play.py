"""A battle as a zero-sum game over all its states. Every round costs Forces, so small ones come first."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from warchest.analysis.conflict.matrix_games import Array, Solver
from warchest.analysis.conflict.rounds import FATES, Matchup, Pair, check_forces
from warchest.systems.conflict import d100
from warchest.systems.conflict.bids import legal_bids
from warchest.systems.conflict.losses import STAKES

Progress = Callable[[float], None]  # told the share that is done


@dataclass(frozen=True)
class BestPlay:
    """How to bid in one state of a battle, and what that is worth.

    `value` is the first side's chance, a draw counting half. No other play gains more than `gap` on it.
    `bids` and `enemy_bids` are how often to make each bid now. For every bid (rows) against every bid
    (columns), `round_chances` holds the first side's chance of this round, and `battle_chances` its chance of
    the battle with best play afterwards.
    """

    value: float
    gap: float
    bids: dict[int, float]
    enemy_bids: dict[int, float]
    rows: range
    columns: range
    round_chances: Array
    enemy_round_chances: Array
    battle_chances: Array

    def for_enemy(self) -> "BestPlay":
        return BestPlay(
            value=1 - self.value,
            gap=self.gap,
            bids=self.enemy_bids,
            enemy_bids=self.bids,
            rows=self.columns,
            columns=self.rows,
            round_chances=self.enemy_round_chances.T,
            enemy_round_chances=self.round_chances.T,
            battle_chances=1 - self.battle_chances.T,
        )

    def as_data(self) -> dict[str, Any]:
        return {"value": self.value, "bids": self.bids, "gap": self.gap}

    def grid(self) -> dict[str, Any]:
        chances = {"round": self.round_chances.tolist(), "battle": self.battle_chances.tolist()}
        return {"rows": list(self.rows), "columns": list(self.columns), **chances}


class Battlefield:
    """The states up to some Forces. `solved` holds each one's value, and the most by which it can be out."""

    def __init__(self, matchup: Matchup, forces: Pair, solved: Array | None = None) -> None:
        check_forces(forces)
        self._forces, self._bids = forces, matchup.rules.bids
        self._solver = Solver()
        highest = [legal_bids(pool, self._bids)[-1] for pool in forces]
        self._chances = _round_chances(matchup, *highest)
        # A margin of lost battles lets a round's cost be taken from any state, with no need to stop at 0.
        self._margin = margin = sum(highest)
        self._table = np.full((margin + forces[0] + 1, margin + forces[1] + 1), 0.5)
        self._table[margin + 1 :, : margin + 1], self._table[: margin + 1, margin + 1 :] = 1, 0
        self._values, self._gaps = self._table[margin:, margin:], np.zeros((forces[0] + 1, forces[1] + 1))
        one, other = np.ogrid[: highest[0] + 1, : highest[1] + 1]
        width = self._table.shape[1]
        self._costs = np.stack(
            [
                STAKES[first].cost(one, other) * width + STAKES[second].cost(other, one)
                for first, second in FATES
            ]
        )
        if solved is not None:
            self._values[:], self._gaps[:] = solved[:, : forces[0] + 1, : forces[1] + 1]

    @property
    def solved(self) -> Array:
        return np.stack([self._values, self._gaps])

    def solve(self, progress: Progress = lambda share: None) -> None:
        """Solve every state.

        Errors add up along a battle, so a state's gap is its own plus the worst that can follow.
        """
        first, second = self._forces
        for a in range(1, first + 1):
            for b in range(1, second + 1):
                floor, ceiling, _, _ = self._solver.solve(self._payoff(a, b))
                self._values[a, b] = (floor + ceiling) / 2
                self._gaps[a, b] = max(ceiling - floor, 0) + max(self._gaps[a - 1, b], self._gaps[a, b - 1])
            progress((a / first) ** 3)

    def best_play(self) -> BestPlay:
        """Best play at the full Forces, once the states are solved."""
        rows, columns = (legal_bids(pool, self._bids) for pool in self._forces)
        payoff = self._payoff(*self._forces)
        solution = self._solver.solve(payoff)
        return BestPlay(
            value=float(self._values[self._forces]),
            gap=float(self._gaps[self._forces]),
            bids={rows[index]: share for index, share in solution.rows.items()},
            enemy_bids={columns[index]: share for index, share in solution.columns.items()},
            rows=rows,
            columns=columns,
            round_chances=self._chances[0, rows.start :, columns.start :],
            enemy_round_chances=self._chances[1, rows.start :, columns.start :],
            battle_chances=payoff,
        )

    def _payoff(self, a: int, b: int) -> Array:
        rows, columns = legal_bids(a, self._bids), legal_bids(b, self._bids)
        bids = np.s_[:, rows.start : rows.stop, columns.start : columns.stop]
        here = (self._margin + a) * self._table.shape[1] + self._margin + b
        payoff: Array = np.einsum(
            "fij,fij->ij", self._chances[bids], self._table.take(here - self._costs[bids])
        )
        return payoff


def _round_chances(matchup: Matchup, *highest: int) -> Array:
    """`rounds.ways` for every pair of bids at once, as chances by fate, first bid and second bid."""
    ranks = [[matchup.ranks(side, bid) for bid in range(top + 1)] for side, top in enumerate(highest)]
    in_order = sorted({d100.FAILED, *(rank for side in ranks for bid in side for rank in bid)})
    place = {rank: index for index, rank in enumerate(in_order)}
    first, second = (np.array([[place[rank] for rank in bid] for bid in side]) for side in ranks)
    wins = np.array([np.searchsorted(bid, first).sum(axis=1) for bid in second]).T
    losses = np.array([np.searchsorted(bid, second).sum(axis=1) for bid in first])
    counts = np.stack([wins, losses, np.outer((first == 0).sum(axis=1), (second == 0).sum(axis=1))])
    chances: Array = counts / counts.sum(axis=0)
    return chances
