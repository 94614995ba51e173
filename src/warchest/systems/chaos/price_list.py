"""Everything that one design costs and fetches, grade by grade."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from warchest.battletech.condition import assessed
from warchest.battletech.designs import GRADES, Design, Grade
from warchest.battletech.units import Unit
from warchest.systems.chaos import prices
from warchest.systems.chaos.prices import Comparison, Price
from warchest.systems.chaos.quotes import Quotes
from warchest.systems.chaos.rules import ChaosRules
from warchest.systems.chaos.state import Force


class PriceList(NamedTuple):
    """Troopers' repairs are for the fewest casualties that earn each grade.

    A price that the rules cannot give is left out, and `troubles` say why. A forbidden sale has none.
    """

    design: Design
    buy: Price | None
    repair: dict[Grade, Price]
    sell: dict[Grade, Price]
    repair_then_sell: dict[Grade, Comparison]
    troubles: list[str]

    @classmethod
    def of(cls, design: Design, rules: ChaosRules, experimental_parts: int = 0) -> "PriceList":
        conditions = (assessed(design, grade, 0, 0, rules)._asdict() for grade in GRADES[1:-1])
        damaged = [Unit("", "", design, experimental_parts=experimental_parts, **it) for it in conditions]
        quotes, sold = Quotes(), [grade for grade in GRADES if rules.may_sell(grade)]
        either = [unit for unit in damaged if unit.grade in sold]
        return cls(
            design,
            quotes.of(prices.list_price, design, rules),
            {unit.grade: it for unit in damaged if (it := quotes.of(prices.repair_price, unit, rules))},
            {grade: it for grade in sold if (it := quotes.of(prices.sale_price, design, grade, rules))},
            {unit.grade: choice for unit in either if (choice := quotes.of(prices.compare, unit, rules))},
            quotes.troubles,
        )

    def as_data(self) -> dict[str, Any]:
        return {
            "design": self.design.name,
            "buy": self.buy.sp if self.buy else None,
            "repair": {grade: cost.sp for grade, cost in self.repair.items()},
            "sell": {grade: cost.sp for grade, cost in self.sell.items()},
            "repair_then_sell_gains": {grade: choice.gain for grade, choice in self.repair_then_sell.items()},
            "warnings": self.troubles,
        }


def unpriced(forces: Iterable[Force], rules: ChaosRules) -> list[str]:
    """Why the rules cannot price some repair, sale, rearming or healing of these forces as they stand."""
    quotes = Quotes()
    for force in forces:
        for unit in force.units.values():
            quotes.of(prices.sale_price, unit.design, unit.grade, rules)
            if unit.grade not in ("intact", "obliterated"):
                quotes.of(prices.repair_price, unit, rules)
            if unit.ammo_spent:
                quotes.of(prices.rearm_price, unit.design, rules)
        for pilot in force.pilots.values():
            if pilot.wounds and pilot.status == "active":
                quotes.of(prices.heal_price, pilot.wounds, rules)
    return quotes.troubles
