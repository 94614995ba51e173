"""Proving a selection under the 2009 edition, with its conversions."""

from warchest.analysis.planner.actions import Rehearsal
from warchest.analysis.planner.choices import Treatment
from warchest.analysis.planner.program import Selection
from warchest.base.errors import Refused
from warchest.base.exact import shown
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.warchest_points import purse
from warchest.systems.chaos.warchest_points.money import Convert
from warchest.systems.chaos.warchest_points.rules import PointsRules


class PointsRehearsal(Rehearsal):
    rules: PointsRules

    def balances(self) -> dict[str, int]:
        return {"WP": self.force.wp, "SP": self.force.sp}

    def carry_out(self, choice: Treatment) -> None:
        for bill in choice.bills:
            self.repay()
            self.do(bill.command, *([_for_the_sale(choice, bill.sp)] if choice.sale else []))
        if choice.sale:
            self.do(choice.sale)

    def repay(self) -> None:
        """Nothing is bought while WP is below 0, even with SP in hand."""
        if wp := purse.to_repay(self.force, self.rules):
            self.do(Convert(force=self.force.id, wp=wp, back=True))


def _for_the_sale(choice: Treatment, repair: int) -> str:
    sums = f"{shown(choice.proceeds)} repaired − {shown(repair)}, against {shown(choice.given_up)} as it is"
    return f"repairing before selling gains {shown(choice.proceeds - repair - choice.given_up)} SP: {sums}"


def rehearsed(selection: Selection, force: Force, fee: int, rules: PointsRules) -> Rehearsal | None:
    """Sales and then spending, if that leaves the fee. WP are converted first only where they must be."""
    sales = sorted((choice for choice in selection.choices if choice.sale), key=lambda choice: choice.costs)
    choices = sales + [choice for choice in selection.choices if choice.bills and not choice.sale]
    for convert in dict.fromkeys((0, selection.convert)):
        rehearsal = PointsRehearsal(force, rules)
        try:
            if convert:
                rehearsal.do(Convert(force=force.id, wp=convert))
            for choice in choices:
                rehearsal.carry_out(choice)
        except Refused:
            continue
        if purse.means(rehearsal.force, rules) >= fee:
            return rehearsal
    return None
