"""The tables of a campaign file and their rows, as docs/file-format.md describes them."""

from collections.abc import Iterable, Mapping, Sequence
from sqlite3 import Connection
from typing import NamedTuple

from warchest.base.errors import BadInput

APPLICATION_ID = int.from_bytes(b"WARC")
FORMAT_VERSION = 2

_FORMAT_1 = (
    f"PRAGMA application_id = {APPLICATION_ID}",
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
# It only adds, and each new column's default is also its row type's, so format 1 is read as it stands.
_FORMAT_2 = (
    "ALTER TABLE entry ADD COLUMN reach TEXT",
    "ALTER TABLE entry ADD COLUMN digest TEXT",
    "ALTER TABLE step ADD COLUMN shared_with TEXT NOT NULL DEFAULT ''",
    "CREATE TABLE picture (sha256 TEXT PRIMARY KEY, media_type TEXT NOT NULL, data BLOB NOT NULL)",
    "PRAGMA user_version = 2",
)


class EntryRow(NamedTuple):
    id: int
    kind: str
    target: int | None
    at: str
    seat: str
    release: str
    scopes: str
    note: str
    once: str | None
    reach: str | None = None
    digest: str | None = None


class StepRow(NamedTuple):
    entry: int
    id: str
    home: int
    game: str
    scope: str
    rules: str
    command: str
    rolls: str
    overrule: str
    prices: str
    effects: str
    lines: str
    shared_with: str = ""

    @property
    def scopes(self) -> tuple[str, ...]:
        return (self.scope, *self.shared_with.split(",")) if self.shared_with else (self.scope,)


def create_tables(db: Connection, about: Mapping[str, str]) -> None:
    for statement in _FORMAT_1:
        db.execute(statement)
    add_format_2(db)
    insert(db, "about", about.items())


def add_format_2(db: Connection) -> None:
    """Widen format 1's tables. The entries' digests are left to be filled in."""
    for statement in _FORMAT_2:
        db.execute(statement)


def insert(db: Connection, table: str, rows: Iterable[Sequence[object]]) -> None:
    """Add whole rows. A draft's takes the place of its earlier version."""
    if rows := list(rows):
        verb = "REPLACE" if table == "draft" else "INSERT"
        db.executemany(f"{verb} INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)


def format_of(db: Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def head_of(db: Connection) -> int:
    """The newest entry's id, or 0."""
    return int(db.execute("SELECT coalesce(max(id), 0) FROM entry").fetchone()[0])


def check_format_version(source: object, version: int) -> None:
    if version > FORMAT_VERSION:
        formats = f"format {version}; this one reads {FORMAT_VERSION}"
        raise BadInput(source, f"comes from a newer Warchest ({formats}). Upgrade to open it")
