"""What a force has been offered, and whom it has named, for its status."""

from collections.abc import Iterator
from typing import Any

from warchest.base.exact import plain, shown
from warchest.systems.chaos.contracts import careers, handicaps, hires, market, offering
from warchest.systems.chaos.contracts.company import company_of
from warchest.systems.chaos.contracts.holdings import Hire
from warchest.systems.chaos.contracts.offers import Contract
from warchest.systems.chaos.contracts.rules import ContractRules
from warchest.systems.chaos.quotes import Quotes
from warchest.systems.chaos.state import Force


def hires_in_view(force: Force, rules: ContractRules) -> dict[str, Hire]:
    """One who is looking for work is met only where hires are to be had."""
    all_ = company_of(force).hires
    return {id_: it for id_, it in all_.items() if it.stage != "offered" or hires.is_to_be_had(force, rules)}


def as_data(force: Force, rules: ContractRules) -> dict[str, Any]:
    company, quotes = company_of(force), Quotes()
    return {
        "offers": [
            {"name": it.name, "months": it.months, **dict(it.steps)} for it in company.offers.values()
        ],
        "market": [
            {"name": it.name, "grade": it.grade, "sp": price.sp}
            for it in company.market.values()
            if (price := quotes.of(market.price_of, it, rules))
        ],
        "hires": [
            {"name": it.name, "design": it.design.name, "fee": it.fee, "stage": it.stage}
            for it in hires_in_view(force, rules).values()
        ],
        "formations": [{"name": it.name, "type": it.type} for it in company.formations.values()],
        "named_pilots": [
            {
                "name": pilot.name,
                **{
                    column: company.careers[pilot.id].columns.get(column, 0)
                    for column in careers.columns_of(rules)
                },
                "unplaced": company.careers[pilot.id].unplaced,
                "handicap": plain(handicaps.of_pilot(force, pilot, rules) or 0),
            }
            for pilot in careers.named_pilots(force)
        ],
    }


def _steps(offer: Contract) -> str:
    return f"at steps {', '.join(str(step) for _term, step in offer.steps)}"


def told(force: Force, rules: ContractRules) -> Iterator[str]:
    data = as_data(force, rules)
    stages = {"offered": "For hire", "serving": "Hired", "leaving": "May be kept"}
    lists = {
        **{
            f"On offer, {it.name}": [*offering.told(it, rules), _steps(it)]
            for it in company_of(force).offers.values()
        },
        "For sale": [f"{it['name']} ({it['grade']}) at {shown(it['sp'])} SP" for it in data["market"]],
        **{
            title: [hires.told(it, rules) for it in hires_in_view(force, rules).values() if it.stage == stage]
            for stage, title in stages.items()
        },
        "Formations": [f"{it['name']} ({it['type']})" for it in data["formations"]],
        "Named pilots": [
            f"{it['name']}, handicap {it['handicap']}, {shown(it['unplaced'])} SP to put into a column"
            for it in data["named_pilots"]
        ],
    }
    return (f"{title}: {'; '.join(items)}." for title, items in lists.items() if items)
