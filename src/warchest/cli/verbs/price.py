"""What a design costs to buy, repair and sell."""

from typing import Annotated

from cyclopts import Parameter

from warchest.base.exact import shown
from warchest.battletech.designs import GRADES
from warchest.cli import output
from warchest.cli.options import READING, Pack, Reading, WrongUsage
from warchest.cli.verbs.design_flags import DesignFlags
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.price_list import PriceList

_NO_FLAGS = DesignFlags()


def price(
    design: Annotated[str, Parameter(help="Or give --cost and --tons.")] = "",
    /,
    *,
    rules: Pack = "",
    experimental_parts: Annotated[int, Parameter(help="Damaged pieces of experimental equipment.")] = 0,
    figures: DesignFlags = _NO_FLAGS,
    options: Reading = READING,
) -> None:
    """Price a design in SP at every grade, and say whether repairing before selling pays."""
    by_hand = figures.cost is not None and figures.tons is not None
    if not design and not by_hand:
        raise WrongUsage("Name a design, or give --cost and --tons.")
    pack = options.rules(SYSTEM, rules)
    priced = figures.design(design or "The design", pack.needed_figures, **({"bv": 0} if by_hand else {}))
    listed = PriceList.of(priced, pack, max(experimental_parts, 0))
    costs = {
        **({"Buy": listed.buy} if listed.buy else {}),
        **{f"Repair, {grade}": cost for grade, cost in listed.repair.items()},
        **{f"Sell, {grade}": cost for grade, cost in listed.sell.items()},
    }
    rows = ((what, shown(cost.sp), cost.working[-1]) for what, cost in costs.items())
    advice = [
        f"{grade.capitalize()}: {'; '.join(it.told())}" for grade, it in listed.repair_then_sell.items()
    ]
    if not all(map(pack.may_sell, GRADES)):
        advice.append("Under these rules a damaged unit must be repaired before it is sold.")
    if priced.has_troopers:
        advice.append("Each repair is for the fewest casualties that earn its grade.")
    table = output.table(f"{priced.name}, {pack.name} rules", ["", "SP>", "Working"], rows)
    output.reply(
        options.json, listed.as_data(), table, *advice, *(output.text(it, "yellow") for it in listed.troubles)
    )
