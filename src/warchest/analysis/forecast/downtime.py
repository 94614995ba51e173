"""Between two tracks: the spending policy that `assumptions.POLICY` states in words."""

import numpy as np

from warchest.analysis.forecast.billets import DESTROYED, GONE, INTACT, SKILLS, TWO_DICE
from warchest.analysis.forecast.draws import Draws, Flags, Ints, one_of
from warchest.analysis.forecast.futures import Futures


def sell(futures: Futures, place: int, who: Ints) -> None:
    grade = futures.grade[place]
    futures.purses.receive(who, futures.model.billets[place].sale[grade[who]])
    grade[who] = GONE


def make_whole(futures: Futures, place: int, who: Ints) -> None:
    futures.grade[place][who] = futures.first_damage[place][who] = INTACT


def sell_wrecks(futures: Futures) -> None:
    futures.purses.repay(np.flatnonzero(futures.playing))
    for place, (billet, grade) in enumerate(zip(futures.model.billets, futures.grade, strict=True)):
        sell(futures, place, np.flatnonzero(futures.playing & (grade >= billet.sold_from) & (grade != GONE)))


def spend(futures: Futures, which: Flags, fee: Ints, draws: Draws, *, now: bool) -> None:
    """`now` is the downtime that the force is really in, where it may have trained already."""
    which = which & (futures.purses.means() >= fee)
    _repair(futures, which, fee)
    _heal(futures, which, fee)
    _replace(futures, which, fee, draws)
    _hire(futures, which, fee, draws)
    _rearm(futures, which, fee)
    _train(futures, which, fee + futures.model.assumed.cushion, now)


def _repair(futures: Futures, which: Flags, keep: Ints) -> None:
    for place, (billet, grade) in enumerate(zip(futures.model.billets, futures.grade, strict=True)):
        who = np.flatnonzero(which & (grade > INTACT) & (grade <= DESTROYED))
        bill = billet.repair.take(futures.first_damage[place][who] * len(billet.repair) + grade[who])
        make_whole(futures, place, futures.purses.pay(who, bill, keep))


def _heal(futures: Futures, which: Flags, keep: Ints) -> None:
    for wounds in futures.wounds:
        who = np.flatnonzero(which & (wounds > 0))
        wounds[futures.purses.pay(who, futures.model.pilots.heal.take(wounds[who]), keep)] = 0


def _replace(futures: Futures, which: Flags, keep: Ints, draws: Draws) -> None:
    """Where buying takes a roll, there is one search for each unit that the force could then pay for."""
    purses, market = futures.purses, futures.model.rules.market
    for place, billet in enumerate(futures.model.billets):
        if not billet.in_line:
            continue
        who: Ints = np.flatnonzero(which & (futures.grade[place] == GONE))
        if market.roll:
            who = purses.pay(who, market.fee, keep, then=billet.price)
            who = who[TWO_DICE[one_of(len(TWO_DICE), draws.market[place][who])] >= billet.roll_needed]
        who = purses.pay(who, billet.price, keep)
        make_whole(futures, place, who)
        futures.ammo_spent[place][who] = False


def _hire(futures: Futures, which: Flags, keep: Ints, draws: Draws) -> None:
    costs = futures.model.pilots
    for place, billet in enumerate(futures.model.billets):
        if not billet.needs_pilot or costs.hire is None:
            continue
        wanted = which & ~futures.manned[place] & (futures.grade[place] != GONE)
        who = futures.purses.pay(np.flatnonzero(wanted), costs.hire, keep)
        rolled = one_of(costs.recruits.shape[1], draws.recruit[place][who])
        for skill, recruits in zip(futures.skills, costs.recruits, strict=True):
            skill[place][who] = recruits[rolled]
        futures.manned[place][who] = True
        futures.xp[place][who] = futures.odd_kills[place][who] = 0


def _rearm(futures: Futures, which: Flags, keep: Ints) -> None:
    for billet, spent, grade in zip(futures.model.billets, futures.ammo_spent, futures.grade, strict=True):
        spent[futures.purses.pay(np.flatnonzero(which & spent & (grade != GONE)), billet.rearm, keep)] = False


def _train(futures: Futures, which: Flags, keep: Ints, now: bool) -> None:
    model, costs = futures.model, futures.model.pilots
    limit = model.rules.training.steps_between_tracks
    for name, skill, step_sp, step_xp in zip(
        SKILLS, futures.skills, costs.step_sp, costs.step_xp, strict=True
    ):
        rich = which & (futures.purses.means() >= keep)
        for billet, levels, xp, manned in zip(model.billets, skill, futures.xp, futures.manned, strict=True):
            who: Ints = np.flatnonzero(rich & manned & (np.maximum(xp, 0) >= step_xp.take(levels)))
            if now and billet.pilot and 0 < limit <= model.force.trained.count((billet.pilot.id, name)):
                continue
            who = futures.purses.pay(who, step_sp.take(levels[who]), keep)
            xp[who] -= step_xp.take(levels[who])
            levels[who] -= 1
            futures.skill_steps[who] += 1
