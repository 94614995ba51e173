"""The campaign file: one SQLite database, whole whenever no write is under way."""

import sqlite3
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

from warchest.base.errors import BadInput, Unavailable
from warchest.journal.codec import StepRow
from warchest.journal.entries import Entry

APPLICATION_ID = int.from_bytes(b"WARC")
FORMAT_VERSION = 1

_SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
    "CREATE TABLE about (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    """CREATE TABLE entry (
        id INTEGER PRIMARY KEY, kind TEXT NOT NULL, target INTEGER, at TEXT NOT NULL, seat TEXT NOT NULL,
        release TEXT NOT NULL, scopes TEXT NOT NULL, note TEXT NOT NULL, once TEXT UNIQUE)""",
    "CREATE INDEX corrections ON entry (id) WHERE kind != 'do'",
    """CREATE TABLE step (
        entry INTEGER NOT NULL REFERENCES entry, id TEXT NOT NULL, home INTEGER NOT NULL, game TEXT NOT NULL,
        scope TEXT NOT NULL, rules TEXT NOT NULL, command TEXT NOT NULL, rolls TEXT NOT NULL,
        overrule TEXT NOT NULL, prices TEXT NOT NULL, effects TEXT NOT NULL, lines TEXT NOT NULL)""",
    "CREATE INDEX steps_by_entry ON step (entry)",
    "CREATE INDEX steps_by_home ON step (home)",
    "CREATE TABLE draft (key TEXT PRIMARY KEY, version INTEGER NOT NULL, seat TEXT NOT NULL, body TEXT)",
)
# SQLite lets any column hold any type, so the last one here says whether the row is sound.
_ENTRIES = """SELECT id, kind, target, at, seat, release, scopes, note,
    (kind = 'do' OR kind IN ('undo', 'redo', 'retcon')
        AND typeof(target) = 'integer' AND target BETWEEN 1 AND id - 1)
    AND typeof(max(at, seat, release, scopes, note)) = 'text' FROM entry"""
_STRAY_STEPS = """SELECT entry FROM step WHERE home < 1 UNION ALL SELECT entry FROM step WHERE home > ?
    UNION ALL SELECT entry FROM step WHERE entry > ? LIMIT 1"""  # three queries, so that each uses an index
_TROUBLES = {
    "SQLITE_NOTADB": "is not a Warchest campaign",
    "SQLITE_CORRUPT": "is damaged; restore one of its backups",
}
_OBSTACLES = {
    "SQLITE_READONLY": "is read-only, so nothing was changed",
    "SQLITE_READONLY_DBMOVED": "was moved or replaced while it was open, so nothing was changed",
    "SQLITE_READONLY_DIRECTORY": "is in a read-only folder, so nothing was changed",
    "SQLITE_CANTOPEN": "cannot be opened; check that it and its folder can be read and written",
    "SQLITE_FULL": "cannot grow because the disk is full, so nothing was changed",
    "SQLITE_IOERR": "could not be read or written (is the disk full?), so nothing was changed",
    "SQLITE_BUSY": "is locked by another program; try again",
}


class Store:
    """Every query runs inside `reading` or `writing`, which nest, and which one thread holds at a time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        self._is_closed = False
        self._verified = False
        self._appended = False
        self.entries_lost = 0  # appended and then rolled back, which spoils whatever was read in between
        with self._explaining():
            # Not `as_uri`, which gives a Windows network drive a host name that SQLite refuses.
            address = f"file:{quote(bytes(path.resolve()), safe='')}?mode=rw"
            self._db = sqlite3.connect(
                address, uri=True, timeout=30, isolation_level=None, check_same_thread=False
            )

    @staticmethod
    def claim(path: Path) -> None:
        """Take a name for a new campaign, never over another file."""
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            raise BadInput(path, "already exists; choose another name") from None
        except OSError as error:
            raise BadInput(path, f"cannot be made: {error.strerror}") from None

    @classmethod
    def create(cls, path: Path, about: Mapping[str, str]) -> Self:
        cls.claim(path)
        store = cls(path)
        with store.writing():
            for statement in _SCHEMA:
                store.query(statement)
            store._db.executemany("INSERT INTO about VALUES (?, ?)", about.items())
        return store

    @classmethod
    def open(cls, path: Path) -> Self:
        if not path.is_file():
            raise BadInput(path, "is not a file" if path.exists() else "does not exist")
        store = cls(path)
        try:
            store._check_format()
        except BadInput:
            store.close()
            raise
        return store

    def _check_format(self) -> None:
        with self.reading():
            if self.query("PRAGMA application_id")[0][0] != APPLICATION_ID:
                raise BadInput(self.path, _TROUBLES["SQLITE_NOTADB"])
            check_format_version(self.path, self.query("PRAGMA user_version")[0][0])
            # SQLite notices whole pages that are missing, but reads the lost end of one as zeros.
            if self.path.stat().st_size % self.query("PRAGMA page_size")[0][0]:
                raise BadInput(self.path, _TROUBLES["SQLITE_CORRUPT"])
            if strays := self.query(_STRAY_STEPS, self.head(), self.head()):
                raise self.damaged(strays[0][0])

    def verify(self) -> None:
        """Have SQLite read every page, and compare every index with its table."""
        if self.query("PRAGMA integrity_check(1)") != [("ok",)]:
            raise BadInput(self.path, _TROUBLES["SQLITE_CORRUPT"])
        self._verified = True

    def image(self) -> bytes:
        """The whole file. Reading it as a file would drop this process's locks on it."""
        with self.reading():
            self.verify()
            return self._db.serialize()

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self._db.close()

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.ProgrammingError, sqlite3.InterfaceError):
            if self._is_closed:  # such as under a request that was on its way
                raise Unavailable(self.path, "has been closed, so nothing was changed") from None
            raise
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorname", "")
            family = "_".join(code.split("_")[:2])
            if family in _OBSTACLES:
                raise Unavailable(self.path, _OBSTACLES.get(code, _OBSTACLES[family])) from error
            raise BadInput(self.path, _TROUBLES.get(family, f"is damaged ({str(error)[:80]})")) from error

    @contextmanager
    def _transaction(self, *begin: str) -> Iterator[None]:
        with self._lock, self._explaining():
            if self._db.in_transaction:
                yield
                return
            for statement in begin:
                self._db.execute(statement)
            try:
                yield
                self._db.commit()
                self._appended = False
            finally:
                self.entries_lost, self._appended = self.entries_lost + self._appended, False
                self._db.rollback()

    @contextmanager
    def reading(self) -> Iterator[None]:
        with self._transaction("BEGIN"):
            yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Takes the write lock first: a read that later became a write would fail among many writers."""
        if self.path.exists() and not self.path.stat().st_mode & 0o222:  # which would not stop root
            raise Unavailable(self.path, _OBSTACLES["SQLITE_READONLY"])
        # Without fullfsync, macOS leaves a confirmed entry in the drive's cache.
        with self._transaction("PRAGMA synchronous = FULL", "PRAGMA fullfsync = ON", "BEGIN IMMEDIATE"):
            if not self._verified:  # opening reads only some pages, and a damaged file must be left as it is
                self.verify()
            yield

    def query(self, sql: str, *parameters: object) -> list[Any]:
        with self._lock, self._explaining():
            return self._db.execute(sql, parameters).fetchall()

    def about(self) -> dict[str, str]:
        return dict(self.query("SELECT key, value FROM about"))

    def head(self) -> int:
        return int(self.query("SELECT coalesce(max(id), 0) FROM entry")[0][0])

    def entries(self, after: int = 0) -> list[Entry]:
        return self._entries("id > ?", after)

    def corrections(self) -> list[Entry]:
        """The undos, redos and retcons."""
        return self._entries("kind != 'do'")

    def _entries(self, which: str, *parameters: object) -> list[Entry]:
        rows = self.query(f"{_ENTRIES} WHERE {which} ORDER BY id", *parameters)
        if damaged := next((row for row in rows if not row[-1]), None):
            raise self.damaged(damaged[0])
        return [Entry._make((*row[:6], frozenset(row[6].split(",")), row[7])) for row in rows]

    def damaged(self, entry: object) -> BadInput:
        cause = f"entry {entry} cannot be read: the file is damaged, or comes from a newer Warchest"
        return BadInput(self.path, cause)

    def releases_since(self, entry: int) -> set[str]:
        return {
            release for (release,) in self.query("SELECT DISTINCT release FROM entry WHERE id >= ?", entry)
        }

    def entry_made_once(self, key: str | None) -> int | None:
        return next((id_ for (id_,) in self.query("SELECT id FROM entry WHERE once = ?", key)), None)

    def effects(self, first: int, last: int) -> Iterator[tuple[int, int, str, str, str]]:
        """Just what opening needs of the steps that these entries hold: home, entry, game, effects, rolls."""
        columns = "home, entry, game, effects, rolls"
        sql = f"SELECT {columns} FROM step WHERE entry BETWEEN ? AND ? ORDER BY entry, rowid"
        return self._db.execute(sql, (first, last))

    def first_home(self, scope: str) -> int:
        """The entry at which a force, war, fleet or skirmish was founded."""
        return int(self.query("SELECT home FROM step WHERE scope = ? LIMIT 1", scope)[0][0])

    def steps(self, first: int, last: int) -> list[StepRow]:
        """Every version of the steps that stand at these entries, oldest first."""
        sql = "SELECT * FROM step WHERE home BETWEEN ? AND ? ORDER BY entry, rowid"
        return list(map(StepRow._make, self.query(sql, first, last)))

    def steps_holding(self, text: str) -> Iterator[StepRow]:
        """Those with an effect that holds this id or kind, latest first. Read them inside `reading`."""
        sql = "SELECT * FROM step WHERE instr(effects, ?) ORDER BY home DESC, rowid DESC"
        return map(StepRow._make, self._db.execute(sql, (f'"{text}"',)))

    def append(self, entry: Entry, steps: Iterable[StepRow] = (), once: str | None = None) -> None:
        self._appended = True
        scopes = ",".join(sorted(entry.scopes))
        self.query(
            "INSERT INTO entry VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", *entry[:6], scopes, entry.note, once
        )
        self.append_steps(steps)

    def append_steps(self, steps: Iterable[StepRow]) -> None:
        self._db.executemany(f"INSERT INTO step VALUES ({', '.join('?' * len(StepRow._fields))})", steps)


def check_format_version(source: object, version: int) -> None:
    if version > FORMAT_VERSION:
        formats = f"format {version}; this one reads {FORMAT_VERSION}"
        raise BadInput(source, f"comes from a newer Warchest ({formats}). Upgrade to open it")
