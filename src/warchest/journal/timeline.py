"""Which steps are live once undo, redo and retcon are resolved, and what can be undone or redone next."""

from collections.abc import Iterable, Sequence
from copy import copy

from warchest.base.errors import Impossible
from warchest.journal.entries import EVERYTHING, Entry


class Timeline:
    """As it was when `head` was the newest entry."""

    def __init__(self, corrections: Iterable[Entry] = (), head: int = 0) -> None:
        self.head = head
        self.undone: set[int | None] = set()
        retcons = []
        for entry in corrections:
            if entry.id > head:
                break
            if entry.kind == "undo":
                self.undone.add(entry.target)
            elif entry.kind == "redo":
                self.undone.discard(entry.target)
            else:
                retcons.append((entry.id, entry.target or 0))
        self.retcons = [(id_, start) for id_, start in retcons if id_ not in self.undone]

    def grown_to(self, head: int) -> "Timeline":
        """After more entries, none of them a correction."""
        grown = copy(self)
        grown.head = head
        return grown

    def is_live(self, entry: int, home: int) -> bool:
        """Whether the step that `entry` holds, and that stands at `home`, is part of the story."""
        if entry in self.undone or entry > self.head:
            return False
        return not self.retcons or not any(id_ > entry and start <= home for id_, start in self.retcons)

    def to_undo(self, entries: Sequence[Entry], scope: str | None) -> Entry:
        """The latest live entry, of `scope` if given, provided that nothing later rests on it."""
        later: list[Entry] = []
        for entry in reversed(entries):
            if entry.kind in ("undo", "redo") or entry.id in self.undone:
                continue
            if scope is None or scope in entry.scopes or entry.kind == "retcon":
                if any(EVERYTHING in entry.scopes or entry.scopes & other.scopes for other in later):
                    raise Impossible(
                        f"Later entries rest on entry {entry.id}. Undo them first, or retcon it."
                    )
                if scope is not None and entry.kind == "retcon":
                    raise Impossible(f"The latest entry is a retcon ({entry.id}), which is undone for all.")
                return entry
            later.append(entry)
        raise Impossible("There is nothing to undo.")

    def to_redo(self, entries: Sequence[Entry], scope: str | None) -> Entry:
        """The entry undone last, of `scope` if given, provided that its story has not gone on since."""
        moved_on: set[str] = set()
        for entry in reversed(entries):
            if entry.kind == "undo" and entry.target in self.undone:
                target = entries[(entry.target or 0) - 1]
                clashes = moved_on and (EVERYTHING in target.scopes or moved_on & target.scopes)
                if not clashes and (scope is None or scope in target.scopes):
                    return target
                moved_on |= target.scopes
            elif entry.kind in ("do", "retcon"):
                moved_on |= entry.scopes
            if EVERYTHING in moved_on or scope in moved_on:
                break
        raise Impossible("There is nothing to redo.")
