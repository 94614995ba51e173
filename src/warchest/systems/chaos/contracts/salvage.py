"""The force's share of the wrecks on the field, and buying one of them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from warchest.base.errors import Impossible, WayOut, found
from warchest.base.exact import Number, shown, signed
from warchest.base.names import unused
from warchest.base.prose import possessive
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


def _may_buy(rights: SalvageRights) -> bool:
    return isinstance(rights, int) and rights > 0


def share_out(wrecks: Sequence[Unit], allies: Sequence[Force], ref: ContractRef) -> Decision:
    """Allies split the total equally, and each takes its own percentage of its part."""
    rules, buyers = ref.rules, {}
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
        for_sale = {it.id: it for it in wrecks if values[it.id]}
        if _may_buy(rights) and for_sale:
            yield Line(text=f"{force.name} may buy any of those wrecks at its value")
            yield with_wrecks(force, for_sale)
            buyers[force.id] = int(rights)
    if len(buyers) > 1:
        turns = _in_turn(buyers, ref)
        names = ", then ".join(ref.state.force(it).name for it in turns)
        yield Line(text=f"They buy one at a time, in turn: {names}")
        yield from (CompanyChanged(force=id_, wreck_turns=turns) for id_ in turns)


def _in_turn(percents: Mapping[str, int], ref: ContractRef) -> tuple[str, ...]:
    """The highest percentage first. 2d6 breaks a tie, and after that the battle's own order [ruling]."""
    counts = Counter(percents.values())
    rolls = {
        id_: ref.roll(
            "2d6",
            id_,
            "salvage turn",
            f"{possessive(ref.state.force(id_).name)} turn at the wrecks",
            automatic=True,
        )
        for id_, percent in percents.items()
        if counts[percent] > 1
    }
    return tuple(sorted(percents, key=lambda id_: (-percents[id_], -rolls.get(id_, 0))))


def turns_for(force: Force, state: Chaos) -> list[Force]:
    """The allies that may still buy these wrecks, whoever is next first. Empty for a force on its own."""
    company = company_of(force)
    allies = filter(None, map(state.forces.get, company.wreck_turns))
    return [it for it in allies if company_of(it).wrecks.keys() & company.wrecks.keys()]


def _take_a_turn(force: Force, ref: ContractRef) -> Decision:
    turns = turns_for(force, ref.state)
    if turns and turns[0] is not force:
        way_out = WayOut("Wait until it has bought one, or passed.", command="salvage pass")
        ref.refuse("Allies buy in turn", f"It is {possessive(turns[0].name)} turn.", way_out)
    after = (*(it.id for it in turns if it is not force), force.id)
    yield from (CompanyChanged(force=it.id, wreck_turns=after) for it in turns)


def concerned_with(state: Chaos, own: str, *wrecks: str) -> tuple[str, ...]:
    """A force, and every other that could buy or ransom one of these."""
    companies = ((force.id, company_of(force)) for force in state.forces.values())
    others = (
        id_ for id_, it in companies if any(wreck in it.wrecks or wreck in it.losses for wreck in wrecks)
    )
    allies = (id_ for id_ in company_of(state.force(own)).wreck_turns if id_ in state.forces)
    return tuple(dict.fromkeys((own, *others, *allies)))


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

    def why_no_choice(self, state: Chaos, rules: ContractRules) -> str:
        force = state.force(self.force)
        terms = terms_of(force, rules)
        if terms and not _may_buy(terms.salvage):
            return (
                f"{force.name} may buy wrecks only under a percentage of salvage rights, "
                f"and its contract says {terms.told('salvage')}."
            )
        return f"{force.name} has no wreck that it could buy."

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        wreck = found(company_of(force).wrecks.get(self.wreck), "That wreck is no longer to be had.")
        require_room(force)
        yield from _take_a_turn(force, ref)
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


class PassOnSalvage(CompanyOrder):
    """Buy no more of the last track's wrecks, so that an ally need not wait its turn."""

    kind = "chaos.salvage-pass"
    words = "salvage pass"
    heading = "Pass on the wrecks"

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        if not company_of(force).wrecks:
            raise Impossible(f"{force.name} has no wreck that it could buy.")
        yield Line(text=f"{force.name} buys no more of the wrecks")
        yield CompanyChanged(force=force.id, wrecks={}, wreck_turns=())
