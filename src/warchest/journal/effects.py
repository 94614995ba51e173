"""What deciding a command yields: effects for the state, and lines for people."""

from collections.abc import Iterator
from typing import Any, ClassVar

from warchest.base.records import Record
from warchest.journal.stored import Stored
from warchest.journal.viewers import Viewer


class Effect(Stored):
    """A fact with its figures worked out. Fields left at their defaults are not stored."""

    kind: ClassVar[str]  # stored for ever, as `system.what-happened`
    is_memo: ClassVar[bool] = False  # changes no result, so `check` lets older entries lack it

    def apply(self, state: Any) -> None:
        """Change the state. Checks no rule, evaluates no formula and rolls nothing."""
        raise NotImplementedError

    def without_wording(self) -> "Effect":
        """What `check` compares, since a later release may put the same figures in other words."""
        return self


class Dated(Effect):
    """An effect that moves a scope's calendar, or everyone's. Entries are dated by these."""

    scope: str = ""
    date_reached: str = ""  # empty while the campaign has no date


class Line(Record):
    """A sentence of the log with the working behind its figures. A step's first line is its summary."""

    text: str
    working: tuple[str, ...] = ()
    warning: bool = False
    seen_by: tuple[str, ...] | None = None  # the seats that see it besides the GM; None is everyone

    def is_seen_by(self, viewer: Viewer) -> bool:
        return self.seen_by is None or viewer.runs(*self.seen_by)


Decision = Iterator[Effect | Line]
