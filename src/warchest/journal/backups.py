"""Keeps copies of a campaign in a folder beside it: a few that rotate, and some for good."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from warchest.base.errors import BadInput
from warchest.journal.backup_names import FOR_GOOD, NAME, folder_of, write_backup
from warchest.journal.store import Store

KEPT = 5


@dataclass(frozen=True, order=True)
class Backup:
    """A whole campaign file, whose newest entry is `entry`."""

    at: str
    entry: int
    occasion: str
    path: Path

    @property
    def is_for_good(self) -> bool:
        return self.occasion in FOR_GOOD

    def trouble(self) -> str:
        """Why it could not be restored whole, naming it; or nothing."""
        try:
            with closing(Store.open(self.path)) as store:
                store.verify()
        except BadInput as error:
            return str(error)
        return ""

    def digest(self) -> str | None:
        with closing(Store.open(self.path)) as store:
            return store.digest(self.entry)

    def as_data(self) -> dict[str, Any]:
        when = {"at": self.at, "entry": self.entry, "occasion": self.occasion}
        return when | {"file": str(self.path), "trouble": self.trouble()}


def backups_of(campaign: Path) -> list[Backup]:
    """A campaign's backups, newest first."""
    found = []
    for path in folder_of(campaign).glob("*.warchest"):
        if name := NAME.fullmatch(path.name):
            time = name["time"]
            at = f"{name['day']}T{time[:2]}:{time[2:4]}:{time[4:]}+00:00"
            found.append(Backup(at, int(name["entry"]), name["occasion"].replace("-", " "), path))
    return sorted(found, reverse=True)


def back_up(store: Store, occasion: str) -> None:
    """Take a backup that rotates. The old ones go only once the new one is whole on the disk."""
    with store.reading():
        image, head = store.image(), store.head()
    path = write_backup(store.path, image, head, occasion)
    rotating = [old for old in backups_of(store.path) if old.path != path and not old.is_for_good]
    for old in rotating[KEPT - 1 :]:
        try:
            old.path.unlink(missing_ok=True)
        except OSError as error:
            raise BadInput(old.path, f"is an old backup that cannot be deleted: {error.strerror}") from None
