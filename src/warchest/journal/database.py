"""The connection to a campaign file, with SQLite's errors put in a user's words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from warchest.base.errors import BadInput, Unavailable
from warchest.journal.schema import APPLICATION_ID, check_format_version, format_of, head_of

_NOT_A_CAMPAIGN = "is not a Warchest campaign"
DAMAGED = "is damaged; restore one of its backups, or the file itself for whatever in it is sound"
_CANNOT_BE_READ = "cannot be read: the file is damaged, or comes from a newer Warchest"
_TROUBLES = {"SQLITE_NOTADB": _NOT_A_CAMPAIGN, "SQLITE_CORRUPT": DAMAGED}
_OBSTACLES = {
    "SQLITE_READONLY": "is read-only, so nothing was changed",
    "SQLITE_READONLY_DBMOVED": "was moved or replaced just now, so nothing was changed",
    "SQLITE_READONLY_DIRECTORY": "is in a read-only folder, so nothing was changed",
    "SQLITE_CANTOPEN": "cannot be opened; check that it and its folder can be read and written",
    "SQLITE_FULL": "cannot grow because the disk is full, so nothing was changed",
    "SQLITE_IOERR": "could not be read or written (is the disk full?), so nothing was changed",
    "SQLITE_BUSY": "is locked by another program; try again",
}
_BEGIN_WRITING = (
    "PRAGMA synchronous = FULL",
    "PRAGMA fullfsync = ON",  # or macOS leaves a confirmed entry in the drive's cache
    "PRAGMA cache_spill = OFF",  # so that the file is not touched before the commit
    "BEGIN IMMEDIATE",  # a read that later became a write would fail among many writers
)
_STRAY_STEPS = """SELECT entry FROM step WHERE home < 1 UNION ALL SELECT entry FROM step WHERE home > :head
    UNION ALL SELECT entry FROM step WHERE entry > :head LIMIT 1"""  # in three, so that each uses an index


class DamagedEntry(BadInput):
    """An entry that cannot be trusted. Those before it may be sound."""

    def __init__(self, path: Path, entry: int, cause: str = "") -> None:
        self.entry = entry
        self.cause = f"entry {entry} {cause or _CANNOT_BE_READ}"
        super().__init__(path, f"{self.cause}. Restore the file to get back the entries before it")


class Stamp(NamedTuple):
    """What the file system says of a file, which changes whenever the file does."""

    inode: int
    size: int
    modified: int
    changed: int


class Database:
    """Not for two threads at once. Use `connection` inside `explaining`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.location = path.absolute()  # the program may change its folder later
        self.is_closed = False
        self.connection = self._connect()

    def _connect(self) -> sqlite3.Connection:
        if not self.location.is_file():
            raise BadInput(self.path, "is not a file" if self.location.exists() else "does not exist")
        # Not `as_uri`, which gives a Windows network drive a host name that SQLite refuses.
        address = f"file:{quote(bytes(self.location.resolve()), safe='')}?mode=rw"
        with self.explaining():
            return sqlite3.connect(
                address, uri=True, timeout=30, isolation_level=None, check_same_thread=False
            )

    def reconnect(self) -> None:
        """Take up whatever file is at the path now, remembering nothing of the last."""
        old, self.connection = self.connection, self._connect()
        old.close()

    def close(self) -> None:
        self.is_closed = True
        self.connection.close()

    def stamp(self) -> Stamp | None:
        try:
            status = self.location.stat()
        except OSError:
            return None
        return Stamp(status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)

    def begin(self, *, writing: bool) -> None:
        if writing and not self.location.stat().st_mode & 0o222:  # which would not stop root
            raise Unavailable(self.path, _OBSTACLES["SQLITE_READONLY"])
        for statement in _BEGIN_WRITING if writing else ("BEGIN",):
            self.connection.execute(statement)

    def check_format(self) -> None:
        """The quick checks that every opening makes."""
        db = self.connection
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise BadInput(self.path, _NOT_A_CAMPAIGN)
        check_format_version(self.path, format_of(db))
        # SQLite notices whole pages that are missing, but reads the lost end of one as zeros.
        if (stamp := self.stamp()) and stamp.size % db.execute("PRAGMA page_size").fetchone()[0]:
            raise BadInput(self.path, DAMAGED)
        if stray := db.execute(_STRAY_STEPS, {"head": head_of(db)}).fetchone():
            raise DamagedEntry(self.path, stray[0])

    def check_pages(self) -> None:
        """Have SQLite read every page, and compare every index with its table."""
        if self.connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise BadInput(self.path, DAMAGED)

    @contextmanager
    def explaining(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.ProgrammingError, sqlite3.InterfaceError):
            raise
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorname", "")
            family = "_".join(code.split("_")[:2])
            if family in _OBSTACLES:
                raise Unavailable(self.path, _OBSTACLES.get(code, _OBSTACLES[family])) from error
            raise BadInput(self.path, _TROUBLES.get(family, f"is damaged ({str(error)[:80]})")) from error
        except UnicodeDecodeError as error:  # SQLite's own message quoted some damaged text
            raise BadInput(self.path, DAMAGED) from error
