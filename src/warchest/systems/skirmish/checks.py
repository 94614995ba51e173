"""Skill and attribute checks: the number needed, its working, and the roll."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import ceil
from typing import Any, NamedTuple, Self

from warchest.base.errors import Impossible
from warchest.base.exact import shown, signed
from warchest.systems.skirmish.rules import AttributeName, SkirmishRules, spelt, whole
from warchest.systems.skirmish.scene import Deciding, Scene
from warchest.systems.skirmish.state import Figure, Offer, OfferKind, Skirmish
from warchest.systems.skirmish.zones import is_suppressed

DOUBLE_ONE, DOUBLE_SIX, SIX = 2, 12, 6


class Term(NamedTuple):
    """A modifier. Under either pack it is held as adding to the number needed."""

    value: int
    label: str


@dataclass(frozen=True)
class Check:
    name: str
    target: int
    terms: tuple[Term, ...] = ()

    def plus(self, terms: Iterable[Term]) -> Self:
        return replace(self, terms=(*self.terms, *(term for term in terms if term.value)))

    @property
    def needed(self) -> int:
        return self.target + sum(term.value for term in self.terms)

    def margin(self, roll: int) -> int:
        """By how much a roll passes: 0 or more is a pass, which a double 1 never is."""
        return min(roll - self.needed, -1) if roll == DOUBLE_ONE else roll - self.needed

    def headline(self, rules: SkirmishRules) -> str:
        if rules.house.signs:
            return f"needs {shown(self.needed)}"
        bonus = self.target - self.needed
        return f"rolls 2d6{signed(bonus) if bonus else ''} against {shown(self.target)}"

    def working(self, rules: SkirmishRules) -> str:
        """The check's sum in words.

        House rule 1: modifiers move the number needed. In the book they move the roll, signs reversed.
        """
        sign = 1 if rules.house.signs else -1
        sum_ = "".join(
            f" {'+' if sign * value > 0 else '−'} {abs(value)} {label}" for value, label in self.terms
        )
        if rules.house.signs:
            return f"{self.name}: target {shown(self.target)}{sum_} = {shown(self.needed)}"
        return f"{self.name}: 2d6{sum_} against {shown(self.target)}"


class Result(NamedTuple):
    roll: int
    margin: int

    @property
    def passed(self) -> bool:
        return self.margin >= 0

    @property
    def verdict(self) -> str:
        return f"{'Passed' if self.passed else 'Failed'}: {self}"

    def __str__(self) -> str:
        roll = "a double 1" if self.roll == DOUBLE_ONE else f"a roll of {self.roll}"
        return f"{roll}, margin {signed(self.margin)}"


def link(figure: Figure, attribute: AttributeName, rules: SkirmishRules) -> Term:
    return Term(-rules.checks.links[figure.scores[attribute] - 1], f"{attribute} link")


def capacity(figure: Figure, rules: SkirmishRules) -> int:
    return whole(rules.wounds.capacity, **figure.scores)


def penalties(figure: Figure, rules: SkirmishRules) -> list[Term]:
    wounds, scores = rules.wounds, figure.scores
    injury = whole(wounds.injury_penalty, damage=figure.damage, capacity=capacity(figure, rules), **scores)
    fatigue = whole(wounds.fatigue_penalty, fatigue=figure.fatigue, **scores)
    return [Term(injury, "injury"), Term(fatigue, "fatigue")]


def edge_before(points: int, rules: SkirmishRules) -> Term:
    return Term(-points * rules.checks.edge_before, "Edge")


def edge_after(points: int, rules: SkirmishRules) -> Term:
    return Term(-points * rules.checks.edge_after, "Edge")


def on_every_check(figure: Figure, rules: SkirmishRules) -> list[Term]:
    return [*penalties(figure, rules), edge_before(figure.pledged, rules)]


def attribute_check(figure: Figure, rules: SkirmishRules, *attributes: AttributeName) -> Check:
    target = rules.checks.one_attribute if len(attributes) == 1 else rules.checks.two_attributes
    scores = [Term(-figure.scores[attribute], attribute) for attribute in attributes]
    return Check(" + ".join(attributes), target).plus([*scores, *on_every_check(figure, rules)])


def skill_check(figure: Figure, skill: str, skirmish: Skirmish, rules: SkirmishRules) -> Check:
    name = spelt(skill, rules.skills)
    if not name:
        raise Impossible(f"The {rules.name} rules have no skill called {skill}.")
    links = rules.skills[name].links
    if name in figure.profile.skills:
        training = [Term(-figure.profile.skills[name], "skill"), *(link(figure, a, rules) for a in links)]
        check = Check(rules.flagged(f"skills.{name}.target", name), rules.skills[name].target)
        check = check.plus([*training, *on_every_check(figure, rules)])
    else:
        check = replace(attribute_check(figure, rules, *links), name=name)
        check = check.plus([Term(rules.checks.untrained, "untrained")])
    # However many zones it is in, and even untrained, or the untrained would be immune [ruling].
    return check.plus([Term(rules.suppression.modifier * is_suppressed(figure, skirmish), "suppressed")])


def attempt(scene: Scene, figure: Figure, check: Check, purpose: str, edge: int = 0) -> Deciding[Result]:
    """Roll a check: 2d6, with a d6 more for a double 6 and each 6 after it. `edge` is spent afterwards."""
    label = f"{'a hidden trooper' if figure.hidden else figure.name}'s {purpose}"
    roll = scene.roll("2d6", figure.id, purpose, label)
    again = roll == DOUBLE_SIX
    for _ in range(scene.rules.checks.extra_dice):
        if again:
            die = scene.roll("d6", figure.id, f"{purpose}, extra die", f"the extra die of {label}")
            roll, again = roll + die, die == SIX
    if figure.pledged:
        yield scene.set(figure, pledged=0)
    return Result(roll, check.plus([edge_after(edge, scene.rules)]).margin(roll))


def edge_to_turn(figure: Figure, failed: Result, rules: SkirmishRules, wanted: int = 0) -> int:
    """The Edge that would bring a check to the margin `wanted`, or 0 if the figure cannot get there."""
    points = ceil((wanted - failed.margin) / rules.checks.edge_after)
    return points if failed.roll != DOUBLE_ONE and points <= figure.edge else 0


def offer_edge(
    scene: Scene, figure: Figure, check: OfferKind, failed: Result, wanted: int = 0, **particulars: Any
) -> Deciding[bool]:
    """Keep a check open if the figure has the Edge to turn it, and say whether it has."""
    if points := edge_to_turn(figure, failed, scene.rules, wanted):
        offer = Offer(
            figure=figure.id, check=check, margin=failed.margin, points=points, wanted=wanted, **particulars
        )
        yield scene.now(offers=(*scene.skirmish.offers, offer))
    return bool(points)
