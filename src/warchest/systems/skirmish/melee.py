"""Melee: both roll, and the better passing margin hits."""

from warchest.journal import Decision
from warchest.systems.skirmish.activations import Action, Checked
from warchest.systems.skirmish.blows import strike
from warchest.systems.skirmish.checks import Result, attempt, offer_edge, skill_check
from warchest.systems.skirmish.hands import weapon_of
from warchest.systems.skirmish.modifiers import attacker_moved, target_moved
from warchest.systems.skirmish.orders import FigureName
from warchest.systems.skirmish.rules import SkirmishRules, Weapon
from warchest.systems.skirmish.scene import Scene
from warchest.systems.skirmish.shooting import check_targetable
from warchest.systems.skirmish.state import Figure, Shot


def blade_of(figure: Figure, rules: SkirmishRules) -> Weapon:
    """The melee weapon in hand. With anything else there, the figure fights unarmed."""
    weapon = weapon_of(figure.in_hand, rules) if figure.in_hand else None
    return weapon if weapon and not weapon.ranges else rules.attack.unarmed


class Melee(Checked, Action):
    """Attack hand to hand. Either trooper may be hit. Real dice: the attacker's, then the defender's."""

    kind = "skirmish.melee"
    words = "skirmish melee"
    heading = "Attack hand to hand"
    positional = ("figure", "target")
    action = "attack"
    reveals = True
    spoils_aim = True

    target: FigureName

    def act(self, figure: Figure, scene: Scene) -> Decision:
        skirmish, rules = scene.skirmish, scene.rules
        target = skirmish.figure(self.target)
        check_targetable(scene, figure, target)
        attack = skill_check(figure, blade_of(figure, rules).skill, skirmish, rules)
        attack = attack.plus(
            [attacker_moved(figure, rules), *target_moved(target, rules), *self.stated(rules)]
        )
        yield from self.pay_edge(figure, scene)
        yield scene.set(figure, aim=0)
        for fighter in figure, target:
            if fighter.hidden:  # nobody fights hand to hand unseen [ruling]
                yield scene.set(fighter, hidden=False, searches=())
        text = f"{figure.name} attacks {target.name} in melee, and {attack.headline(rules)}"
        yield scene.say(text, working=[attack.working(rules)])
        results = {figure.id: (yield from attempt(scene, figure, attack, "melee attack", self.edge_after))}
        if target.active:
            defence = skill_check(target, blade_of(target, rules).skill, skirmish, rules)
            text = f"{target.name} fights back, and {defence.headline(rules)}"
            yield scene.say(text, working=[defence.working(rules)])
            results[target.id] = yield from attempt(scene, target, defence, "melee defence")
        yield from _exchange(scene, figure, target, results)


def _exchange(scene: Scene, attacker: Figure, defender: Figure, results: dict[str, Result]) -> Decision:
    """Settle a melee: the better passing margin hits, and equal margins parry each other [ruling]."""
    working = [f"{scene.skirmish.name_of(id_)}: {result}" for id_, result in results.items()]
    margins = {defender.id: -1} | {id_: result.margin for id_, result in results.items()}
    better, worse = sorted((attacker, defender), key=lambda fighter: -margins[fighter.id])
    best = margins[better.id]
    if best < 0 or best == margins[worse.id]:
        yield scene.say("Neither lands a blow", working=working)
        for fighter, other in (attacker, defender), (defender, attacker):
            if fighter.id in results:
                yield from offer_edge(
                    scene, fighter, "blow", results[fighter.id], max(best + 1, 0), about=other.id
                )
        return
    yield scene.say(f"{better.name} has the better of it", working=working)
    blow = Shot(target=worse.id, weapon=blade_of(better, scene.rules))
    may_parry = worse.id in results and (
        yield from offer_edge(scene, worse, "parry", results[worse.id], best, shot=blow, about=better.id)
    )
    if not may_parry:
        yield from strike(scene, better, worse, blow.weapon, best)
