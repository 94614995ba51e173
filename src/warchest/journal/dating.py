"""The date of each entry in the campaign's own world."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter

from pydantic_core import from_json

from warchest.journal.entries import EVERYTHING, Entry
from warchest.journal.schema import StepRow

DATE_REACHED = "date_reached"  # the field of a `Dated` effect, by which its step is found

_Move = tuple[int, int, str]  # the entry, the place in the story, and the date reached


class Dates:
    """A force's entry has that force's date; any other has the campaign's, which is the furthest reached."""

    def __init__(
        self, rows: Iterable[StepRow], entries: Sequence[Entry], keeps_time: Callable[[str], bool]
    ) -> None:
        self._entries, self._keeps_time = entries, keeps_time
        self._moves: dict[str, list[_Move]] = defaultdict(list)  # by scope
        self._furthest: list[_Move] = []
        self.today: str | None = None
        # Read as plain JSON, since making every effect of every battle would be slow.
        dated = ((row.home, it) for row in rows for it in from_json(row.effects) if DATE_REACHED in it)
        for place, (home, effect) in enumerate(dated):
            scope, reached = effect.get("scope", EVERYTHING), effect[DATE_REACHED]
            self.today = today = reached if scope == EVERYTHING else max(self.today or "", reached)
            self._moves[scope].append((home, place, reached))
            self._furthest.append((home, place, today))

    def of(self, entry: int, scope: str | None = None) -> str | None:
        """The date once this entry was made, for its own forces or for one. None before a date was set."""
        if self.today is None:
            return None
        scopes = filter(self._keeps_time, self._entries[entry - 1].scopes if scope is None else [scope])
        if not (own := [self._moves.get(it, []) for it in scopes]):
            return _last(self._furthest, entry)[2] or None
        set_by_the_gm = _last(self._moves[EVERYTHING], entry)
        return max(max(_last(moves, entry), set_by_the_gm)[2] for moves in own) or None


def _last(moves: Sequence[_Move], entry: int) -> _Move:
    found = bisect_right(moves, entry, key=itemgetter(0))
    return moves[found - 1] if found else (0, 0, "")
