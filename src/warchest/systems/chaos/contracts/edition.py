"""The edition's answers to the shared commands."""

from typing import ClassVar

from warchest.journal import Command
from warchest.systems.chaos.contracts import advancement, purse, rewards, schedule
from warchest.systems.chaos.contracts.rules import ContractRules
from warchest.systems.chaos.contracts.tracks import TakePackTracks
from warchest.systems.chaos.editions import Advancement, Purse, Rewards, Schedule


class Contracts(ContractRules):
    purse: ClassVar[Purse] = purse
    schedule: ClassVar[Schedule] = schedule
    rewards: ClassVar[Rewards] = rewards
    advancement: ClassVar[Advancement] = advancement

    def on_adoption(self) -> Command:
        return TakePackTracks()
