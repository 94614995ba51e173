"""Pilots' abilities under MegaMek's names: `Weapon Specialist (ER PPC)` is `weapon_specialist ER PPC`."""

import re
from typing import NamedTuple

from warchest.base.names import folded
from warchest.battletech.abilities import read_ability
from warchest.battletech.rules import BattleTechRules
from warchest.exchange.megamek.equipment import exact_weapon_name

# A house pack may add to these, with `megamek` on an ability of its own.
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
_WITHDRAWN = "gunnery_"  # in June 2026


class Advantage(NamedTuple):
    text: str
    doubt: str = ""  # why MegaMek may drop it


def _keys(rules: BattleTechRules) -> dict[str, str]:
    return _KNOWN | {name: it.megamek for name, it in rules.abilities.items() if it.megamek}


def advantage_of(ability: str, rules: BattleTechRules) -> Advantage:
    """One that is not known is spelt as MegaMek would spell it."""
    name, _, detail = str(read_ability(ability, rules)).partition(" (")
    # MegaMek splits the list at any colon.
    detail = detail.removesuffix(")").replace(":", " ").strip()
    known = {folded(name): key for name, key in _keys(rules).items()}.get(folded(name))
    key, doubt = (known or re.sub(r"\W+", "_", name.lower())).replace(":", " "), ""
    if known is None:
        text = f"{key} {detail}".strip()
        doubt = f'No pack lists the ability "{text}". MegaMek ignores one that it does not know.'
    elif key.startswith(_WITHDRAWN):
        doubt = f"MegaMek has had no {name} since June 2026, and a newer one drops it without a word."
    elif key == _KNOWN["Weapon Specialist"]:
        if exact := exact_weapon_name(detail):
            detail = exact
        else:
            doubt = f'MegaMek drops {name} unless "{detail}" is exactly its own name for a weapon.'
    return Advantage(f"{key} {detail}".strip(), doubt)


def ability_of(advantage: str, rules: BattleTechRules) -> str:
    key, _, detail = advantage.partition(" ")
    name = {key: name for name, key in _keys(rules).items()}.get(key) or key.replace("_", " ").title()
    return f"{name} ({detail})" if detail else name
