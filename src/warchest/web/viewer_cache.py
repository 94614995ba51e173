"""What the server keeps for a person between two requests."""

import secrets
import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from warchest.journal import Viewer

Thing = TypeVar("Thing")


class ViewerCache(Generic[Thing]):
    """Keeps the last things that `weigh` no more than `size`, each for the viewer who put it there."""

    def __init__(self, size: int, weigh: Callable[[Thing], int] = lambda _: 1) -> None:
        self._room = size
        self._weigh = weigh
        self._lock = threading.Lock()
        self._things: dict[tuple[Viewer, str], Thing] = {}

    def put(self, viewer: Viewer, thing: Thing, key: str = "") -> str:
        key = key or secrets.token_urlsafe(9)
        with self._lock:
            self._forget((viewer, key))
            self._room -= self._weigh(thing)
            while self._room < 0 and self._things:
                self._forget(next(iter(self._things)))
            self._things[viewer, key] = thing
        return key

    def get(self, viewer: Viewer, key: str) -> Thing | None:
        return self._things.get((viewer, key))

    def _forget(self, key: tuple[Viewer, str]) -> None:
        if key in self._things:
            self._room += self._weigh(self._things.pop(key))
