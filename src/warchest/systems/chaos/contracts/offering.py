"""Contracts that are typed in from a book, or rolled on the tables."""

from typing import Annotated

from pydantic import Field

from warchest.base.errors import Impossible, found
from warchest.base.exact import counted
from warchest.base.names import folded, require_unused, unused
from warchest.base.records import Count, Label, Name, Positive, Prose
from warchest.journal import Command, Decision, Flag, Line, Names, Typed
from warchest.systems.chaos.contracts.company import company_of, offers_to
from warchest.systems.chaos.contracts.effects import CompanyChanged, ContractOffered
from warchest.systems.chaos.contracts.offers import (
    Complication,
    Contract,
    Digits,
    RepairTime,
    Variant,
    default_schedule,
)
from warchest.systems.chaos.contracts.orders import CompanyOrder
from warchest.systems.chaos.contracts.rules import ContractRef, ContractRules, Shifts, up_to
from warchest.systems.chaos.contracts.terms import TERMS, Percent, Steps, Term
from warchest.systems.chaos.editions import CONTRACTS
from warchest.systems.chaos.orders import ForceName
from warchest.systems.chaos.state import Chaos, Force

_PIRACY = "Piracy"


def told(contract: Contract, rules: ContractRules) -> tuple[str, ...]:
    tracks = "tracks to be rolled" if contract.tracks is None else counted(contract.tracks, "track")
    kind = " ".join(filter(None, (contract.type, contract.variant and f"({contract.variant})")))
    where = ", ".join(
        filter(None, (contract.terrain, counted(contract.jumps, "jump") if contract.jumps else ""))
    )
    employer = f" for {contract.employer}" if contract.employer else ""
    what = f"{kind}{employer}: {counted(contract.months, 'month')}, {tracks}"
    return what, str(rules.terms.read(contract.steps, contract.printed)), *([where] if where else [])


class OfferContract(Command):
    """Offer every force a contract, typed from a book or made up. Each term is a step of the table."""

    kind = "chaos.contract-offer"
    words = "contract offer"
    heading = "Offer a contract"
    positional = ("name",)
    family = CONTRACTS

    name: Name
    months: Annotated[int, Field(ge=1, le=60)]
    tracks: Annotated[int, Field(ge=0, le=60)]
    pay: Positive
    support: Positive
    transport: Positive
    salvage: Positive
    command: Positive
    travel_months: Annotated[int, Field(ge=0, le=60)] | None = Field(
        None, description="The pack's if left out."
    )
    schedule: Digits = Field("", description="A digit for each month: how many tracks it holds, such as 011.")
    employer: Label = ""
    type: Label = Field("raid", description="Such as raid or garrison, for rolling its tracks.")
    variant: Variant | None = None
    jumps: Count = Field(0, description="How far away it is, where jumps are counted.")
    most_scale: Count = Field(0, description="The highest Scale that it takes, if not the pack's.")
    terrain: Label = ""
    victory: Prose = Field("", description="What wins it, if not success in half its tracks.")
    printed: Annotated[dict[Term, Percent], Typed("TERM=PERCENT")] = Field(
        {}, description="A percentage that the book prints in place of the step's own."
    )
    locked: Annotated[tuple[Term, ...], Flag("lock")] = Field(
        (), description="A term that cannot be negotiated."
    )
    complications: Annotated[
        dict[Positive, Complication], Flag("complication"), Typed("HIGHEST ROLL=TEXT")
    ] = Field({}, description="A row of its own table of complications.")
    repair_time: RepairTime | None = Field(
        None, title="Time between tracks", description="What can be done between two tracks of a month."
    )
    opposes: Annotated[str, Names("open contract")] = Field(
        "", description="The contract that it is fought against."
    )

    def decide(self, ref: ContractRef) -> Decision:
        require_unused("contract", self.name, ref.state.offers)
        ref.rules.type_of(self.type)
        if self.schedule and (len(self.schedule), sum(map(int, self.schedule))) != (self.months, self.tracks):
            cause = (
                f"The schedule should have {counted(self.months, 'digit')}, which add up to {self.tracks}."
            )
            raise Impossible(cause, field="schedule")
        if "command" in self.printed:
            raise Impossible("Command rights have no percentage.", field="printed")
        primary = ref.state.offers.get(self.opposes)
        contract = Contract(
            **{name: value for name, value in self if name not in (*TERMS, "schedule")},
            steps=Steps(**{term: getattr(self, term) for term in TERMS}),
            schedule=self.schedule or default_schedule(self.tracks, self.months),
            primary_type=primary.type if isinstance(primary, Contract) else "",
        )
        yield Line(text=f"On offer to every force: {self.name}", working=told(contract, ref.rules))
        yield ContractOffered(id=ref.new_id("contract"), contract=contract)


class WithdrawContract(Command):
    """Take a contract off offer. Forces that have signed it serve on."""

    kind = "chaos.contract-withdraw"
    words = "contract withdraw"
    heading = "Take a contract off offer"
    positional = ("contract",)
    family = CONTRACTS

    contract: Annotated[str, Names("open contract"), Field(min_length=1)]

    def decide(self, ref: ContractRef) -> Decision:
        offer = found(ref.state.offers.get(self.contract), "That contract is not on offer.")
        yield Line(text=f"{offer.name} is no longer on offer")
        yield ContractOffered(id=self.contract)


