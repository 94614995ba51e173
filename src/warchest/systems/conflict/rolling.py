"""Rolling a commander's tests, with their working."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from warchest.base.exact import shown
from warchest.systems.conflict import d100
from warchest.systems.conflict.orders import Ref
from warchest.systems.conflict.rules import ConflictRules, TieBreak
from warchest.systems.conflict.state import Commander, Skill

_WON_ON: dict[TieBreak, str] = {
    "degrees": "on degrees",
    "bid": "on the larger bid",
    "tens-digit": "on the higher tens digit",
    "lower-roll": "on the lower roll",
}


class Attempt(NamedTuple):
    commander: Commander
    name: str  # of the skill
    test: d100.Test
    sum: str  # how the target is made up


class Rolled(NamedTuple):
    attempt: Attempt
    roll: int
    degrees: int | None

    def __str__(self) -> str:
        return f"{self.attempt.commander.name} {d100.told(self.attempt.test.target, self.roll, self.degrees)}"


class Opposed(NamedTuple):
    rolled: list[Rolled]
    winner: Commander | None  # nobody, where both fail
    how: str
    working: tuple[str, ...]


def attempt(
    commander: Commander, name: str, skill: Skill, modifiers: Mapping[str, int], rules: ConflictRules
) -> Attempt:
    """Work out a commander's test. `modifiers` are by their reasons, of which `bid` also breaks ties."""
    total = sum(modifiers.values())
    test = d100.test_of(skill, total, modifiers.get("bid", 0), rules.tests)
    parts = {"training": skill.training} | {why: amount for why, amount in modifiers.items() if amount}
    terms = "".join(f" {'−' if amount < 0 else '+'} {abs(amount)} {why}" for why, amount in parts.items())
    if (counted := test.target - skill.total) != total:
        terms += rules.marked("tests.modifier_cap", f", modifiers capped at {shown(counted)}")
    working = f"{commander.name}, {name}: {skill.characteristic}{terms} = {shown(test.target)}"
    return Attempt(commander, name, test, working)


def roll(made: Attempt, purpose: str, ref: Ref) -> Rolled:
    """Roll a test.

    Keyed by the side, so that undoing a roll and naming another commander does not buy a new one.
    """
    label = f"{made.commander.name}'s {made.name} test, at {shown(made.test.target)}"
    side = made.commander.side
    face = ref.roll("d100", side, purpose, label, automatic=ref.state.is_computers(side))
    return Rolled(made, face, d100.degrees_of(made.test.target, face, ref.rules.tests))


def oppose(attempts: Sequence[Attempt], purpose: str, ref: Ref) -> Opposed:
    working: list[str] = []
    while True:
        if ref.state.is_computers(attempts[0].commander.side):  # a person's real dice come first
            rolled = [roll(made, purpose, ref) for made in reversed(attempts)][::-1]
        else:
            rolled = [roll(made, purpose, ref) for made in attempts]
        working += map(str, rolled)
        first, second = (d100.rank(r.attempt.test, r.roll, r.degrees, ref.rules.tests) for r in rolled)
        if first != second:
            winner = attempts[0 if first > second else 1].commander
            return Opposed(rolled, winner, _won_on(first, second, ref.rules), tuple(working))
        if first == d100.FAILED:
            return Opposed(rolled, None, "", tuple(working))
        working.append("All is equal, so both roll again [ruling]")


def _won_on(first: d100.Rank, second: d100.Rank, rules: ConflictRules) -> str:
    if d100.FAILED in (first, second):
        return "as the only one to pass"
    merits = zip(d100.tie_breaks(rules.tests), first[1:], second[1:], strict=True)
    deciding = next(name for name, one, other in merits if one != other)
    key = "tests.ties" if deciding in rules.tests.ties else "tests.further_ties"
    return rules.marked(key, _WON_ON[deciding])
