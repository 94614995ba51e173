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
from warchest.systems.chaos.market import Sell
from warchest.systems.chaos.repairs import Heal, Repair
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.warchest_points.rules import PointsRules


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


def choices_for(unit: Unit, force: Force, rules: PointsRules, *, for_sale: bool) -> list[Treatment]:
    """Leaving it alone, and whatever else adds strength or raises money."""
    repairs = _cheapest_repairs(unit, force, rules)
    conditions = [((), unit), *(((bill,), replace(unit, grade=grade)) for grade, bill in repairs.items())]
    alone, *others = (
        Treatment(repair + healing, unit_strength(repaired, crewed, rules))
        for (repair, repaired), (healing, crewed) in product(conditions, _crews(unit, force, rules))
    )
    choices = [alone, *(choice for choice in others if choice.strength > alone.strength)]
    if for_sale:
        sale, as_is = Sell(force=force.id, unit=unit.id), prices.sale_price(unit.design, unit.grade, rules).sp
        choices.append(Treatment(sale=sale, proceeds=as_is, given_up=as_is))
        for grade, bill in repairs.items():
            if (proceeds := prices.sale_price(unit.design, grade, rules).sp) - bill.sp > as_is:
                choices.append(Treatment((bill,), sale=sale, proceeds=proceeds, given_up=as_is))
    return choices


def _cheapest_repairs(unit: Unit, force: Force, rules: PointsRules) -> dict[Grade, Bill]:
    """By the grade that each brings it to. Only troopers can be made good part of the way."""
    if unit.grade in ("intact", "obliterated"):
        return {}
    whole = Bill(Repair(force=force.id, unit=unit.id), prices.repair_price(unit, rules).sp)
    cheapest: dict[Grade, Bill] = {"intact": whole}
    counts = list(product(range(unit.troopers_lost + 1), range(unit.suits_damaged + 1)))
    for troopers, suits in counts[1:-1]:
        left = assessed(unit.design, None, unit.troopers_lost - troopers, unit.suits_damaged - suits, rules)
        sp = prices.repair_price(replace(unit, troopers_lost=troopers, suits_damaged=suits), rules).sp
        if left.grade not in cheapest or sp < cheapest[left.grade].sp:
            part = Repair(force=force.id, unit=unit.id, troopers=troopers or None, suits=suits or None)
            cheapest[left.grade] = Bill(part, sp)
    return cheapest


def _crews(unit: Unit, force: Force, rules: PointsRules) -> Iterator[tuple[tuple[Bill, ...], Force]]:
    """The force as it is, and after the cheapest healing that would make this unit's pilot fit."""
    yield (), force
    pilot = force.pilots.get(unit.pilot)
    if pilot and pilot.status == "active" and not is_fit(pilot, rules):
        enough = range(pilot.wounds, pilot.wounds - rules.force.fieldable_wounds - 1, -1)
        wounds = min(enough, key=lambda wounds: prices.heal_price(wounds, rules).sp)
        bill = Bill(Heal(force=force.id, pilot=pilot.id, wounds=wounds), prices.heal_price(wounds, rules).sp)
        yield (bill,), replace(force, pilots={pilot.id: replace(pilot, wounds=pilot.wounds - wounds)})
