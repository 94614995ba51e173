"""The commands that only this edition has."""

from warchest.systems.chaos.contracts.careers import GiveShares, NamePilot
from warchest.systems.chaos.contracts.circuit import CloseRealMonth, UndoContract
from warchest.systems.chaos.contracts.ending import BreachContract, EndContract, RansomUnit
from warchest.systems.chaos.contracts.enemy import RunEnemy
from warchest.systems.chaos.contracts.formations import DisbandFormation, LearnCommandAbility, TrainFormation
from warchest.systems.chaos.contracts.hires import KeepHire, OfferHire, TakeHire
from warchest.systems.chaos.contracts.league_months import (
    CancelLeagueTracks,
    LeagueMonth,
    SetLeagueContract,
    SitOutMonth,
)
from warchest.systems.chaos.contracts.market import BuyWare, OfferUnit
from warchest.systems.chaos.contracts.months import ChangeScale, GoToHall, NextMonth, RepayDebt
from warchest.systems.chaos.contracts.offering import OfferContract, RollContract, WithdrawContract
from warchest.systems.chaos.contracts.salvage import BuySalvage, PassOnSalvage
from warchest.systems.chaos.contracts.signing import SignContract
from warchest.systems.chaos.contracts.solo import DrawOpFor
from warchest.systems.chaos.contracts.takeover import TakeOverContract, TakeOverForce, TakeOverPilot
from warchest.systems.chaos.contracts.tracks import CancelContractTrack, RollTrack, SkipTrack, TakePackTracks

__all__ = [
    "BreachContract",
    "BuySalvage",
    "BuyWare",
    "CancelContractTrack",
    "CancelLeagueTracks",
    "ChangeScale",
    "CloseRealMonth",
    "DisbandFormation",
    "DrawOpFor",
    "EndContract",
    "GiveShares",
    "GoToHall",
    "KeepHire",
    "LeagueMonth",
    "LearnCommandAbility",
    "NamePilot",
    "NextMonth",
    "OfferContract",
    "OfferHire",
    "OfferUnit",
    "PassOnSalvage",
    "RansomUnit",
    "RepayDebt",
    "RollContract",
    "RollTrack",
    "RunEnemy",
    "SetLeagueContract",
    "SignContract",
    "SitOutMonth",
    "SkipTrack",
    "TakeHire",
    "TakeOverContract",
    "TakeOverForce",
    "TakeOverPilot",
    "TakePackTracks",
    "TrainFormation",
    "UndoContract",
    "WithdrawContract",
]
