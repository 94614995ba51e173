"""Where a roll comes from: the campaign's seed, real dice, or the journal."""

import re
from collections.abc import Iterable
from random import Random
from typing import Protocol

from warchest.base.errors import BadDice
from warchest.dice.rolls import Roll, Typed, Wanted


class RollNeeded(BadDice):
    def __init__(self, wanted: Wanted) -> None:
        super().__init__(f"Too few dice: the next roll is {wanted}.")
        self.wanted = wanted


class DiceSource(Protocol):
    def roll(self, wanted: Wanted) -> Roll: ...


def seeded(seed: str, *key: object) -> Random:
    """A stream of chance that depends on the seed and the key alone."""
    return Random(repr((seed, *key)))


class SeededDice:
    def __init__(self, seed: str) -> None:
        self._seed = seed

    def roll(self, wanted: Wanted) -> Roll:
        count, sides = wanted.count_and_sides
        chance = seeded(self._seed, wanted.subject, wanted.purpose, wanted.occurrence)
        # Of Random's methods, only random() is promised to repeat in every version of Python.
        return wanted.fell([1 + int(chance.random() * sides) for _ in range(count)], typed=False)


class TypedDice:
    """Real dice in the order of rolling; after them `rest`, or `automatic` for the computer's own rolls."""

    def __init__(
        self, results: Iterable[Typed], rest: DiceSource | None = None, automatic: DiceSource | None = None
    ) -> None:
        self._automatic = automatic
        self._left = list(results)
        self._rest = rest
        self._last: Wanted | None = None

    def roll(self, wanted: Wanted) -> Roll:
        self._last = wanted
        if self._left:
            return wanted.fell(self._left.pop(0), typed=True)
        source = self._rest or (self._automatic if wanted.automatic else None)
        if source is None:
            raise RollNeeded(wanted)
        return source.roll(wanted)

    def check_empty(self) -> None:
        if self._left:
            rolled = f"the last roll was {self._last}" if self._last else "this rolls none"
            raise BadDice(f"Too many dice: {rolled}, which leaves {len(self._left)} over.")


class RecordedDice:
    """The dice as they fell, each for the roll that it was made for; after them, `rest`."""

    def __init__(self, rolls: Iterable[Roll], rest: DiceSource | None = None) -> None:
        self._left = list(rolls)
        self._rest = rest or TypedDice(())

    def roll(self, wanted: Wanted) -> Roll:
        for index, roll in enumerate(self._left):
            if (roll.dice, roll.subject, roll.purpose) == (wanted.dice, wanted.subject, wanted.purpose):
                return self._left.pop(index)
        return self._rest.roll(wanted)


def parse_typed(text: str) -> list[Typed]:
    """Read dice as people type them: `8,3,6` is three totals, and `5+3` gives a roll's faces."""
    results: list[Typed] = []
    for item in re.sub(r"\s*\+\s*", "+", text).replace(",", " ").split():
        if not re.fullmatch(r"[0-9]{1,6}(\+[0-9]{1,6})*", item):
            raise BadDice(f'"{item}" is not a roll. Type totals as 8,3,6, or faces as 5+3.')
        faces = [int(face) for face in item.split("+")]
        results.append(faces if len(faces) > 1 else faces[0])
    return results
