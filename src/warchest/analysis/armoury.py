"""Weapons against armour: what a bare hit does by the book, and by house rule 2."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from warchest.base.errors import UnknownName
from warchest.base.names import nearest
from warchest.systems.skirmish.armour import Harm, through_armour
from warchest.systems.skirmish.blows import blow_damage
from warchest.systems.skirmish.hands import with_piercing_rounds
from warchest.systems.skirmish.rules import SkirmishRules, Weapon, spelt
from warchest.systems.skirmish.shooting import shot_damage


class Match(NamedTuple):
    weapon: str
    rating: str
    armour: str
    bar: int
    book: Harm
    house: Harm

    def as_data(self) -> dict[str, Any]:
        return self._asdict() | {"book": self.book._asdict(), "house": self.house._asdict()}


def bare_damage(weapon: Weapon, rules: SkirmishRules) -> int:
    """At a margin of 0: a blast at no distance, or a blow from a figure of the usual STR."""
    if weapon.falls:
        return weapon.bd
    if weapon.shots:
        return shot_damage(weapon.bd, 0, 1, rules)[0]
    return blow_damage(weapon, rules.figure.attribute, 0, rules)[0]


def compare(
    rules: SkirmishRules, weapons: Iterable[str] = (), armours: Iterable[str] = (), *, piercing: bool = False
) -> list[Match]:
    """Each of these weapons against each of these armours; with none named, all that the pack has.

    With `piercing`, the guns that fire bullets are loaded with armour-piercing rounds.
    """
    both = rules.switched(armour_fatigue=False), rules.switched(armour_fatigue=True)
    worn = _chosen("armour", armours, rules.armour)
    matches = []
    for name in _chosen("weapon", weapons, rules.weapons):
        weapon = rules.weapons[name]
        if piercing and weapon.fires_bullets:
            weapon = with_piercing_rounds(weapon, rules)
        for armour in worn:
            bar = rules.armour[armour].bar(weapon.kind)
            book, house = (through_armour(bare_damage(weapon, rules), weapon.ap, bar, by)[0] for by in both)
            matches.append(Match(name, weapon.rating, armour, bar, book, house))
    return matches


def _chosen(kind: str, names: Iterable[str], known: Collection[str]) -> list[str]:
    chosen = []
    for name in names:
        if not (found := spelt(name, known)):
            raise UnknownName(f'No {kind} is called "{name}".', nearest(name, known) or known)
        chosen.append(found)
    return list(dict.fromkeys(chosen or known))
