"""Melee: both roll, and the better passing margin hits."""

from warchest.journal import Decision
from warchest.systems.skirmish.activations import Action, Checked
from warchest.systems.skirmish.checks import attempt, skill_check
from warchest.systems.skirmish.hands import weapon_of
from warchest.systems.skirmish.modifiers import attacker_moved, target_moved
from warchest.systems.skirmish.orders import FigureName
from warchest.systems.skirmish.rules import SkirmishRules, Weapon
from warchest.systems.skirmish.scene import Scene
from warchest.systems.skirmish.shooting import check_targetable
from warchest.systems.skirmish.state import Figure
from warchest.systems.skirmish.wounds import hit


def blade_of(figure: Figure, rules: SkirmishRules) -> Weapon:
    """The melee weapon in hand. With anything else there, the figure fights unarmed."""
    weapon = weapon_of(figure.in_hand, rules) if figure.in_hand else None
    return weapon if weapon and not weapon.ranges else rules.attack.unarmed


def blow_damage(blade: Weapon, strength: int, margin: int, rules: SkirmishRules) -> tuple[int, str]:
    return rules.damage.melee.whole({"BD": blade.bd, "STR": strength, "margin": margin})


class Melee(Checked, Action):
    """Attack hand to hand. Either figure may be hit. Real dice: the attacker's, then the defender's."""

    kind = "skirmish.melee"
    words = "skirmish melee"
    positional = ("figure", "target")
    action = "attack"
    reveals = True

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
        yield scene.set(figure, hidden=False, aim=0)  # nobody fights hand to hand unseen [ruling]
        text = f"{figure.name} attacks {target.name} in melee, and {attack.headline(rules)}"
        yield scene.say(text, target, working=[attack.working(rules)])
        results = [(figure, (yield from attempt(scene, figure, attack, "melee attack", self.edge_after)))]
        if target.active:
            defence = skill_check(target, blade_of(target, rules).skill, skirmish, rules)
            text = f"{target.name} fights back, and {defence.headline(rules)}"
            yield scene.say(text, target, working=[defence.working(rules)])
            results.append((target, (yield from attempt(scene, target, defence, "melee defence"))))

        working = [f"{fighter.name}: {result}" for fighter, result in results]
        best = max(result.margin for _fighter, result in results)
        winners = [fighter for fighter, result in results if result.margin == best]
        if best < 0 or len(winners) > 1:  # equal margins parry each other [ruling]
            yield scene.say("Neither lands a blow", target, working=working)
            return
        winner, loser = (figure, target) if winners[0] is figure else (target, figure)
        blade = blade_of(winner, rules)
        yield scene.say(f"{winner.name} hits {loser.name}", target, working=working)
        yield from hit(scene, loser, blade, *blow_damage(blade, winner.scores["STR"], best, rules))
