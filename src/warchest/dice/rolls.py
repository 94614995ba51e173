"""A roll that a rule asks for, and how it fell."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from warchest.base.errors import BadDice
from warchest.base.limits import DICE_IN_A_ROLL
from warchest.base.records import Record

Typed = int | Sequence[int]  # a total, or the faces

_NOTATION = re.compile(r"([1-9]\d{0,5})?d([1-9]\d{0,5})")


class Roll(Record):
    dice: str
    subject: str
    purpose: str
    occurrence: int
    total: int
    label: str = ""
    faces: tuple[int, ...] = ()  # empty where only the total was typed
    typed: bool = False

    def __str__(self) -> str:
        faces = f" ({'+'.join(map(str, self.faces))})" if len(self.faces) > 1 else ""
        how = "real dice" if self.typed else "rolled"
        return f"{self.dice} for {self.label or self.purpose}: {self.total}{faces}, {how}"


@dataclass(frozen=True)
class Wanted:
    """A roll that a rule asks for.

    `subject` is an id and `purpose` a fixed phrase; `label` says both in the players' words.
    """

    dice: str
    subject: str
    purpose: str
    occurrence: int
    label: str = ""
    automatic: bool = False  # it is the computer's own, so nobody need type it

    def __str__(self) -> str:
        return f"{self.dice} for {self.label or self.purpose}"

    @property
    def count_and_sides(self) -> tuple[int, int]:
        match = _NOTATION.fullmatch(self.dice)
        if not match:
            raise BadDice(f'"{self.dice}" is not a roll such as 2d6.')
        count = int(match[1] or 1)
        if count > DICE_IN_A_ROLL:
            raise BadDice(f"{self.dice} is over the limit of {DICE_IN_A_ROLL} dice in a roll.")
        return count, int(match[2])

    def fell(self, result: Typed, *, typed: bool) -> Roll:
        count, sides = self.count_and_sides
        if isinstance(result, int):
            total, faces = result, tuple[int, ...]()
            if not count <= total <= count * sides:
                raise BadDice(f"{self} cannot show {total}: it runs from {count} to {count * sides}.")
        else:
            total, faces = sum(result), tuple(result)
            if len(faces) != count or not all(1 <= face <= sides for face in faces):
                raise BadDice(f"{self} cannot show {'+'.join(map(str, faces))}.")
        asked = {name: value for name, value in vars(self).items() if name != "automatic"}
        return Roll(**asked, total=total, faces=faces, typed=typed)
