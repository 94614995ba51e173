"""The d100 test, plain and opposed. The odds are counted with these same functions."""

from typing import NamedTuple

from warchest.base.exact import counted, round_half_up
from warchest.systems.conflict.rules import Tests, TieBreak
from warchest.systems.conflict.state import Skill

FACES = range(1, 101)

Rank = tuple[int, ...]
FAILED: Rank = ()  # below every pass


class Test(NamedTuple):
    """A test about to be rolled."""

    target: int
    characteristic: int
    bid: int = 0


def tens_digit(characteristic: int) -> int:
    return characteristic // 10


def test_of(skill: Skill, modifiers: int, bid: int, rules: Tests) -> Test:
    """The test that a skill and its modifiers make.

    `modifiers` are the bid, the bonus and any others together. Training is outside their cap.
    """
    capped = max(-rules.modifier_cap, min(modifiers, rules.modifier_cap))
    return Test(skill.total + capped, skill.characteristic, bid)


def degrees_of(target: int, roll: int, rules: Tests) -> int | None:
    """Degrees of success, or None for a failure."""
    if roll >= rules.always_fails or roll > max(target, rules.always_passes):
        return None
    return round_half_up(rules.degrees[rules.edition]({"target": target, "roll": roll}))


def tie_breaks(rules: Tests) -> tuple[TieBreak, ...]:
    return rules.ties + rules.further_ties


def rank(test: Test, roll: int, degrees: int | None, rules: Tests) -> Rank:
    """How a roll stands in an opposed test. The higher rank wins; equal passes are rolled again."""
    if degrees is None:
        return FAILED
    merits = {
        "degrees": degrees,
        "bid": test.bid,
        "tens-digit": tens_digit(test.characteristic),
        "lower-roll": -roll,
    }
    return (1, *[merits[name] for name in tie_breaks(rules)])


def told(target: int, roll: int, degrees: int | None) -> str:
    outcome = "fails" if degrees is None else f"passes with {counted(degrees, 'degree')}"
    return f"rolls {roll} against {target} and {outcome}"
