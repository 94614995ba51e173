"""Paying for something, or being paid, between tracks. The edition's purse does the sums."""

from typing import Annotated

from pydantic import Field

from warchest.base.exact import shown
from warchest.base.records import Amount, Name
from warchest.journal import Decision, Only
from warchest.systems.chaos.editions import WARCHEST_POINTS, AnyRef, Job
from warchest.systems.chaos.orders import ForceCommand, Ref
from warchest.systems.chaos.prices import Price
from warchest.systems.chaos.state import Force

_OTHER = Job()


def require_downtime(force: Force, ref: AnyRef) -> None:
    if force.sortie and force.sortie.started:
        track = ref.state.track(force.sortie.track).name
        ref.refuse(
            "Between tracks", f"Nothing is spent or sold while {track} is under way.", "Finish it first."
        )
    elif force.sortie and force.sortie.ready:
        cause = f"{force.name} is ready for {ref.state.track(force.sortie.track).name}, so it spends nothing."
        ref.refuse("Between tracks", cause, "Prepare the track again to stand down.")


def _settled(ref: AnyRef, price: Price) -> Price:
    sp = ref.price("sp", price.sp)
    return price if sp == price.sp else Price(sp, (*price.working, f"the GM's price instead: {shown(sp)}"))


def pay(force: Force, ref: AnyRef, what: str, price: Price, job: Job = _OTHER) -> Decision:
    """Tell of `what`, and pay for it."""
    require_downtime(force, ref)
    bill = _settled(ref, ref.rules.purse.priced(force, job, price, ref.rules))
    yield from ref.rules.purse.pay(force, ref, what, bill, job)


def receive(force: Force, ref: AnyRef, what: str, price: Price, job: Job = _OTHER) -> Decision:
    """Tell of `what`, and bank what it fetches."""
    require_downtime(force, ref)
    proceeds = _settled(ref, ref.rules.purse.priced(force, job, price, ref.rules))
    yield from ref.rules.purse.receive(force, ref, what, proceeds, job)


class Adjust(ForceCommand):
    """The GM adds to or takes from a balance."""

    kind = "chaos.adjust"
    words = "adjust"
    heading = "Adjust a balance"

    wp: Annotated[Amount, Only(WARCHEST_POINTS)] = Field(0, description="WP to add; negative to take away.")
    sp: Amount = Field(0, description="SP to add; negative to take away.")
    cbills: Annotated[Amount, Only(WARCHEST_POINTS)] = Field(
        0, description="C-bills to add; negative to take away."
    )
    why: Name = Field(description="For the journal.")

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        return ref.rules.purse.adjust(
            force, {"wp": self.wp, "sp": self.sp, "cbills": self.cbills}, self.why, ref
        )
