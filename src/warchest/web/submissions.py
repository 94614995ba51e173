"""Makes a form act once and in its turn, however often it arrives, even if it makes no journal entry."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from starlette.responses import RedirectResponse, Response

from warchest.base.errors import Stale, Unavailable, WarchestError
from warchest.journal import Viewer
from warchest.web.viewer_cache import ViewerCache

_TABS_KEPT = 1024


class Turn(NamedTuple):
    """The script numbers what each tab sends. A form sent without the script has no tab."""

    tab: str = ""
    number: int = 0

    @classmethod
    def read(cls, header: str) -> "Turn":
        tab, _, number = header[:60].partition(".")
        return cls(tab, int(number)) if tab and number.isdecimal() else cls()


@dataclass
class _Latest:
    lock: threading.Lock = field(default_factory=threading.Lock)
    number: int = 0
    key: str = ""
    answer: Response | WarchestError | None = None


class Submissions:
    """Keeps each tab's latest answer. Older ones are not needed, since a tab waits for each in turn."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._latest = ViewerCache[_Latest](_TABS_KEPT)

    def answer(self, viewer: Viewer, turn: Turn, key: str, act: Callable[[], Response]) -> Response:
        """A repeat waits for the first, and shares its answer."""
        with self._lock:
            latest = self._latest.get(viewer, f"tab {turn.tab}") or _Latest()
            self._latest.put(viewer, latest, f"tab {turn.tab}")
        with latest.lock:
            if turn.number < latest.number:
                raise Stale("That was answered already.")
            if latest.key != key or not _is_final(latest.answer, turn):
                latest.number, latest.key, latest.answer = turn.number, key, None
                try:
                    latest.answer = act()
                except WarchestError as error:
                    latest.answer = error
            if isinstance(latest.answer, WarchestError):
                raise latest.answer
            assert latest.answer is not None
            return latest.answer


def _is_final(answer: Response | WarchestError | None, turn: Turn) -> bool:
    """Without the script, the same form arriving after a refusal is a person trying again."""
    if answer is None or isinstance(answer, Unavailable):
        return False
    if isinstance(answer, Response) and answer.status_code == 503:
        return False
    return bool(turn.tab) or isinstance(answer, RedirectResponse)
