"""What is for sale this month: the market, a hall's 'Mechs, and the scrapyard."""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from warchest.base.errors import found
from warchest.base.exact import shown
from warchest.base.names import unused
from warchest.battletech.designs import Design, DesignOrName, looked_up
from warchest.journal import Decision, Line, Names
from warchest.systems.chaos import bills, calendars
from warchest.systems.chaos.contracts.company import company_of, is_regular
from warchest.systems.chaos.contracts.effects import CompanyChanged
from warchest.systems.chaos.contracts.holdings import Ware
from warchest.systems.chaos.contracts.orders import CompanyOrder, GmOrder
from warchest.systems.chaos.contracts.rules import ContractRef, ContractRules, up_to
from warchest.systems.chaos.editions import Job
from warchest.systems.chaos.effects import UnitChanged
from warchest.systems.chaos.prices import Price, list_price, sale_price
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.units import NewUnit, titled


def price_of(ware: Ware, rules: ContractRules) -> Price:
    """A wreck goes for its selling price."""
    price = (
        list_price(ware.design, rules) if ware.grade == "intact" else sale_price(ware.design, "intact", rules)
    )
    if ware.percent == 100:
        return price
    exact = Fraction((price.exact or price.sp) * ware.percent, 100)
    return Price(math.ceil(exact), (*price.working, f"× {ware.percent}% = {shown(exact)}"), exact)


def put_on_sale(force: Force, wares: Mapping[str, Ware]) -> Decision:
    market = dict(company_of(force).market)
    for id_, ware in wares.items():
        market[id_] = ware.but(name=unused(ware.name, (it.name for it in market.values())))
    yield CompanyChanged(force=force.id, market=market)


def _new(force: Force, design: Design, rules: ContractRules) -> Ware:
    is_dearer = is_regular(force) and company_of(force).tour
    return Ware(name=design.name, design=design, percent=rules.regulars.market_percent if is_dearer else 100)


def restock(force: Force, stock: Iterator[Design], ref: ContractRef) -> Decision:
    table, wares = ref.rules.markets, {}
    rolled = ref.roll("2d6", force.id, "market", "the 'Mechs for sale")
    count = up_to(table.at_a_hall if company_of(force).hall else table.elsewhere, rolled)
    for number, design in zip(range(count), stock, strict=False):
        wares[ref.new_id(f"ware-{number}")] = _new(force, design, ref.rules)
    if table.scrapyard and (wreck := next(stock, None)):
        rolled = ref.roll("2d6", force.id, "scrapyard", "the scrapyard's wreck")
        grade = "crippled" if rolled >= table.scrapyard.crippled_from else "destroyed"
        is_doubtful = rolled <= table.scrapyard.doubtful_up_to
        wares[ref.new_id("scrap")] = Ware.model_validate(
            {"name": wreck.name, "design": wreck, "grade": grade, "is_doubtful": is_doubtful}
        )
    yield from put_on_sale(force, wares)


def prove_wrecks(force: Force, ref: ContractRef) -> Decision:
    """A month after it was bought, a doubtful wreck shows what it is."""
    doubtful, table = company_of(force).doubtful, ref.rules.markets.scrapyard
    for unit in filter(None, map(force.units.get, doubtful)):
        rolled = ref.roll("d6", unit.id, "doubtful wreck", f"whether {unit.name} can be repaired")
        is_ruined = table is not None and rolled <= table.ruined_up_to
        verdict = "is beyond repair after all" if is_ruined else "can be repaired"
        yield Line(
            text=f"The scrapyard's {unit.name} {verdict}", working=(f"rolled {rolled}",), warning=is_ruined
        )
        if is_ruined:
            yield UnitChanged(force=force.id, unit=unit.id, grade="obliterated")
    if doubtful:
        yield CompanyChanged(force=force.id, doubtful=())


class OfferUnit(GmOrder):
    """Put a unit up for sale to this force, until its month ends."""

    kind = "chaos.market-offer"
    words = "market offer"
    heading = "Put a unit up for sale"
    positional = ("design",)

    design: DesignOrName

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        ware = _new(force, looked_up(self.design), ref.rules)
        calendars.require_built(force, ware.design, ref)
        price = price_of(ware, ref.rules)
        yield Line(
            text=f"For sale to {force.name}: {ware.name}, at {shown(price.sp)} SP", working=price.working
        )
        yield from put_on_sale(force, {ref.new_id("ware"): ware})


class BuyWare(CompanyOrder, NewUnit):
    """Buy a unit that is for sale this month."""

    kind = "chaos.market-buy"
    words = "market buy"
    heading = "Buy from the market"
    positional = ("ware",)

    ware: Annotated[str, Names("unit for sale"), Field(min_length=1)] = Field(title="Unit for sale")

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        company = company_of(force)
        ware = found(company.market.get(self.ware), "That is no longer for sale.")
        unit = self.new_unit(force, ref, ware.design, grade=ware.grade)
        what = f"Bought {titled(unit)}" + (
            "" if ware.grade == "intact" else f", {ware.grade}, from the scrapyard"
        )
        yield from bills.pay(force, ref, what, price_of(ware, ref.rules), Job("buy", unit))
        yield from self.join(force, unit)
        left = {
            id_: it
            for id_, it in company.market.items()
            if id_ != self.ware and not (ware.lot and it.lot == ware.lot)
        }
        yield CompanyChanged(force=force.id, market=left)
        if ware.is_doubtful:
            yield Line(text=f"{unit.name} may be beyond repair, which will be known next month", warning=True)
            yield CompanyChanged(force=force.id, doubtful=(*company.doubtful, unit.id))
