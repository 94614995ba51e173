"""The best treatment for every unit under a contract, as an integer program."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from warchest.analysis.planner.choices import Treatment
from warchest.analysis.planner.solving import exact_solver, maximised
from warchest.systems.chaos.repairs import Repair


class Means(NamedTuple):
    sp: int
    debt: int
    credit: int  # against repairs
    kept_in_debt: Callable[[int], int] | None  # of a sale, where SP may be spent in debt
    borrows_for_repairs: bool


def in_order(choices: Sequence[Treatment]) -> list[Treatment]:
    """Sales come first, and of those that need a repair, the cheapest."""
    return sorted(choices, key=lambda it: (not it.sale, sum(it.costs) if it.sale else 0))


def strongest(
    units: Sequence[Sequence[Treatment]], means: Means, least: int | None
) -> list[Treatment] | None:
    """The most strength, then the least sold, and then the most left, which is `least` or more."""
    solver, every = exact_solver(), in_order([choice for own in units for choice in own])
    picks = {id(choice): solver.addBinary() for choice in every}
    for own in units:
        solver.addConstr(solver.qsum(picks[id(choice)] for choice in own) == 1)

    def total(figure: Callable[[Treatment], int], choices: Sequence[Treatment] = every) -> Any:
        return solver.qsum(figure(choice) * picks[id(choice)] for choice in choices)

    def beyond_credit(choices: Sequence[Treatment]) -> Any:
        sp = solver.addVariable()
        solver.addConstr(sp >= total(_repairs, choices) - means.credit)
        return sp

    def require_paid(bills: Any, sold: Sequence[Treatment]) -> None:
        """With the debt cleared, or in debt where the rules allow that; or there is nothing to pay."""
        ways = [means.sp - means.debt + total(lambda it: it.proceeds, sold) - bills]
        if means.debt:
            kept = means.kept_in_debt
            ways.append(means.sp + total(lambda it: kept(it.proceeds), sold) - bills if kept else -1 * bills)
        far, first = means.debt + sum(sum(it.costs) for it in every), solver.addBinary() if means.debt else 1
        for way, is_taken in zip(ways, (first, 1 - first), strict=False):
            solver.addConstr(way >= far * (is_taken - 1))

    for place, choice in enumerate(every):
        if choice.sale and any(choice.costs):
            require_paid(beyond_credit(every[: place + 1]), every[:place])
    healing, repairs = total(lambda it: sum(it.costs) - _repairs(it)), beyond_credit(every)
    require_paid(healing if means.borrows_for_repairs else healing + repairs, every)
    gain = total(lambda it: it.proceeds) - healing - repairs
    if least is not None:
        solver.addConstr(gain >= least - means.sp + means.debt)
    scale = math.lcm(*(choice.strength.denominator for choice in every))
    sold = total(lambda it: -(it.given_up + 1) if it.sale else 0)
    values = None
    for aim in total(lambda it: int(it.strength * scale)), sold, gain:
        if (values := maximised(solver, aim)) is None:
            break
        solver.addConstr(aim >= round(solver.getObjectiveValue()))
    return None if values is None else [choice for choice in every if values[picks[id(choice)].index]]


def _repairs(choice: Treatment) -> int:
    return sum(bill.sp for bill in choice.bills if isinstance(bill.command, Repair))
