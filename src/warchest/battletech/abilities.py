"""Pilots' abilities, as they are written: `Dodge Maneuver`, or `Weapon Specialist (ER PPC)`."""

import re
from typing import NamedTuple

from warchest.base.names import folded
from warchest.battletech.rules import AbilityRule, BattleTechRules


class HeldAbility(NamedTuple):
    name: str
    weapon: str
    rule: AbilityRule | None  # None for one that the pack does not know

    def __str__(self) -> str:
        return f"{self.name} ({self.weapon})" if self.weapon else self.name


def read_ability(text: str, rules: BattleTechRules) -> HeldAbility:
    for name, rule in rules.abilities.items():
        if folded(text) == folded(name):
            return HeldAbility(name, "", rule)
        if rule.names_weapon and (
            match := re.fullmatch(rf"{re.escape(name)}[ :=]+(.+)", text, re.IGNORECASE)
        ):
            weapon = match[1]
            return HeldAbility(name, weapon[1:-1] if weapon[0] + weapon[-1] == "()" else weapon, rule)
    return HeldAbility(text, "", None)
