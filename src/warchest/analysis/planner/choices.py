"""What could be done with one unit, what it would cost, and what strength it would leave."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from warchest.analysis.planner.strength import unit_strength
from warchest.base.exact import Number
from warchest.battletech.condition import assessed, is_fit
from warchest.battletech.designs import Grade
from warchest.battletech.units import Unit
from warchest.systems.chaos import prices
from warchest.systems.chaos.editions import Edition
from warchest.systems.chaos.market import Sell
from warchest.systems.chaos.quotes import Quotes
from warchest.systems.chaos.repairs import Heal, Repair
from warchest.systems.chaos.rules import ChaosRules
from warchest.systems.chaos.state import Force


class Bill(NamedTuple):
    command: Repair | Heal
    sp: int


class Treatment(NamedTuple):
    """The bills are paid first. Then, where there is a `sale`, the unit is sold for `proceeds` SP."""

    bills: tuple[Bill, ...] = ()
    strength: Number = 0
    sale: Sell | None = None
    proceeds: int = 0
    given_up: int = 0  # what the unit that is sold is worth as it stands

    @property
    def costs(self) -> list[int]:
        return [bill.sp for bill in self.bills]


def choices_for(unit: Unit, force: Force, rules: Edition, *, for_sale: bool) -> list[Treatment]:
    """Leaving it alone, and whatever else adds strength or raises money, and has a price."""
    repairs = cheapest_repairs(unit, force, rules)
    conditions = [((), unit), *(((bill,), replace(unit, grade=grade)) for grade, bill in repairs.items())]
    alone, *others = (
        Treatment(repair + healing, unit_strength(repaired, crewed, rules))
        for (repair, repaired), (healing, crewed) in product(conditions, _crews(unit, force, rules))
    )
    choices = [alone, *(choice for choice in others if choice.strength > alone.strength)]
    if for_sale and (as_is := Quotes().of(prices.sale_price, unit.design, unit.grade, rules)):
        sale = Sell(force=force.id, unit=unit.id)
        choices.append(Treatment(sale=sale, proceeds=as_is.sp, given_up=as_is.sp))
        for grade, bill in repairs.items():
            repaired = Quotes().of(prices.sale_price, unit.design, grade, rules)
            if repaired and repaired.sp - bill.sp > as_is.sp:
                choices.append(Treatment((bill,), sale=sale, proceeds=repaired.sp, given_up=as_is.sp))
    return choices


def cheapest_repairs(unit: Unit, force: Force, rules: ChaosRules) -> dict[Grade, Bill]:
    """By the grade that each brings it to. Only troopers can be made good part of the way."""
    if unit.grade in ("intact", "obliterated"):
        return {}
    cheapest: dict[Grade, Bill] = {}
    if whole := Quotes().of(prices.repair_price, unit, rules):
        cheapest["intact"] = Bill(Repair(force=force.id, unit=unit.id), whole.sp)
    counts = list(product(range(unit.troopers_lost + 1), range(unit.suits_damaged + 1)))
    for troopers, suits in counts[1:-1]:
        left = assessed(unit.design, None, unit.troopers_lost - troopers, unit.suits_damaged - suits, rules)
        price = Quotes().of(
            prices.repair_price, replace(unit, troopers_lost=troopers, suits_damaged=suits), rules
        )
        if price and (left.grade not in cheapest or price.sp < cheapest[left.grade].sp):
            part = Repair(force=force.id, unit=unit.id, troopers=troopers or None, suits=suits or None)
            cheapest[left.grade] = Bill(part, price.sp)
    return cheapest


def _crews(unit: Unit, force: Force, rules: ChaosRules) -> Iterator[tuple[tuple[Bill, ...], Force]]:
    """The force as it is, and after the cheapest healing that would make this unit's pilot fit."""
    yield (), force
    pilot = force.pilots.get(unit.pilot)
    if pilot and pilot.status == "active" and not is_fit(pilot, rules):
        enough = range(pilot.wounds, pilot.wounds - rules.force.fieldable_wounds - 1, -1)
        costs = {wounds: it.sp for wounds in enough if (it := Quotes().of(prices.heal_price, wounds, rules))}
        if costs:
            wounds = min(costs, key=costs.__getitem__)
            bill = Bill(Heal(force=force.id, pilot=pilot.id, wounds=wounds), costs[wounds])
            yield (bill,), replace(force, pilots={pilot.id: replace(pilot, wounds=pilot.wounds - wounds)})
