"""What the journal holds."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from warchest.base.records import Record
from warchest.dice import Roll
from warchest.journal.commands import Command
from warchest.journal.effects import Effect, Line
from warchest.journal.referee import NO_WAIVER, Waiver

EVERYTHING = ""  # the scope of a step that belongs to no one force, war, fleet or skirmish

EntryKind = Literal["do", "undo", "redo", "retcon"]


class Overrule(Record):
    """The GM's note, just the rules that were waived, and any prices that the GM set."""

    note: str
    rules: tuple[str, ...] = ()
    prices: dict[str, int] = {}


@dataclass(frozen=True, slots=True)
class Step:
    """One command with its dice and effects."""

    id: str
    home: int  # the entry at which it stands in the story, even where a later retcon holds it
    scope: str
    rules: str  # the version of the pack that decided it
    command: Command
    rolls: tuple[Roll, ...]
    overrule: Overrule | None
    prices: dict[str, int]
    effects: tuple[Effect, ...]
    lines: tuple[Line, ...]

    @property
    def waiver(self) -> Waiver:
        """What lets this step be decided again as it was."""
        return (
            Waiver(self.overrule.note, self.overrule.rules, self.overrule.prices)
            if self.overrule
            else NO_WAIVER
        )


class Entry(NamedTuple):
    """An undo's or redo's `target` is its entry; a retcon replaces every step from its `target` on."""

    id: int
    kind: EntryKind
    target: int | None
    at: str
    seat: str
    release: str
    scopes: frozenset[str]
    note: str = ""
