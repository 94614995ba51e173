"""The exact chances of a skirmish shot. Only the dice are counted here; every rule is the game's own."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any

from warchest.systems.skirmish.armour import Harm, armour_of, through_armour
from warchest.systems.skirmish.checks import DOUBLE_SIX, SIX, Check, Term, edge_after
from warchest.systems.skirmish.modifiers import cover_term, range_term
from warchest.systems.skirmish.rules import Band, Cover, SkirmishRules
from warchest.systems.skirmish.shooting import Shoot, accuracy_term, shot_damage
from warchest.systems.skirmish.state import Skirmish
from warchest.systems.skirmish.wounds import consciousness_check, harmed, must_check

_FACES = range(1, SIX + 1)


@cache
def _rolls(extra_dice: int) -> Mapping[int, Fraction]:
    ways = Counter(map(sum, product(_FACES, repeat=2)))
    chances = {total: Fraction(count, SIX**2) for total, count in ways.items()}
    for sixes in range(extra_dice):
        open_ended = DOUBLE_SIX + SIX * sixes
        each = chances.pop(open_ended) / SIX
        chances |= {open_ended + face: each for face in _FACES}
    return chances


def passing_margins(check: Check, rules: SkirmishRules) -> dict[int, Fraction]:
    margins = ((check.margin(roll), chance) for roll, chance in _rolls(rules.checks.extra_dice).items())
    return {margin: chance for margin, chance in margins if margin >= 0}


def chance_to_pass(check: Check, rules: SkirmishRules) -> Fraction:
    return _chance_of(check.needed, rules.checks.extra_dice)


@cache
def _chance_of(needed: int, extra_dice: int) -> Fraction:
    check = Check("", needed)
    return sum((chance for roll, chance in _rolls(extra_dice).items() if check.margin(roll) >= 0), Fraction())


def bare_check(
    base: int, band: Band, cover: Cover, recoil: int, accuracy_rounds: int, rules: SkirmishRules
) -> Check:
    """A shot from its figures alone. `base` is the number needed before any modifier."""
    terms = [range_term(band, rules), cover_term(cover, rules), Term(recoil, "recoil")]
    if rules.house.burst_for_accuracy:
        terms.append(accuracy_term(accuracy_rounds, rules))
    return Check("The shot", base).plus(terms)


@dataclass(frozen=True)
class ShotOdds:
    """`down` is the chance that the target is not active afterwards, unless Edge then saves it."""

    needed: int
    working: str
    hit: Fraction
    stun: Fraction
    down: Fraction
    bare_hit: Harm

    def as_data(self) -> dict[str, Any]:
        chances = {name: float(getattr(self, name)) for name in ("hit", "stun", "down")}
        return {"needed": self.needed, "working": self.working, **chances, **self.bare_hit._asdict()}


def odds_of(order: Shoot, skirmish: Skirmish, rules: SkirmishRules) -> ShotOdds:
    check, shot = order.lined_up(skirmish, rules)
    target = skirmish.figure(shot.target)
    bar = armour_of(target, rules).bar(shot.weapon.kind)

    def harm_at(margin: int) -> Harm:
        damage, _working = shot_damage(shot.weapon.bd, margin, shot.rounds, rules)
        return through_armour(damage, shot.weapon.ap, bar, rules)[0]

    @cache
    def downs(harm: Harm) -> Fraction:
        after = harmed(target, harm, rules)
        if must_check(target, after):
            return 1 - chance_to_pass(consciousness_check(after, rules), rules)
        return Fraction(not after.active)

    margins = passing_margins(check.plus([edge_after(order.edge_after, rules)]), rules)
    hits = [(harm_at(margin), chance) for margin, chance in margins.items()]
    hit = sum(margins.values(), Fraction())
    return ShotOdds(
        needed=check.needed,
        working=check.working(rules),
        hit=hit,
        stun=sum((chance for harm, chance in hits if any(harm)), Fraction()),
        down=sum((chance * downs(harm) for harm, chance in hits), (1 - hit) * (not target.active)),
        bare_hit=harm_at(0),
    )
