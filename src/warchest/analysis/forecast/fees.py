"""Choosing a track and finding its fee; and the refit or retirement of a force that cannot go on."""

import numpy as np

from warchest.analysis.forecast.downtime import make_whole, sell
from warchest.analysis.forecast.draws import Draws, Flags, Ints, one_of
from warchest.analysis.forecast.futures import Futures
from warchest.analysis.forecast.seats import CRIPPLED, GONE

_DEAREST = np.iinfo(np.int64).max


def choose_track(futures: Futures, listed: Ints, is_open: Flags, draws: Draws, first: int | None) -> Flags:
    """Move each future to its next track. Returns those that may borrow for it."""
    costs, in_hand = futures.model.route.cost.take(listed), np.maximum(futures.purses.means(), 0)
    cheapest = np.where(is_open, costs, _DEAREST).min(axis=0)
    if first is None:
        futures.track = _any_of(listed, is_open & (costs <= np.maximum(in_hand, cheapest)), draws)
    else:
        futures.track = np.full(futures.count, first)
    may_borrow: Flags = ~futures.borrowed & (cheapest > in_hand)
    return may_borrow


def _any_of(listed: Ints, allowed: Flags, draws: Draws) -> Ints:
    skip = one_of(allowed.sum(axis=0), draws.route)
    chosen: Ints = listed[0]
    for tracks, is_allowed in zip(listed, allowed, strict=True):
        chosen = chosen + (tracks - chosen) * (is_allowed & (skip == 0))
        skip -= is_allowed
    return chosen


def cannot_pay(futures: Futures, fee: Ints, who: Ints | slice = slice(None)) -> Flags:
    return fee[who] > np.maximum(futures.purses.means(who), 0)


def sell_for_the_fee(futures: Futures, which: Flags, fee: Ints) -> None:
    """As `debt.sales_would_pay` has it: only where it would do, and never the cheapest fieldable unit."""
    purses, who = futures.purses, np.flatnonzero(which)
    fit, lots = futures.fieldable(who), np.array(futures.sale_prices(who))
    spared = np.where(fit, lots, _DEAREST).argmin(axis=0)
    lots[spared, np.arange(len(who))] = 0
    if purses.holds_sp:
        raised = purses.wp[who] + purses.wp_value(purses.sp[who] + lots.sum(axis=0))
    else:
        raised = purses.means(who) + purses.wp_value(lots).sum(axis=0)
    short = fit.any(axis=0) & (raised >= fee[who])
    futures.forced_sale[who[short]] = True

    seats = futures.model.seats
    for kept, can_fight in (False, False), (False, True), (True, False), (True, True):
        for place in reversed([place for place, seat in enumerate(seats) if seat.unit.keep == kept]):
            if not short.any():
                return
            owned = futures.grade[place][who] != GONE
            sellers = np.flatnonzero(short & owned & (fit[place] == can_fight) & (spared != place))
            sell(futures, place, who[sellers])
            short[sellers] = cannot_pay(futures, fee, who[sellers])


def refit_or_retire(futures: Futures, which: Flags, listed: Ints, is_open: Flags) -> None:
    """It forfeits the first open track that leads on, which takes the place of a track played."""
    model, who = futures.model, np.flatnonzero(which)
    undecided = futures.refits[who] < model.rules.force.refits_per_arc
    refitting = np.zeros_like(which)
    for tracks, opened in zip(listed[:, who], is_open[:, who], strict=True):
        onward = model.route.opens[:, tracks]
        leads_on = futures.open_to(who, onward) & ((onward != tracks) | model.route.repeatable[tracks])
        forfeits = undecided & opened & leads_on.any(axis=0)
        futures.track[who[forfeits]], refitting[who[forfeits]] = tracks[forfeits], True
        undecided &= ~forfeits
    futures.retired |= which & ~refitting
    futures.playing &= ~futures.retired

    who = np.flatnonzero(refitting)
    futures.purses.wp[who] = np.maximum(futures.purses.wp[who], 0)
    futures.wounds[:, who] = 0
    for place, grade in enumerate(futures.grade):
        make_whole(futures, place, who[grade[who] <= CRIPPLED])
    futures.refits[who] += 1
    futures.refit[who] = futures.owes_option[who] = True
    futures.borrowed[who] = False
    futures.close_track(refitting)
