"""Everything that one design costs and fetches, grade by grade."""

from typing import Any, NamedTuple

from warchest.battletech.condition import assessed
from warchest.battletech.designs import GRADES, Design, Grade
from warchest.battletech.units import Unit
from warchest.systems.chaos import prices
from warchest.systems.chaos.prices import Comparison, Price
from warchest.systems.chaos.rules import ChaosRules


class PriceList(NamedTuple):
    """Troopers' repairs are for the fewest casualties that earn each grade."""

    design: Design
    buy: Price
    repair: dict[Grade, Price]
    sell: dict[Grade, Price]
    repair_then_sell: dict[Grade, Comparison]

    @classmethod
    def of(cls, design: Design, rules: ChaosRules, experimental_parts: int = 0) -> "PriceList":
        conditions = (assessed(design, grade, 0, 0, rules)._asdict() for grade in GRADES[1:-1])
        damaged = [Unit("", "", design, experimental_parts=experimental_parts, **it) for it in conditions]
        return cls(
            design,
            prices.list_price(design, rules),
            {unit.grade: prices.repair_price(unit, rules) for unit in damaged},
            {grade: prices.sale_price(design, grade, rules) for grade in GRADES},
            {unit.grade: prices.compare(unit, rules) for unit in damaged},
        )

    def as_data(self) -> dict[str, Any]:
        return {
            "design": self.design.name,
            "buy": self.buy.sp,
            "repair": {grade: cost.sp for grade, cost in self.repair.items()},
            "sell": {grade: cost.sp for grade, cost in self.sell.items()},
            "repair_then_sell_gains": {grade: choice.gain for grade, choice in self.repair_then_sell.items()},
        }
