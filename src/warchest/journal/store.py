"""Reads and writes a campaign file: one SQLite database, whole whenever no write is under way."""

import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from sqlite3 import Connection
from typing import Any, Self

from warchest.base.errors import BadInput, Unavailable
from warchest.journal import digests, schema
from warchest.journal.backup_names import BEFORE_UPGRADE, write_backup
from warchest.journal.database import DamagedEntry, Database
from warchest.journal.entries import Entry
from warchest.journal.schema import FORMAT_VERSION, EntryRow, StepRow
from warchest.journal.watcher import FileSwap, Watcher

# SQLite lets any column hold any type, so the last one here says whether the row is sound.
_ENTRIES = """SELECT id, kind, target, at, seat, release, scopes, note, {reach},
    (kind = 'do' OR kind IN ('undo', 'redo', 'retcon')
        AND typeof(target) = 'integer' AND target BETWEEN 1 AND id - 1)
    AND typeof(max(at, seat, release, scopes, note)) = 'text'
    FROM entry WHERE {which} ORDER BY id"""


def claim(path: Path) -> None:
    """Take a name for a new campaign, never over another file."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        raise BadInput(path, "already exists; choose another name") from None
    except OSError as error:
        raise BadInput(path, f"cannot be made: {error.strerror}") from None


@contextmanager
def new_file(path: Path, about: Mapping[str, str]) -> Iterator[Connection]:
    """Make a campaign file, with whatever rows the caller adds. If that fails, no file is left."""
    claim(path)
    try:
        with closing(Database(path)) as database, database.explaining():
            database.begin(writing=True)
            schema.create_tables(database.connection, about)
            yield database.connection
            database.connection.commit()
    except BaseException:
        path.unlink()
        raise


class Store:
    """Every query runs inside `reading` or `writing`, which nest, and which one thread holds at a time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        self._database = Database(path)
        self._watcher = Watcher(self._database)
        self._pages_checked = 0  # in which of the watcher's connections
        self._is_writing = False
        self._is_appended = False
        self._rollbacks = 0
        self._format_1: bytes | None = None  # the file as it was before this write, until it is migrated

    @classmethod
    def create(cls, path: Path, about: Mapping[str, str]) -> Self:
        with new_file(path, about):
            pass
        return cls.open(path)

    @classmethod
    def open(cls, path: Path) -> Self:
        store = cls(path)
        try:
            store.head()
        except BadInput:
            store.close()
            raise
        return store

    def close(self) -> None:
        with self._lock:
            self._watcher.close()

    @property
    def _db(self) -> Connection:
        return self._database.connection

    def reading(self) -> AbstractContextManager[None]:
        return self._transaction(writing=False)

    def writing(self) -> AbstractContextManager[None]:
        """Take the write lock. An earlier format is migrated if, and only if, something is then saved."""
        return self._transaction(writing=True)

    @contextmanager
    def _transaction(self, *, writing: bool) -> Iterator[None]:
        with self._lock, self._database.explaining():
            if self._database.is_closed:  # such as under a request that was on its way
                raise Unavailable(self.path, "has been closed, so nothing was changed")
            if self._db.in_transaction:
                if writing and not self._is_writing:
                    raise RuntimeError("A write cannot begin inside `reading`: take `writing` first")
                yield
                return
            try:
                self._watcher.begin(writing=writing)
                self._is_writing = writing
                if writing:
                    self._prepare_to_write()
                changes = self._db.total_changes
                yield
                if self._db.total_changes != changes:
                    self.migrate()
                    self._watcher.commit()
                self._is_appended = False
            finally:
                self._rollbacks += self._is_appended
                self._is_appended, self._format_1 = False, None
                self._db.rollback()

    def _prepare_to_write(self) -> None:
        # Opening reads only some pages, and a damaged file must be left as it is.
        if self._pages_checked != self._watcher.connections:
            self._database.check_pages()
            self._pages_checked = self._watcher.connections
        if self.format() < FORMAT_VERSION:
            self._format_1 = self._db.serialize()

    def migrate(self) -> None:
        """Bring the file to the present format, as part of the write that is under way."""
        if self._format_1 is None:
            return
        try:
            write_backup(self._database.location, self._format_1, self.head(), BEFORE_UPGRADE)
        except BadInput as error:
            cause = "comes from an earlier Warchest, and is not changed until it has been backed up"
            raise Unavailable(self.path, f"{cause}. {error}") from None
        schema.add_format_2(self._db)
        digests.fill_in(self._db, self.head())
        self._format_1 = None

    def keep_mirror(self) -> None:
        """Be ready from now on to rescue all that the file holds. A store that has written already is."""
        with self._lock:
            self._watcher.wants_mirror = True
            self.head()

    def swaps(self) -> tuple[FileSwap, ...]:
        """Each time that the file has been replaced by one that lacked something, since it was opened."""
        with self.reading():
            return tuple(self._watcher.swaps)

    @property
    def generation(self) -> int:
        """Goes up whenever entries that have been read may be gone, which spoils what was made of them."""
        return self._rollbacks + len(self._watcher.swaps)

    def verify(self) -> None:
        """Check every page of the file, and every entry against its digest."""
        with self.reading():
            self._database.check_pages()
            if self.format() == 1:
                return
            for entry, digest in digests.chain(self._db, self.head()):
                if entry.digest != digest:
                    cause = "has been changed since it was written: the file is damaged"
                    raise DamagedEntry(self.path, entry.id, cause)

    def image(self) -> bytes:
        """The whole file. Reading it as a file would drop this process's locks on it."""
        with self.reading():
            self._database.check_pages()
            return self._db.serialize()

    def query(self, sql: str, *parameters: object) -> list[Any]:
        with self.reading():
            return self._db.execute(sql, parameters).fetchall()

    def format(self) -> int:
        with self.reading():
            return schema.format_of(self._db)

    def about(self) -> dict[str, str]:
        return self._watcher.about

    def head(self) -> int:
        with self.reading():
            return schema.head_of(self._db)

    def digest(self, entry: int) -> str | None:
        """What identifies the whole journal up to this entry, in any format. None for no such entry."""
        with self.reading():
            return digests.digest_of(self._db, entry)

    def entries(self, after: int = 0) -> list[Entry]:
        return self._entries("id > ?", after)

    def corrections(self) -> list[Entry]:
        """The undos, redos and retcons."""
        return self._entries("kind != 'do'")

    def _entries(self, which: str, *parameters: object) -> list[Entry]:
        with self.reading():
            sql = _ENTRIES.format(reach="NULL" if self.format() == 1 else "reach", which=which)
            rows = self.query(sql, *parameters)
        if damaged := next((row for row in rows if not row[-1]), None):
            raise self.damaged(damaged[0])
        return [
            Entry._make((*row[:6], frozenset(row[6].split(",")), row[7], self._reach(row[0], row[8])))
            for row in rows
        ]

    def _reach(self, entry: int, text: str | None) -> frozenset[int] | None:
        try:
            return None if text is None else frozenset(map(int, text.split(",")))
        except (ValueError, TypeError):
            raise self.damaged(entry) from None

    def damaged(self, entry: int) -> DamagedEntry:
        return DamagedEntry(self.path, entry)

    def releases_since(self, entry: int) -> set[str]:
        return {
            release for (release,) in self.query("SELECT DISTINCT release FROM entry WHERE id >= ?", entry)
        }

    def entry_made_once(self, key: str | None) -> int | None:
        return next((id_ for (id_,) in self.query("SELECT id FROM entry WHERE once = ?", key)), None)

    def rows(self, last: int) -> Iterator[tuple[EntryRow, list[StepRow]]]:
        """Each entry up to `last` with the steps that it holds. Read them inside `reading`."""
        return digests.rows_of(self._db, 1, last)

    def effects(self, first: int, last: int) -> Iterator[tuple[int, int, str, str, str]]:
        """Just what opening needs of `steps`: home, entry, game, effects, rolls."""
        columns = "home, entry, game, effects, rolls"
        sql = f"SELECT {columns} FROM step WHERE home BETWEEN ? AND ? ORDER BY home, rowid"
        return self._db.execute(sql, (first, last))

    def first_home(self, scope: str) -> int:
        """The entry at which a force, war, fleet or skirmish was founded."""
        return int(self.query("SELECT home FROM step WHERE scope = ? LIMIT 1", scope)[0][0])

    def game_of(self, scope: str) -> str:
        return str(self.query("SELECT game FROM step WHERE scope = ? LIMIT 1", scope)[0][0])

    def steps(self, first: int, last: int) -> list[StepRow]:
        """Every version of the steps that stand at these entries: by home, and there the oldest first."""
        sql = "SELECT * FROM step WHERE home BETWEEN ? AND ? ORDER BY home, rowid"
        return [StepRow(*row) for row in self.query(sql, first, last)]

    def steps_holding(self, text: str) -> Iterator[StepRow]:
        """Those with an effect that holds this id or kind, latest first. Read them inside `reading`."""
        sql = "SELECT * FROM step WHERE instr(effects, ?) ORDER BY home DESC, rowid DESC"
        return (StepRow(*row) for row in self._db.execute(sql, (f'"{text}"',)))

    def append(self, entry: Entry, steps: Iterable[StepRow] = (), once: str | None = None) -> None:
        """Add the next entry, inside `writing`."""
        self.migrate()
        self._is_appended = True
        reach = None if entry.reach is None else ",".join(map(str, sorted(entry.reach)))
        row = EntryRow(*entry[:6], ",".join(sorted(entry.scopes)), entry.note, once, reach)
        held = list(steps)
        schema.insert(
            self._db, "entry", [row._replace(digest=digests.link(self.digest(row.id - 1), row, held))]
        )
        schema.insert(self._db, "step", held)
