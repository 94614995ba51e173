"""Suppression fire; and house rule 5, by which the zone lasts. `zones` says for how long."""

from typing import Annotated

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.base.names import unused
from warchest.base.records import Label
from warchest.journal import Decision, Flag, Names
from warchest.systems.skirmish.activations import Action, take_the_floor
from warchest.systems.skirmish.checks import Check, Term, edge_before
from warchest.systems.skirmish.modifiers import Ranged, cover_term
from warchest.systems.skirmish.orders import FigureCommand, FigureName
from warchest.systems.skirmish.rules import Cover, Modifier, whole
from warchest.systems.skirmish.scene import Scene, without
from warchest.systems.skirmish.shooting import check_reachable, fire, gun_of, shot_check, spend_rounds
from warchest.systems.skirmish.state import Figure, Shot, Sweep, Zone


def _check(scene: Scene, zone: Zone, target: Figure, cover: Cover, modifier: int) -> Check:
    """The attack on a figure in a zone: a single shot, with recoil, whose rounds have been paid for."""
    shooter = scene.skirmish.figure(zone.shooter)
    check = shot_check(shooter, target, zone.range, cover, scene.skirmish, scene.rules)
    return check.plus([Term(gun_of(shooter, scene.rules).recoil, "recoil"), Term(modifier, "from the GM")])


def _attack(scene: Scene, zone: Zone, target: Figure, cover: Cover, modifier: int) -> Decision:
    shooter, check = scene.skirmish.figure(zone.shooter), _check(scene, zone, target, cover, modifier)
    shot = Shot(target=target.id, weapon=gun_of(shooter, scene.rules))
    return fire(scene, shooter, check, shot, f"into {zone.name}")


def _pledge(shooter: Figure, scene: Scene) -> Term:
    return edge_before(shooter.pledged, scene.rules)


def _ask_the_hidden(scene: Scene, zone: Zone, modifier: int) -> Decision:
    """Put the question to each hidden enemy, whom the shooter could not name."""
    shooter = scene.skirmish.figure(zone.shooter)
    for enemy in scene.skirmish.active:
        if enemy.hidden and enemy.side != shooter.side and enemy.id not in zone.inside:
            # Pledged Edge goes to whichever check is rolled next, which may not be this one.
            needed = _check(scene, zone, enemy, "none", modifier).needed - _pledge(shooter, scene).value
            weapon = gun_of(shooter, scene.rules)
            sweep = Sweep(zone=zone.id, place=zone.name, shooter=shooter.id, weapon=weapon, needed=needed)
            yield scene.ask(enemy, (*enemy.sweeps, sweep))


class Suppress(Ranged, Action):
    """Sweep a zone with fire, attacking each trooper in it, friend or foe."""

    kind = "skirmish.suppress"
    words = "skirmish suppress"
    heading = "Lay suppression fire"
    action = "suppress"
    spoils_aim = True

    zone: Label = Field("", description="What the table calls the place, such as: the gate.")
    caught: Annotated[dict[FigureName, Cover], Flag("at")] = Field(
        {}, title="Who is in it", description="The cover of each trooper in the zone, such as light."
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
        yield from _ask_the_hidden(scene, zone, self.modifier)


class AnswerSweep(FigureCommand):
    """Say whether a hidden trooper was in a zone when it was swept. One who was is attacked."""

    kind = "skirmish.swept"
    words = "skirmish swept"
    heading = "Say who hid in a zone"
    keeps_offers = True

    cover: Cover = "none"
    outside: bool = Field(
        False, title="Was not there", description="The trooper was somewhere else, so nothing is rolled."
    )

    def play_as(self, figure: Figure, scene: Scene) -> Decision:
        if not figure.sweeps:
            raise Impossible(
                f"No suppression fire is waiting to hear where {figure.name} is.", field="figure"
            )
        sweep, skirmish = figure.sweeps[0], scene.skirmish
        yield scene.ask(figure, figure.sweeps[1:])
        yield scene.say(f"{figure.name} was {'not ' if self.outside else ''}in {sweep.place}", figure)
        if self.outside:
            return
        shooter = skirmish.figure(sweep.shooter)
        check_reachable(shooter, figure)
        if zone := skirmish.zones.get(sweep.zone):
            yield scene.lay(zone, inside=(*zone.inside, figure.id))
        terms = [cover_term(self.cover, scene.rules), _pledge(shooter, scene)]
        check = Check("Suppression fire", sweep.needed).plus(terms)
        assert sweep.weapon
        yield from fire(
            scene, shooter, check, Shot(target=figure.id, weapon=sweep.weapon), f"into {sweep.place}"
        )


class ZoneCommand(FigureCommand):
    """A step into or out of a zone. It is part of a move, so it costs no action of its own."""

    positional = ("figure", "zone")

    zone: Annotated[str, Names("zone"), Field(min_length=1)]

    def live_zone(self, scene: Scene) -> Zone:
        if self.zone not in scene.skirmish.zones:
            raise Impossible("That zone is not under fire at this point.", field="zone")
        return scene.skirmish.zones[self.zone]


class EnterZone(ZoneCommand):
    """A trooper moves into a live zone, or through it, and is attacked once."""

    kind = "skirmish.enter"
    words = "skirmish enter"
    heading = "Enter a zone"

    cover: Cover = "none"
    through: bool = Field(False, title="Passes through", description="It comes out on the other side.")
    modifier: Modifier = Field(0, description="Anything else that the GM adds to the number needed.")

    def play_as(self, figure: Figure, scene: Scene) -> Decision:
        zone = self.live_zone(scene)
        if figure.id in zone.inside:
            raise Impossible(f"{figure.name} is already in {zone.name}.", field="zone")
        check_reachable(scene.skirmish.figure(zone.shooter), figure)
        if (others := tuple(sweep for sweep in figure.sweeps if sweep.zone != zone.id)) != figure.sweeps:
            yield scene.ask(figure, others)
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
    """A trooper moves out of a live zone. It stays suppressed to the end of its activation."""

    kind = "skirmish.leave"
    words = "skirmish leave"
    heading = "Leave a zone"

    def play_as(self, figure: Figure, scene: Scene) -> Decision:
        zone = self.live_zone(scene)
        if figure.id not in zone.inside:
            raise Impossible(f"{figure.name} is not in {zone.name}.", field="zone")
        if (yield from take_the_floor(scene, figure)):
            yield scene.set(figure, crossed=(*figure.crossed, zone.id))
        yield scene.say(f"{figure.name} leaves {zone.name}", figure)
        yield scene.lay(zone, inside=without(zone.inside, figure))
