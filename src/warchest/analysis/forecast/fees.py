"""Choosing a track and finding its fee; and the refit or retirement of a force that cannot go on."""

import numpy as np

from warchest.analysis.forecast.billets import CRIPPLED, GONE
from warchest.analysis.forecast.downtime import make_whole, sell
from warchest.analysis.forecast.draws import Draws, Flags, Ints, one_of
from warchest.analysis.forecast.futures import Futures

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
    """Sales round as they repay debt, so they are tried in earnest, and taken back where they fall short."""
    purses, who = futures.purses, np.flatnonzero(which)
    wp, sp, grade = purses.wp[who], purses.sp[who], futures.grade[:, who]
    in_vain = _sell_until_it_can_pay(futures, who, fee)
    futures.forced_sale[who[~in_vain]] = True
    who = who[in_vain]
    purses.wp[who], purses.sp[who], futures.grade[:, who] = wp[in_vain], sp[in_vain], grade[:, in_vain]


def _sell_until_it_can_pay(futures: Futures, who: Ints, fee: Ints) -> Flags:
    """Never the cheapest fieldable unit. Returns the futures that still cannot, or have no such unit."""
    fit = futures.fieldable(who)
    spared = np.where(fit, np.array(futures.sale_prices(who)), _DEAREST).argmin(axis=0)
    short, billets = np.array(fit.any(axis=0)), futures.model.billets
    for kept, can_fight in (False, False), (False, True), (True, False), (True, True):
        for place in reversed([place for place, billet in enumerate(billets) if billet.unit.keep == kept]):
            owned = futures.grade[place][who] != GONE
            sellers = np.flatnonzero(short & owned & (fit[place] == can_fight) & (spared != place))
            if len(sellers):
                sell(futures, place, who[sellers])
                short[sellers] = cannot_pay(futures, fee, who[sellers])
    in_vain: Flags = short | ~fit.any(axis=0)
    return in_vain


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
    futures.purses.clear_debt(who)
    futures.wounds[:, who] = 0
    for place, grade in enumerate(futures.grade):
        make_whole(futures, place, who[grade[who] <= CRIPPLED])
    futures.refits[who] += 1
    futures.refit[who] = futures.owes_option[who] = True
    futures.borrowed[who] = False
    futures.close_track(refitting)
