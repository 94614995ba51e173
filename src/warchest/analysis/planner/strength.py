"""Fighting strength: the BV or PV, with skills, of the units that can fight, less for their damage."""

from warchest.base.exact import Number, shown
from warchest.battletech.condition import why_unfieldable
from warchest.battletech.designs import GRADE_NAMES
from warchest.battletech.measures import UNITS_OF, unit_size
from warchest.battletech.units import Unit
from warchest.systems.chaos.editions import Edition
from warchest.systems.chaos.rules import ChaosRules
from warchest.systems.chaos.state import Force


def _factor(unit: Unit, rules: ChaosRules) -> Number:
    """A grade that a house rule lets fight, and gives no factor, takes the lowest."""
    return rules.strength.get(unit.grade, min(rules.strength.values(), default=1))


def why_not_in_time(unit: Unit, force: Force, rules: Edition) -> str:
    """Empty for a unit that can fight once the force has waited as long as it may."""
    return why_unfieldable(unit, force, rules, rules.days_to_spare(force))


def will_have_a_unit(force: Force, rules: Edition) -> bool:
    return any(not why_not_in_time(unit, force, rules) for unit in force.units.values())


def unit_strength(unit: Unit, force: Force, rules: Edition) -> Number:
    if why_not_in_time(unit, force, rules):
        return 0
    return unit_size(unit, force, rules.game.skilled_measure, rules) * _factor(unit, rules)


def strength(force: Force, rules: Edition) -> Number:
    return sum(unit_strength(unit, force, rules) for unit in force.units.values())


def strength_working(unit: Unit, force: Force, rules: Edition) -> str:
    if why := why_not_in_time(unit, force, rules):
        return f"none, since {why}"
    measure = rules.game.skilled_measure
    bv, factor = unit_size(unit, force, measure, rules), _factor(unit, rules)
    graded = f"{shown(factor)} ({GRADE_NAMES[unit.grade]})"
    working = f"{shown(bv)} {UNITS_OF[measure]} × {graded} = {shown(bv * factor)}"
    return rules.marked(f"strength.{unit.grade}", working)
