"""Filling a budget: how many units, and which."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from random import Random

from warchest.base.errors import Impossible
from warchest.base.exact import Number, counted, shown
from warchest.base.limits import UNITS_IN_A_FORCE
from warchest.battletech.games import card_skill
from warchest.battletech.measures import (
    NO_PILOTING,
    UNITS_OF,
    WITH_SKILLS,
    allowance,
    has_no_piloting,
    size_of,
    skilled_bv,
    skilled_pv,
)
from warchest.opfor.fitting import Goal, SizeInSlot, fit
from warchest.opfor.lineup import Crew, Slot, size_of_slots
from warchest.opfor.networks import c3_quotas
from warchest.opfor.pilots import best_first
from warchest.opfor.pool import Drawn, Pool
from warchest.opfor.wishes import Terms

Filled = list[tuple[Drawn, Crew]]

# Shares of the budget [default]. Insisting on the very nearest force would give the same one every time.
_AIM = Fraction(1, 200)
_NEAR_FROM_THE_CATALOGUE = Fraction(1, 100)
NEAR = Fraction(3, 100)
_STEPS = {"tons": 5, "count": 1}  # so many forces share these totals that the nearest is varied enough
_WHOLE_FORMATION = 1.5  # a whole formation is preferred to a count that is up to this much nearer


def _goal(terms: Terms, pool: Pool, held: Number) -> tuple[Goal, Number]:
    """For what is left after `held`; and the miss beyond which another number of units is tried."""
    left, leeway = terms.budget - held, allowance(terms.budget, terms.measure, terms.rules)[1] - terms.budget
    if terms.measure == "points":
        return Goal(left, leeway, ceiling=False), leeway
    grain = 0 if terms.measure in WITH_SKILLS else pool.menu.grain
    aim: Number = terms.budget * _AIM
    if step := _STEPS.get(terms.measure):
        aim = min(aim, left % step)
    slack = max(aim, left % grain if grain else 0)
    near = NEAR if pool.from_tables or pool.shelf else _NEAR_FROM_THE_CATALOGUE
    return Goal(left, slack, ceiling=True), slack if terms.measure == "count" else terms.budget * near


def _seatings(crews: Sequence[Crew], terms: Terms, pool: Pool) -> Iterator[list[SizeInSlot]]:
    """A seat knows only the BV put in it. So where some designs ignore piloting, it is tried each way."""

    @cache
    def seat(gunnery: int, piloting: int) -> SizeInSlot:
        if terms.measure == "skilled-pv":
            return cache(lambda pv: skilled_pv(pv, card_skill(gunnery, piloting), terms.rules))
        return cache(lambda bv: skilled_bv(bv, gunnery, piloting, terms.rules))

    if terms.measure not in WITH_SKILLS:
        yield [_as_it_is] * len(crews)
        return
    yield [seat(*crew.skills) for crew in crews]
    if terms.measure == "skilled-bv" and any(has_no_piloting(it.item.design) for it in pool.menu.choices):
        yield [seat(crew.gunnery, NO_PILOTING) for crew in crews]
        yield [seat(crew.gunnery, min(crew.piloting, NO_PILOTING)) for crew in crews]  # never too little


def _attempts(
    terms: Terms, pool: Pool, kept: Sequence[Slot], crews: Sequence[Crew], goal: Goal, chance: Random
) -> Iterator[Filled]:
    """With a C3 master for each lance or, failing that, without: the summary then warns of it."""
    count, standing = len(kept) + len(crews), [slot.design for slot in kept]
    quotas = pool.quotas(terms, count, standing)
    masters = c3_quotas(count, standing) if terms.wishes.network == "c3" else {}
    for seats in _seatings(crews, terms, pool):
        picks = fit(pool.menu, seats, quotas | masters, goal, chance) if seats else []
        if picks is None and masters:
            picks = fit(pool.menu, seats, quotas, goal, chance)
        if picks is not None:
            if terms.measure not in WITH_SKILLS:
                picks.sort(key=lambda pick: -terms.game.value_of(pick.item.design))
            yield [(pick.item, crew) for pick, crew in zip(picks, crews, strict=True)]


def _as_it_is(size: Number) -> Number:
    return size


def _counts(terms: Terms, pool: Pool, left: Number, kept: int) -> list[int]:
    """Every number of units that might do, nearest the players' first, and whole formations before others."""
    menu, rules, usual = pool.menu, terms.rules, terms.rules.levels[terms.skill]
    factors: Sequence[Number] = [1]
    factor: Number = 1
    if terms.measure == "skilled-bv":
        factors = [each for row in rules.skill_multiplier.values() for each in row if each]
        factor = rules.skill_multiplier[usual.gunnery][usual.piloting] or 1
    elif terms.measure == "skilled-pv":
        ends = int(menu.sizes[0]), int(menu.sizes[-1]), math.ceil(menu.mean)
        factors = [
            Fraction(skilled_pv(pv, skill, rules), pv) for pv in ends for skill in rules.skill_multiplier
        ]
        factor = Fraction(skilled_pv(ends[-1], card_skill(usual.gunnery, usual.piloting), rules), ends[-1])
    fewest = kept + max(left // (menu.sizes[-1] * max(factors)), 0)
    most = kept + max(math.ceil(left / (menu.sizes[0] * min(factors))), 0)
    if pool.shelf:
        most = min(most, kept + pool.shelf.by_chassis.total())
    if min(fewest, most) > UNITS_IN_A_FORCE:
        raise Impossible(f"That budget is over the limit of {UNITS_IN_A_FORCE:,} units in a force.")
    wanted = terms.players or kept + left / (menu.mean * factor)
    counts = range(1 if pool.shelf else max(fewest, 1), min(most, UNITS_IN_A_FORCE) + 1)
    return sorted(
        (count for count in counts if count >= kept),
        key=lambda count: (abs(count - wanted) - _WHOLE_FORMATION * (count % terms.formation == 0), -count),
    )


def fill(
    terms: Terms,
    pool: Pool,
    kept: Sequence[Slot],
    crews_for: Callable[[int], list[Crew]],
    chance: Random,
    count: int | None,
) -> Filled:
    """The units that join those `kept`. Their pilots are rolled first, since skills may count."""
    goal, near = _goal(terms, pool, size_of_slots(kept, terms.measure, terms.rules))
    if kept and (goal.budget <= 0 or (count and count <= len(kept))):
        return []
    best: Filled | None = None
    least_miss: Number | float = math.inf
    for units in [count] if count else _counts(terms, pool, goal.budget, len(kept)):
        crews = best_first(crews_for(units - len(kept)), terms.rules)
        for filled in _attempts(terms, pool, kept, crews, goal, chance):
            sizes = (size_of(it.design, terms.measure, terms.rules, crew.skills) for it, crew in filled)
            if (miss := goal.miss(sum(sizes))) <= near:
                return filled
            if miss < least_miss:
                best, least_miss = filled, miss
    if best is None:
        raise _no_force(terms, pool, count)
    return best


def _no_force(terms: Terms, pool: Pool, count: int | None) -> Impossible:
    smallest, units = pool.menu.choices[0], UNITS_OF[terms.measure]
    plain = f"{terms.game.value} before skills" if terms.measure in WITH_SKILLS else units
    figure = f"{shown(smallest.size)} {plain}"
    force = f"force of {counted(count, 'unit')}" if count else "force"
    return Impossible(
        f"No {force} within {shown(terms.budget)} {units} can be made from the {pool.source}."
        f" The smallest is the {smallest.item.design.name}, at {figure}."
    )
