"""The orders in which a force in debt could sell. Each sale repays what it can, and rounds."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from warchest.base.exact import Number
from warchest.systems.chaos.purse import wp_value

_MOST_PART_ORDERS = 20_000


class TooManyOrders(Exception):
    """The search was given up, so an order that works may have been missed."""


class _PartWay(NamedTuple):
    lost: int  # in SP, times the rate's denominator
    debt: int
    sp: int
    unsold: tuple[int, ...]
    sold: tuple[int, ...] = ()

    def after_selling(self, place: int, rate: Number) -> "_PartWay":
        price, rest = self.unsold[place], self.unsold[:place] + self.unsold[place + 1 :]
        repaid = min(self.debt, wp_value(self.sp + price, rate))
        cost, rounding = divmod(-repaid * rate.numerator, rate.denominator)
        return _PartWay(
            self.lost + rounding, self.debt - repaid, self.sp + price + cost, rest, (*self.sold, price)
        )


def ever_thriftier(
    prices: Iterable[int], debt: int, sp: int, rate: Number, spare: Number
) -> Iterator[tuple[int, ...]]:
    """Orders of these prices that lose at most `spare` SP to rounding, each less than the one before."""
    most, seen = spare * rate.denominator, set[tuple[object, ...]]()
    waiting = [_PartWay(0, debt, sp, tuple(sorted(prices)))]
    while waiting:
        if len(seen) > _MOST_PART_ORDERS:
            raise TooManyOrders
        now = waiting.pop()
        if now.lost > most or now[:-1] in seen:
            continue
        seen.add(now[:-1])
        if now.debt and now.unsold:
            places = {price: place for place, price in enumerate(now.unsold)}.values()
            waiting += sorted((now.after_selling(place, rate) for place in places), reverse=True)
        else:
            most = now.lost - 1
            yield now.sold + now.unsold


def can_raise(fee: int, prices: list[int], wp: int, sp: int, rate: Number) -> bool:
    """Whether, where SP is held, selling at these prices in some order leaves the fee."""
    spare = (wp - fee) * rate + sp + sum(prices)
    if wp >= 0 or rate.denominator == 1 or not 0 <= spare < len(prices):  # a sale loses under 1 SP
        return spare >= 0
    try:
        return next(ever_thriftier(prices, -wp, sp, rate, spare), None) is not None
    except TooManyOrders:
        return False
