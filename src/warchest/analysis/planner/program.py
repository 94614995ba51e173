"""The best choice for every unit, as an integer program that HiGHS solves with no gap."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import highspy

from warchest.analysis.planner.choices import Treatment
from warchest.base.errors import Impossible
from warchest.base.exact import Number
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.warchest_points.cash import Cash, cash_of
from warchest.systems.chaos.warchest_points.rules import PointsRules


class Selection(NamedTuple):
    choices: list[Treatment]  # one a unit
    convert: int  # the WP that pay for it, if they are converted all at once

    @property
    def strength(self) -> Number:
        return sum(choice.strength for choice in self.choices)


def best_first(
    units: Sequence[Sequence[Treatment]], force: Force, fee: int, rules: PointsRules, margin: int = 0
) -> Iterator[Selection]:
    """Selections that leave the fee: the strongest, then the one that sells least, then the richest.

    The program is exact but for one thing. Each sale repays debt at once and rounds, which at a fractional
    rate can lose up to 1 SP a sale. So the caller takes the first that works, or
    sets a `margin` of SP aside.
    """
    funds, solver = cash_of(force, rules), _solver()
    funds = funds._replace(cash=funds.cash - margin)
    picks = [[(choice, solver.addBinary()) for choice in choices] for choices in units]
    for own in picks:
        solver.addConstr(solver.qsum(pick for _choice, pick in own) == 1)
    every = [pair for own in picks for pair in own]

    # One conversion rounds once, so it is never worse than several.
    coins, wps = funds.coins_per_wp.numerator, funds.coins_per_wp.denominator
    converted, got = solver.addIntegral(0, funds.wp), solver.addIntegral(0, highspy.kHighsInf)
    solver.addConstr(wps * got <= coins * converted)
    cash = (
        funds.cash
        + got
        + solver.qsum(funds.net(choice.proceeds, choice.costs) * pick for choice, pick in every)
    )
    left = coins * (funds.wp - converted) + wps * cash
    solver.addConstr(cash >= 0)
    solver.addConstr(left >= coins * fee)
    _repair_before_selling(solver, every, funds, funds.cash + got)

    scale = math.lcm(*(choice.strength.denominator for choice, _pick in every))
    aims = (
        solver.qsum(int(choice.strength * scale) * pick for choice, pick in every),
        solver.qsum(-(choice.given_up + 1) * pick for choice, pick in every if choice.sale),
        left,
        *([-1 * converted] if funds.wp else []),
    )
    while (values := _optimum(solver, aims)) is not None:
        made = [(choice, pick) for choice, pick in every if values[pick.index]]
        yield Selection([choice for choice, _pick in made], values[converted.index])
        solver.addConstr(solver.qsum(pick for _choice, pick in made) <= len(made) - 1)


def _repair_before_selling(
    solver: Any, every: list[tuple[Treatment, Any]], funds: Cash, opening: Any
) -> None:
    """Such a repair needs its money first. Plain sales lead and clear any debt; then the cheapest repairs."""
    sales = sorted((pair for pair in every if pair[0].sale), key=lambda pair: pair[0].costs)
    cash = opening
    for choice, pick in sales:
        if choice.bills:
            solver.addConstr(cash >= funds.bill(choice.costs) * pick)
        cash = cash + funds.net(choice.proceeds, choice.costs) * pick


def _solver() -> Any:
    solver = highspy.Highs()  # type: ignore[no-untyped-call]
    solver.silent()
    solver.setOptionValue("mip_rel_gap", 0)
    solver.setOptionValue("mip_feasibility_tolerance", 1e-9)  # or large prices would hide a whole point
    return solver


def _optimum(solver: Any, aims: Sequence[Any]) -> list[int] | None:
    """Each aim in turn, giving up nothing of those before it. All are whole numbers."""
    held, values = [], None
    for aim in aims:
        solver.maximize(aim)
        status = solver.getModelStatus()
        if status == highspy.HighsModelStatus.kInfeasible and values is None:
            return None
        if status != highspy.HighsModelStatus.kOptimal:
            raise Impossible(f"The planner found no exact answer: {solver.modelStatusToString(status)}.")
        values = [round(value) for value in solver.allVariableValues()]
        held.append(solver.addConstr(aim >= round(solver.getObjectiveValue())))
    for row in held:
        solver.changeRowBounds(row.index, -highspy.kHighsInf, highspy.kHighsInf)
    return values
