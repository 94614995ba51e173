"""The entries and steps that a journal holds."""

from collections.abc import Collection
from itertools import takewhile
from operator import eq
from typing import Literal, NamedTuple

from warchest.base.records import Record
from warchest.dice import Roll
from warchest.journal.commands import Command
from warchest.journal.effects import Effect, Line
from warchest.journal.referee import NO_WAIVER, Waiver

EVERYTHING = ""  # the scope of a step that belongs to no one force, war, fleet or skirmish
ASIDE = "aside"  # among the scopes of an entry that bears on no rule, and so is in no undo's way

EntryKind = Literal["do", "undo", "redo", "retcon"]


class Overrule(Record):
    """The GM's note, just the rules that were waived, and any prices that the GM set."""

    note: str
    rules: tuple[str, ...] = ()
    prices: dict[str, int] = {}
    private: bool = False

    @property
    def waiver(self) -> Waiver:
        return Waiver(self.note, self.rules, self.prices, self.private)


class Step(NamedTuple):
    """One command with its dice and effects."""

    id: str
    home: int  # the entry at which it stands in the story, even where a later retcon holds it
    scopes: tuple[str, ...]  # its own, and then any others that it belongs to
    rules: str  # the version of the pack that decided it
    command: Command
    rolls: tuple[Roll, ...]
    overrule: Overrule | None
    prices: dict[str, int]
    effects: tuple[Effect, ...]
    lines: tuple[Line, ...]

    @property
    def scope(self) -> str:
        return self.scopes[0]

    @property
    def waiver(self) -> Waiver:
        """What lets this step be decided again as it was."""
        return self.overrule.waiver if self.overrule else NO_WAIVER

    @property
    def used_the_seed(self) -> bool:
        return any(not roll.typed for roll in self.rolls)

    @property
    def summary(self) -> str:
        return self.lines[0].text if self.lines else ""

    def contrasted_with(self, before: "Step", about: str = "") -> str:
        """The first thing that it says differently from an earlier telling, of those that mention `about`."""
        old, new = before._sentences(), self._sentences()
        gone = [text for text in old if about in text and text not in new]
        now = next((text for text in new if about in text and text not in old), "")
        # Its old self is the sentence that starts most alike, in a whole word at least.
        alike = {text: len(list(takewhile(bool, map(eq, text.split(), now.split())))) for text in gone}
        was = max((text for text in gone if alike[text] or not now), key=alike.__getitem__, default="")
        if was and now:
            subject, colon, _ = now.rpartition(": ")
            return f"{now} (was: {was.removeprefix(subject + colon)})"
        return f"{now} (new)" if now else f"No longer: {was}" if was else ""

    def _sentences(self) -> list[str]:
        workings = (f"{line.text}; {working}" for line in self.lines for working in line.working)
        return [*(line.text for line in self.lines), *workings]


class Reach(NamedTuple):
    """How far a narrow retcon goes: the entries whose steps it replaces, and whose past that changes."""

    homes: frozenset[int]
    scopes: frozenset[str]


class Entry(NamedTuple):
    """One transaction: who, when, and what kind. An undo's or redo's `target` is its entry.

    A retcon replaces the steps at the homes in its `reach`, or with none at every home from its `target` on.
    """

    id: int
    kind: EntryKind
    target: int | None
    at: str
    seat: str
    release: str
    scopes: frozenset[str]
    note: str = ""
    reach: frozenset[int] | None = None

    @property
    def is_aside(self) -> bool:
        return ASIDE in self.scopes

    @property
    def homes_replaced(self) -> Collection[int]:
        if self.kind != "retcon":
            return ()
        return range(self.target or 0, self.id) if self.reach is None else self.reach
