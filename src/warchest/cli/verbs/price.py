"""What a design costs to buy, repair and sell."""

from typing import Annotated

from cyclopts import Parameter

from warchest.base.exact import shown
from warchest.cli import output
from warchest.cli.design_flags import DesignFlags
from warchest.cli.options import READING, Reading, WrongUsage
from warchest.cli.registry import verb
from warchest.systems.chaos import SYSTEM, prices
from warchest.systems.chaos.condition import assessed
from warchest.systems.chaos.designs import GRADES
from warchest.systems.chaos.state import Unit

_NO_FLAGS = DesignFlags()


@verb("price")
def price(
    design: Annotated[str, Parameter(help="Or give --cost and --tons.")] = "",
    /,
    *,
    rules: Annotated[str, Parameter(help="A pack's name or file; the campaign's rules if left out.")] = "",
    experimental_parts: Annotated[int, Parameter(help="Damaged pieces of experimental equipment.")] = 0,
    figures: DesignFlags = _NO_FLAGS,
    options: Reading = READING,
) -> None:
    """Price a design in SP at every grade, and say whether repairing before selling pays."""
    by_hand = figures.cost is not None and figures.tons is not None
    if not design and not by_hand:
        raise WrongUsage("Name a design, or give --cost and --tons.")
    priced = figures.design(design or "The design", **({"bv": 0} if by_hand else {}))
    pack = options.rules(SYSTEM, rules)
    units = [
        Unit(
            "",
            "",
            priced,
            experimental_parts=max(experimental_parts, 0),
            **assessed(priced, grade, 0, 0, pack)._asdict(),
        )
        for grade in GRADES[1:-1]
    ]
    buy = prices.list_price(priced, pack)
    repair = {unit.grade: prices.repair_price(unit, pack) for unit in units}
    sell = {grade: prices.sale_price(priced, grade, pack) for grade in GRADES}
    gains = {unit.grade: prices.compare(unit, pack).gain for unit in units}
    data = {
        "design": priced.name,
        "buy": buy.sp,
        "repair": {grade: cost.sp for grade, cost in repair.items()},
        "sell": {grade: cost.sp for grade, cost in sell.items()},
        "repair_then_sell_gains": gains,
    }
    rows = [("Buy", shown(buy.sp), buy.working[-1])]
    rows += [(f"Repair, {grade}", shown(cost.sp), cost.working[-1]) for grade, cost in repair.items()]
    rows += [(f"Sell, {grade}", shown(cost.sp), cost.working[-1]) for grade, cost in sell.items()]
    advice = [f"{unit.grade.capitalize()}: {'; '.join(prices.compare(unit, pack).told())}" for unit in units]
    if priced.has_troopers:
        advice.append("Each repair is for the fewest casualties that earn its grade.")
    output.reply(
        options.json,
        data,
        output.table(f"{priced.name}, {pack.name} rules", ["", "SP>", "Working"], rows),
        *advice,
    )
