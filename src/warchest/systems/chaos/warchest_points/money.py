"""Moving money between WP, SP and C-bills."""

from typing import Annotated

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.base.exact import shown
from warchest.base.records import Name, Positive
from warchest.journal import Decision, Flag, Line
from warchest.systems.chaos import bills
from warchest.systems.chaos.editions import WARCHEST_POINTS
from warchest.systems.chaos.effects import Posted
from warchest.systems.chaos.orders import SharedSpending, UnitName
from warchest.systems.chaos.prices import Price
from warchest.systems.chaos.repairs import made_whole
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.warchest_points import purse
from warchest.systems.chaos.warchest_points.rules import PointsRef


class Convert(SharedSpending):
    """Convert WP to SP, or back. Bills convert what they need by themselves."""

    kind = "chaos.convert"
    heading = "Convert WP and SP"
    family = WARCHEST_POINTS
    words = "convert"
    positional = ("wp",)

    wp: Positive
    back: bool = Field(False, description="Have this many WP back, for SP.")

    def decide_for(self, force: Force, ref: PointsRef) -> Decision:
        bills.require_downtime(force, ref)
        rate = purse.rate(force, ref.rules)
        if self.back:
            if self.wp > (most := purse.wp_value(force.sp, rate)):
                raise Impossible(f"{shown(force.sp)} SP buy back only {shown(most)} WP.", field="wp")
            yield from purse.convert_back(force, self.wp, rate)
        else:
            purse.require_sp_is_held(ref)
            purse.require_credit(force, ref)
            purse.require_wp(force, ref, self.wp, f"That is {shown(self.wp)} WP, and")
            yield from purse.convert(force, self.wp, rate)
        yield from purse.begin_trading(force, ref.rules)


class ConvertToCbills(SharedSpending):
    """Turn SP into C-bills, or back, for groups that price repairs from another book."""

    kind = "chaos.cbills-convert"
    heading = "Convert SP and C-bills"
    family = WARCHEST_POINTS
    words = "cbills convert"
    positional = ("sp",)

    sp: Positive
    back: bool = Field(False, description="Have this many SP back, for C-bills.")

    def decide_for(self, force: Force, ref: PointsRef) -> Decision:
        cbills = self.sp * ref.rules.conversion.cbills_per_sp
        price = Price(self.sp, (f"{shown(ref.rules.conversion.cbills_per_sp)} C-bills to the SP",))
        if self.back:
            purse.require_cbills(force, cbills, "sp")
            yield from bills.receive(force, ref, f"Changed {shown(cbills)} C-bills back", price)
        else:
            yield from bills.pay(force, ref, f"Bought {shown(cbills)} C-bills", price)
        yield Posted(force=force.id, cbills=-cbills if self.back else cbills, reason="Exchanged with SP")


class SpendCbills(SharedSpending):
    """Pay a bill that was worked out in C-bills."""

    kind = "chaos.cbills-spend"
    heading = "Pay in C-bills"
    family = WARCHEST_POINTS
    words = "cbills spend"
    positional = ("cbills",)

    cbills: Positive
    why: Name = Field(description="What it is for.")
    repairs: Annotated[tuple[UnitName, ...], Flag("repair")] = Field(
        (), description="A unit that it repairs."
    )

    def is_for_owners(self, force: Force) -> bool:
        return not self.repairs

    def decide_for(self, force: Force, ref: PointsRef) -> Decision:
        bills.require_downtime(force, ref)
        purse.require_credit(force, ref)
        purse.require_cbills(force, self.cbills, "cbills")
        yield Line(text=f"{self.why}: {shown(self.cbills)} C-bills")
        yield from purse.begin_trading(force, ref.rules)
        yield Posted(force=force.id, cbills=-self.cbills, reason=self.why)
        for unit in map(force.unit, self.repairs):
            yield Line(text=f"{unit.name} is intact again")
            yield made_whole(force, unit)
