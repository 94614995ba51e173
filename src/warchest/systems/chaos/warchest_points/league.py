"""A league under the 2009 packs, which have no rating, Reputation, contract or calendar."""

from warchest.battletech.measures import counting
from warchest.journal import Decision
from warchest.systems.chaos.editions import Measured, NextStep, Ranking, Side
from warchest.systems.chaos.prices import sale_price
from warchest.systems.chaos.quotes import Quotes
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.warchest_points import purse
from warchest.systems.chaos.warchest_points.rules import PointsRef, PointsRules


def worth(force: Force, rules: PointsRules) -> int:
    """The forecast's figure: the warchest, and what every unit in service would sell for, in WP."""
    units = counting(force.units.values(), lent_too=False)
    prices = (Quotes().of(sale_price, unit.design, unit.grade, rules) for unit in units)
    return force.wp + purse.wp_for(force.sp + sum(it.sp for it in prices if it), force, rules)


def ranking(force: Force, rules: PointsRules) -> Ranking:
    rating = worth(force, rules)
    return Ranking(score=rating, rating=rating, reputation=0)


def measured(rules: PointsRules) -> Measured:
    how = (
        "Forces are ranked by their worth in WP: the warchest, and what every unit would sell for [default]."
    )
    return Measured("Worth", how, has_reputation=False)


def side_of(force: Force, rules: PointsRules) -> Side | None:
    return None


def hindrance(state: Chaos, force: Force, rules: PointsRules) -> NextStep | None:
    return None


def welcome(force: Force, ref: PointsRef) -> Decision:
    return iter(())
