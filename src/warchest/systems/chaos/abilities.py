"""Pilots' abilities, as they are written: `Dodge Maneuver`, or `Weapon Specialist (ER PPC)`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from warchest.base.errors import Impossible
from warchest.base.names import folded
from warchest.systems.chaos.orders import Ref
from warchest.systems.chaos.rules import Ability, ChaosRules


class HeldAbility(NamedTuple):
    name: str
    weapon: str
    rule: Ability | None  # None for one that the pack does not know

    def __str__(self) -> str:
        return f"{self.name} ({self.weapon})" if self.weapon else self.name


def read_ability(text: str, rules: ChaosRules) -> HeldAbility:
    for name, rule in rules.training.abilities.items():
        if folded(text) == folded(name):
            return HeldAbility(name, "", rule)
        if rule.names_weapon and (
            match := re.fullmatch(rf"{re.escape(name)}[ :=]+(.+)", text, re.IGNORECASE)
        ):
            weapon = match[1]
            return HeldAbility(name, weapon[1:-1] if weapon[0] + weapon[-1] == "()" else weapon, rule)
    return HeldAbility(text, "", None)


def with_ability(held: Iterable[str], new: HeldAbility, pilot: str, ref: Ref) -> tuple[str, ...]:
    others = [read_ability(text, ref.rules) for text in held]
    if folded(str(new)) in (folded(str(other)) for other in others):
        raise Impossible(f"{pilot} already has {new}.")
    for other in others:
        if new.rule and new.rule.group and other.rule and other.rule.group == new.rule.group:
            ref.refuse("One specialism", f"{pilot} has {other}, and may hold only one of its kind.")
    return (*map(str, others), str(new))


def checked_abilities(texts: Iterable[str], pilot: str, ref: Ref) -> tuple[str, ...]:
    held: tuple[str, ...] = ()
    for text in filter(None, texts):
        held = with_ability(held, read_ability(text, ref.rules), pilot, ref)
    return held
