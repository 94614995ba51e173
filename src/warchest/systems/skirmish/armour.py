"""What armour lets through, by the book and by house rule 2."""

from typing import NamedTuple

from warchest.systems.skirmish.rules import Armour, SkirmishRules, whole
from warchest.systems.skirmish.state import Figure


class Harm(NamedTuple):
    standard: int
    fatigue: int


def armour_of(figure: Figure, rules: SkirmishRules) -> Armour:
    return rules.armour.get(figure.profile.armour, figure.profile.issued_armour)


def through_armour(damage: int, ap: int, bar: int, rules: SkirmishRules) -> tuple[Harm, str]:
    """The harm done, and its working."""
    gap = max(0, bar - ap)
    left = damage - gap
    working = f"BAR {bar} against AP {ap} stops {min(gap, damage)}"
    if left <= 0:
        return Harm(0, 0), working
    turned = 0
    if rules.house.armour_fatigue:
        turned = max(0, min(left, whole(rules.damage.into_fatigue, gap=gap, left=left)))
    if turned:
        working += f" and turns {turned} into fatigue"
    return Harm(left - turned, rules.damage.fatigue + turned), working
