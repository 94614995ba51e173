"""Selling, ransoming or giving a unit or a pilot to another force. The book has no rule for it [ruling].

The GM transfers at once. An owner makes an offer, which the other force accepts or declines.
"""

from typing import Annotated

from pydantic import Field

from warchest.base.errors import Forbidden, Impossible, WayOut, found
from warchest.base.exact import shown
from warchest.base.prose import possessive
from warchest.base.records import Count
from warchest.battletech.condition import require_active
from warchest.battletech.units import Pilot, Unit
from warchest.journal import Decision, Flag, Line, Names, Right, Viewer
from warchest.systems.chaos import bills, transfers
from warchest.systems.chaos.effects import TradeOffered
from warchest.systems.chaos.orders import ForceName, Ref, SharedSpending, UnitName
from warchest.systems.chaos.prices import Price
from warchest.systems.chaos.state import Chaos, Force, TradeOffer
from warchest.systems.chaos.units import require_undeployed


def _on_offer(force: Force, id_: str) -> Unit | Pilot:
    thing = force.units.get(id_) or force.pilots.get(id_) or force.prisoners.get(id_)
    return found(thing, f"That is not {possessive(force.name)} to hand over.")


def _require_tradable(thing: Unit | Pilot, seller: Force, buyer: Force, ref: Ref) -> None:
    if buyer is seller:
        raise Impossible(f"{thing.name} is already with {seller.name}.", field="to")
    for force in seller, buyer:
        if force.retired:
            ref.refuse_a_player("Trades", f"{force.name} is retired.", "Only the GM can trade for it.")
    if isinstance(thing, Pilot) and thing.id in seller.pilots:
        require_active(thing)
    if unit := thing if isinstance(thing, Unit) else seller.unit_of(thing):
        require_undeployed(seller, unit, ref, "traded" if unit is thing else f"left by {thing.name}")
    if isinstance(thing, Unit) and thing.supplemental:
        ref.refuse("Supplemental units", f"{thing.name} is lent, not owned.", "Remove it to hand it back.")


def trade(id_: str, seller: Force, buyer: Force, sp: int, ref: Ref) -> Decision:
    """The buyer pays just what the seller is paid, each through its own purse."""
    thing = _on_offer(seller, id_)
    _require_tradable(thing, seller, buyer, ref)
    is_ransom = isinstance(thing, Pilot) and thing.home == buyer.id
    gave = ("ransomed" if sp else "returned") if is_ransom else ("sold" if sp else "gave")
    yield from bills.receive(seller, ref, f"{seller.name} {gave} {thing.name} to {buyer.name}", Price(sp))
    # A gift is no purchase, so a force in debt may take it.
    settle = bills.pay if ref.price("sp", sp) else bills.receive
    yield from settle(buyer, ref, f"{buyer.name} took {thing.name} from {seller.name}", Price(sp))
    if isinstance(thing, Unit):
        if rider := seller.pilots.get(thing.pilot):
            yield Line(text=f"{rider.name} stays with {seller.name}, and now has no unit")
        yield from transfers.move_unit(thing, seller, buyer)
    else:
        yield from transfers.move_pilot(thing, seller, buyer)
    yield from ref.rules.handed_over(id_, seller, buyer, ref)


class _Handover(SharedSpending):
    to: ForceName = Field(description="The force that takes it.")
    sp: Annotated[Count, Flag("for")] = Field(0, title="Price in SP", description="Nothing, for a gift.")

    def scopes(self, state: Chaos, own: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys((own, self.to)))

    def turns_a_prisoner(self, force: Force, id_: str) -> bool:
        """One who goes anywhere but home changes sides, which takes the GM's word."""
        return id_ in force.prisoners and force.prisoners[id_].home != self.to


class _Transfer(_Handover):
    def right(self, state: Chaos, player: Viewer) -> Right:
        right, owners = super().right(state, player), state.force(self.to).owners
        if right is Right.NONE or player.runs(*owners):
            return right
        if owners:
            way_out = WayOut("Make them an offer.", command="trade offer")
            raise Forbidden(f"{state.force(self.to).name} must agree to that.", way_out)
        return Right.ASK


