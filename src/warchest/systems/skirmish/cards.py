"""A figure's card: the numbers that a player looks up, worked out once for the page, print and terminal."""

from dataclasses import replace
from typing import Any

from warchest.base.exact import plain
from warchest.systems.skirmish.armour import armour_of
from warchest.systems.skirmish.checks import capacity, penalties, skill_check
from warchest.systems.skirmish.hands import weapon_of
from warchest.systems.skirmish.modifiers import reach
from warchest.systems.skirmish.movement import allowances
from warchest.systems.skirmish.rules import SkirmishRules
from warchest.systems.skirmish.state import Figure, Item, Skirmish
from warchest.systems.skirmish.wounds import STATUSES, bleeds_from, consciousness_check, fatigue_capacity
from warchest.systems.skirmish.zones import is_suppressed


def conditions(figure: Figure, skirmish: Skirmish) -> list[str]:
    """Whatever a token would mark on the table."""
    if not figure.active:
        return [STATUSES[figure.status], *(["bleeding"] if figure.bleeding else [])]
    marks = {
        "hidden": figure.hidden,
        "stunned": figure.stunned,
        "bleeding": figure.bleeding,
        "suppressed": is_suppressed(figure, skirmish),
        "holding": figure.id in skirmish.holding,
        figure.stance: figure.stance != "standing",
        "evading": figure.evading,
        f"aiming ×{figure.aim}": figure.aim,
        f"led +{figure.led}": figure.led,
        f"{figure.pledged} Edge pledged": figure.pledged,
    }
    return [mark for mark, applies in marks.items() if applies]


def card(figure: Figure, skirmish: Skirmish, rules: SkirmishRules) -> dict[str, Any]:
    """A figure's card as data.

    `needs` and `consciousness` are for the figure unhurt; `penalty` is what its wounds now add.
    """
    profile = figure.profile
    fresh = replace(figure, id="", damage=0, fatigue=0, pledged=0, crossed=())
    return {
        "name": figure.name,
        **profile.model_dump(
            include={"side", "squad", "player", "leader", "archetype", "attributes", "skills"}
        ),
        "needs": {skill: skill_check(fresh, skill, skirmish, rules).needed for skill in rules.skills},
        "movement": allowances(figure, rules),
        "armour": profile.armour,
        "bar": armour_of(figure, rules).model_dump(),
        "hand": figure.hand or None,
        "weapons": [_weapon(item, figure, rules) for item in figure.items],
        "status": figure.status,
        "conditions": conditions(figure, skirmish),
        "damage": figure.damage,
        "capacity": capacity(figure, rules),
        "fatigue": figure.fatigue,
        "fatigue_capacity": fatigue_capacity(figure, rules),
        "penalty": sum(term.value for term in penalties(figure, rules)),
        "consciousness": consciousness_check(fresh, rules).needed,
        "bleeds_from": bleeds_from(figure, rules),
        "edge": figure.edge,
        "initiative": figure.initiative,
    }


def _weapon(item: Item, figure: Figure, rules: SkirmishRules) -> dict[str, Any]:
    weapon = weapon_of(item, rules)
    return {
        **item.model_dump(exclude={"issued"}),
        **weapon.model_dump(include={"skill", "shots", "burst", "recoil"}),
        "rating": weapon.rating,
        "ranges": [plain(metres) for metres in reach(weapon, figure, rules).values()][1:],
    }
