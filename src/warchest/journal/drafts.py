"""The table of drafts: versioned rows outside the journal. The gate gives them their types."""

import json
from dataclasses import dataclass
from typing import Any

from warchest.base.errors import BadInput, Stale
from warchest.journal.store import Store

_LAST_CHARACTER = "\U0010ffff"


@dataclass(frozen=True)
class DraftRow:
    key: str
    version: int
    seat: str
    body: Any


class DraftTable:
    """Versions count up across the whole file, and a discarded draft leaves its row, so none repeats."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def revision(self) -> int:
        return int(self._store.query("SELECT coalesce(max(version), 0) FROM draft")[0][0])

    def under(self, prefix: str) -> list[DraftRow]:
        return self._where("key >= ? AND key < ? AND body NOT NULL", prefix, prefix + _LAST_CHARACTER)

    def every(self) -> list[DraftRow]:
        """The discarded ones too, which have no body."""
        return self._where("true")

    def _where(self, condition: str, *parameters: str) -> list[DraftRow]:
        rows = self._store.query(f"SELECT * FROM draft WHERE {condition} ORDER BY version", *parameters)
        try:
            return [
                DraftRow(key, version, seat, body and json.loads(body)) for key, version, seat, body in rows
            ]
        except ValueError:
            raise BadInput(self._store.path, "is damaged: one of its drafts cannot be read") from None

    def get(self, key: str) -> DraftRow | None:
        return next(iter(self._where("key = ? AND body NOT NULL", key)), None)

    def put(self, key: str, seat: str, body: Any, *, seen: int | None) -> DraftRow:
        """`seen` is the version that the writer was shown: 0 for none, or None to write regardless."""
        return DraftRow(key, self._write(key, seat, json.dumps(body), seen), seat, body)

    def discard(self, key: str, *, seen: int | None) -> None:
        self._write(key, "", None, seen)

    def require_version(self, key: str, seen: int) -> None:
        current = self.get(key)
        if seen != (current.version if current else 0):
            who = current.seat if current else "Someone"
            raise Stale(f"{who} changed this after it was shown to you. Check it, and send yours again.")

    def _write(self, key: str, seat: str, body: str | None, seen: int | None) -> int:
        with self._store.writing():
            if seen is not None:
                self.require_version(key, seen)
            version = self.revision() + 1
            self._store.query("REPLACE INTO draft VALUES (?, ?, ?, ?)", key, version, seat, body)
            return version
