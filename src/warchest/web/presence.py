"""Notices players' phones that have lost touch, since they may hold changes that have not arrived."""

import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic

GRACE_SECONDS = 4  # a page has no stream while it sends a form
FORGOTTEN_SECONDS = 1800


class Presence:
    """Expects a page back whenever its stream ends, unless it has said that it left with nothing unsent."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._due: dict[tuple[Path, str], dict[str, tuple[float, object]]] = {}  # by seat, then by tab
        self._told: dict[Path, tuple[int, list[str]]] = {}

    @contextmanager
    def listening(self, campaign: Path, seat: str, tab: str) -> Iterator[None]:
        stream = math.inf, object()
        with self._lock:
            tabs = self._due.setdefault((campaign, seat), {})
            for lost in [other for other, (due, _) in tabs.items() if due < monotonic()]:
                del tabs[lost]
            tabs[tab] = stream
        try:
            yield
        finally:
            with self._lock:
                if tabs.get(tab) is stream:  # and not one that the page has opened since
                    tabs[tab] = monotonic() + GRACE_SECONDS, None

    def leave(self, campaign: Path, seat: str, tab: str) -> None:
        with self._lock:
            self._due.get((campaign, seat), {}).pop(tab, None)

    def out_of_touch(self, campaign: Path) -> list[str]:
        """The seats whose pages are all overdue."""
        return self._look(campaign)[1]

    def version(self, campaign: Path) -> int:
        """Never comes round again, or a page drawn during a short absence would go on showing it."""
        return self._look(campaign)[0]

    def _look(self, campaign: Path) -> tuple[int, list[str]]:
        with self._lock:
            now = monotonic()
            latest = {
                seat: max(due for due, _ in tabs.values())
                for (path, seat), tabs in self._due.items()
                if path == campaign and tabs
            }
            overdue = sorted(seat for seat, due in latest.items() if 0 < now - due < FORGOTTEN_SECONDS)
            version, before = self._told.get(campaign, (0, []))
            told = self._told[campaign] = version + (overdue != before), overdue
            return told
