"""The orders in which a selection could be carried out. They differ only in what they lose to rounding."""

from collections.abc import Iterator

from warchest.analysis.planner.choices import Treatment
from warchest.analysis.planner.program import Selection, sale_order
from warchest.systems.chaos import purse
from warchest.systems.chaos.rules import ChaosRules
from warchest.systems.chaos.sale_orders import ever_thriftier
from warchest.systems.chaos.state import Force


def orders(
    selection: Selection, force: Force, fee: int, rules: ChaosRules
) -> Iterator[tuple[int, list[Treatment]]]:
    """The WP to convert first, and the choices in turn. The plainest comes first: sales, then spending."""
    sales = sorted((choice for choice in selection.choices if choice.sale), key=sale_order)
    spending = [choice for choice in selection.choices if choice.bills and not choice.sale]
    yield 0, sales + spending
    if selection.convert:
        yield selection.convert, sales + spending
    if force.wp < 0 and rules.conversion.hold_sp:
        rate, as_they_are = purse.rate(force, rules), [choice for choice in sales if not choice.bills]
        net = sum(choice.proceeds - sum(bill.sp for bill in choice.bills) for choice in selection.choices)
        spare = (force.wp - fee) * rate + force.sp + net
        for prices in ever_thriftier(
            (sale.proceeds for sale in as_they_are), -force.wp, force.sp, rate, spare
        ):
            left = list(as_they_are)
            order = [left.pop([sale.proceeds for sale in left].index(price)) for price in prices]
            yield 0, order + sales[len(as_they_are) :] + spending
