"""Fighting strength: the BV with skills of the units that can fight, less for their damage."""

from warchest.base.exact import Number, shown
from warchest.battletech.condition import why_unfieldable
from warchest.battletech.designs import GRADE_NAMES
from warchest.battletech.measures import unit_size
from warchest.battletech.units import Unit
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.warchest_points.rules import PointsRules


def _factor(unit: Unit, rules: PointsRules) -> Number:
    """A grade that a house rule lets fight, and gives no factor, takes the lowest."""
    return rules.strength.get(unit.grade, min(rules.strength.values(), default=1))


def unit_strength(unit: Unit, force: Force, rules: PointsRules) -> Number:
    if why_unfieldable(unit, force, rules):
        return 0
    return unit_size(unit, force, "skilled-bv", rules) * _factor(unit, rules)


def strength(force: Force, rules: PointsRules) -> Number:
    return sum(unit_strength(unit, force, rules) for unit in force.units.values())


def strength_working(unit: Unit, force: Force, rules: PointsRules) -> str:
    if why := why_unfieldable(unit, force, rules):
        return f"none, since {why}"
    bv, factor = unit_size(unit, force, "skilled-bv", rules), _factor(unit, rules)
    working = (
        f"{shown(bv)} BV with skills × {shown(factor)} ({GRADE_NAMES[unit.grade]}) = {shown(bv * factor)}"
    )
    return rules.marked(f"strength.{unit.grade}", working)
