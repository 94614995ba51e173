"""The commands that only this edition has."""

from warchest.systems.chaos.contracts.ending import BreachContract, EndContract, RansomUnit
from warchest.systems.chaos.contracts.months import ChangeScale, GoToHall, NextMonth, RepayDebt
from warchest.systems.chaos.contracts.offering import OfferContract, RollContract, WithdrawContract
from warchest.systems.chaos.contracts.salvage import BuySalvage
from warchest.systems.chaos.contracts.signing import SignContract
from warchest.systems.chaos.contracts.tracks import CancelContractTrack, RollTrack, SkipTrack, TakePackTracks

__all__ = [
    "BreachContract",
    "BuySalvage",
    "CancelContractTrack",
    "ChangeScale",
    "EndContract",
    "GoToHall",
    "NextMonth",
    "OfferContract",
    "RansomUnit",
    "RepayDebt",
    "RollContract",
    "RollTrack",
    "SignContract",
    "SkipTrack",
    "TakePackTracks",
    "WithdrawContract",
]
