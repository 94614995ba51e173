"""Gets back all that is sound in a damaged campaign file, and says what is not."""

import secrets
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from pydantic_core import from_json

from warchest.journal import digests
from warchest.journal.database import DamagedEntry
from warchest.journal.journal import UNREADABLE, Journal
from warchest.journal.pictures import Picture
from warchest.journal.schema import APPLICATION_ID, FORMAT_VERSION, EntryRow, StepRow, format_of, insert
from warchest.journal.store import Store, new_file
from warchest.journal.system import Systems

Row = tuple[Any, ...]

_UNREADABLE = (sqlite3.Error, *UNREADABLE)
_MOST_ROWS = 2_000_000  # more than the largest file that is read can hold


@dataclass(frozen=True)
class Salvaged:
    """What came of a damaged file. `left_out` has a line for each thing that was not got back."""

    source: str
    entries: int
    left_out: tuple[str, ...]

    @property
    def summary(self) -> str:
        if not self.left_out:
            return f"{self.source} is damaged, but all that could be found in it is restored."
        return f"{self.source} is damaged. It is restored as far as entry {self.entries}, without these:"

    @property
    def text(self) -> str:
        return "\n  ".join((self.summary, *self.left_out))


def salvage(damaged: Path, path: Path, systems: Systems, name: str) -> Salvaged | None:
    """Make `path` from the entries before the first bad one, if any. `damaged` is a copy, and is changed."""
    try:
        remains = _Remains(damaged)
    except _UNREADABLE:
        return None
    last = remains.whole_entries()
    while last:
        remains.write(path, last)
        try:
            with closing(Store.open(path)) as store:
                Journal(store, systems).verify()
            return Salvaged(name, last, tuple(remains.left_out(last)))
        except DamagedEntry as error:
            path.unlink()
            # Cutting off an undo or a retcon can bring a bad entry back into force, so it is verified again.
            last = min(last, error.entry) - 1
    return None


class _Remains:
    """Every row of a damaged file that SQLite can still read."""

    def __init__(self, path: Path) -> None:
        _fill_out(path)
        with closing(sqlite3.connect(path)) as db:
            self._format = format_of(db)
            if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise ValueError("not a campaign")
            if self._format > FORMAT_VERSION:
                raise ValueError("a newer format, whose rows may mean something else")
            about, drafts = list(_rows(db, "about")), list(_rows(db, "draft"))
            entries, steps = list(_rows(db, "entry")), list(_rows(db, "step"))
            pictures = list(_rows(db, "picture")) if self._format > 1 else []
        self._about = {row[0]: row[1] for row in about if row and _are_text(*row)}
        self._entries = {row[0]: EntryRow(*row) for row in entries if row}
        self._is_cut_short = entries[-1:] == [None]
        self._steps: dict[int, list[StepRow]] = defaultdict(list)
        self._maybe_partial = set()
        holder = 1
        for row in steps:
            if row:
                self._steps[holder := row[0]].append(StepRow(*row))
            elif self._format == 1:  # where no digest would show the gap
                self._maybe_partial.add(holder)
        self._drafts = [row for row in drafts if row and _is_a_draft(*row)]
        self._pictures = [row for row in pictures if row and Picture(*row).is_sound and _are_text(row[1])]
        self._drafts_lost = len(drafts) > len(self._drafts)
        self._pictures_lost = len(pictures) > len(self._pictures)

    def whole_entries(self) -> int:
        """How many entries, from the first on, have all their rows."""
        keys = set()
        for id_ in count(1):
            entry, steps = self._entries.get(id_), self._steps.get(id_, [])
            if entry is None or id_ in self._maybe_partial or entry.once in keys:
                break
            if not _are_text(entry.kind, *entry[3:8]) or any(None in step for step in steps):
                break
            if self._format > 1 and entry.digest is None:
                break
            keys |= {entry.once} - {None}
        return id_ - 1

    def write(self, path: Path, last: int) -> None:
        ids = range(1, last + 1)
        with new_file(path, {"seed": secrets.token_hex(16)} | self._about) as db:
            insert(db, "entry", (self._entries[id_] for id_ in ids))
            insert(db, "step", (step for id_ in ids for step in self._steps.get(id_, ())))
            insert(db, "draft", self._drafts)
            insert(db, "picture", self._pictures)
            digests.fill_in(db, last)

    def left_out(self, last: int) -> Iterator[str]:
        later = {id_ for id_ in (*self._entries, *self._steps) if type(id_) is int and id_ > last}
        for id_ in sorted(later | ({last + 1} if later else set())):
            yield f"Entry {id_}: {self._summary(id_)}"
        if self._is_cut_short:
            yield "Any later entries, which cannot be read"
        if self._drafts_lost:
            yield "Any work in progress (a report, a basket, a sealed bid) in the part that cannot be read"
        if self._pictures_lost:
            yield "Any pictures in the part that cannot be read"
        if "seed" not in self._about:
            yield "The secret behind Warchest's own rolls. There is a new one, and past rolls stand"

    def _summary(self, id_: int) -> str:
        entry = self._entries.get(id_)
        with suppress(*UNREADABLE):
            if entry and entry.kind == "retcon":
                return f"Retcon: {entry.note.splitlines()[0]}"
            if entry and entry.kind != "do":
                return f"{entry.kind.capitalize()} of entry {entry.target}"
            return (
                "; ".join(from_json(step.lines)[0]["text"] for step in self._steps[id_]) or "cannot be read"
            )
        return "cannot be read"


def _fill_out(path: Path) -> None:
    """SQLite reads nothing of a file that is shorter than its header says, so put zeros for what is lost."""
    with path.open("r+b") as file:
        header = file.read(100)
        page, size = int.from_bytes(header[16:18]), path.stat().st_size
        if size < (stated := page * int.from_bytes(header[28:32])) <= 2**32:
            file.truncate(size - size % page)  # half a page would be read as rows of nothing
            file.truncate(stated)


def _rows(db: sqlite3.Connection, table: str) -> Iterator[Row | None]:
    """A table's rows in order, with a None for each stretch of them that cannot be read."""
    last = None
    with suppress(*_UNREADABLE):
        [last] = db.execute(f"SELECT coalesce(max(rowid), 0) FROM {table}").fetchone()
    start = 0
    while True:
        try:
            # One at a time: a cursor reads a row ahead, and would lose the last good one with the bad.
            found = db.execute(f"SELECT rowid, * FROM {table} WHERE rowid > ? LIMIT 1", (start,)).fetchone()
        except _UNREADABLE:
            yield None
            if (after := _next_readable(db, table, start + 1, last or 0)) is None:
                return
            start = after - 1
            continue
        if found is None:
            return
        if found[0] <= start:  # the rows are out of order, so there is no telling what follows
            yield None
            return
        start = found[0]
        yield found[1:]


def _next_readable(db: sqlite3.Connection, table: str, bad: int, last: int) -> int | None:
    for rowid in range(bad + 1, min(last, _MOST_ROWS) + 1):
        with suppress(*_UNREADABLE):
            if db.execute(f"SELECT * FROM {table} WHERE rowid = ?", (rowid,)).fetchone():
                return rowid
    return None


def _are_text(*values: object) -> bool:
    return all(type(value) is str for value in values)


def _is_a_draft(key: object, version: object, seat: object, body: Any) -> bool:
    try:
        from_json("null" if body is None else body)
    except (ValueError, TypeError):
        return False
    return _are_text(key, seat) and type(version) is int and version > 0
