"""The edition's answers to the shared commands."""

from collections.abc import Mapping
from typing import ClassVar

from warchest.systems.chaos.editions import Advancement, Leagues, Purse, Rewards, Schedule
from warchest.systems.chaos.tracks import Track, WrittenTrack
from warchest.systems.chaos.warchest_points import league, purse, schedule
from warchest.systems.chaos.warchest_points.rules import PointsRules


class WarchestPoints(PointsRules):
    purse: ClassVar[Purse] = purse
    schedule: ClassVar[Schedule] = schedule
    leagues: ClassVar[Leagues] = league
    currencies: ClassVar[Mapping[str, str]] = {"wp": "WP", "sp": "SP", "cbills": "C-bills"}
    score: ClassVar[str] = "WP"
    opposition_is_of: ClassVar[str] = "what is deployed"
    written_track: ClassVar[type[WrittenTrack]] = Track
    arcs: ClassVar[Mapping[str, str]] = {"salt-road": "The Salt Road"}

    @property
    def rewards(self) -> Rewards:
        from warchest.systems.chaos.warchest_points import rewards

        return rewards

    @property
    def advancement(self) -> Advancement:
        from warchest.systems.chaos.warchest_points import experience

        return experience
