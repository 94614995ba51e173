"""What the server keeps for a person between two requests."""

import secrets
import threading
from typing import Generic, TypeVar

from warchest.journal import Viewer

Thing = TypeVar("Thing")


class ViewerCache(Generic[Thing]):
    """Keeps the last few things, each for the viewer who put it there."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._lock = threading.Lock()
        self._things: dict[tuple[Viewer, str], Thing] = {}

    def put(self, viewer: Viewer, thing: Thing, key: str = "") -> str:
        key = key or secrets.token_urlsafe(9)
        with self._lock:
            self._things.pop((viewer, key), None)
            self._things[viewer, key] = thing
            if len(self._things) > self._size:
                del self._things[next(iter(self._things))]
        return key

    def get(self, viewer: Viewer, key: str) -> Thing | None:
        return self._things.get((viewer, key))
