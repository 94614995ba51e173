"""Temporary hires: a pilot and unit that fight for a fee, and may be kept when the contract ends."""

import math
from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import Field

from warchest.base.errors import Impossible, found
from warchest.base.exact import counted, shown
from warchest.base.names import unused
from warchest.base.records import Count, Label
from warchest.battletech.condition import fieldable
from warchest.battletech.designs import Design, DesignOrName, looked_up
from warchest.battletech.games import CardSkill
from warchest.battletech.measures import UNITS_OF, total
from warchest.battletech.record_sheets import BLANK
from warchest.battletech.rules import Skill
from warchest.battletech.units import Pilot, Unit
from warchest.journal import Decision, Line, Names
from warchest.systems.chaos import bills, calendars
from warchest.systems.chaos.contracts import money
from warchest.systems.chaos.contracts.company import company_of
from warchest.systems.chaos.contracts.effects import CompanyChanged, without
from warchest.systems.chaos.contracts.holdings import Hire, pilot_of
from warchest.systems.chaos.contracts.orders import CompanyOrder, GmOrder
from warchest.systems.chaos.contracts.rules import ContractRef, ContractRules, up_to
from warchest.systems.chaos.editions import Job
from warchest.systems.chaos.effects import (
    PilotChanged,
    PilotJoined,
    PilotLeft,
    UnitChanged,
    UnitJoined,
    UnitLeft,
)
from warchest.systems.chaos.prices import Price, list_price
from warchest.systems.chaos.repairs import made_whole
from warchest.systems.chaos.shares import Fought
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.stored import StoredPilot, StoredUnit
from warchest.systems.chaos.units import free_name

HireName = Annotated[str, Names("hire"), Field(min_length=1)]


def fees(hire: Hire) -> str:
    asked = {"a track": hire.fee, "a success": hire.success_bonus, "a kill": hire.kill_bonus}
    return ", ".join(f"{shown(sp)} SP for {what}" for what, sp in asked.items() if sp) or "no fee"


def told(hire: Hire, rules: ContractRules) -> str:
    return f"{hire.name} ({rules.game.skills_of(hire)}) in a {hire.design.name}, at {fees(hire)}"


def is_to_be_had(force: Force, rules: ContractRules) -> bool:
    """At a hall, or under contract once the force cannot field two thirds of its limit."""
    company = company_of(force)
    strength = total(fieldable(force, rules), force, rules.opposition.measure, rules)
    return bool(company.hall or (company.tour and strength < rules.hires.below * rules.limit * company.scale))


def keep_price(hire: Hire, rules: ContractRules) -> Price:
    price = list_price(hire.design, rules)
    sp, working = rules.hires.keep.whole({"price": price.exact or price.sp}, math.ceil)
    return Price(sp, (*price.working, rules.marked("hires.keep", working)))


def _set(force: Force, id_: str, hire: Hire) -> CompanyChanged:
    return CompanyChanged(force=force.id, hires={**company_of(force).hires, id_: hire})


def _name_for(force: Force, wanted: str) -> str:
    return unused(
        wanted, (it.name for things in (force.pilots, company_of(force).hires) for it in things.values())
    )


def restock(force: Force, stock: Iterator[Design], ref: ContractRef) -> Decision:
    """One a month, in place of any who was not taken on [default]."""
    yield CompanyChanged(
        force=force.id, hires=without(company_of(force).hires, *company_of(force).hired("offered"))
    )
    if design := next(stock, None):
        row = up_to(ref.rules.hires.offers, ref.roll("d6", force.id, "hire", "the pilot for hire"))
        skills, name = ref.rules.levels[row.level], _name_for(force, f"Hired {design.chassis[:100]} pilot")
        hire = Hire(name=name, design=design, gunnery=skills.gunnery, piloting=skills.piloting, fee=row.fee)
        yield _set(force, ref.new_id("hire"), hire)


