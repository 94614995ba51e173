"""The roster as the forecast needs it. Every figure here is asked of the real rule code."""

import math
from dataclasses import replace
from itertools import product
from typing import NamedTuple, get_args

import numpy as np

from warchest.analysis.forecast.draws import Ints
from warchest.base.limits import LARGEST_PRICE
from warchest.battletech.condition import assessed, needs_pilot
from warchest.battletech.designs import GRADES, Grade, worse
from warchest.battletech.games import Game
from warchest.battletech.measures import counting, size_of
from warchest.battletech.rules import Measure
from warchest.battletech.units import Pilot, Unit
from warchest.systems.chaos import prices
from warchest.systems.chaos.market import acquisition_target
from warchest.systems.chaos.quotes import Quotes
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.training import skill_step
from warchest.systems.chaos.warchest_points.rules import PointsRules

INTACT, CRIPPLED, DESTROYED, OBLITERATED = map(
    GRADES.index, ("intact", "crippled", "destroyed", "obliterated")
)
GONE = len(GRADES)  # sold or lost; it stands where a grade would
MEASURES: tuple[Measure, ...] = get_args(Measure)
SKILLS = Game.skill_names
SKILL_LEVELS = 9
NEVER = 2**30  # the XP for a step that is not for sale
UNPAYABLE = LARGEST_PRICE + 1  # stands for a bill that the rules cannot price
TWO_DICE = np.array([first + second for first, second in product(range(1, 7), repeat=2)])


class Billet(NamedTuple):
    """A place in the force: a unit, its pilot, and whatever replaces either. Prices are in SP."""

    unit: Unit
    pilot: Pilot | None
    needs_pilot: bool
    in_line: bool  # as against a wreck that came home as salvage, which is sold and not replaced
    sold_from: int  # the grade at which it is given up
    repair: Ints  # by its first damage since its last repair, and its grade
    sale: Ints  # by grade
    wreck: int  # what a wreck like it sells for
    rearm: int
    price: int
    roll_needed: int


def _sp(price: prices.Price | None, otherwise: int = UNPAYABLE) -> int:
    return price.sp if price else otherwise


def in_service(force: Force) -> list[Unit]:
    return counting(force.units.values(), lent_too=False)


def billets_of(force: Force, rules: PointsRules, quotes: Quotes) -> list[Billet]:
    """The most valuable first. Spare pilots take any empty billets; lent and stored units are left out."""
    seated = {unit.pilot for unit in force.units.values() if not unit.stored}
    active = {id_: pilot for id_, pilot in force.pilots.items() if pilot.status == "active"}
    spares = (pilot for id_, pilot in active.items() if id_ not in seated)
    billets = []
    for unit in sorted(in_service(force), key=lambda unit: -rules.game.value_of(unit.design)):
        in_line = bool(unit.pilot) or unit.keep or not worse(unit.grade, rules.force.fieldable_grade)
        pilot = active.get(unit.pilot) or (next(spares, None) if in_line and needs_pilot(unit) else None)
        billets.append(_seat(unit, pilot, in_line or not needs_pilot(unit), rules, quotes))
    return billets


def wreck_grade(rules: PointsRules) -> Grade | None:
    """Salvage is reckoned at the worst grade that may be claimed."""
    return max(rules.salvage.grades, key=GRADES.index, default=None)


def _seat(unit: Unit, pilot: Pilot | None, in_line: bool, rules: PointsRules, quotes: Quotes) -> Billet:
    design, wreck = unit.design, wreck_grade(rules)
    return Billet(
        unit=unit,
        pilot=pilot,
        needs_pilot=needs_pilot(unit),
        in_line=in_line,
        sold_from=OBLITERATED if unit.keep else DESTROYED if in_line else INTACT,
        repair=_repairs(unit, rules, quotes),
        sale=np.array([*(_sp(quotes.of(prices.sale_price, design, grade, rules), 0) for grade in GRADES), 0]),
        wreck=_sp(quotes.of(prices.sale_price, design, wreck, rules), 0) if wreck else 0,
        rearm=_sp(quotes.of(prices.rearm_price, design, rules)),
        price=_sp(quotes.of(prices.list_price, design, rules)),
        roll_needed=acquisition_target(design, rules, general=False)[0],
    )


def _repairs(unit: Unit, rules: PointsRules, quotes: Quotes) -> Ints:
    """Troopers' casualties are set by their first damage. The first row is for the damage that it has now."""

    def hit(before: Unit, grade: int) -> Unit:
        after = assessed(unit.design, GRADES[grade], before.troopers_lost, before.suits_damaged, rules)
        return replace(before, **after._asdict())

    new, table = Unit("", "", unit.design), np.zeros((DESTROYED + 1, DESTROYED + 1), np.int64)
    for first in range(DESTROYED + 1):
        before = hit(new, first) if first else unit
        for grade in range(max(GRADES.index(before.grade), 1), DESTROYED + 1):
            after = before if GRADES[grade] == before.grade else hit(before, grade)
            table[first, grade] = _sp(quotes.of(prices.repair_price, after, rules))
    return table


def sizes_of(billets: list[Billet], rules: PointsRules) -> tuple[Ints, Ints]:
    """By billet and measure, scaled to whole numbers; and BV with skills by billet, gunnery and piloting."""
    designs = [billet.unit.design for billet in billets]
    plain = [[size_of(design, measure, rules) for measure in MEASURES] for design in designs]
    scales = [math.lcm(*(size.denominator for size in sizes)) for sizes in zip(*plain, strict=True)]
    scaled = [[int(size * scale) for size, scale in zip(sizes, scales, strict=True)] for sizes in plain]
    skills = list(product(range(SKILL_LEVELS), repeat=2))
    skilled = [
        [size_of(design, rules.game.skilled_measure, rules, (g, p)) for g, p in skills] for design in designs
    ]
    return np.array(scaled), np.array(skilled).reshape(-1, SKILL_LEVELS, SKILL_LEVELS)


class PilotCosts(NamedTuple):
    heal: Ints  # by wounds
    hire: int | None  # None where nobody is for hire
    recruits: Ints  # gunnery and piloting, in a column for each way that the dice can fall
    step_sp: Ints  # by skill, and the level that it is at
    step_xp: Ints


def pilot_costs(rules: PointsRules, most_wounds: int, quotes: Quotes) -> PilotCosts:
    steps = [[skill_step(skill, now, rules)[1] for now in range(SKILL_LEVELS)] for skill in SKILLS]
    hire, recruits = _recruits(rules)
    return PilotCosts(
        heal=np.array(
            [0, *(_sp(quotes.of(prices.heal_price, wounds, rules)) for wounds in range(1, most_wounds + 1))]
        ),
        hire=hire,
        recruits=np.array(recruits).T,
        step_sp=np.array([[step.sp if step else 0 for step in row] for row in steps]),
        step_xp=np.array(
            [[min(step.xp, NEVER) if step else NEVER for step in row] for row in steps], np.int32
        ),
    )


def _recruits(rules: PointsRules) -> tuple[int | None, list[tuple[int, int]]]:
    if not rules.recruiting.roll:
        regular = rules.levels["regular"]
        return rules.recruiting.hire.get("regular"), [(regular.gunnery, regular.piloting)]
    rows = (rules.rolled_skills[rules.rolled_levels.look_up(total)] for total in TWO_DICE.tolist())
    return rules.recruiting.fee, [skills for row in rows for skills in product(row.gunnery, row.piloting)]
