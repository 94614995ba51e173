"""The force's share of the wrecks on the field, and buying one of them."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from warchest.base.errors import found
from warchest.base.exact import Number, shown, signed
from warchest.base.names import unused
from warchest.battletech.designs import GRADE_NAMES
from warchest.battletech.units import Unit
from warchest.journal import Decision, Line, Names
from warchest.systems.chaos import bills
from warchest.systems.chaos.contracts import money
from warchest.systems.chaos.contracts.company import company_of, terms_of
from warchest.systems.chaos.contracts.effects import CompanyChanged, with_losses, with_wrecks, without
from warchest.systems.chaos.contracts.orders import CompanyOrder
from warchest.systems.chaos.contracts.rules import ContractRef, ContractRules
from warchest.systems.chaos.contracts.terms import SalvageRights, share_of
from warchest.systems.chaos.editions import Job
from warchest.systems.chaos.effects import UnitJoined
from warchest.systems.chaos.prices import sale_price
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.stored import StoredUnit
from warchest.systems.chaos.units import require_room


def value_of(wreck: Unit, rules: ContractRules) -> int:
    """Its selling price, whatever its damage. Troopers and the truly destroyed are worth nothing."""
    is_worthless = wreck.design.has_troopers or wreck.grade == "obliterated"
    return 0 if is_worthless else sale_price(wreck.design, "intact", rules).sp


def proceeds(part: Number, rights: SalvageRights, rules: ContractRules) -> tuple[int, int]:
    """The SP that are paid for this much salvage, and the credit against repairs."""
    if rights == "exchange":
        return 0, share_of(part, rules.losses.exchange)
    return 0 if rights == "none" else share_of(part, rights), 0


def share_out(wrecks: Sequence[Unit], allies: Sequence[Force], rules: ContractRules) -> Decision:
    """Allies split the total equally, and each takes its own percentage of its part."""
    values = {wreck.id: value_of(wreck, rules) for wreck in wrecks}
    for force in allies if wrecks else ():
        terms, part = terms_of(force, rules), Fraction(sum(values.values()), len(allies))
        rights = terms.salvage if terms else 100
        sp, credit = proceeds(part, rights, rules)
        listed = (f"{wreck.name} ({GRADE_NAMES[wreck.grade]}): {shown(values[wreck.id])}" for wreck in wrecks)
        told = (
            f"a credit of {shown(credit)} SP against this month's repairs" if credit else f"{signed(sp)} SP"
        )
        whose = f"{terms.told('salvage') if terms else '100%'} of {shown(part)}"
        yield Line(text=f"Salvage for {force.name}: {told}", working=(*listed, whose))
        yield from money.gain(force, sp, "Salvage", "salvage", rules)
        if credit:
            yield CompanyChanged(force=force.id, credit=company_of(force).credit + credit)
        if rights not in ("none", "exchange", 0) and (
            for_sale := {it.id: it for it in wrecks if values[it.id]}
        ):
            turns = ", by turns with its allies, the highest percentage first" * (len(allies) > 1)
            yield Line(text=f"{force.name} may buy any of those wrecks at its value{turns}")
            yield with_wrecks(force, for_sale)


def concerned_with(state: Chaos, own: str, *wrecks: str) -> tuple[str, ...]:
    """A force, and every other that could buy or ransom one of these."""
    companies = ((force.id, company_of(force)) for force in state.forces.values())
    others = (
        id_ for id_, it in companies if any(wreck in it.wrecks or wreck in it.losses for wreck in wrecks)
    )
    return tuple(dict.fromkeys((own, *others)))


def withdraw_wreck(id_: str, state: Chaos) -> Decision:
    """It is on a roster now, so nobody else can buy it or ransom it."""
    for force in state.forces.values():
        company = company_of(force)
        if id_ in company.wrecks:
            yield with_wrecks(force, without(company.wrecks, id_))
        if (loss := company.losses.get(id_)) and loss.ransomable:
            yield with_losses(force, {**company.losses, id_: loss.but(ransomable=None)})


class BuySalvage(CompanyOrder):
    """Buy a wreck from the last track at its full value, as it lies."""

    kind = "chaos.salvage-buy"
    words = "salvage buy"
    heading = "Buy a wreck"
    positional = ("wreck",)

    wreck: Annotated[str, Names("wreck"), Field(min_length=1)]

    def scopes(self, state: Chaos, own: str) -> tuple[str, ...]:
        return concerned_with(state, own, self.wreck)

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        wreck = found(company_of(force).wrecks.get(self.wreck), "That wreck is no longer to be had.")
        require_room(force)
        name = unused(wreck.name, (unit.name for unit in force.units.values()))
        unit = replace(
            wreck, name=name, pilot="", lance="", player="", keep=False, ammo_spent=False, supplemental=False
        )
        price = sale_price(wreck.design, "intact", ref.rules)
        yield from bills.pay(
            force, ref, f"Bought the wreck of {name} ({GRADE_NAMES[wreck.grade]})", price, Job("buy", unit)
        )
        yield from withdraw_wreck(wreck.id, ref.state)
        yield UnitJoined(force=force.id, unit=StoredUnit.of(unit))
