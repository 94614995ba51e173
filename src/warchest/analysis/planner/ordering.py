"""The orders in which a selection could be carried out. They differ only in what they lose to rounding."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from warchest.analysis.planner.choices import Choice
from warchest.analysis.planner.program import Selection, sale_order
from warchest.base.exact import Number
from warchest.systems.chaos import purse
from warchest.systems.chaos.rules import ChaosRules
from warchest.systems.chaos.state import Force

_MOST_PART_ORDERS = 20_000


class TooManyOrders(Exception):
    """The search was given up, so an order that works may have been missed."""


def orders(
    selection: Selection, force: Force, fee: int, rules: ChaosRules
) -> Iterator[tuple[int, list[Choice]]]:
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
        for order in _ever_thriftier(as_they_are, -force.wp, force.sp, rate, spare):
            yield 0, order + sales[len(as_they_are) :] + spending


class _PartWay(NamedTuple):
    lost: int  # in SP, times the rate's denominator
    debt: int
    sp: int
    unsold: tuple[int, ...]
    sold: tuple[int, ...] = ()

    def after_selling(self, place: int, rate: Number) -> "_PartWay":
        price, rest = self.unsold[place], self.unsold[:place] + self.unsold[place + 1 :]
        repaid = min(self.debt, purse.wp_value(self.sp + price, rate))
        cost, rounding = divmod(-repaid * rate.numerator, rate.denominator)
        return _PartWay(
            self.lost + rounding, self.debt - repaid, self.sp + price + cost, rest, (*self.sold, price)
        )


def _ever_thriftier(
    sales: Sequence[Choice], debt: int, sp: int, rate: Number, spare: Number
) -> Iterator[list[Choice]]:
    """Each sale repays what debt it can, and rounds. These orders lose at most `spare` SP so, each less."""
    most, seen = int(spare * rate.denominator), set[tuple[object, ...]]()
    waiting = [_PartWay(0, debt, sp, tuple(sorted(choice.proceeds for choice in sales)))]
    while waiting:
        if len(seen) > _MOST_PART_ORDERS:
            raise TooManyOrders
        now = waiting.pop()
        if now.lost > most or now[:-1] in seen:
            continue
        seen.add(now[:-1])
        if now.debt and now.unsold:
            waiting += sorted(
                (now.after_selling(place, rate) for place in range(len(now.unsold))), reverse=True
            )
        else:
            most, left = now.lost - 1, list(sales)
            yield [
                left.pop([choice.proceeds for choice in left].index(price)) for price in now.sold + now.unsold
            ]
