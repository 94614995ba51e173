"""One purse for each future, kept to the point as `systems.chaos.purse` keeps a force's."""

from collections.abc import Callable
from typing import Any

import numpy as np

from warchest.analysis.forecast.draws import Ints
from warchest.systems.chaos import purse
from warchest.systems.chaos.rules import ChaosRules
from warchest.systems.chaos.state import Force

# The real conversions are plain arithmetic, so they take arrays as they are.
_wp_value: Callable[..., Any] = purse.wp_value
_wp_to_cover: Callable[..., Any] = purse.wp_to_cover


class Purses:
    """`who` lists the futures concerned, by number. An amount is one for all of them, or one each."""

    def __init__(self, force: Force, rules: ChaosRules, futures: int) -> None:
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

    def pay(self, who: Ints, bill: Ints | int, keep: Ints) -> Ints:
        """Those pay who would still have their WP in `keep` afterwards. Returns them."""
        sp = self.sp[who] - bill
        converted = self.wp_to_cover(np.maximum(-sp, 0))
        wp = self.wp[who] - converted
        sp = (
            sp + converted * self.rate.numerator // self.rate.denominator
            if self.holds_sp
            else np.maximum(sp, 0)
        )
        able = np.flatnonzero(wp + self.wp_value(sp) >= keep[who])
        who = who[able]
        self.wp[who], self.sp[who] = wp[able], sp[able]
        return who

    def receive(self, who: Ints, proceeds: Ints | int) -> None:
        if self.holds_sp:
            self.sp[who] += proceeds
            self.convert_back(who[self.wp[who] < 0], up_to=0)
        else:
            self.wp[who] += self.wp_value(proceeds)

    def convert_back(self, who: Ints, up_to: Ints | int) -> None:
        """Bring WP that are below `up_to` as near to it as the SP allow."""
        if len(who):
            wp = np.maximum(np.minimum(up_to - self.wp[who], self.wp_value(self.sp[who])), 0)
            self.wp[who] += wp
            self.sp[who] += -wp * self.rate.numerator // self.rate.denominator

    def pay_fee(self, who: Ints, fee: Ints) -> None:
        self.convert_back(who, up_to=np.where(fee, fee, self.wp[who]))
        self.wp[who] -= fee
