"""The organiser's orders: one contract for the whole league, and beginning everyone's month at once."""

from collections.abc import Iterator, Mapping
from statistics import multimode
from typing import Annotated

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.base.exact import counted
from warchest.journal import Command, Decision, Line, Names, Typed, Unasked
from warchest.systems.chaos import calendars
from warchest.systems.chaos.contracts import league
from warchest.systems.chaos.contracts.company import company_of
from warchest.systems.chaos.contracts.months import NextMonth
from warchest.systems.chaos.contracts.offers import Contract
from warchest.systems.chaos.contracts.rules import ContractRef
from warchest.systems.chaos.contracts.signing import travel_months
from warchest.systems.chaos.contracts.tracks import CancelContractTrack
from warchest.systems.chaos.editions import CONTRACTS
from warchest.systems.chaos.fixtures import fixtures, games_unplayed, playing
from warchest.systems.chaos.league.effects import LeagueChanged, RoundEnded
from warchest.systems.chaos.orders import ForceCommand
from warchest.systems.chaos.state import Chaos, Force

_CAUSES_TOLD = 3


def _usual_month(state: Chaos, months_to_go: Mapping[str, int], otherwise: int) -> int:
    """The month of the league's contract that most of its forces will be in."""
    tours = ((company_of(force).tour, months_to_go.get(force.id, 0)) for force in playing(state))
    months = (league.month_of(it) + more for it, more in tours if it and league.serves_the_league(it, state))
    return max(multimode(months), default=otherwise)


class SetLeagueContract(Command):
    """Make a contract that is on offer the one for the whole league. Each force negotiates its own terms."""

    kind = "chaos.league-contract"
    words = "league contract"
    heading = "Choose the league's contract"
    positional = ("contract",)
    family = CONTRACTS

    contract: Annotated[str, Names("open contract"), Typed('NAME, or "" for none')] = ""

    def decide(self, ref: ContractRef) -> Decision:
        offer = ref.state.offers.get(self.contract)
        if self.contract == ref.state.league.contract:
            raise Impossible(
                f"{offer.name} is the league's contract already." if offer else "Name a contract.",
                field="contract",
            )
        if not isinstance(offer, Contract):
            yield Line(text="The league has no contract of its own now")
            yield LeagueChanged(contract="", contract_month=0)
            return
        yield Line(text=f"The league serves on {offer.name}, and each force negotiates its own terms")
        yield LeagueChanged(contract=self.contract)
        yield LeagueChanged(contract_month=_usual_month(ref.state, {}, -travel_months(offer, ref.rules)))


class LeagueMonth(Command):
    """Begin the next month for every force that is ready. The others stay behind, and catch up later."""

    kind = "chaos.league-month"
    words = "league month"
    heading = "Begin everyone's next month"
    family = CONTRACTS

    held_back: Annotated[dict[str, str], Unasked()] = Field(
        {}, description="Found by Warchest: why each force that is not ready cannot go on."
    )

    def decide(self, ref: ContractRef) -> Decision:
        state, before = ref.state, ref.state.league
        forces = {force.id: force for force in playing(state)}
        if not forces:
            raise Impossible("No force is playing.")
        held = {id_: why for id_, why in self.held_back.items() if id_ in forces}
        # A force that has not joined yet owes no months for the wait.
        joined = (
            it
            for id_, it in forces.items()
            if id_ not in held or not (it.setting_up or league.has_to_sign(it, state))
        )
        to_go = {force.id: league.months_behind(force, state) + 1 for force in joined}
        going = [id_ for id_, months in to_go.items() if months > 0 and id_ not in held]
        if len(held) == len(forces):
            whys = (f"{forces[id_].name}: {why}" for id_, why in list(held.items())[:_CAUSES_TOLD])
            raise Impossible(f"No force can begin the month. {' '.join(whys)}")
        share = f"{counted(len(going), 'force')} of {len(forces)}"
        yield Line(text=f"The league's month {before.month + 1} begins for {share}")
        for id_, why in held.items():
            yield Line(text=f"{forces[id_].name} stays behind. {why}", warning=True)
        if ahead := [forces[id_].name for id_, months in to_go.items() if months <= 0]:
            yield Line(text=f"Already in that month: {', '.join(ahead)}")
        if unplayed := games_unplayed(state):
            text = f"This round has {counted(len(unplayed), 'game')} not reported, which can still be played"
            yield Line(text=text, working=unplayed, warning=True)
        month = _usual_month(state, to_go, before.contract_month + 1) if before.contract else None
        if month is not None and month <= 0 and (contract := league.contract_of(state)):
            first = f"{contract.name} itself begins in the league's month {before.month + 2 - month}"
            yield Line(text=f"It is a month of travel, in which no track is played. {first}")
        yield LeagueChanged(
            month=before.month + 1,
            contract_month=month,
            months_due={id_: company_of(forces[id_]).month + months for id_, months in to_go.items()},
        )

    def followers(self, state: Chaos) -> Iterator[Command]:
        for force in playing(state):
            if force.id not in self.held_back:
                yield from [NextMonth(force=force.id, with_the_league=True)] * league.months_behind(
                    force, state
                )
        for force in state.forces.values():
            if force.id not in state.league.months_due and (force.date or force.out):
                yield SitOutMonth(force=force.id)


class CancelLeagueTracks(Command):
    """In a contract's last month, strike off every track that any force has not played."""

    kind = "chaos.league-cancel-tracks"
    words = "league cancel-tracks"
    heading = "Cancel the tracks that are left"
    family = CONTRACTS

    def decide(self, ref: ContractRef) -> Decision:
        owing = [force for force in playing(ref.state) if league.tracks_at_the_end(force)]
        if not (free := [force for force in owing if not force.is_committed]):
            raise Impossible("No idle force has a track left in its contract's last month.")
        tracks = counted(sum(map(league.tracks_at_the_end, free)), "track")
        each = (f"{it.name} has {counted(league.tracks_at_the_end(it), 'track')} cancelled" for it in free)
        yield Line(text=f"The GM cancelled {tracks} of {counted(len(free), 'force')}", working=tuple(each))
        if off := tuple(it.told for it in fixtures(ref.state) if not (it.result or it.force.is_committed)):
            yield Line(text=f"The round ends with {counted(len(off), 'game')} not played", working=off)
        if ref.state.league.round:
            yield RoundEnded()
        for force in owing:
            if force.is_committed:
                yield Line(text=f"{force.name} is in a battle, so it keeps its tracks", warning=True)

    def followers(self, state: Chaos) -> Iterator[Command]:
        for force in playing(state):
            if not force.is_committed:
                yield from [CancelContractTrack(force=force.id)] * league.tracks_at_the_end(force)


class SitOutMonth(ForceCommand):
    """Keep the league's date for a force that has not joined or has dropped out."""

    kind = "chaos.league-sit-out"
    heading = "Sit out a month of the league"
    family = CONTRACTS
    is_internal = True

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        yield Line(text=f"{force.name} sits out the month")
        yield from calendars.see_out_the_month(force)
