"""Where long calculations run: on the thread that asks, or in processes that leave the server's own free."""

import multiprocessing
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, NamedTuple, TypeVar

from warchest.base.errors import Impossible, WarchestError

Made = TypeVar("Made")
Progress = Callable[[float], None]


class InThread:
    """For a table, where a calculation slows only the pages of those who are waiting for it."""

    def run(self, job: Callable[..., Made], progress: Progress | None = None) -> Made:
        """`job` takes `progress`, if that is given. If `progress` raises, the job is given up."""
        return job(progress) if progress else job()

    def close(self) -> None:
        pass


class _Worker(NamedTuple):
    process: BaseProcess
    pipe: Connection


class InProcesses:
    """For a shop. There are as many as are ever asked for at once, and a job must be fit to pickle."""

    def __init__(self) -> None:
        self._idle: list[_Worker] = []
        self._all: list[_Worker] = []

    def run(self, job: Callable[..., Made], progress: Progress | None = None) -> Made:
        worker = self._take()
        try:
            worker.pipe.send((job, progress is not None))
            while (news := worker.pipe.recv())[0] == "progress" and progress:
                progress(news[1])
        except BaseException as error:
            self._stop(worker)
            if isinstance(error, EOFError | OSError):
                raise Impossible("The calculation was cut short. The server may be out of memory.") from None
            raise
        self._idle.append(worker)
        if news[0] == "refused":
            raise Impossible(news[1])
        made: Made = news[1]
        return made

    def _take(self) -> _Worker:
        with suppress(IndexError):
            return self._idle.pop()
        spawning = multiprocessing.get_context("spawn")
        ours, theirs = spawning.Pipe()
        with theirs:
            process = spawning.Process(target=_serve, args=(theirs,), daemon=True)
            process.start()
        self._all.append(worker := _Worker(process, ours))
        return worker

    def _stop(self, worker: _Worker) -> None:
        worker.process.kill()
        worker.process.join()
        with suppress(ValueError):  # closing, and the job that this cut short, both come here
            self._all.remove(worker)

    def close(self) -> None:
        self._idle.clear()
        for worker in list(self._all):
            self._stop(worker)


Workers = InThread | InProcesses


def _serve(pipe: Connection) -> None:
    """Ends when the server does, however that ends, since its side of the pipe then closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(19)

    def tell(kind: str, what: Any) -> None:
        pipe.send((kind, what))

    with suppress(EOFError, BrokenPipeError):
        while True:
            job, has_progress = pipe.recv()
            try:
                tell("made", job(lambda share: tell("progress", share)) if has_progress else job())
            except WarchestError as error:
                tell("refused", str(error))
