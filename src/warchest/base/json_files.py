"""The JSON files in the data folder that keep what the user has imported."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from warchest.base.errors import BadInput
from warchest.base.files import Document, write_whole

Kept = TypeVar("Kept")


class JsonFile(NamedTuple, Generic[Kept]):
    """How one such file is read and written.

    `build` makes the contents from the JSON. `remedy` is what to do after deleting a damaged file.
    """

    format: int
    build: Callable[[Any], Kept]
    remedy: str

    def read(self, document: Document) -> Kept:
        try:
            stored = json.loads(document.data)
            if stored["format"] > self.format:
                raise BadInput(document.name, "was written by a newer Warchest. Upgrade to use it.")
            return self.build(stored)
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            raise BadInput(document.name, f"is damaged. Delete it, and {self.remedy}.") from None

    def write(self, path: Path, **keys: object) -> None:
        write_whole(path, json.dumps({"format": self.format, **keys}, separators=(",", ":")).encode())


def stamp(path: Path) -> tuple[int, ...]:
    """A cache key that changes whenever the file does."""
    status = path.stat()
    return status.st_ino, status.st_mtime_ns, status.st_size
