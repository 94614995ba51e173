"""The edition's answers to the shared commands."""

from typing import ClassVar

from warchest.systems.chaos.editions import Advancement, Purse, Rewards, Schedule
from warchest.systems.chaos.warchest_points import experience, purse, rewards, schedule
from warchest.systems.chaos.warchest_points.rules import PointsRules


class WarchestPoints(PointsRules):
    purse: ClassVar[Purse] = purse
    schedule: ClassVar[Schedule] = schedule
    rewards: ClassVar[Rewards] = rewards
    advancement: ClassVar[Advancement] = experience
