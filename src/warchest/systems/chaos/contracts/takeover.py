"""Taking over in mid-play. The GM states where things stand, and nothing is posted for the past."""

from typing import Annotated

from pydantic import Field

from warchest.base.errors import Impossible, WayOut, found
from warchest.base.exact import counted
from warchest.base.records import Amount, Count, Name, Positive
from warchest.journal import Decision, Flag, Line, Typed
from warchest.systems.chaos import casualties
from warchest.systems.chaos.contracts import careers, money, regulars, signing, support, training
from warchest.systems.chaos.contracts.company import (
    Tour,
    TrackResult,
    company_of,
    cover_key,
    offers_to,
    tour_of,
)
from warchest.systems.chaos.contracts.effects import CompanyChanged, ContractSigned, TourChanged
from warchest.systems.chaos.contracts.holdings import Career, Column
from warchest.systems.chaos.contracts.orders import ContractName, GmOrder, parties_to, require_at_leisure
from warchest.systems.chaos.contracts.rules import ContractRef, HallRating
from warchest.systems.chaos.contracts.terms import TERMS
from warchest.systems.chaos.effects import PilotChanged
from warchest.systems.chaos.orders import PilotName, UnitName, changes, stated
from warchest.systems.chaos.state import Chaos, Force


class TakeOverForce(GmOrder):
    """State where a force stands. Whatever is left out stays as it is."""

    kind = "chaos.take-over-force"
    words = "take-over force"
    heading = "State where the force stands"

    sp: Count | None = Field(None, description="In hand.")
    debt: Count | None = None
    scale: Annotated[int, Field(ge=1, le=100)] | None = None
    reputation: Amount | None = None
    month: Count | None = Field(None, description="How many months it has been in play.")
    contracts: Count | None = Field(
        None, description="How many it has ended. After one, its pilots can train."
    )
    months_in_debt: Count | None = Field(None, description="How many running have ended in debt.")
    has_skipped: bool | None = Field(None, description="It has used its one skipped track.")
    hall: HallRating | None = Field(None, description="The rating of the hiring hall that it stays at.")
    cheap_months: Count | None = Field(None, title="Months at a hall's upkeep")

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        company, figures = company_of(force), stated(self, "sp", "debt")
        if not stated(self):
            raise Impossible("Say what to change.")
        if self.hall and company.tour:
            raise Impossible(f"{force.name} is under contract, so it cannot stay at a hall.", field="hall")
        sp, debt = force.sp if self.sp is None else self.sp, company.debt if self.debt is None else self.debt
        if sp and debt and ref.rules.debt.repaid_percent == 100:
            if self.sp:
                raise Impossible("Under these rules a force in debt has no SP in hand.", field="sp")
            sp = 0
        working = changes(force, {"sp": sp}) + changes(company, {"debt": debt} | figures)
        yield Line(text=f"The GM stated where {force.name} stands", working=working)
        yield from money.open_with(force.id, sp - force.sp, debt - company.debt)
        yield CompanyChanged(force=force.id, debt=debt, **figures)


class TakeOverPilot(GmOrder):
    """State what a pilot has earned and learnt. Skills and wounds are edited on the roster."""

    kind = "chaos.take-over-pilot"
    words = "take-over pilot"
    heading = "State a pilot's past"
    positional = ("pilot",)

    pilot: PilotName
    fought: bool | None = Field(None, description="In the present contract, or the last if there is none.")
    trained: bool | None = Field(None, description="Since the last contract.")
    named: bool = Field(False, description="A named pilot, even with no SP.")
    columns: Annotated[dict[Column, Count], Flag("column"), Typed("COLUMN=SP")] = Field(
        {}, description="A named pilot's SP in gunnery, piloting, skill, tokens or abilities."
    )
    abilities: Annotated[dict[Name, Positive], Flag("ability"), Typed("NAME=POINTS")] = Field(
        {}, description="A special ability, and its points."
    )

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        pilot, company = force.pilot(self.pilot), company_of(force)
        if self.fought is self.trained is None and not (self.named or self.columns or self.abilities):
            raise Impossible("Say what to change.")
        said = {"fought": self.fought, "trained": self.trained}
        working = [f"{what}: {'yes' if it else 'no'}" for what, it in said.items() if it is not None]
        working += [
            f"{what}: {figure}" for table in (self.columns, self.abilities) for what, figure in table.items()
        ]
        yield Line(text=f"The GM stated {pilot.name}'s past", working=tuple(working))
        if self.fought is not None and company.tour:
            yield TourChanged(force=force.id, fought=_listed(company.tour.fought, pilot.id, self.fought))
        elif self.fought is not None:
            yield CompanyChanged(force=force.id, fought=_listed(company.fought, pilot.id, self.fought))
        if self.trained is not None:
            yield CompanyChanged(force=force.id, trained=_listed(company.trained, pilot.id, self.trained))
        if self.named or self.columns:
            careers.table_of(ref.rules)
            career = company.careers.get(pilot.id, Career())
            yield from careers.set_career(
                force, pilot, career.but(columns=career.columns | self.columns), ref.rules
            )
        if self.abilities:
            points = {training.points_key(pilot.id, name): it for name, it in self.abilities.items()}
            yield CompanyChanged(force=force.id, ability_points={**company.ability_points, **points})
            held = tuple(dict.fromkeys((*pilot.abilities, *self.abilities)))
            yield PilotChanged(force=force.id, pilot=pilot.id, abilities=held)


