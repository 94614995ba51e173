"""Which steps are live once undo, redo and retcon are resolved, and what can be undone or redone next."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy

from warchest.base.errors import Impossible
from warchest.journal.entries import EVERYTHING, Entry

Counts = Callable[[Entry], bool]  # false for the asides that are passed over


class Timeline:
    """The journal's corrections, resolved as they stood when `head` was the newest entry."""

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
                retcons.append(entry)
        self._retcons = [retcon for retcon in retcons if retcon.id not in self.undone]
        self._last_over = {home: retcon.id for retcon in self._retcons for home in retcon.homes_replaced}

    def grown_to(self, head: int) -> "Timeline":
        """The timeline after more entries, none of them a correction."""
        grown = copy(self)
        grown.head = head
        return grown

    @property
    def has_corrections(self) -> bool:
        return bool(self.undone or self._retcons)

    def is_live(self, entry: int, home: int) -> bool:
        """Whether the step that `entry` holds, and that stands at `home`, is part of the story."""
        return entry not in self.undone and self._last_over.get(home, 0) <= entry <= self.head

    def first_retcon_over(self, home: int) -> int | None:
        """The earliest retcon in force that replaced the steps at this entry."""
        return next((retcon.id for retcon in self._retcons if home in retcon.homes_replaced), None)

    def to_undo(self, entries: Sequence[Entry], scope: str | None, counts: Counts) -> Entry:
        """The latest live entry, of `scope` if given, provided that nothing later rests on it."""
        later: list[Entry] = []
        for entry in reversed(entries):
            if entry.kind in ("undo", "redo") or entry.id in self.undone or not counts(entry):
                continue
            is_for_all = entry.kind == "retcon" and (entry.reach is None or EVERYTHING in entry.scopes)
            if scope is None or scope in entry.scopes or is_for_all:
                if resting := [str(other.id) for other in later if _rests_on(other, entry)]:
                    named = ", ".join(resting[:10]) + " and others" * bool(resting[10:])
                    raise Impossible(
                        f"Later entries rest on entry {entry.id}. Undo {named} first, or retcon it."
                    )
                if scope is not None and is_for_all:
                    raise Impossible(f"The latest entry is a retcon ({entry.id}), which is undone for all.")
                return entry
            if not entry.is_aside:
                later.append(entry)
        raise Impossible("There is nothing to undo.")

    def to_redo(self, entries: Sequence[Entry], scope: str | None, counts: Counts) -> Entry:
        """The entry undone last, of `scope` if given, provided that its story has not gone on since."""
        since: list[Entry] = []
        for entry in reversed(entries):
            if entry.kind == "undo" and entry.target in self.undone:
                target = entries[(entry.target or 0) - 1]
                is_wanted = (scope is None or scope in target.scopes) and counts(target)
                if is_wanted and not any(_rests_on(other, target) for other in since):
                    return target
                if not target.is_aside:
                    since.append(target)
            elif entry.kind in ("do", "retcon") and not entry.is_aside:
                since.append(entry)
            if since and since[-1].scopes & {EVERYTHING, scope}:
                break
        raise Impossible("There is nothing to redo.")


def _rests_on(later: Entry, earlier: Entry) -> bool:
    if EVERYTHING in earlier.scopes or earlier.scopes & later.scopes:
        return True
    # A retcon may carry along, unchanged, a step whose scope is not among its own.
    held = earlier.homes_replaced or (earlier.id,)
    return any(home in later.homes_replaced for home in held)
