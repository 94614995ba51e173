"""Solving on a thread, for pages that must answer at once."""

import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial

from warchest.analysis.conflict.best_play import BestPlay
from warchest.analysis.conflict.rounds import Matchup, Pair, check_forces
from warchest.analysis.conflict.solving import best_play, key_of

AT_ONCE = 2
KEPT = 16
WAIT_SECONDS = 0.5  # most solves are done by then, and need no progress bar
NEWS_SECONDS = 1.5
FORGOTTEN_SECONDS = 10

Work = Callable[[Callable[[float], None]], BestPlay]  # which is told its progress
Runner = Callable[[Work, Callable[[float], None]], BestPlay]


class _Abandoned(Exception):
    pass


@dataclass
class Solve:
    share: float = 0
    play: BestPlay | None = None
    error: Exception | None = None
    asked_at: float = 0
    abandoned: bool = False
    ended: threading.Event = field(default_factory=threading.Event)
    askers: dict[Hashable, Callable[[], None]] = field(default_factory=dict)

    def tell(self) -> None:
        for news in list(self.askers.values()):
            news()


class Solves:
    """Runs solves, a few at once. One that nobody asks after any longer makes way for one that is wanted."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._solves: dict[tuple[str, Pair], Solve] = {}

    def ask(
        self, matchup: Matchup, forces: Pair, asker: Hashable, news: Callable[[], None], run: Runner
    ) -> Solve:
        """The solve as it stands. `news` is called whenever it is worth asking again."""
        check_forces(forces)
        key = key_of(matchup), forces
        with self._lock:
            solve = self._solves.get(key)
            if is_new := solve is None or solve.abandoned:
                if not self._make_room():
                    return Solve()
                self._solves[key] = Solve()
            solve = self._solves[key]
            solve.asked_at = time.monotonic()
            if not solve.ended.is_set():
                solve.askers[asker] = news
        if is_new:
            threading.Thread(
                target=_work, args=(solve, partial(run, partial(best_play, matchup, forces)))
            ).start()
            solve.ended.wait(WAIT_SECONDS)
        if solve.error:
            raise solve.error
        return solve

    def _make_room(self) -> bool:
        for key in [key for key, solve in self._solves.items() if solve.ended.is_set()][:-KEPT]:
            del self._solves[key]
        running = [solve for solve in self._solves.values() if not (solve.ended.is_set() or solve.abandoned)]
        if len(running) < AT_ONCE:
            return True
        stalest = min(running, key=lambda solve: solve.asked_at)
        stalest.abandoned = time.monotonic() - stalest.asked_at > FORGOTTEN_SECONDS
        return stalest.abandoned


def _work(solve: Solve, work: Work) -> None:
    told_at = time.monotonic()

    def progress(share: float) -> None:
        nonlocal told_at
        if solve.abandoned or not threading.main_thread().is_alive():  # so that Ctrl-C need not wait
            raise _Abandoned
        solve.share = share
        if time.monotonic() - told_at > NEWS_SECONDS:
            told_at = time.monotonic()
            solve.tell()

    try:
        solve.play = work(progress)
    except Exception as error:  # raised again for whoever asks
        solve.error = error
    solve.ended.set()
    solve.tell()


SOLVES = Solves()
