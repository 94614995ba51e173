"""Keeping Python's cycle collector out of long runs."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def uncollected() -> Iterator[None]:
    """Pause the collector, for work that makes many objects and no cycles."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            if not gc.get_freeze_count():
                # This files all that was made among the old objects, or the next search would be of them all.
                gc.freeze()
                gc.unfreeze()
            gc.enable()
