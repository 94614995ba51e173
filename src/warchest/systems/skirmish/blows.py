"""A blow that lands in melee: at once, or when its target has declined to parry it with Edge."""

from warchest.journal import Decision
from warchest.systems.skirmish.rules import SkirmishRules, Weapon
from warchest.systems.skirmish.scene import Scene
from warchest.systems.skirmish.state import Figure
from warchest.systems.skirmish.wounds import hit


def blow_damage(blade: Weapon, strength: int, margin: int, rules: SkirmishRules) -> tuple[int, str]:
    return rules.damage.melee.whole({"BD": blade.bd, "STR": strength, "margin": margin})


def strike(scene: Scene, winner: Figure, loser: Figure, blade: Weapon, margin: int) -> Decision:
    yield scene.say(f"{winner.name} hits {loser.name}")
    yield from hit(
        scene, loser, blade, *blow_damage(blade, winner.scores["STR"], margin, scene.rules), winner
    )