class TransferUnit(_Transfer):
    """Sell or give a unit to another force."""

    kind = "chaos.unit-transfer"
    words = "unit transfer"
    heading = "Transfer a unit"
    positional = ("unit",)

    unit: UnitName

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        return trade(self.unit, force, ref.state.force(self.to), self.sp, ref)


class TransferPilot(_Transfer):
    """Let another force have a pilot, or ransom a prisoner to it."""

    kind = "chaos.pilot-transfer"
    words = "pilot transfer"
    heading = "Transfer a pilot"
    positional = ("pilot",)

    pilot: Annotated[str, Names("person"), Field(min_length=1)] = Field(description="A pilot or a prisoner.")

    def is_for_owners(self, force: Force) -> bool:
        return not self.turns_a_prisoner(force, self.pilot)

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        return trade(self.pilot, force, ref.state.force(self.to), self.sp, ref)


class OfferTrade(_Handover):
    """Offer another force a unit, a pilot or a prisoner. Nothing moves until it accepts."""

    kind = "chaos.trade-offer"
    words = "trade offer"
    heading = "Offer a trade"
    positional = ("what",)

    what: Annotated[str, Names("asset"), Field(min_length=1)] = Field(title="Unit, pilot or prisoner")

    def scopes(self, state: Chaos, own: str) -> tuple[str, ...]:
        earlier = state.force(own).trade_offers.get(self.what)
        return tuple(dict.fromkeys((own, self.to, *([earlier.to] if earlier else []))))

    def is_for_owners(self, force: Force) -> bool:
        return not self.turns_a_prisoner(force, self.what)

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        thing, buyer = _on_offer(force, self.what), ref.state.force(self.to)
        _require_tradable(thing, force, buyer, ref)
        terms = f"for {shown(self.sp)} SP" if self.sp else "for nothing"
        yield Line(text=f"{force.name} offers {thing.name} to {buyer.name} {terms}")
        if earlier := force.trade_offers.get(thing.id):
            text = f"This replaces the offer to {ref.state.force(earlier.to).name} for {shown(earlier.sp)} SP"
            yield Line(text=text, warning=True)
        yield TradeOffered(force=force.id, thing=thing.id, to=buyer.id, sp=self.sp)


class _Answer(SharedSpending):
    positional = ("what",)

    what: Annotated[str, Names("offer"), Field(min_length=1)] = Field(title="What is on offer")

    def _seller(self, state: Chaos) -> Force | None:
        return next((force for force in state.forces.values() if self.what in force.trade_offers), None)

    def scopes(self, state: Chaos, own: str) -> tuple[str, ...]:
        seller = self._seller(state)
        return tuple(dict.fromkeys((own, seller.id, seller.trade_offers[self.what].to))) if seller else (own,)

    def offer(self, state: Chaos) -> tuple[Force, TradeOffer]:
        seller = found(self._seller(state), "That is no longer on offer.")
        return seller, seller.trade_offers[self.what]


class AcceptTrade(_Answer):
    """Take what another force has offered this one, at its price."""

    kind = "chaos.trade-accept"
    words = "trade accept"
    heading = "Accept a trade"

    sp: Annotated[Count, Flag("for")] = Field(
        0, title="Price in SP", description="The price that was offered."
    )

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        seller, offer = self.offer(ref.state)
        if offer.to != force.id:
            raise Impossible(f"That is on offer to {ref.state.force(offer.to).name}.", field="what")
        if self.sp != offer.sp:
            raise Impossible(
                f"{seller.name} asks {shown(offer.sp)} SP for it. Say so, to accept.", field="sp"
            )
        return trade(self.what, seller, force, offer.sp, ref)


class DeclineTrade(_Answer):
    """Turn down another force's offer, or take back this one's."""

    kind = "chaos.trade-decline"
    words = "trade decline"
    heading = "Turn down a trade"

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        seller, offer = self.offer(ref.state)
        if force.id not in (seller.id, offer.to):
            raise Impossible("That offer is between two other forces.", field="what")
        done = "took back" if force is seller else "declined"
        yield Line(text=f"{force.name} {done} the offer of {_on_offer(seller, self.what).name}")
        yield TradeOffered(force=seller.id, thing=self.what)
