"""The luck of one track. It never depends on how a future has gone, so packs and choices can share it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer]
Flags = NDArray[np.bool_]

_BITS = 15
CERTAIN = 1 << _BITS  # every draw is below it, and it fits their type


class Draws(NamedTuple):
    """A column for each future. `stakes` has a row for each stake, and those after it one for each billet."""

    route: Ints
    victory: Ints
    stakes: Ints
    damage: Ints
    wounds: Ints
    kills: Ints
    salvage: Ints
    ammunition: Ints
    market: Ints
    recruit: Ints


def draw(source: np.random.PCG64, futures: int, stakes: int, billets: int) -> Draws:
    for_seats = len(Draws._fields) - 3
    rows = 2 + stakes + for_seats * billets
    luck = source.random_raw(-(-rows * futures // 4)).view(np.uint16)[: rows * futures].reshape(rows, futures)
    luck >>= 16 - _BITS
    return Draws(
        luck[0], luck[1], luck[2 : 2 + stakes], *luck[2 + stakes :].reshape(for_seats, billets, futures)
    )


def threshold(chance: float) -> int:
    """A draw is below this with that chance."""
    return round(chance * CERTAIN)


def one_of(count: Ints | int, draws: Ints) -> Ints:
    """Places from 0 up to `count`, all as likely."""
    return (draws.astype(np.int32) * count) >> _BITS
