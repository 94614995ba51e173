"""How big a force is: on each measure, and in formations."""

import math
import re
from collections.abc import Iterable
from fractions import Fraction
from typing import get_args

from warchest.base.exact import Number, round_half_up, shown
from warchest.base.memo import by_identity
from warchest.battletech.designs import Design, WeightClass
from warchest.battletech.games import card_skill, pv_of
from warchest.battletech.rosters import Roster
from warchest.battletech.rules import BattleTechRules, ClassedType, Measure
from warchest.battletech.units import Unit

UNITS_OF: dict[Measure, str] = {
    "bv": "BV",
    "skilled-bv": "BV with skills",
    "pv": "PV",
    "skilled-pv": "PV with Skill",
    "tons": "tons",
    "cost": "C-bills",
    "count": "units",
    "points": "class points",
}
WITH_SKILLS: tuple[Measure, ...] = ("skilled-bv", "skilled-pv")
_CLASSED_AS: dict[str, ClassedType] = {
    "mech": "mech",
    "vehicle": "vehicle",
    "vtol": "vehicle",
    "fighter": "fighter",
}
NO_PILOTING = 5  # the column of the skill multipliers for a unit that has no such skill
_MECHANISED = ("tracked", "wheeled", "hover", "vtol", "submarine")
_LIGHTEST_FIRST: tuple[WeightClass, ...] = ("light", "medium", "heavy")


def weight_class(design: Design, rules: BattleTechRules) -> WeightClass | None:
    """ProtoMechs, battle armour and infantry have none."""
    if design.type not in _CLASSED_AS:
        return None
    tops = rules.top_tonnage[_CLASSED_AS[design.type]]
    for class_ in _LIGHTEST_FIRST:
        if design.tons <= tops.get(class_, 0):
            return class_
    return "assault"


def card_size(design: Design, rules: BattleTechRules) -> int:
    """Alpha Strike's Size. Where the card leaves it out, it is the weight class's place."""
    stated = design.card.size if design.card else None
    return stated or 1 + get_args(WeightClass).index(weight_class(design, rules) or "light")


@by_identity
def class_points(design: Design, rules: BattleTechRules) -> Number:
    class_ = weight_class(design, rules)
    points = getattr(rules.class_points, _CLASSED_AS.get(design.type) or design.type.replace("-", "_"))
    found: Number = points[class_] if class_ else points
    return found


def skilled_bv(bv: int, gunnery: int, piloting: int, rules: BattleTechRules) -> int:
    return round_half_up(bv * rules.skill_multiplier[gunnery][piloting])


def skilled_pv(pv: int, skill: int, rules: BattleTechRules) -> int:
    """A step is worth at least 1, and so is the result."""
    table = rules.skilled_pv
    if not pv or skill == table.usual:
        return pv
    step = (table.better if skill < table.usual else table.worse)({"pv": pv})
    return max(pv + (table.usual - skill) * max(math.floor(step), 1), 1)


def has_no_piloting(design: Design) -> bool:
    """A ProtoMech has no piloting skill, and mechanised infantry no anti-'Mech skill."""
    if design.type != "infantry":
        return design.type == "protomech"
    if design.motion:
        return design.motion.lower() in _MECHANISED
    return bool(re.search("mechani[sz]ed", design.name, re.IGNORECASE))


def size_of(
    design: Design, measure: Measure, rules: BattleTechRules, skills: tuple[int, int] | None = None
) -> Number:
    match measure:
        case "skilled-bv" if skills:
            gunnery, piloting = skills
            return skilled_bv(design.bv, gunnery, NO_PILOTING if has_no_piloting(design) else piloting, rules)
        case "bv" | "skilled-bv":
            return design.bv
        case "skilled-pv" if skills:
            return skilled_pv(pv_of(design), card_skill(*skills), rules)
        case "pv" | "skilled-pv":
            return pv_of(design)
        case "tons":
            return design.tons
        case "cost":
            return design.cost
        case "count":
            return 1
        case "points":
            return class_points(design, rules)


def unit_size(unit: Unit, force: Roster, measure: Measure, rules: BattleTechRules) -> Number:
    pilot = force.pilots.get(unit.pilot)
    return size_of(unit.design, measure, rules, (pilot.gunnery, pilot.piloting) if pilot else None)


def counting(units: Iterable[Unit], *, lent_too: bool) -> list[Unit]:
    return [unit for unit in units if not unit.stored and (lent_too or not unit.supplemental)]


def total(units: Iterable[Unit], force: Roster, measure: Measure, rules: BattleTechRules) -> Number:
    """Damaged units count in full, and destroyed ones not at all [ruling]."""
    standing = [unit for unit in units if unit.grade not in ("destroyed", "obliterated")]
    if measure in WITH_SKILLS:
        return sum(unit_size(unit, force, measure, rules) for unit in standing)
    return sum(size_of(unit.design, measure, rules) for unit in standing)


def size_told(size: Number, measure: Measure) -> str:
    """No force has a fraction of a BV, a PV or a C-bill, so a limit's fraction says nothing."""
    return shown(size if measure in ("tons", "count", "points") else size // 1)


def share(percent: Number, whole: Number, measure: Measure) -> tuple[Number, str]:
    """A percentage of a force with its working. A count rounds down, but not below one unit [ruling]."""
    part: Number = Fraction(percent * whole, 100)
    working = f"{shown(percent)}% of {shown(whole)} {UNITS_OF[measure]} = {size_told(part, measure)}"
    if measure == "count" and part != (count := max(math.floor(part), 1 if part else 0)):
        return count, f"{working}, so {count}"
    return part, working


def allowance(budget: Number, measure: Measure, rules: BattleTechRules) -> tuple[Number, Number]:
    """The least and the most that an OpFor may come to. Only class points may pass the budget [ruling]."""
    if measure != "points":
        return 0, budget
    leeway = budget * rules.opposition.points_leeway
    return budget - leeway, budget + leeway


def formations(units: Iterable[Unit], force: Roster, rules: BattleTechRules) -> int:
    """Lances, Stars or Level IIs, rounded up. An infantry platoon is a whole one, and a squad one unit."""
    designs = (unit.design for unit in units)
    is_platoon = [it.type == "infantry" and it.troopers > rules.crippling.largest_squad for it in designs]
    others = len(is_platoon) - sum(is_platoon)
    return max(1, sum(is_platoon) + math.ceil(Fraction(others, rules.formations[force.formation])))
