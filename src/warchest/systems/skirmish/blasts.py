"""Blasts: AP and BD fall with every full metre, and the margin adds nothing."""

from math import floor
from typing import Annotated

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.base.exact import Number, shown
from warchest.journal import Decision, Flag, Line
from warchest.systems.skirmish import fuses
from warchest.systems.skirmish.effects import GrenadeExploded
from warchest.systems.skirmish.hands import let_go
from warchest.systems.skirmish.orders import FigureName, SkirmishCommand
from warchest.systems.skirmish.rules import Metres, Weapon
from warchest.systems.skirmish.scene import Scene
from warchest.systems.skirmish.shooting import check_reachable
from warchest.systems.skirmish.wounds import hit


def at_distance(weapon: Weapon, metres: Number) -> Weapon:
    """A blast's AP and BD at this distance. Neither falls below 0 [ruling]."""
    lost = weapon.falls * floor(metres)
    return weapon.but(ap=max(0, weapon.ap - lost), bd=max(0, weapon.bd - lost))


def radius(weapon: Weapon) -> int:
    """The metres at which nothing is left of it."""
    return -(-weapon.bd // weapon.falls)


class Blast(SkirmishCommand):
    """The GM says who is caught by the grenade that is going off. It reaches hidden troopers too."""

    kind = "skirmish.blast"
    words = "skirmish blast"
    heading = "Measure a blast"

    caught: Annotated[dict[FigureName, Metres], Flag("at")] = Field(
        {}, title="Who is caught", description="The metres to each trooper. Whoever holds it is at 0."
    )

    def play(self, scene: Scene) -> Decision:
        skirmish, grenade = scene.skirmish, scene.skirmish.going_off
        if grenade is None:
            raise Impossible("No grenade is going off.")
        caught, holder = dict(self.caught), skirmish.figure(grenade.by)
        for id_ in caught:
            check_reachable(None, skirmish.figure(id_))
        yield Line(text=f"{fuses.described(grenade, skirmish)} explodes")
        yield GrenadeExploded(skirmish=skirmish.id, grenade=grenade.id)
        if grenade.in_hand and holder.hand == grenade.name:
            yield from let_go(scene, holder)
            if holder.on_table:
                caught = {holder.id: 0} | caught
        for id_, metres in caught.items():
            there = at_distance(grenade.weapon, metres)
            working = f"{grenade.weapon.rating} is {there.rating} at {shown(metres)} m"
            yield from hit(scene, skirmish.figure(id_), there, there.bd, working, holder)
