"""A retcon as the GM asks for it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from warchest.base.records import Count, Prose, Record, validated
from warchest.dice import Typed
from warchest.gate.orders import Order
from warchest.journal import Command
from warchest.journal.adoption import AdoptRules
from warchest.journal.codec import as_data

# An entry's number, or one of its steps: 12 or 12.2.
StepName = Annotated[str, Field(pattern=r"^[0-9]{1,12}(\.[0-9]{1,12})?$")]
Dice = tuple[int | tuple[int, ...], ...]


class WrittenOrder(Record):
    """An order as plain data. `command` holds its `kind` and its fields."""

    command: dict[str, Any]
    dice: Dice = ()
    overrule: Prose = ""
    price: Count | None = None
    roll_rest: bool = False
    private_note: bool = False
    by_the_rules: bool = False  # takes off the overrule and the price that the step had


class Retcon(Record):
    """Changes to the past, and the GM's choices for the conflicts that they cause.

    Each method returns a new retcon. A step is named by its entry's number, or else as "12.2".
    """

    start: int | None = Field(
        None, description="Where `rules` or `figures` begin; all from here is decided again."
    )
    rules: AdoptRules | None = None
    figures: dict[str, dict[str, Any]] = Field({}, description="For each game, new figures by dotted key.")
    removed: tuple[StepName, ...] = ()
    corrected: dict[StepName, WrittenOrder] = {}
    inserted: tuple[tuple[int, WrittenOrder], ...] = Field(
        (), description="Each with the entry that it follows."
    )
    kept: dict[StepName, Dice] = Field({}, description="Conflicts to keep, each with the dice that it lacks.")
    dropped: tuple[StepName, ...] = ()
    otherwise: Literal["keep", "drop", "keep-or-drop"] | None = None

    def use_rules(self, pack: str | Path, *, start: int = 1) -> Self:
        """Play by a built-in pack or a TOML file from entry `start` to the next change of rules."""
        from warchest.workflows.rulebooks import find_pack

        return self._with(rules=AdoptRules.of(*find_pack(str(pack))), figures={}, start=start)

    def set_figures(self, figures: Mapping[str, Any], *, game: str = "chaos", start: int = 1) -> Self:
        """Change figures, by dotted key, from entry `start` to the present."""
        changed = {**self.figures.get(game, {}), **figures}
        return self._with(rules=None, figures=self.figures | {game: changed}, start=start)

    def remove(self, step: int | str) -> Self:
        return self._with(removed=(*self.removed, str(step)))

    def correct(self, step: int | str, order: Command | Order, *, by_the_rules: bool = False) -> Self:
        """Put this in a step's place, or a conflict's.

        It takes the step's dice, overrule and price where it has none. `by_the_rules` takes the last two off.
        """
        written = _written(order) | {"by_the_rules": by_the_rules}
        return self._with(corrected=self.corrected | {str(step): written})

    def insert(self, order: Command | Order, *, after: int) -> Self:
        return self._with(inserted=(*self.inserted, (after, _written(order))))

    def keep(self, step: int | str, dice: Sequence[Typed] = ()) -> Self:
        """Let a conflict stand at its old price. Without `dice`, the product rolls any that it lacks."""
        dropped = [name for name in self.dropped if name != str(step)]
        return self._with(kept={**self.kept, str(step): dice}, dropped=dropped)

    def drop(self, step: int | str) -> Self:
        """Leave a step out, if it is in conflict."""
        kept = {name: dice for name, dice in self.kept.items() if name != str(step)}
        return self._with(kept=kept, dropped=tuple(dict.fromkeys((*self.dropped, str(step)))))

    def settle(self, conflicts: Literal["keep", "drop", "keep-or-drop"]) -> Self:
        """The choice for every conflict that has none of its own."""
        return self._with(otherwise=conflicts)

    def _with(self, **changes: Any) -> Self:
        return validated(type(self), dict(self) | changes, "The retcon")


def _written(order: Command | Order) -> dict[str, Any]:
    order = order if isinstance(order, Order) else Order(order)
    return vars(order) | {"command": as_data(order.command)}
