"""Throwing a grenade or a charge; and from house rule 4, cooking one off."""

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.base.records import Label
from warchest.journal import Decision, Line
from warchest.systems.skirmish import fuses
from warchest.systems.skirmish.activations import Action, Checked
from warchest.systems.skirmish.checks import Check, Term, attempt, offer_edge, skill_check
from warchest.systems.skirmish.hands import held, let_go, weapon_of
from warchest.systems.skirmish.modifiers import Ranged, attacker_moved, cover_term, range_term
from warchest.systems.skirmish.rules import Cover, SkirmishRules, Weapon
from warchest.systems.skirmish.scene import Scene
from warchest.systems.skirmish.state import Figure, Grenade, Skirmish


def explosive_of(figure: Figure, rules: SkirmishRules) -> Weapon:
    weapon = weapon_of(held(figure), rules)
    if not weapon.falls:
        cause = f"{figure.name} is holding the {figure.hand}, not a grenade."
        raise Impossible(f"{cause} Stow it or drop it, and ready one.")
    return weapon


def _lit(scene: Scene, figure: Figure) -> Grenade:
    weapon = explosive_of(figure, scene.rules)
    return Grenade(
        id=scene.new_id(), name=figure.hand, weapon=weapon, by=figure.id, fresh=figure is scene.skirmish.up
    )


class CookOff(Action):
    """Light the grenade in hand, so that it explodes as it lands. The next action had better be the throw."""

    kind = "skirmish.cook"
    words = "skirmish cook"
    heading = "Cook off a grenade"
    action = "cook-off"

    def act(self, figure: Figure, scene: Scene) -> Decision:
        scene.needs_house_rule("grenade_fuses", "Cooking off")
        if scene.skirmish.cooking(figure):
            raise Impossible(f"{figure.name} already has a grenade cooking.")
        grenade = _lit(scene, figure)
        working = ["any simple or complex action but the throw sets it off in the hand"]
        yield scene.say(f"{figure.name} cooks off the {grenade.name}", figure, working=working)
        yield scene.light(grenade, in_hand=True)


class Throw(Checked, Ranged, Action):
    """Throw the grenade or charge in hand at a spot. Real dice: the throw, then a miss's direction."""

    kind = "skirmish.throw"
    words = "skirmish throw"
    heading = "Throw a grenade"
    action = "throw"

    spot: Label = Field("", description="Where it is aimed, such as: behind the crates.")
    cover: Cover = "none"

    def check(self, skirmish: Skirmish, rules: SkirmishRules) -> Check:
        figure = skirmish.figure(self.figure)
        weapon = explosive_of(figure, rules)
        table = [range_term(self.band(weapon, figure, rules), rules), cover_term(self.cover, rules)]
        own = [Term(rules.attack.blast, "blast"), attacker_moved(figure, rules), *self.stated(rules)]
        return skill_check(figure, weapon.skill, skirmish, rules).plus([*table, *own])

    def act(self, figure: Figure, scene: Scene) -> Decision:
        check, cooked = self.check(scene.skirmish, scene.rules), scene.skirmish.cooking(figure)
        grenade = cooked if cooked and cooked.in_hand else _lit(scene, figure)
        self.check_reach(grenade.weapon, figure, scene)
        yield from self.pay_edge(figure, scene)
        text = f"{figure.name} throws the {grenade.name}, and {check.headline(scene.rules)}"
        yield scene.say(text, figure, working=[check.working(scene.rules)])
        result = yield from attempt(scene, figure, check, "throw", self.edge_after)
        yield scene.say(f"{'On target' if result.passed else 'A miss'}: {result}", figure)
        scatter = ""
        if not result.passed:
            direction = scene.roll("d6", figure.id, "scatter", "the direction of the scatter")
            scatter = f"{-result.margin} m off in direction {direction}"
            yield from offer_edge(scene, figure, "throw", result, about=grenade.id)
        yield from let_go(scene, figure)

        fuse = 0 if grenade is cooked else fuses.fuse_length(scene)
        landed = grenade.but(in_hand=False, thrown=True, spot=self.spot, scatter=scatter, fuse=fuse)
        if fuse:
            yield Line(text=f"{fuses.described(landed, scene.skirmish)} {fuses.timing(landed)}")
            yield scene.light(landed)
        else:
            yield from fuses.go_off(scene, landed, "it explodes as it lands")
