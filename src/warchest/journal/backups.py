"""A few rotating copies of a campaign, in a folder beside it."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from warchest.base.errors import BadInput
from warchest.base.files import write_whole
from warchest.journal.store import Store

KEPT = 5

_TIME = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(r"(\d{4}-\d\d-\d\d-\d{6})-entry-(\d+)-([a-z-]+)\.warchest")


@dataclass(frozen=True, order=True)
class Backup:
    """A whole campaign file, whose newest entry is `entry`."""

    at: str
    entry: int
    occasion: str
    path: Path

    def trouble(self) -> str:
        """Why it could not be restored, naming it; or nothing."""
        try:
            store = Store.open(self.path)
            try:
                store.verify()
            finally:
                store.close()
        except BadInput as error:
            return str(error)
        return ""

    def as_data(self) -> dict[str, Any]:
        when = {"at": self.at, "entry": self.entry, "occasion": self.occasion}
        return when | {"file": str(self.path), "trouble": self.trouble()}


def folder_of(campaign: Path) -> Path:
    return campaign.with_name(f"{campaign.name}-backups")


def backups_of(campaign: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in folder_of(campaign).glob("*.warchest"):
        if match := _NAME.fullmatch(path.name):
            day, time = match[1][:10], match[1][11:]
            at = f"{day}T{time[:2]}:{time[2:4]}:{time[4:]}+00:00"
            found.append(Backup(at, int(match[2]), match[3].replace("-", " "), path))
    return sorted(found, reverse=True)


def back_up(store: Store, occasion: str) -> None:
    """The old ones go only once the new one is whole on the disk."""
    with store.reading():
        name = f"{datetime.now(UTC):{_TIME}}-entry-{store.head()}-{occasion.replace(' ', '-')}.warchest"
        image = store.image()
    path = folder_of(store.path) / name
    write_whole(path, image, private=True)
    for old in [backup for backup in backups_of(store.path) if backup.path != path][KEPT - 1 :]:
        try:
            old.path.unlink(missing_ok=True)
        except OSError as error:
            raise BadInput(old.path, f"is an old backup that cannot be deleted: {error.strerror}") from None
