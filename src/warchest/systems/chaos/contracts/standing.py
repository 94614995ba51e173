"""How good a force is reckoned to be: its pilots' advancements, and its Mercenary Rating."""

import math
from collections.abc import Iterable

from warchest.battletech.units import Pilot
from warchest.systems.chaos.contracts.company import company_of
from warchest.systems.chaos.contracts.rules import ContractRules
from warchest.systems.chaos.prices import list_price
from warchest.systems.chaos.quotes import Quotes
from warchest.systems.chaos.state import Force


def advancements(pilots: Iterable[Pilot], rules: ContractRules) -> int:
    """Each ability, and each skill step better than a regular pilot's [ruling]."""
    usual = rules.levels["regular"]
    return sum(rules.game.steps_better(it, usual) + len(it.abilities) for it in pilots)


def rating(force: Force, rules: ContractRules) -> int:
    company = company_of(force)
    living = [pilot for pilot in force.pilots.values() if pilot.status not in ("dead", "dismissed")]
    units = (unit for unit in force.owned() if unit.grade != "obliterated")
    values = {
        "sp": force.sp,
        "debt": company.debt,
        "scale": company.scale,
        "advancements": advancements(living, rules),
        "units": sum(it.sp for unit in units if (it := Quotes().of(list_price, unit.design, rules))),
        "pilots_sp": sum(company.careers[pilot.id].earned for pilot in living if pilot.id in company.careers),
    }
    return math.floor(rules.rating(values))
