"""Playing the futures that follow one choice of track, a batch at a time."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from warchest.analysis.forecast import battle, downtime, fees
from warchest.analysis.forecast.draws import Draws, Flags, Ints, draw
from warchest.analysis.forecast.futures import Futures, Model
from warchest.dice.sources import seeded

_CELLS_IN_A_BATCH = 200_000  # billets × futures: enough to hide numpy's overheads, and to stay in the cache


class Endings(NamedTuple):
    """A column for each future. `wp` and `worth` have a row for now, and one for after each track."""

    wp: Ints
    worth: Ints
    debt: Flags
    forced_sale: Flags
    refit: Flags
    retired: Flags
    played: Ints
    skill_steps: Ints


def simulate(model: Model, first: str, tracks: int, runs: int, seed: str) -> Endings:
    """The rows stop where every future has ended."""
    wp, worth = np.empty((2, tracks + 1, runs), np.int64)
    told: list[list[np.ndarray]] = []
    size, longest = max(_CELLS_IN_A_BATCH // max(len(model.billets), 8), 2_000), 1
    for batch, start in enumerate(range(0, runs, size)):
        futures, own = Futures(model, min(size, runs - start)), slice(start, start + size)
        wp[0, own], worth[0, own] = futures.purses.means(), futures.worth()
        for step, draws in zip(range(1, tracks + 1), luck(model, seed, batch, futures.count), strict=False):
            _take_turn(futures, draws, first if step == 1 else None)
            wp[step, own], worth[step, own] = futures.purses.means(), futures.worth()
            if not futures.playing.any():
                wp[step:, own], worth[step:, own] = wp[step, own], worth[step, own]
                break
            longest = max(longest, step)
        told.append([getattr(futures, name) for name in Endings._fields[2:]])
    return Endings(wp[: longest + 1], worth[: longest + 1], *map(np.concatenate, zip(*told, strict=True)))


def luck(model: Model, seed: str, batch: int, futures: int) -> Iterator[Draws]:
    source = np.random.PCG64(seeded(seed, batch).getrandbits(128))
    while True:
        yield draw(source, futures, model.route.terms.stakes.shape[1], len(model.billets))


def _take_turn(futures: Futures, draws: Draws, first: str | None) -> None:
    model, sortie = futures.model, futures.model.force.sortie
    number = model.route.ids.index(first) if first else None
    as_prepared = np.full(futures.count, len(model.route.ids)) if sortie and sortie.track == first else None
    if sortie and sortie.started and as_prepared is not None:
        futures.track[:] = model.route.ids.index(sortie.track)
        deployed = (
            np.array([[billet.unit.id in sortie.deployed] for billet in model.billets]) & futures.playing
        )
        battle.fight(futures, futures.playing, deployed, as_prepared, draws)
        return
    starting, ready = _start_track(futures, draws, number)
    if first in model.route.new_arc:
        futures.refits[starting] = 0
    column = futures.track if as_prepared is None else as_prepared
    battle.fight(futures, starting, battle.deploy(futures, ready, column), column, draws)


def _start_track(futures: Futures, draws: Draws, first: int | None) -> tuple[Flags, Flags]:
    """Downtime, as far as paying the fee. Returns the futures that start, and their fieldable units."""
    route, purses = futures.model.route, futures.purses
    if first is None:
        listed = route.opens.take(futures.way_on, axis=1)
        is_open = futures.open_to(np.arange(futures.count), listed)
    else:
        listed = np.repeat(route.open_now[:, None], futures.count, axis=1)
        is_open = np.ones(listed.shape, np.bool_)
    futures.playing &= is_open.any(axis=0)
    downtime.sell_wrecks(futures)
    may_borrow = fees.choose_track(futures, listed, is_open, draws, first)
    fee = route.cost.take(futures.track)
    fees.sell_for_the_fee(futures, futures.playing & ~may_borrow & fees.cannot_pay(futures, fee), fee)
    downtime.spend(futures, futures.playing, fee, draws, now=first is not None)

    short, ready = fees.cannot_pay(futures, fee), futures.fieldable()
    starting = futures.playing & (may_borrow | ~short) & ready.any(axis=0)
    fees.refit_or_retire(futures, futures.playing & ~starting, listed, is_open)
    who = np.flatnonzero(starting)
    purses.pay_fee(who, fee[who])
    futures.borrowed[who] = short[who]
    futures.debt |= starting & short
    return starting, ready & starting
