"""The 2009 edition: tracks cost and pay Warchest Points, which convert to the SP that bills are paid in."""

from typing import ClassVar

from warchest.systems.chaos.editions import Advancement, Purse, Rewards, Schedule
from warchest.systems.chaos.warchest_points import experience, purse, rewards, schedule
from warchest.systems.chaos.warchest_points.debt import Refit, Retire, Return
from warchest.systems.chaos.warchest_points.money import Adjust, Convert, ConvertToCbills, SpendCbills
from warchest.systems.chaos.warchest_points.rules import PointsRules

__all__ = [
    "Adjust",
    "Convert",
    "ConvertToCbills",
    "Refit",
    "Retire",
    "Return",
    "SpendCbills",
    "WarchestPoints",
]


class WarchestPoints(PointsRules):
    purse: ClassVar[Purse] = purse
    schedule: ClassVar[Schedule] = schedule
    rewards: ClassVar[Rewards] = rewards
    advancement: ClassVar[Advancement] = experience