def _join(force: Force, id_: str, hire: Hire, *, is_owned: bool) -> Decision:
    name = unused(hire.name, (it.name for it in force.pilots.values()))
    pilot = Pilot(pilot_of(id_), name, hire.gunnery, hire.piloting, kills=hire.kills)
    unit = Unit(id_, free_name(force, hire.design), hire.design, pilot=pilot.id, supplemental=not is_owned)
    yield PilotJoined(force=force.id, pilot=StoredPilot.of(pilot))
    yield UnitJoined(force=force.id, unit=StoredUnit.of(unit))


def _leave(force: Force, id_: str) -> Decision:
    if pilot_of(id_) in force.pilots:
        yield PilotLeft(force=force.id, pilot=pilot_of(id_))
    if id_ in force.units:
        yield UnitLeft(force=force.id, unit=id_)
    yield CompanyChanged(force=force.id, hires=without(company_of(force).hires, id_))


class OfferHire(GmOrder):
    """Offer this force a temporary hire, until its month ends."""

    kind = "chaos.hire-offer"
    words = "hire offer"
    heading = "Offer a temporary hire"
    positional = ("design",)

    design: DesignOrName
    name: Label = Field("", description="The pilot's.")
    gunnery: Skill | None = Field(None, description="A regular's if left out.")
    piloting: Skill | None = Field(None, description="A regular's if left out.")
    skill: CardSkill | None = Field(None, description="Alpha Strike's, in place of those two.")
    fee: Count = Field(description="In SP, for each track fought.")
    success_bonus: Count = Field(0, description="In SP, for each success.")
    kill_bonus: Count = Field(0, description="In SP, for each kill.")
    serving: bool = Field(False, description="They are with the force already.")

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        design, usual, id_ = looked_up(self.design), ref.rules.levels["regular"], ref.new_id("hire")
        calendars.require_built(force, design, ref)
        hire = Hire(
            name=_name_for(force, self.name or f"Hired {design.chassis[:100]} pilot"),
            design=design,
            gunnery=usual.gunnery if self.gunnery is None else self.gunnery,
            piloting=usual.piloting if self.piloting is None else self.piloting,
            fee=self.fee,
            success_bonus=self.success_bonus,
            kill_bonus=self.kill_bonus,
            stage="serving" if self.serving else "offered",
        )
        if self.skill is not None:
            hire = hire.but(**ref.rules.game.with_level("skill", self.skill))
        ref.rules.game.require_value(design)
        yield Line(
            text=f"{'Serving' if self.serving else 'For hire to'} {force.name}: {told(hire, ref.rules)}"
        )
        yield _set(force, id_, hire)
        if self.serving:
            yield from _join(force, id_, hire, is_owned=False)


class TakeHire(CompanyOrder):
    """Take on a temporary hire. They are paid after each track that they fight in."""

    kind = "chaos.hire-take"
    words = "hire take"
    heading = "Take on a temporary hire"
    positional = ("hire",)

    hire: HireName

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        company = company_of(force)
        hire = found(company.hired("offered").get(self.hire), "They are not looking for work.")
        bills.require_downtime(force, ref)
        if not is_to_be_had(force, ref.rules):
            cause = (
                "Hires are had at a hall, or under contract by a force that is too weak to field its share."
            )
            ref.refuse("Temporary hires", cause, field="hire")
        if company.debt:
            ref.refuse(
                "Debt", f"{force.name} owes {shown(company.debt)} SP, and cannot hire until that is repaid."
            )
        yield Line(text=f"{force.name} took on {told(hire, ref.rules)}")
        yield from money.begin_trading(force)
        yield _set(force, self.hire, hire.but(stage="serving"))
        yield from _join(force, self.hire, hire, is_owned=False)