def _listed(ids: tuple[str, ...], id_: str, is_listed: bool) -> tuple[str, ...]:
    others = tuple(it for it in ids if it != id_)
    return (*others, id_) if is_listed else others


class TakeOverContract(GmOrder):
    """Put a force partway through a contract on offer. This month's upkeep and pay count as posted."""

    kind = "chaos.take-over-contract"
    words = "take-over contract"
    heading = "Take over a contract under way"
    positional = ("contract",)

    contract: ContractName
    month: Count = Field(description="Of the contract, which has begun; 0 while it is still travelling.")
    pay: Positive | None = Field(
        None, description="The step agreed, if not the offer's; and so for each term."
    )
    support: Positive | None = None
    transport: Positive | None = None
    salvage: Positive | None = None
    command: Positive | None = None
    results: Annotated[tuple[TrackResult, ...], Flag("result")] = Field(
        (), description="Of each track so far: success, failure, tie, skipped or cancelled."
    )
    deferred_pay: Count = Field(0, description="Combat pay that waits for the end.")
    deferred_support: Count = Field(0, description="Support that waits for the end.")
    loot: Count = Field(0, description="Components taken in piracy.")
    fought: tuple[PilotName, ...] = Field((), description="A pilot who has fought in it.")
    covered: tuple[UnitName, ...] = Field(
        (), description="A unit whose damage, ammunition and pilot's wounds support pays for."
    )
    lost: tuple[UnitName, ...] = Field(
        (), description="A unit on the roster that was lost as salvage, or truly destroyed."
    )

    def scopes(self, state: Chaos, own: str) -> tuple[str, ...]:
        return parties_to(state, own, self.contract, offers_to(state.force(own), state).get(self.contract))

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        require_at_leisure(force, ref)
        company, rules = company_of(force), ref.rules
        if company.tour:
            cause = f"{force.name} already has {company.tour.contract.name}."
            raise Impossible(cause, WayOut("End it first.", command="contract end"))
        wanted = {term: step for term in TERMS if (step := getattr(self, term))}
        offer = found(offers_to(force, ref.state).get(self.contract), "That contract is not on offer.")
        offer = regulars.offer_for(force, offer, rules, wanted)
        if self.month > offer.months:
            raise Impossible(f"{offer.name} lasts {counted(offer.months, 'month')}.", field="month")
        steps = offer.steps.moved(wanted)
        terms = Tour(id="", contract=offer, steps=steps, schedule="").terms(rules)
        text = f"{force.name} is in month {self.month} of {offer.name}: {terms}"
        yield Line(text=text, working=(f"results so far: {', '.join(self.results) or 'none'}",))
        own, primary = signing.schedules_for(force, self.contract, offer, ref)
        yield ContractSigned(
            force=force.id,
            id=self.contract,
            contract=offer,
            steps=steps,
            schedule=own,
            primary_schedule=primary,
        )
        so_far = ("month", "results", "deferred_pay", "deferred_support", "loot", "fought")
        yield TourChanged(force=force.id, **{name: getattr(self, name) for name in so_far})
        is_fought = tour_of(force).tracks_due < int(own[self.month - 1]) if self.month else False
        yield CompanyChanged(
            force=force.id,
            hall="",
            offers={},
            month=max(company.month, self.month),
            tracks_this_month=int(is_fought),
            covered=self._cover(force),
        )
        lost = [force.unit(id_) for id_ in dict.fromkeys(self.lost)]
        for unit in lost:
            yield from casualties.lose(force, unit)
        yield from support.note_losses(force, lost, ref.rules)

    def _cover(self, force: Force) -> dict[str, int]:
        units = [force.unit(id_) for id_ in self.covered]
        wounded = (it for unit in units if (it := force.pilots.get(unit.pilot)) and it.wounds)
        covered = {cover_key(job, unit.id): 1 for unit in units for job in ("repair", "rearm")}
        return covered | {cover_key("heal", pilot.id): pilot.wounds for pilot in wounded}
