"""A double tap acts once, even on a form that makes no entry in the journal."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field

from starlette.responses import RedirectResponse, Response

from warchest.journal import Viewer


@dataclass
class _Submission:
    key: str
    lock: threading.Lock = field(default_factory=threading.Lock)
    answer: Response | None = None


class Submissions:
    """Only each person's latest is kept, since a form that is changed and changed back must act again."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._latest: dict[Viewer, _Submission] = {}

    def answer(self, viewer: Viewer, key: str, act: Callable[[], Response]) -> Response:
        """A second tap waits for the first, and shares its answer if that was a redirect, since it acted."""
        with self._lock:
            latest = self._latest.get(viewer)
            if latest is None or latest.key != key:
                latest = self._latest[viewer] = _Submission(key)
        with latest.lock:
            answer = latest.answer or act()
            if isinstance(answer, RedirectResponse):
                latest.answer = answer
            return answer
