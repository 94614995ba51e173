"""The pictures in a campaign file. An effect names one by its SHA-256, so none ever changes or goes."""

from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from warchest.base.errors import BadInput, Impossible, WayOut
from warchest.base.limits import PICTURE_BYTES_IN_A_CAMPAIGN
from warchest.journal.store import Store

_STAGED_KEPT = 64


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
        self._staged: dict[str, Picture] = {}

    def stage(self, data: bytes, media_type: str) -> str:
        """Hold a picture in memory until an entry names it, and return its key."""
        key = sha256(data).hexdigest()
        with self._store.reading():  # for its lock, under which an entry is checked and written
            self._staged.pop(key, None)
            self._staged[key] = Picture(key, media_type, data)
            if len(self._staged) > _STAGED_KEPT:
                del self._staged[next(iter(self._staged))]
        return key

    def require(self, keys: Iterable[str]) -> None:
        """Refuse a key that is neither in the file nor staged."""
        if any(key not in self._staged and not self.get(key) for key in keys):
            raise Impossible(
                "That picture is not in this campaign.", WayOut("Add it again."), field="picture"
            )

    def save_staged(self, keys: Iterable[str]) -> None:
        """Write those of them that are staged, as part of the entry that names them."""
        if not (staged := [self._staged[key] for key in keys if key in self._staged]):
            return
        for picture in staged:
            self.put(picture.data, picture.media_type)
        if self._store.query("SELECT sum(length(data)) FROM picture")[0][0] > PICTURE_BYTES_IN_A_CAMPAIGN:
            limit = f"the limit of {PICTURE_BYTES_IN_A_CAMPAIGN // 2**20} MB"
            raise Impossible(f"That would take this campaign's pictures over {limit}.", field="picture")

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
