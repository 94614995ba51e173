"""Moving money: conversions, C-bills, and the GM's adjustments."""

from typing import Annotated

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.base.exact import shown, signed
from warchest.base.records import Amount, Name, Positive
from warchest.journal import Decision, Flag, Line
from warchest.systems.chaos import bills
from warchest.systems.chaos.effects import Posted
from warchest.systems.chaos.orders import ForceCommand, SharedSpending, UnitName
from warchest.systems.chaos.prices import Price
from warchest.systems.chaos.repairs import made_whole
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.warchest_points import purse
from warchest.systems.chaos.warchest_points.rules import PointsRef


def _require_sp_is_held(ref: PointsRef) -> None:
    if not ref.rules.conversion.hold_sp:
        ref.refuse("No SP is held", "Under these rules each bill is paid straight from WP.", "Work in WP.")


class Convert(SharedSpending):
    """Convert WP to SP, or back. Bills convert what they need by themselves."""

    kind = "chaos.convert"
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
            _require_sp_is_held(ref)
            purse.require_credit(force, ref)
            purse.require_wp(force, ref, self.wp, f"That is {shown(self.wp)} WP, and")
            yield from purse.convert(force, self.wp, rate)
        yield from purse.begin_trading(force, ref.rules)


class ConvertToCbills(SharedSpending):
    """Turn SP into C-bills, or back, for groups that price repairs from another book."""

    kind = "chaos.cbills-convert"
    words = "cbills convert"
    positional = ("sp",)

    sp: Positive
    back: bool = Field(False, description="Have this many SP back, for C-bills.")

    def decide_for(self, force: Force, ref: PointsRef) -> Decision:
        cbills = self.sp * ref.rules.conversion.cbills_per_sp
        price = Price(self.sp, (f"{shown(ref.rules.conversion.cbills_per_sp)} C-bills to the SP",))
        if self.back:
            _require_cbills(force, cbills, "sp")
            yield from bills.receive(force, ref, f"Changed {shown(cbills)} C-bills back", price)
        else:
            yield from bills.pay(force, ref, f"Bought {shown(cbills)} C-bills", price)
        yield Posted(force=force.id, cbills=-cbills if self.back else cbills, reason="Exchanged with SP")


class SpendCbills(SharedSpending):
    """Pay a bill that was worked out in C-bills."""

    kind = "chaos.cbills-spend"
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
        _require_cbills(force, self.cbills, "cbills")
        yield Line(text=f"{self.why}: {shown(self.cbills)} C-bills")
        yield from purse.begin_trading(force, ref.rules)
        yield Posted(force=force.id, cbills=-self.cbills, reason=self.why)
        for unit in map(force.unit, self.repairs):
            yield Line(text=f"{unit.name} is intact again")
            yield made_whole(force, unit)


def _require_cbills(force: Force, cbills: int, field: str) -> None:
    if cbills > force.cbills:
        cause = f"That takes {shown(cbills)} C-bills, and {force.name} has {shown(force.cbills)}."
        raise Impossible(cause, field=field)


class Adjust(ForceCommand):
    """The GM adds to or takes from a balance."""

    kind = "chaos.adjust"
    words = "adjust"

    wp: Amount = Field(0, description="WP to add; negative to take away.")
    sp: Amount = Field(0, description="SP to add; negative to take away.")
    cbills: Amount = Field(0, description="C-bills to add; negative to take away.")
    why: Name = Field(description="For the journal.")

    def decide_for(self, force: Force, ref: PointsRef) -> Decision:
        amounts = {"WP": self.wp, "SP": self.sp, "C-bills": self.cbills}
        if not any(amounts.values()):
            raise Impossible("Say how many WP, SP or C-bills to add or take away.", field="wp")
        if force.sp + self.sp < 0:
            raise Impossible(f"{force.name} has only {shown(force.sp)} SP. Only WP goes below 0.", field="sp")
        _require_cbills(force, -self.cbills, "cbills")
        if self.sp > 0:
            _require_sp_is_held(ref)
        told = ", ".join(f"{signed(amount)} {currency}" for currency, amount in amounts.items() if amount)
        yield Line(text=f"The GM adjusted {told}: {self.why}")
        yield Posted(force=force.id, wp=self.wp, sp=self.sp, cbills=self.cbills, reason=self.why)
