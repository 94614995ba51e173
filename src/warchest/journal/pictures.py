"""The pictures in a campaign file. An effect names one by its SHA-256, so none ever changes or goes."""

from hashlib import sha256
from typing import NamedTuple

from warchest.base.errors import BadInput
from warchest.journal.store import Store


class Picture(NamedTuple):
    """A row of the table."""

    sha256: str
    media_type: str
    data: bytes

    @property
    def is_sound(self) -> bool:
        return isinstance(self.data, bytes) and sha256(self.data).hexdigest() == self.sha256


class Pictures:
    """It keeps the bytes that it is given: whoever takes an upload checks, shrinks and strips it."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def put(self, data: bytes, media_type: str) -> str:
        """Keep a picture, once however often it is given, and return its key."""
        key = sha256(data).hexdigest()
        with self._store.writing():
            self._store.migrate()
            self._store.query("INSERT OR IGNORE INTO picture VALUES (?, ?, ?)", key, media_type, data)
        return key

    def get(self, key: str) -> Picture | None:
        return next(iter(self._where("sha256 = ?", key)), None)

    def every(self) -> list[Picture]:
        return self._where("true")

    def _where(self, condition: str, *parameters: str) -> list[Picture]:
        with self._store.reading():
            sql = f"SELECT * FROM picture WHERE {condition} ORDER BY sha256"
            rows = self._store.query(sql, *parameters) if self._store.format() > 1 else []
        pictures = list(map(Picture._make, rows))
        if not all(picture.is_sound for picture in pictures):
            raise BadInput(self._store.path, "is damaged: one of its pictures has been changed")
        return pictures
