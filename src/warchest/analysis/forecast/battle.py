"""A track, from deployment to debrief. `column` is each future's place in the route's terms."""

import numpy as np

from warchest.analysis.forecast.assumptions import DAMAGE
from warchest.analysis.forecast.billets import CRIPPLED, DESTROYED, GONE, MEASURES, SKILL_LEVELS
from warchest.analysis.forecast.draws import Draws, Flags, Ints
from warchest.analysis.forecast.futures import Futures
from warchest.battletech.measures import WITH_SKILLS

MOST_IN_A_TRACK = 6  # wounds or kills, for one pilot
_WITH_SKILLS = [MEASURES.index(it) for it in WITH_SKILLS]


def deploy(futures: Futures, ready: Flags, column: Ints) -> Flags:
    """Those of the `ready` units that fit under the cap, taken in order. The first always does."""
    terms = futures.model.route.terms
    share, whole = terms.cap.take(column, axis=1)
    if (share == whole).all():
        return ready
    sizes = _sizes(futures, terms.measure.take(column)) * (futures.grade <= CRIPPLED)
    room, deployed = sizes.sum(axis=0) * share // whole, ready.copy()
    nobody = np.ones(futures.count, np.bool_)
    for size, goes in zip(sizes, deployed, strict=True):
        goes &= (size <= room) | nobody
        room -= size * goes
        nobody &= ~goes
    return deployed


def _sizes(futures: Futures, measure: Ints) -> Ints:
    sizes = futures.model.sizes.take(measure, axis=1)
    if (with_skills := np.isin(measure, _WITH_SKILLS)).any():
        skills = futures.skills[0] * SKILL_LEVELS + futures.skills[1]
        skilled = [bv.take(own) for bv, own in zip(futures.model.skilled_bv, skills, strict=True)]
        return np.where(with_skills & futures.manned, skilled, sizes)
    return sizes


def fight(futures: Futures, which: Flags, deployed: Flags, column: Ints, draws: Draws) -> None:
    chance = {key: row.take(column) for key, row in futures.model.route.terms.chances.items()}
    won, crewed = draws.victory < chance["victory"], deployed & futures.manned
    counts = _counting(futures, column, draws)
    futures.purses.earn(_earned(futures, won, column, counts) * which)

    damage = _count_below(draws.damage, [chance[key] for key in DAMAGE]) * deployed
    futures.first_damage += damage * (futures.grade == 0)
    np.maximum(futures.grade, damage, out=futures.grade)
    futures.ammo_spent |= deployed & (draws.ammunition < chance["ammunition"])
    futures.wounds += _halving(draws.wounds, chance["wounded"]) * crewed
    _gain_experience(futures, crewed, _halving(draws.kills, chance["kill"]) * crewed)

    lost = deployed & ~won & (futures.grade >= DESTROYED)
    np.maximum(futures.grade, lost * np.int8(GONE), out=futures.grade)
    futures.manned &= ~lost & (futures.wounds < futures.model.deadly_wounds)
    futures.wounds *= futures.manned

    futures.debt |= which & (futures.purses.means() < 0)
    for billet, claims in zip(
        futures.model.billets, deployed & won & (draws.salvage < chance["salvage"]), strict=True
    ):
        futures.purses.receive(np.flatnonzero(claims), billet.wreck)
    futures.played += which
    futures.owes_option &= ~which
    futures.close_track(which)
    _take_branches(futures, which, won, column, counts)


def _counting(futures: Futures, column: Ints, draws: Draws) -> Flags:
    """A row for each stake: whether it is taken, or would be met in a victory."""
    threshold, _in_victory, _in_defeat, imposed = futures.model.route.terms.stakes
    counts: Flags = draws.stakes < threshold.astype(np.uint16).take(column, axis=1)
    counts &= ~(imposed.astype(np.bool_).take(column, axis=1) & futures.owes_option)
    return counts


def _take_branches(futures: Futures, which: Flags, won: Flags, column: Ints, counts: Flags) -> None:
    route = futures.model.route
    for track, fork in route.forks.items():
        if not len(who := np.flatnonzero(which & (futures.track == track))):
            continue
        met = counts[:, who] & (won[who] | route.terms.met_in_defeat.take(column[who], axis=1))
        is_total = won[who] & met[fork.goals].all(axis=0)
        results = {"none": ~won[who], "partial": won[who] & ~is_total, "total": is_total}
        futures.way_on[who] = fork.column + sum(
            (
                np.any([results[victory] for victory in it.victories], axis=0)
                & met[it.met].all(axis=0)
                & ~met[it.missed].any(axis=0)
            )
            * (1 << bit)
            for bit, it in enumerate(fork.conditions)
        )


def _earned(futures: Futures, won: Flags, column: Ints, counts: Flags) -> Ints:
    _threshold, in_victory, in_defeat, _imposed = futures.model.route.terms.stakes
    either = np.concatenate((in_defeat, in_victory), axis=1)
    earned: Ints = (either.take(column + won * in_defeat.shape[1], axis=1) * counts).sum(axis=0)
    return earned


def _count_below(draws: Ints, thresholds: list[Ints]) -> Ints:
    count = np.zeros(draws.shape, np.int8)
    for threshold in thresholds:
        count += (draws < threshold).view(np.int8)
    return count


def _halving(draws: Ints, threshold: Ints) -> Ints:
    """How many of something, where each after the first is half as likely as the one before."""
    return _count_below(draws, [threshold >> further for further in range(MOST_IN_A_TRACK)])


def _gain_experience(futures: Futures, crewed: Flags, kills: Ints) -> None:
    rules = futures.model.rules.experience
    if rules.per_track:
        futures.xp += crewed * np.int32(rules.per_track)
    if rules.kills_per_xp:
        futures.odd_kills += kills
        for_kills = futures.odd_kills // rules.kills_per_xp
        futures.xp += for_kills
        futures.odd_kills -= for_kills * rules.kills_per_xp
