"""The queue of long calculations. Each is made once and kept for a while, and campaigns take turns."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Any, TypeVar

from warchest.base.limits import CALCULATIONS_WAITING
from warchest.web.workers import Workers

Made = TypeVar("Made")
Job = Callable[[], Any]

_KEPT = 2 * CALCULATIONS_WAITING  # for each campaign


class Calculations:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._lock = threading.Lock()
        self.working = threading.Lock()
        self._made: dict[str, dict[Hashable, Future[Any]]] = {}
        self._waiting: dict[str, list[tuple[Future[Any], Job]]] = {}  # the next campaign first
        self._is_running = False

    def book(self, campaign: str, key: Hashable, prepare: Callable[[], Callable[[], Made]]) -> Future[Made]:
        """`prepare` reads the campaign, and is called only if nothing is booked under this key.

        A campaign's newest goes first, since its asker is still looking. Past the limit, its oldest goes.
        """
        with self._lock:
            made = self._made.setdefault(campaign, {})
            if key in made and not made[key].cancelled():
                made[key] = made.pop(key)
                return made[key]
        job = prepare()
        with self._lock:
            if key in made and not made[key].cancelled():
                return made[key]
            future = made[key] = Future[Made]()
            if len(made) > _KEPT:
                del made[next(iter(made))]
            waiting = self._waiting.setdefault(campaign, [])
            waiting.append((future, job))
            dropped = waiting.pop(0)[0] if len(waiting) > CALCULATIONS_WAITING else None
            if not self._is_running:
                self._is_running = True
                threading.Thread(target=self._work, daemon=True).start()
        if dropped:
            dropped.cancel()
        return future

    def close(self) -> None:
        with self._lock:
            self._waiting.clear()

    def _work(self) -> None:
        while True:
            with self.working:
                if not (booked := self._next()):
                    return
                future, job = booked
                if future.set_running_or_notify_cancel():
                    try:
                        future.set_result(self._workers.run(job))
                    except Exception as error:
                        future.set_exception(error)

    def _next(self) -> tuple[Future[Any], Job] | None:
        with self._lock:
            for campaign in self._waiting:
                *others, newest = self._waiting.pop(campaign)
                if others:
                    self._waiting[campaign] = others
                return newest
            self._is_running = False
            return None
