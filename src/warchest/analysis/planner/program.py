"""The best choice for every unit, as an integer program that HiGHS solves with no gap."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import highspy

from warchest.analysis.planner.choices import Treatment
from warchest.analysis.planner.shortlist import Shortlist
from warchest.analysis.planner.solving import exact_solver, maximised
from warchest.base.exact import Number
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.warchest_points.cash import Cash, cash_of
from warchest.systems.chaos.warchest_points.rules import PointsRules

FIRST_RIVALS = 24  # on the shortlist, which doubles until nothing left off it could do as well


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
    funds = cash_of(force, rules)
    funds = funds._replace(cash=funds.cash - margin)
    shortlist, given = Shortlist(units, funds, fee), list[Selection]()

    def program(rivals: int) -> _Program:
        return _Program(shortlist.of(rivals), funds, fee, given)

    while True:
        rivals, found = FIRST_RIVALS, program(FIRST_RIVALS).strongest(None)
        while (needed := shortlist.rivals_reaching(found.strength if found else -math.inf)) > rivals:
            rivals = min(2 * rivals, needed)
            found = program(rivals).strongest(found)
        if not found:
            return
        given.append(program(needed).best_as_strong_as(found))
        yield given[-1]


class _Program:
    """One treatment for each unit, in a selection that leaves the fee and has not been `given` before."""

    def __init__(
        self, units: Sequence[Sequence[Treatment]], funds: Cash, fee: int, given: Sequence[Selection]
    ) -> None:
        self._solver = solver = exact_solver()
        picks = [[(choice, solver.addBinary() if len(own) > 1 else 1) for choice in own] for own in units]
        for own in picks:
            if len(own) > 1:
                solver.addConstr(solver.qsum(pick for _choice, pick in own) == 1)
        self._every = every = [pair for own in picks for pair in own]
        # One conversion rounds once, so it is never worse than several.
        coins, wps = funds.coins_per_wp.numerator, funds.coins_per_wp.denominator
        converted, got = solver.addIntegral(0, funds.wp), solver.addIntegral(0, highspy.kHighsInf)
        solver.addConstr(wps * got <= coins * converted)
        cash = funds.cash + got + solver.qsum(funds.net(it.proceeds, it.costs) * pick for it, pick in every)
        left = coins * (funds.wp - converted) + wps * cash
        solver.addConstr(cash >= 0)
        solver.addConstr(left >= coins * fee)
        _repair_before_selling(solver, every, funds, funds.cash + got)
        for selection in given:
            made = {id(choice) for choice in selection.choices}
            solver.addConstr(solver.qsum(pick for it, pick in every if id(it) in made) <= len(made) - 1)
        self._scale = math.lcm(*(choice.strength.denominator for choice, _pick in every))
        self._strength = solver.qsum(int(choice.strength * self._scale) * pick for choice, pick in every)
        sold = solver.qsum((choice.given_up + 1) * pick for choice, pick in every if choice.sale)
        self._converted, self._lesser_aims = (
            converted,
            (-1 * sold, left, *([-1 * converted] if funds.wp else [])),
        )

    def strongest(self, known: Selection | None) -> Selection | None:
        return self._with_most(self._strength, known)

    def best_as_strong_as(self, best: Selection) -> Selection:
        """Each lesser aim in turn, giving up nothing of those before it. All are whole numbers."""
        self._solver.addConstr(self._strength >= int(best.strength * self._scale))
        for aim in self._lesser_aims:
            best = self._with_most(aim, best) or best
            self._solver.addConstr(aim >= round(self._solver.getObjectiveValue()))
        return best

    def _with_most(self, aim: Any, known: Selection | None) -> Selection | None:
        start = {}
        if known:  # or most of the time would go on finding it again
            made = {id(choice) for choice in known.choices}
            start = {pick.index: id(it) in made for it, pick in self._every if not isinstance(pick, int)}
        if (values := maximised(self._solver, aim, start)) is None:
            return None
        chosen = [choice for choice, pick in self._every if isinstance(pick, int) or values[pick.index]]
        return Selection(chosen, values[self._converted.index])


def _repair_before_selling(
    solver: Any, every: list[tuple[Treatment, Any]], funds: Cash, opening: Any
) -> None:
    """Such a repair needs its money first. Plain sales lead and clear any debt; then the cheapest repairs."""
    sales = sorted((pair for pair in every if pair[0].sale), key=lambda pair: pair[0].costs)
    cash, least = opening, -math.inf  # the least that it can be, which makes most of these rows needless
    for choice, pick in sales:
        if choice.bills and least < funds.bill(choice.costs):
            solver.addConstr(cash >= funds.bill(choice.costs) * pick)
            least = max(least, 0)
        net = funds.net(choice.proceeds, choice.costs)
        cash, least = cash + net * pick, least + (net if isinstance(pick, int) else min(net, 0))
