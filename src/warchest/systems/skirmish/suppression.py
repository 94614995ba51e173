"""Suppression fire; and house rule 5, by which the zone lasts. `turns` lifts it, and `checks` adds its +2."""

from typing import Annotated

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.base.names import unused
from warchest.base.records import Label
from warchest.journal import Decision, Flag, Names
from warchest.systems.skirmish.activations import Action, take_the_floor
from warchest.systems.skirmish.checks import Term
from warchest.systems.skirmish.modifiers import Ranged
from warchest.systems.skirmish.orders import FigureCommand, FigureName
from warchest.systems.skirmish.rules import Cover, Modifier, whole
from warchest.systems.skirmish.scene import Scene, without
from warchest.systems.skirmish.shooting import check_reachable, fire, gun_of, shot_check, spend_rounds
from warchest.systems.skirmish.state import Figure, Shot, Zone


def _attack(scene: Scene, zone: Zone, target: Figure, cover: Cover, modifier: int) -> Decision:
    """Attack a figure in a zone: a single shot, with recoil, whose rounds have been paid for."""
    shooter = scene.skirmish.figure(zone.shooter)
    weapon = gun_of(shooter, scene.rules)
    check = shot_check(shooter, target, zone.range, cover, scene.skirmish, scene.rules)
    check = check.plus([Term(weapon.recoil, "recoil"), Term(modifier, "from the GM")])
    return fire(scene, shooter, check, Shot(target=target.id, weapon=weapon), f"into {zone.name}")


class Suppress(Ranged, Action):
    """Sweep a zone with fire, attacking each figure in it, friend or foe."""

    kind = "skirmish.suppress"
    words = "skirmish suppress"
    action = "suppress"

    zone: Label = Field("", description="What the table calls the place, such as: the gate.")
    caught: Annotated[dict[FigureName, Cover], Flag("at")] = Field(
        {}, description="The cover of each figure in the zone, such as light."
    )
    modifier: Modifier = Field(0, description="Anything else that the GM adds to the numbers needed.")

    def act(self, figure: Figure, scene: Scene) -> Decision:
        skirmish, weapon = scene.skirmish, gun_of(figure, scene.rules)
        if not weapon.burst:
            scene.refuse("Suppression fire", f"The {figure.hand} fires no bursts.")
        for id_ in self.caught:
            check_reachable(figure, skirmish.figure(id_))
        self.check_reach(weapon, figure, scene)
        rounds = whole(scene.rules.suppression.rounds, burst=weapon.burst)
        yield from spend_rounds(scene, figure, rounds)
        # Its own last zone is about to lift, so that name is free again.
        taken = (zone.name for zone in skirmish.zones.values() if zone.shooter != figure.id)
        zone = Zone(
            id=scene.new_id(),
            name=unused(self.zone or "the zone", taken),
            shooter=figure.id,
            weapon=figure.hand,
            range=self.band(weapon, figure, scene.rules),
            turn=skirmish.turn,
            inside=tuple(self.caught),
        )
        yield scene.say(f"{figure.name} suppresses {zone.name} with {rounds} rounds", figure)
        yield from scene.glimpse(figure, f"Someone unseen suppresses {zone.name}")
        if scene.rules.house.lasting_suppression:
            yield scene.lay(zone)
        for id_, cover in self.caught.items():
            yield from _attack(scene, zone, skirmish.figure(id_), cover, self.modifier)


class ZoneCommand(FigureCommand):
    """A step into or out of a zone. It is part of a move, so it costs no action of its own."""

    positional = ("figure", "zone")

    zone: Annotated[str, Names("zone"), Field(min_length=1)]

    def live_zone(self, scene: Scene) -> Zone:
        if self.zone not in scene.skirmish.zones:
            raise Impossible("That zone is not under fire at this point.", field="zone")
        return scene.skirmish.zones[self.zone]


class EnterZone(ZoneCommand):
    """A figure moves into a live zone, or through it, and is attacked once."""

    kind = "skirmish.enter"
    words = "skirmish enter"

    cover: Cover = "none"
    through: bool = Field(False, description="It comes out on the other side.")
    modifier: Modifier = Field(0, description="Anything else that the GM adds to the number needed.")

    def play_as(self, figure: Figure, scene: Scene) -> Decision:
        zone = self.live_zone(scene)
        if figure.id in zone.inside:
            raise Impossible(f"{figure.name} is already in {zone.name}.", field="zone")
        check_reachable(scene.skirmish.figure(zone.shooter), figure)
        in_turn = False
        if figure is scene.skirmish.up or not figure.hidden:  # a hidden one may have been there all along
            in_turn = yield from take_the_floor(scene, figure)
        first_time = zone.id not in figure.crossed
        yield scene.say(f"{figure.name} {'crosses' if self.through else 'enters'} {zone.name}", figure)
        if in_turn and first_time:
            yield scene.set(figure, crossed=(*figure.crossed, zone.id))
        if not self.through:
            yield scene.lay(zone, inside=(*zone.inside, figure.id))
        if first_time:  # in this activation, however often it steps in and out [ruling]
            yield from _attack(scene, zone, figure, self.cover, self.modifier)


class LeaveZone(ZoneCommand):
    """A figure moves out of a live zone. It stays suppressed to the end of its activation."""

    kind = "skirmish.leave"
    words = "skirmish leave"

    def play_as(self, figure: Figure, scene: Scene) -> Decision:
        zone = self.live_zone(scene)
        if figure.id not in zone.inside:
            raise Impossible(f"{figure.name} is not in {zone.name}.", field="zone")
        if (yield from take_the_floor(scene, figure)):
            yield scene.set(figure, crossed=(*figure.crossed, zone.id))
        yield scene.say(f"{figure.name} leaves {zone.name}", figure)
        yield scene.lay(zone, inside=without(zone.inside, figure))
