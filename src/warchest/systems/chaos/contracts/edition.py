"""The edition's answers to the shared commands."""

from collections.abc import Mapping
from typing import ClassVar

from warchest.journal import Command
from warchest.systems.chaos.contracts import advancement, purse, rewards, schedule
from warchest.systems.chaos.contracts.rules import ContractRules
from warchest.systems.chaos.contracts.tracks import TakePackTracks
from warchest.systems.chaos.contracts.written_tracks import ContractTrack
from warchest.systems.chaos.editions import Advancement, Purse, Rewards, Schedule
from warchest.systems.chaos.tracks import Victory, WrittenTrack


class Contracts(ContractRules):
    purse: ClassVar[Purse] = purse
    schedule: ClassVar[Schedule] = schedule
    rewards: ClassVar[Rewards] = rewards
    advancement: ClassVar[Advancement] = advancement
    currencies: ClassVar[Mapping[str, str]] = {"sp": "SP"}
    score: ClassVar[str] = "points"
    opposition_is_of: ClassVar[str] = "your side's limit"
    victories: ClassVar[Mapping[Victory, str]] = {
        "none": "no success",
        "partial": "a success",
        "total": "a success with every objective met",
    }
    written_track: ClassVar[type[WrittenTrack]] = ContractTrack

    def on_adoption(self) -> Command:
        return TakePackTracks()
