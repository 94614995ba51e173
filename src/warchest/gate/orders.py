"""A command as it is handed in, and what comes of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from warchest.base.errors import Impossible, WayOut
from warchest.base.records import Count, Prose, Record, validated
from warchest.dice import DiceSource, Roll, Typed, TypedDice, Wanted
from warchest.journal import Command, Line
from warchest.journal.referee import NO_WAIVER, Waiver

PRICE_CURRENCY = "sp"


class _OverruleFields(Record):
    overrule: Prose
    price: Count | None


@dataclass(frozen=True)
class Order:
    """A command with real dice, or with the GM's say.

    `dice` are totals or faces in the order of rolling; with none, the product rolls. With `roll_rest` it
    rolls whatever is left once they run out. `overrule` says why the GM waives the rules, or sets a `price`
    in SP. Players read that note, unless it is a `private_note`.
    """

    command: Command
    dice: Sequence[Typed] = ()
    overrule: str = ""
    price: int | None = None
    roll_rest: bool = False
    private_note: bool = False

    def cup(self, product: DiceSource | None, automatic: DiceSource | None = None) -> TypedDice:
        return TypedDice(
            self.dice, product if self.roll_rest or not self.dice else None, automatic or product
        )

    def waiver(self) -> Waiver:
        if not self.overrule and self.price is None:
            return NO_WAIVER
        say = validated(_OverruleFields, {"overrule": self.overrule, "price": self.price}, "The overrule")
        if not say.overrule:
            raise Impossible(
                "", WayOut("Say why the GM overrules or sets the price.", "overrule"), field="overrule"
            )
        prices = {} if say.price is None else {PRICE_CURRENCY: say.price}
        return Waiver(say.overrule, None, prices, self.private_note)


@dataclass(frozen=True)
class Outcome:
    """What happened, or would. A preview has no `entry`, and stops at the roll that it `needs`."""

    lines: tuple[Line, ...]
    rolls: tuple[Roll, ...] = ()
    entry: int | None = None
    needs: Wanted | None = None

    @property
    def summary(self) -> str:
        return self.lines[0].text if self.lines else ""

    @property
    def token(self) -> str:
        """Stands for what this preview showed. Given it, `do` refuses to do anything else."""
        return f"{len(self.lines)}{'+' if self.needs else '='}{_digest(self.lines)}"

    def as_data(self) -> dict[str, Any]:
        needs = self.needs and {"dice": self.needs.dice, "for": self.needs.label or self.needs.purpose}
        return {
            "entry": self.entry,
            "summary": self.summary,
            **told_as_data(self.lines, self.rolls),
            "needs": needs,
        }

    def bears_out(self, token: str) -> bool:
        count, cut_short, digest = token.partition("+")
        if cut_short and count.isdecimal() and len(count) < 9:
            return digest == _digest(self.lines[: int(count)])
        return token == self.token


def told_as_data(lines: Sequence[Line], rolls: Sequence[Roll]) -> dict[str, Any]:
    return {
        "lines": [
            {"text": line.text, "working": list(line.working), "warning": line.warning} for line in lines
        ],
        "rolls": [
            {"dice": roll.dice, "for": roll.label or roll.purpose, "total": roll.total, "typed": roll.typed}
            for roll in rolls
        ],
    }


def _digest(lines: Sequence[Line]) -> str:
    return sha256(repr([(line.text, line.working) for line in lines]).encode()).hexdigest()[:16]
