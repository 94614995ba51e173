"""Notices when the file under a running program is swapped, and rescues the line of play that it held."""

import logging
import time
from bisect import bisect_left
from dataclasses import dataclass
from pathlib import Path
from sqlite3 import Connection
from typing import Any, NamedTuple, Self

from warchest.base.errors import BadInput, Stale, Unavailable
from warchest.journal.backup_names import RESCUED, write_backup
from warchest.journal.database import Database, Stamp
from warchest.journal.digests import digest_of, link, rows_of
from warchest.journal.mirror import Mirror
from warchest.journal.schema import format_of, head_of

# A file can change twice within one tick of its file system's clock, and the coarsest tick is FAT's.
_TICK_NS = 2 * 10**9
_FINE_TICK_NS = 50_000_000  # well above that of any disk that keeps fractions of a second

logger = logging.getLogger("warchest")


@dataclass(frozen=True)
class FileSwap:
    """A file that lacked some of what the program had seen. `rescue` holds all that, if it had a mirror."""

    text: str
    rescue: Path | None


class _Mark(NamedTuple):
    """The newest things seen in the file, which any later state of the same line of play still holds."""

    about: list[Any]
    head: int
    format: int
    digest: str | None
    draft: tuple[Any, ...] | None

    @classmethod
    def of(cls, db: Connection) -> Self:
        head, version = head_of(db), format_of(db)
        draft = db.execute("SELECT * FROM draft WHERE version = (SELECT max(version) FROM draft)").fetchone()
        return cls(_about(db), head, version, _digest(db, head, version), draft)

    def has_entries_in(self, db: Connection) -> bool:
        return _about(db) == self.about and _digest(db, self.head, self.format) == self.digest

    def has_drafts_in(self, db: Connection) -> bool:
        if self.draft is None:
            return True
        same_or_later = "SELECT 1 FROM draft WHERE key = ? AND (version > ? OR (version, body) IS (?, ?))"
        key, version, _seat, body = self.draft
        return bool(db.execute(same_or_later, (key, version, version, body)).fetchone())


def _about(db: Connection) -> list[Any]:
    return db.execute("SELECT * FROM about ORDER BY key").fetchall()


def _digest(db: Connection, entry: int, version: int) -> str | None:
    """Working out format 1's whole chain would double the time to open it, so its last link has to do."""
    if version > 1:
        return digest_of(db, entry)
    return next((link(None, *rows) for rows in rows_of(db, entry, entry)), None)


