"""The edition's answers to the shared commands."""

from collections.abc import Mapping
from typing import ClassVar

from warchest.base.dates import days_to_next_month
from warchest.battletech.units import Pilot
from warchest.journal import Command, Decision
from warchest.systems.chaos.branches import Victory
from warchest.systems.chaos.contracts import careers, founding, hires, league, purse, schedule
from warchest.systems.chaos.contracts.company import company_of
from warchest.systems.chaos.contracts.rules import ContractRef, ContractRules
from warchest.systems.chaos.contracts.tracks import TakePackTracks
from warchest.systems.chaos.contracts.written_tracks import ContractTrack
from warchest.systems.chaos.editions import Advancement, Leagues, Purse, Rewards, Schedule
from warchest.systems.chaos.prices import Price
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.tracks import WrittenTrack


class Contracts(ContractRules):
    purse: ClassVar[Purse] = purse
    schedule: ClassVar[Schedule] = schedule
    leagues: ClassVar[Leagues] = league
    currencies: ClassVar[Mapping[str, str]] = {"sp": "SP"}
    score: ClassVar[str] = "points"
    opposition_is_of: ClassVar[str] = "your side's limit"
    victories: ClassVar[Mapping[Victory, str]] = {
        "none": "no success",
        "partial": "a success",
        "total": "a success with every objective met",
    }
    written_track: ClassVar[type[WrittenTrack]] = ContractTrack

    @property
    def rewards(self) -> Rewards:
        from warchest.systems.chaos.contracts import rewards

        return rewards

    @property
    def advancement(self) -> Advancement:
        from warchest.systems.chaos.contracts import advancement

        return advancement

    def days_to_spare(self, force: Force) -> int:
        """Upkeep is paid by the month, so waiting stops at its last day."""
        is_in_a_month = force.date and company_of(force).month
        return days_to_next_month(force.date) - 1 if is_in_a_month else super().days_to_spare(force)

    def overseen(self, force: Force, decision: Decision, ref: ContractRef) -> Decision:
        yield from founding.within_the_allowance(force, decision, ref) if force.setting_up else decision
        if force.id in ref.state.forces:
            yield from hires.kept_together(force, ref)

    def named_recruit(self, force: Force, pilot: Pilot, ref: ContractRef) -> tuple[Price, Decision]:
        return careers.enrol(force, pilot, ref)

    def handed_over(self, id_: str, holder: Force, to: Force, ref: ContractRef) -> Decision:
        from warchest.systems.chaos.contracts import handovers

        return handovers.follow(id_, holder, to, ref)

    def on_adoption(self) -> Command:
        return TakePackTracks()
