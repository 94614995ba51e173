"""Pilots' abilities under MegaMek's names: `Weapon Specialist (ER PPC)` is `weapon_specialist ER PPC`."""

import re

from warchest.base.names import folded
from warchest.battletech.abilities import read_ability
from warchest.battletech.rules import BattleTechRules

# A pack that sells no abilities can still have pilots who bring them.
_KNOWN = {
    "Dodge Maneuver": "dodge_maneuver",
    "Maneuvering Ace": "maneuvering_ace",
    "Melee Specialist": "melee_specialist",
    "Pain Resistance": "pain_resistance",
    "Weapon Specialist": "weapon_specialist",
    "Laser Specialist": "gunnery_laser",
    "Ballistic Specialist": "gunnery_ballistic",
    "Missile Specialist": "gunnery_missile",
}


def _keys(rules: BattleTechRules) -> dict[str, str]:
    return _KNOWN | {name: it.megamek for name, it in rules.abilities.items() if it.megamek}


def advantage_of(ability: str, rules: BattleTechRules) -> tuple[str, bool]:
    """MegaMek's name for it, and whether a pack vouches for that. Any other is spelt as MegaMek would."""
    held = read_ability(ability, rules)
    name, _, detail = str(held).partition(" (")
    known = {folded(name): key for name, key in _keys(rules).items()}.get(folded(name))
    key = known or re.sub(r"\W+", "_", name.lower())
    # MegaMek splits the list at any colon.
    return f"{key} {detail.removesuffix(')')}".replace(":", " ").strip(), known is not None


def ability_of(advantage: str, rules: BattleTechRules) -> str:
    key, _, detail = advantage.partition(" ")
    name = {key: name for name, key in _keys(rules).items()}.get(key) or key.replace("_", " ").title()
    return f"{name} ({detail})" if detail else name
