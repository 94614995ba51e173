"""One purse for each future, kept to the point as `purse` keeps a force's. For the forecast."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from warchest.systems.chaos.state import Force
from warchest.systems.chaos.warchest_points import purse
from warchest.systems.chaos.warchest_points.rules import PointsRules

Ints = NDArray[np.integer]

# The real conversions are plain arithmetic, so they take arrays as they are.
_wp_value: Callable[..., Any] = purse.wp_value
_wp_to_cover: Callable[..., Any] = purse.wp_to_cover


class Purses:
    """`who` lists the futures concerned, by number. An amount is one for all of them, or one each."""

    def __init__(self, force: Force, rules: PointsRules, futures: int) -> None:
        self.rate, self.holds_sp = purse.rate(force, rules), rules.conversion.hold_sp
        self.wp: Ints = np.full(futures, force.wp)
        self.sp: Ints = np.full(futures, force.sp)

    def wp_value(self, sp: Ints | int) -> Ints:
        wp: Ints = _wp_value(sp, self.rate)
        return wp

    def wp_to_cover(self, sp: Ints | int) -> Ints:
        wp: Ints = _wp_to_cover(sp, self.rate)
        return wp

    def means(self, who: Ints | slice = slice(None)) -> Ints:
        return self.wp[who] + self.wp_value(self.sp[who])

    def pay(self, who: Ints, bill: Ints | int, keep: Ints, then: int = 0) -> Ints:
        """Those pay who would still have their WP in `keep`, and enough for `then` SP. Returns them."""
        sp = self.sp[who] - bill
        converted = self.wp_to_cover(np.maximum(-sp, 0))
        wp = self.wp[who] - converted
        sp = (
            sp + converted * self.rate.numerator // self.rate.denominator
            if self.holds_sp
            else np.maximum(sp, 0)
        )
        able = np.flatnonzero(wp + self.wp_value(sp) >= keep[who] + self.wp_to_cover(then))
        who = who[able]
        self.wp[who], self.sp[who] = wp[able], sp[able]
        return who

    def receive(self, who: Ints, proceeds: Ints | int) -> None:
        if self.holds_sp:
            self.sp[who] += proceeds
            self.repay(who)
        else:
            self.wp[who] += self.wp_value(proceeds)

    def convert_back(self, who: Ints, up_to: Ints | int) -> None:
        """Bring WP that are below `up_to` as near to it as the SP allow."""
        if len(who):
            wp = np.maximum(np.minimum(up_to - self.wp[who], self.wp_value(self.sp[who])), 0)
            self.wp[who] += wp
            self.sp[who] += -wp * self.rate.numerator // self.rate.denominator

    def worth(self, assets: Ints | int) -> Ints:
        """The warchest, with these SP besides."""
        return self.wp + self.wp_value(self.sp + assets)

    def earn(self, wp: Ints) -> None:
        self.wp += wp

    def repay(self, who: Ints) -> None:
        self.convert_back(who[self.wp[who] < 0], up_to=0)

    def clear_debt(self, who: Ints) -> None:
        self.wp[who] = np.maximum(self.wp[who], 0)

    def pay_fee(self, who: Ints, fee: Ints) -> None:
        self.convert_back(who, up_to=np.where(fee, fee, self.wp[who]))
        self.wp[who] -= fee


def largest_sum(force: Force, rules: PointsRules, turnover: float) -> float:
    """No number that `Purses` works with is larger, while this much in WP and SP passes through it."""
    rate = purse.rate(force, rules)
    return (abs(force.wp) + force.sp + turnover) * rate.numerator * rate.denominator