class KeepHire(CompanyOrder):
    """Once the contract has ended, and until the next is signed, buy a temporary hire into the force."""

    kind = "chaos.hire-keep"
    words = "hire keep"
    heading = "Keep a temporary hire"
    positional = ("hire",)

    hire: HireName

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        cause = "A hire can be kept only after serving in a contract that has ended."
        hire = found(company_of(force).hired("leaving").get(self.hire), cause)
        if ref.rules.hires.keeping_needs_success and not hire.has_succeeded:
            ref.refuse("Keeping a hire", f"{hire.name} stays only after a success with {force.name}.")
        what = f"Kept {hire.name} and their {hire.design.name}"
        yield from bills.pay(force, ref, what, keep_price(hire, ref.rules), Job("buy"))
        yield CompanyChanged(force=force.id, hires=without(company_of(force).hires, self.hire))
        yield from _join(force, self.hire, hire, is_owned=True)


def require_needed(force: Force, deployed: Sequence[str], scale: int, ref: ContractRef) -> None:
    most, measure = ref.rules.hires.own_value_below * scale, ref.rules.opposition.measure
    own = [force.unit(id_) for id_ in deployed if id_ not in company_of(force).hires]
    if most and len(own) < len(deployed) and total(own, force, measure, ref.rules) >= most:
        cause = (
            f"A hire fights only beside less than {shown(most)} {UNITS_OF[measure]} of the force's own units."
        )
        ref.refuse("Hires in a track", cause, field="deploy")


def settle(fought: Fought, ref: ContractRef) -> Decision:
    """The fee comes after salvage. Then a hire is mended free, or is gone."""
    force, is_success = fought.share.force, fought.share.victory != "none"
    for id_, hire in company_of(force).hired("serving").items():
        if id_ not in fought.sortie.fought:
            continue
        kills = fought.sortie.kills.get(pilot_of(id_), 0)
        sp = hire.fee + (hire.success_bonus if is_success else 0) + hire.kill_bonus * kills
        yield Line(
            text=f"The fee of {hire.name}: {shown(sp)} SP",
            working=(told(hire, ref.rules), counted(kills, "kill")),
        )
        yield from money.charge(force, sp, f"The fee of {hire.name}", "hiring")
        unit, pilot = force.units.get(id_), force.pilots.get(pilot_of(id_))
        is_ruined = fought.sortie.fought[id_] == "obliterated"
        if is_ruined and ref.rules.hires.ruin_is_owed:
            owed = list_price(hire.design, ref.rules)
            yield Line(
                text=f"{force.name} owes the price of their unit: {shown(owed.sp)} SP", working=owed.working
            )
            yield from money.charge(force, owed.sp, f"The unit of {hire.name}", "hiring")
        if is_ruined or not unit or not pilot or pilot.status != "active":
            yield Line(text=f"{hire.name} is no longer with {force.name}", warning=True)
            yield from _leave(force, id_)
            continue
        yield made_whole(force, unit)
        yield UnitChanged(force=force.id, unit=id_, ammo_spent=False, sheet=BLANK)
        yield PilotChanged(force=force.id, pilot=pilot.id, wounds=0)
        yield _set(
            force, id_, hire.but(kills=hire.kills + kills, has_succeeded=hire.has_succeeded or is_success)
        )


def pay_off(force: Force) -> Decision:
    """When a contract ends, its hires leave the roster."""
    for id_, hire in company_of(force).hired("serving").items():
        yield Line(text=f"{hire.name} is paid off, and may be kept until the next contract is signed")
        yield from _leave(force, id_)
        yield _set(force, id_, hire.but(stage="leaving"))


def kept_together(force: Force, ref: ContractRef) -> Decision:
    """After any change to the roster: a hire's pilot stays in their unit, and goes when it is handed back."""
    for id_, hire in company_of(force).hired("serving").items():
        if (unit := force.units.get(id_)) is None:
            yield Line(text=f"{hire.name} goes too")
            yield from _leave(force, id_)
        elif unit.pilot != pilot_of(id_) or not unit.supplemental:
            raise Impossible(
                f"{hire.name} is hired with {unit.name}, and stays in it. Hand it back to be rid of both."
            )
