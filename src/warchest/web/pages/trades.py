"""Offers of units, pilots and prisoners between forces, on the Command post and the Roster."""

from typing import NamedTuple

from markupsafe import Markup

from warchest.battletech.units import Pilot, Unit
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.state import Force
from warchest.web.routing import fills
from warchest.web.visit import Visit


class Offer(NamedTuple):
    seller: Force
    buyer: Force
    thing: Unit | Pilot
    sp: int

    @property
    def is_unit(self) -> bool:
        return isinstance(self.thing, Unit)

    @property
    def is_ransom(self) -> bool:
        return isinstance(self.thing, Pilot) and self.thing.home == self.buyer.id


@fills("command-post.warning", order=20)
@fills("roster.trades")
def trade_offers(visit: Visit, force: Force) -> Markup | None:
    """The force's own; and for the GM, any that waits on a force with no owner."""
    forces = visit.state(SYSTEM).forces
    every = (
        Offer(seller, forces[to], seller.units.get(id_) or seller.pilots.get(id_) or seller.prisoner(id_), sp)
        for seller in forces.values()
        for id_, (to, sp) in seller.trade_offers.items()
    )
    offers = [
        it
        for it in every
        if force.id in (it.seller.id, it.buyer.id) or (visit.viewer.is_gm and not it.buyer.owners)
    ]
    return visit.part("rivals/offers.html", force=force, offers=offers) if offers else None