class Watcher:
    """Begins and commits every transaction, so that none is about a file that is no longer there."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._stamp: Stamp | None = None
        self._is_settled = False  # the stamp was old when the file was last looked into, so can be trusted
        self._locked_at: Stamp | None = None
        self._mark: _Mark | None = None
        self._mirror: Mirror | None = None
        self._rescue: Path | None = None  # of the mirror as it is now
        self.wants_mirror = False
        self.swaps: list[FileSwap] = []
        self.connections = 0

    @property
    def about(self) -> dict[str, str]:
        """That table, as it was when the file was last looked into."""
        return dict(self._mark.about if self._mark else ())

    def begin(self, *, writing: bool) -> None:
        database, stamp, now = self._database, self._database.stamp(), time.time_ns()
        self.wants_mirror |= writing
        is_unchanged = stamp is not None and stamp == self._stamp
        if is_unchanged and self._is_settled and not writing and bool(self._mirror) == self.wants_mirror:
            database.begin(writing=False)
            return
        self._stamp = None
        try:
            with database.explaining():
                if is_unchanged:
                    # SQLite trusts its cache while the file's count of changes is the same, as a fork's is.
                    database.connection.execute("PRAGMA shrink_memory")
                else:
                    database.reconnect()
                    self.connections += 1
                database.begin(writing=writing)
                self._locked_at = database.stamp()
                database.check_format()
                self._catch_up(database.connection)
        except BadInput as error:
            if isinstance(error, Unavailable) or not self._mirror:
                raise
            kept = f"What it held is kept in {self._rescued().name}, among its backups"
            raise BadInput(error.source, f"{error.problems[0]}. {kept}") from error
        self._stamp = stamp
        self._is_settled = stamp is not None and now - max(stamp.modified, stamp.changed) > _tick_of(stamp)

    def _catch_up(self, db: Connection) -> None:
        mark = _Mark.of(db)
        if mark == self._mark and bool(self._mirror) == self.wants_mirror:
            return
        if self._mark and not (self._mark.has_entries_in(db) and self._mark.has_drafts_in(db)):
            self._note_swap(self._mark, mark, db)
            self._mirror = None
        self._keep(self._mirrored(db), mark)

    def commit(self) -> None:
        """Commit a write, unless the file was copied over while it was being decided."""
        db = self._database.connection
        try:
            # Read before the commit: the moment after it, the file may already be another.
            mirror, mark = self._mirrored(db), _Mark.of(db)
            if self._database.stamp() != self._locked_at:
                raise Stale(
                    "The campaign's file changed just now, so nothing was saved. Check, and try again."
                )
            db.commit()
        except BaseException:
            if self._mirror:
                self._mirror.db.rollback()
            raise
        self._keep(mirror, mark)
        self._stamp, self._is_settled = self._database.stamp(), False

    def _mirrored(self, db: Connection) -> Mirror | None:
        if self._mirror and self._mirror.can_follow(db):
            self._mirror.follow(db)
            return self._mirror
        return Mirror(db) if self.wants_mirror else None

    def _keep(self, mirror: Mirror | None, mark: _Mark) -> None:
        if mirror:
            mirror.db.commit()
        self._mirror, self._mark, self._rescue = mirror, mark, None

    def _note_swap(self, was: _Mark, now: _Mark, db: Connection) -> None:
        rescue = self._rescued() if self._mirror else None
        kept = f" All that it held before is kept in {rescue.name}, among its backups." if rescue else ""
        replaced = f"{self._database.path.name} was replaced, while it was open, by {self._by(was, now, db)}."
        self.swaps.append(FileSwap(f"{replaced} Play goes on from the file as it is now.{kept}", rescue))
        logger.warning(self.swaps[-1].text)

    def _by(self, was: _Mark, now: _Mark, db: Connection) -> str:
        if was.about != now.about:
            return "another campaign"
        if was.has_entries_in(db):
            return "a copy that lacks the latest work in progress, such as a report, a basket or a sealed bid"
        if not self._mirror:
            return f"a copy that lacks entry {was.head} as it was here"
        ours = self._mirror.db
        ids = range(1, was.head + 1)
        shared = bisect_left(ids, True, key=lambda id_: digest_of(ours, id_) != digest_of(db, id_))
        lacks = f"entry {was.head}" if shared + 1 == was.head else f"entries {shared + 1} to {was.head}"
        if shared == now.head:
            return f"an older copy, which lacks {lacks}"
        return f"a copy that was played on elsewhere after entry {shared} and lacks your {lacks}"

    def _rescued(self) -> Path:
        """Write the mirror out. Until that can be done, the mirror is kept and the file is not used."""
        assert self._mirror
        if self._rescue is None:
            db, path = self._mirror.db, self._database.location
            try:
                self._rescue = write_backup(path, db.serialize(), head_of(db), RESCUED)
            except BadInput as error:
                cause = f"was replaced while it was open, and what it held cannot be rescued yet. {error}"
                raise Unavailable(self._database.path, cause) from None
        return self._rescue

    def close(self) -> None:
        """Take a last look, since the mirror is about to go."""
        try:
            if self._mirror and self._database.location.parent.is_dir():
                self.begin(writing=False)
        except BadInput as error:
            logger.warning(error)
        finally:
            self._mirror = None
            self._database.close()


def _tick_of(stamp: Stamp) -> int:
    return _FINE_TICK_NS if stamp.modified % 10**9 and stamp.changed % 10**9 else _TICK_NS
