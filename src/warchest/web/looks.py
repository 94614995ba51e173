"""When each seat last looked. It is kept outside the campaign, so that a look changes nobody's page."""

import time
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from warchest.base.errors import WarchestError
from warchest.base.files import write_whole
from warchest.base.records import Count, Record

# Looks that follow one another this closely are one visit, throughout which the news stays on show.
VISIT_SECONDS = 15 * 60


class LastLook(Record):
    """Entries after `since` are news. Those up to `seen` have been shown, the last time `at` that moment."""

    since: Count
    seen: Count
    at: float


class Looks:
    """One seat's, in a file of its own."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def _last(self) -> LastLook | None:
        with suppress(OSError, ValidationError):
            return LastLook.model_validate_json(self._path.read_bytes())
        return None

    def since(self, head: int) -> int:
        """For a page that is being drawn again."""
        return min(last.since, head) if (last := self._last()) else head

    def since_on_looking(self, head: int) -> int:
        """What a look would show. Before the first, nothing is news."""
        if not (last := self._last()):
            return head
        return min(last.since if time.time() - last.at < VISIT_SECONDS else last.seen, head)

    def look(self, head: int) -> int:
        since, last, now = self.since_on_looking(head), self._last(), time.time()
        if not last or (last.since, last.seen) != (since, head) or (since < head and now - last.at > 60):
            self._save(LastLook(since=since, seen=head, at=now))
        return since

    def mark_read(self, up_to: int) -> None:
        last = self._last() or LastLook(since=0, seen=0, at=0)
        self._save(LastLook(since=max(last.since, up_to), seen=max(last.seen, up_to), at=time.time()))

    def _save(self, look: LastLook) -> None:
        with suppress(WarchestError, OSError):  # a full disk must not keep anyone from their page
            write_whole(self._path, look.model_dump_json().encode())