def roll_terms(force: Force, type_: str, ref: ContractRef) -> tuple[str, Steps]:
    """The employer, and then each term: its rolled step, with the shifts for employer and type."""
    tables = ref.rules.random
    employer = up_to(tables.employer, ref.roll("2d6", force.id, "employer", "the employer"))
    shifts = tables.employers.get(employer, Shifts()), ref.rules.type_of(type_).shifts
    steps = {}
    for term in TERMS:
        rolled = up_to(tables.steps, ref.roll("2d6", force.id, f"{term} term", f"the {term} term")).at(term)
        steps[term] = ref.rules.terms.nearest(term, rolled + sum(getattr(shift, term) for shift in shifts))
    return employer, Steps.model_validate(steps)


def roll_contract(force: Force, type_: str, ref: ContractRef) -> Contract:
    """The type, any variant, the employer, the five terms, the distance and the terrain, in that order."""
    tables = ref.rules.random
    type_ = type_ or up_to(tables.type, ref.roll("2d6", force.id, "contract type", "the type of contract"))
    table = ref.rules.type_of(type_)
    variant = (
        up_to(table.variants, ref.roll("2d6", force.id, "variant", "the variant")) if table.variants else ""
    )
    employer, steps = roll_terms(force, type_, ref)
    return Contract(
        name=_name_for(force, variant or type_, employer, ref),
        employer=employer,
        type=type_.lower(),
        variant=variant or None,
        months=table.months,
        steps=steps,
        jumps=ref.roll(f"d{tables.jumps}", force.id, "jumps", "the distance in jumps"),
        terrain=up_to(tables.terrain, ref.roll("2d6", force.id, "terrain", "the terrain")),
    )


def _name_for(force: Force, kind: str, employer: str, ref: ContractRef) -> str:
    return unused(
        f"{kind.capitalize()} for {employer}", (it.name for it in offers_to(force, ref.state).values())
    )


def offer_to(force: Force, id_: str, contract: Contract, rules: ContractRules) -> Decision:
    yield Line(text=f"On offer to {force.name}: {contract.name}", working=told(contract, rules))
    yield CompanyChanged(force=force.id, offers={**company_of(force).offers, id_: contract})


class RollContract(CompanyOrder):
    """Roll a contract for this force, and perhaps the opposing one for another."""

    kind = "chaos.contract-roll"
    words = "contract roll"
    heading = "Roll a contract"

    type: Label = Field("", description="Such as retainer or piracy; rolled if left out.")
    against: ForceName | None = Field(None, description="The force that is offered the opposing contract.")

    def scopes(self, state: Chaos, own: str) -> tuple[str, ...]:
        return (own, self.against) if self.against and self.against != own else (own,)

    def is_for_owners(self, force: Force) -> bool:
        return folded(self.type) in ("", folded(_PIRACY))

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        is_piracy = folded(self.type) == folded(_PIRACY)
        if self.against == force.id or (self.against and is_piracy):
            raise Impossible(
                "The opposing contract is for another force, and piracy has none.", field="against"
            )
        if is_piracy and any(it.variant == "piracy" for it in company_of(force).offers.values()):
            raise Impossible(f"Piracy is already on offer to {force.name}.", field="type")
        for each in () if is_piracy else map(ref.state.force, self.scopes(ref.state, force.id)):
            if company_of(each).has_rolled:  # or they would roll until they liked it
                cause = f"{each.name} has had a contract rolled this month [ruling]."
                ref.refuse_a_player("One offer a month", cause, "Wait a month, or ask the GM.")
            yield CompanyChanged(force=each.id, has_rolled=True)
        primary = _piracy(force, ref) if is_piracy else roll_contract(force, self.type, ref)
        if not self.against:
            yield from offer_to(force, ref.new_id("contract"), primary, ref.rules)
            return
        primary = primary.but(parties=(force.id, self.against))
        rival, table = ref.state.force(self.against), ref.rules.type_of(primary.type).opposed_by
        yield from offer_to(
            force, ref.new_id("contract"), primary.but(opposes=ref.new_id("opposing")), ref.rules
        )
        type_ = up_to(table, ref.roll("2d6", rival.id, "opposing type", "the opposing contract"))
        employer, steps = roll_terms(rival, type_, ref)
        own = {
            "name": _name_for(rival, type_, employer, ref),
            "employer": employer,
            "type": type_,
            "steps": steps,
        }
        opposing = primary.but(**own, variant=None, opposes=ref.new_id("contract"), primary_type=primary.type)
        yield from offer_to(rival, ref.new_id("opposing"), opposing, ref.rules)


def _piracy(force: Force, ref: ContractRef) -> Contract:
    """Always on offer. Its three months include the travel."""
    table = ref.rules.terms
    steps = {term: table.choices(term)[0] for term in TERMS}
    steps |= {"salvage": table.choices("salvage")[-1], "command": table.choices("command")[-1]}
    return Contract(
        name=unused(_PIRACY, (it.name for it in offers_to(force, ref.state).values())),
        variant="piracy",
        months=3,
        tracks=1,
        schedule="010",
        travel_months=0,
        steps=Steps.model_validate(steps),
        printed={"pay": 0, "support": 0, "transport": 0, "salvage": 100},
        locked=TERMS,
    )
