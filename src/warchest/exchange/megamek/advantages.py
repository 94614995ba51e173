"""Pilots' abilities under MegaMek's names: `Weapon Specialist (ER PPC)` is `weapon_specialist ER PPC`."""

import re
from functools import cache

from warchest.base.names import folded
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.abilities import read_ability
from warchest.systems.chaos.rules import ChaosRules


@cache
def _built_in() -> dict[str, str]:
    """A pack that sells no abilities can still have pilots who bring them."""
    return {name: it.megamek for name, it in SYSTEM.load_pack("taharqa").training.abilities.items()}


def _keys(rules: ChaosRules) -> dict[str, str]:
    return _built_in() | {name: it.megamek for name, it in rules.training.abilities.items() if it.megamek}


def advantage_of(ability: str, rules: ChaosRules) -> tuple[str, bool]:
    """MegaMek's name for it, and whether a pack vouches for that. Any other is spelt as MegaMek would."""
    held = read_ability(ability, rules)
    name, _, detail = str(held).partition(" (")
    known = {folded(name): key for name, key in _keys(rules).items()}.get(folded(name))
    key = known or re.sub(r"\W+", "_", name.lower())
    # MegaMek splits the list at any colon.
    return f"{key} {detail.removesuffix(')')}".replace(":", " ").strip(), known is not None


def ability_of(advantage: str, rules: ChaosRules) -> str:
    key, _, detail = advantage.partition(" ")
    name = {key: name for name, key in _keys(rules).items()}.get(key) or key.replace("_", " ").title()
    return f"{name} ({detail})" if detail else name
