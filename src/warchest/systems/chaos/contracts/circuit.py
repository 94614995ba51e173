"""A league that credits contracts by the real month, and undoes one that is left unfinished [secondary]."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from warchest.base.errors import found
from warchest.base.exact import counted, signed
from warchest.journal import Command, Decision, Line, Unasked
from warchest.systems.chaos.contracts.company import BeforeSigning, company_of, tour_of
from warchest.systems.chaos.contracts.effects import CompanyChanged, ContractUndone, SigningNoted
from warchest.systems.chaos.contracts.orders import GmOrder, require_at_leisure
from warchest.systems.chaos.contracts.rules import ContractRef
from warchest.systems.chaos.contracts.salvage import withdraw_wreck
from warchest.systems.chaos.editions import CONTRACTS
from warchest.systems.chaos.effects import (
    ForceChanged,
    PilotJoined,
    PilotLeft,
    Posted,
    SortieSet,
    UnitJoined,
    UnitLeft,
)
from warchest.systems.chaos.fixtures import playing
from warchest.systems.chaos.league.effects import LeagueChanged
from warchest.systems.chaos.meetings import require_no_shared_battle
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.stored import StoredPilot, StoredUnit


def note_signing(force: Force, ref: ContractRef) -> Decision:
    """Before anything is paid or left behind."""
    rules, month = ref.rules.league, ref.state.league.real_months
    if 0 < rules.contracts_a_real_month <= company_of(force).signed_in.count(month):
        cause = f"The league credits {counted(rules.contracts_a_real_month, 'contract')} in a real month."
        ref.refuse("Contracts in a real month", cause, "Wait for the organiser to close this one.")
    if rules.contracts_a_real_month or rules.undoes_unfinished:
        yield SigningNoted(force=force.id, real_month=month, can_be_undone=rules.undoes_unfinished)


def _unfinished(state: Chaos) -> list[Force]:
    return [it for it in playing(state) if company_of(it).before_signing and tour_of(it).tracks_left]


def _is_busy(force: Force) -> bool:
    return force.is_committed or bool(force.battle and force.battle.is_shared)


class CloseRealMonth(Command):
    """Close a real month of the league. Forces may sign again, and any unfinished contract may be undone."""

    kind = "chaos.league-close"
    words = "league close"
    heading = "Close the league's real month"
    family = CONTRACTS

    def decide(self, ref: ContractRef) -> Decision:
        closed = ref.state.league.real_months + 1
        yield Line(text=f"The league's real month {closed} is closed")
        for force in filter(_is_busy, _unfinished(ref.state)):
            yield Line(text=f"{force.name} is in a battle, so its contract is not undone yet", warning=True)
        yield LeagueChanged(real_months=closed)

    def followers(self, state: Chaos) -> Iterator[Command]:
        undone = tuple(force.id for force in _unfinished(state) if not _is_busy(force))
        return (UndoContract(force=id_, along_with=undone[at:]) for at, id_ in enumerate(undone, 1))


def _holdings(force: Force) -> set[str]:
    return {*force.units, *force.pilots, *force.prisoners}


class UndoContract(GmOrder):
    """Put a force back as it was before it signed. Its opponents keep what they won."""

    kind = "chaos.league-undo-contract"
    words = "league undo-contract"
    heading = "Undo an unfinished contract"

    along_with: Annotated[tuple[str, ...], Unasked()] = Field(
        (), description="Found by Warchest: the forces whose contracts are undone next, in the same entry."
    )

    def scopes(self, state: Chaos, own: str) -> tuple[str, ...]:
        before = company_of(state.force(own)).before_signing
        had = {*before.units, *before.pilots} if before else set()
        claims = {id_: {*_holdings(it), *company_of(it).wrecks} for id_, it in state.forces.items()}
        return own, *(id_ for id_, held in claims.items() if id_ != own and held & had)

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        require_at_leisure(force, ref)
        require_no_shared_battle(force)
        company, name = company_of(force), tour_of(force).contract.name
        before = found(
            company.before_signing, f"The league did not undo contracts when {force.name} signed {name}."
        )
        earned = (force.sp - company.debt) - (before.sp - before.company.debt)
        text = f"{name} is undone for {force.name}, which is as it was before it signed: {signed(-earned)} SP"
        yield Line(text=ref.rules.marked("league.undoes_unfinished", text), warning=True)
        yield SortieSet(force=force.id)
        yield ContractUndone(force=force.id)
        for other in filter(None, map(ref.state.forces.get, self.along_with)):
            yield from _hand_back(other, before)
        yield from _roster_as_it_was(force, before, ref.state)
        if earned:
            yield Posted(force=force.id, sp=-earned, reason=f"{name} undone")
        if owed := before.company.debt - company.debt:
            yield Posted(force=force.id, sp=owed, reason=f"Debt as before {name}", category="debt")
            yield CompanyChanged(force=force.id, debt=before.company.debt)


def _hand_back(holder: Force, owners: BeforeSigning) -> Decision:
    """What the holder is about to lose with its own contract goes home, or it would be on no roster."""
    if its := company_of(holder).before_signing:
        for id_ in sorted(holder.units.keys() & owners.units.keys() - its.units.keys()):
            yield UnitLeft(force=holder.id, unit=id_)
        for id_ in sorted(holder.pilots.keys() & owners.pilots.keys() - its.pilots.keys()):
            yield PilotLeft(force=holder.id, pilot=id_)


def _roster_as_it_was(force: Force, before: BeforeSigning, state: Chaos) -> Decision:
    """What has joined another force since stays there [ruling]."""
    elsewhere = {id_: it.name for it in state.forces.values() if it is not force for id_ in _holdings(it)}
    for things in before.units, before.pilots:
        for id_ in sorted(things.keys() & elsewhere.keys()):
            yield Line(text=f"{things[id_].name} stays with {elsewhere[id_]} [ruling]", warning=True)
    yield from [UnitLeft(force=force.id, unit=id_) for id_ in force.units if id_ not in before.units]
    yield from [PilotLeft(force=force.id, pilot=id_) for id_ in force.pilots if id_ not in before.pilots]
    for id_, pilot in before.pilots.items():
        if id_ not in elsewhere and force.pilots.get(id_) != pilot:
            yield PilotJoined(force=force.id, pilot=StoredPilot.of(pilot))
    for id_, unit in before.units.items():
        unit = unit if unit.pilot in force.pilots else replace(unit, pilot="")
        if id_ not in elsewhere and force.units.get(id_) != unit:
            yield UnitJoined(force=force.id, unit=StoredUnit.of(unit))
            yield from withdraw_wreck(id_, state)
    yield ForceChanged(force=force.id, commander=before.commander if before.commander in force.pilots else "")
