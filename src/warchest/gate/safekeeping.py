"""Backing a campaign up, checking it, and exporting it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from warchest.base.errors import BadInput, WarchestError
from warchest.base.files import write_whole
from warchest.base.garbage import uncollected
from warchest.base.limits import FILE_BYTES
from warchest.journal import Line
from warchest.journal.backup_names import RESCUED
from warchest.journal.backups import back_up, backups_of
from warchest.journal.checking import Notice, notices
from warchest.journal.journal import Journal


@dataclass(frozen=True)
class Checked:
    """What a check found in a sound file. A damaged one is an error."""

    entries: int
    backups: int  # the sound ones
    notices: tuple[Notice, ...]

    def as_data(self) -> dict[str, Any]:
        return vars(self) | {"notices": [vars(notice) for notice in self.notices]}


def check(journal: Journal) -> Checked:
    with journal.store.reading():
        journal.verify()
        head, rows = journal.head(), journal.live_rows()
    troubles = {backup: backup.trouble() for backup in backups_of(journal.store.path)}
    sound = [backup for backup, trouble in troubles.items() if not trouble]
    of_backups = [
        f"A backup cannot be restored whole. {trouble}." for trouble in troubles.values() if trouble
    ]
    of_backups += [
        f"The campaign's file was once replaced while it was open. {backup.path} holds play that it lacks."
        for backup in sound
        if backup.occasion == RESCUED and backup.digest() != journal.store.digest(backup.entry)
    ]
    with uncollected():
        return Checked(head, len(sound), (*notices(journal, rows), *(Notice(None, it) for it in of_backups)))


def backed_up(journal: Journal, occasion: str) -> tuple[Line, ...]:
    """Take a backup. If that fails it stops nothing, and comes back as a warning."""
    try:
        back_up(journal.store, occasion)
    except (WarchestError, OSError, MemoryError) as error:
        return (Line(text=f"This is saved, but the automatic backup failed. {error}.", warning=True),)
    return ()


def export_of(journal: Journal, name: object) -> bytes:
    """The export, unless it would be too big to be restored."""
    from warchest.journal.exports import exported

    if len(data := exported(journal)) > FILE_BYTES:
        limit = f"the limit of {FILE_BYTES // 2**20} MB for a file"
        raise BadInput(name, f"would be over {limit}; copy the campaign's own file instead")
    return data


def export(journal: Journal, path: Path) -> None:
    if path.exists() and (path.suffix.lower() != ".jsonl" or path.samefile(journal.store.path)):
        raise BadInput(path, "already exists, and only a .jsonl file is written over; choose another name")
    write_whole(path, export_of(journal, path), private=True)
