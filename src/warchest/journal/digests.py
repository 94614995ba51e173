"""The SHA-256 chain by which a changed entry is found, and two copies of a campaign are told apart."""

import json
from collections.abc import Iterable, Iterator
from hashlib import sha256
from sqlite3 import Connection

from warchest.journal.schema import EntryRow, StepRow, format_of

BEFORE_THE_FIRST = ""

# A damaged column can hold bytes, which should spoil the digest and not stop the sum.
_as_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=repr).encode


def link(previous: str | None, entry: EntryRow, steps: Iterable[StepRow]) -> str:
    """An entry's digest, which vouches for its row, its steps and, through `previous`, all before it."""
    return sha256(_as_json([previous, entry[:-1], *steps]).encode()).hexdigest()


def rows_of(db: Connection, first: int, last: int) -> Iterator[tuple[EntryRow, list[StepRow]]]:
    """Each of these entries with the steps that it holds."""
    for row in db.execute("SELECT * FROM entry WHERE id BETWEEN ? AND ? ORDER BY id", (first, last)):
        steps = db.execute("SELECT * FROM step WHERE entry = ? ORDER BY rowid", row[:1])
        yield EntryRow(*row), [StepRow(*step) for step in steps]


def chain(db: Connection, last: int) -> Iterator[tuple[EntryRow, str]]:
    """Each entry up to `last` with its digest, worked out from what the file holds now."""
    digest = BEFORE_THE_FIRST
    for entry, steps in rows_of(db, 1, last):
        yield entry, (digest := link(digest, entry, steps))


def digest_of(db: Connection, entry: int) -> str | None:
    """The recorded digest, or in format 1 the one that migrating would record. None for no such entry."""
    if entry == 0:
        return BEFORE_THE_FIRST
    if format_of(db) == 1:
        return next((digest for row, digest in chain(db, entry) if row.id == entry), None)
    return next((digest for (digest,) in db.execute("SELECT digest FROM entry WHERE id = ?", (entry,))), None)


def fill_in(db: Connection, last: int) -> None:
    """Give a digest to each entry that was written before there were any."""
    lacking = [(digest, entry.id) for entry, digest in chain(db, last) if entry.digest is None]
    db.executemany("UPDATE entry SET digest = ? WHERE id = ?", lacking)
