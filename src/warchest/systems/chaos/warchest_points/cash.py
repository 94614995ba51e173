"""A purse as the planner counts it, in whole coins."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from warchest.base.exact import Number
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.warchest_points import purse
from warchest.systems.chaos.warchest_points.rules import PointsRules


class Cash(NamedTuple):
    """The purse in the coin that bills are paid in: SP where it is held, and otherwise WP."""

    cash: int  # below 0 in debt
    wp: int  # besides, and not yet converted
    coins_per_wp: Number
    sp_per_coin: Number

    def bill(self, bills: Iterable[int]) -> int:
        """What these bills in SP take, each paid by itself."""
        return sum(purse.wp_to_cover(sp, self.sp_per_coin) for sp in bills)

    def spare(self, fee: int) -> Number:
        """The most coins that could be spent and still leave `fee` WP, were nothing lost in rounding."""
        return self.cash + (self.wp - fee) * self.coins_per_wp

    def net(self, proceeds: int, bills: Iterable[int]) -> int:
        return purse.wp_value(proceeds, self.sp_per_coin) - self.bill(bills)


def cash_of(force: Force, rules: PointsRules) -> Cash:
    rate = purse.rate(force, rules)
    if not rules.conversion.hold_sp:
        return Cash(purse.means(force, rules), 0, 1, rate)
    return Cash(force.sp - math.ceil(max(-force.wp, 0) * rate), max(force.wp, 0), rate, 1)
