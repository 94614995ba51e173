"""The exit code, and the last words. 0: done. 1: refused or failed, with nothing changed. 2: wrong usage."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from typing import TextIO

from warchest.base.errors import WarchestError

DONE, NOTHING_CHANGED, WRONG_USAGE, INTERRUPTED = 0, 1, 2, 130

_is_saved = ContextVar("is_saved", default=False)
_once_saved: ContextVar[tuple[Callable[[], object], ...]] = ContextVar("once_saved", default=())


def note_saved() -> None:
    """For a verb to call as soon as its change is made. Whatever fails after that, it exits as done."""
    _is_saved.set(True)
    for write in _once_saved.get():
        write()


def once_saved(write: Callable[[], object]) -> None:
    """Put off a lesser change until the verb's own is made, so that a refusal or a dry run makes neither."""
    _once_saved.set((*_once_saved.get(), write))


def exit_code(run: Callable[[], int], explain: Callable[[Exception], int]) -> int:
    """Run a verb. `explain` tells of an error after which nothing has changed, and gives its code."""
    _is_saved.set(False)
    _once_saved.set(())
    try:
        code = run()
        if sys.stdout:
            sys.stdout.flush()  # or a full disk would be met only as Python leaves
    except BrokenPipeError:  # its reader has seen enough
        return DONE
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        if not _is_saved.get():
            return explain(error)
        cause = error if isinstance(error, WarchestError | OSError) else repr(error)
        with suppress(OSError):
            print(f"That is done and saved, but its result cannot be shown: {cause}", file=sys.stderr)
        return DONE
    finally:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            _flush_or_discard(stream)
    return code


def _flush_or_discard(stream: TextIO) -> None:
    """Python changes the exit code if it cannot flush a stream as it leaves."""
    try:
        stream.flush()
    except OSError:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
