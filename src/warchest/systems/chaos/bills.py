"""Paying for something, or being paid, between tracks. The edition's purse does the sums."""

from warchest.base.exact import shown
from warchest.journal import Decision
from warchest.systems.chaos.editions import AnyRef
from warchest.systems.chaos.prices import Price
from warchest.systems.chaos.state import Force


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


def pay(force: Force, ref: AnyRef, what: str, price: Price, *, besides: str = "") -> Decision:
    """Tell of `what`, and pay for it."""
    require_downtime(force, ref)
    yield from ref.rules.purse.pay(force, ref, what, _settled(ref, price), besides)


def receive(force: Force, ref: AnyRef, what: str, price: Price) -> Decision:
    """Tell of `what`, and bank what it fetches."""
    require_downtime(force, ref)
    yield from ref.rules.purse.receive(force, ref, what, _settled(ref, price))
