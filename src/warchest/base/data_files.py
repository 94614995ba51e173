"""The files in the data folder that campaigns share, and a hosted campaign's own additions to them."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from warchest.base.files import data_folder
from warchest.base.json_files import stamp

Versions = tuple[tuple[Path, tuple[int, ...]], ...]
# So many campaigns' readings are kept at once. Those with no additions share one.
READINGS_KEPT = 8
_own: ContextVar[tuple[Path, bool] | None] = ContextVar("own data folder", default=None)


@contextmanager
def own_data_in(folder: Path, *, is_written: bool) -> Iterator[None]:
    """Inside, this folder's files are read after the shared ones and, if `is_written`, take all additions."""
    before = _own.set((folder, is_written))
    try:
        yield
    finally:
        _own.reset(before)


def to_write(name: str) -> Path:
    folder, is_written = _own.get() or (Path(), False)
    return (folder if is_written else data_folder()) / name


def to_read(name: str) -> Versions:
    """Those of this name that exist, the one that has the last word last, in a form that can key a cache."""
    folder, is_written = _own.get() or (data_folder(), False)
    paths = dict.fromkeys([(data_folder() if is_written else folder) / name, to_write(name)])
    return tuple((path, stamp(path)) for path in paths if path.exists())
