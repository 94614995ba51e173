"""A collection of assignment tables: keeping it, choosing from it, and following its references."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePosixPath
from posixpath import commonpath
from typing import Any

from warchest.base.data_files import READINGS_KEPT, to_read, to_write
from warchest.base.errors import BadInput, UnknownName, WayOut
from warchest.base.exact import counted
from warchest.base.files import Document
from warchest.base.json_files import JsonFile
from warchest.base.limits import TABLE_REFERENCE_DEPTH
from warchest.base.memo import cached_property
from warchest.base.names import folded, nearest
from warchest.catalog import Catalog, load_catalog
from warchest.catalog.spellings import loose_words
from warchest.exchange.assignment_tables import Row, Table, read_tables

_NEGLIGIBLE = 0.01  # tables that refer to each other always leave some chance of going on for ever
_NAMES_LISTED = 8


class Tables:
    def __init__(self, tables: Iterable[Table]) -> None:
        self.by_path = {table.path: table for table in tables}

    def __len__(self) -> int:
        return len(self.by_path)

    def matching(self, phrase: str) -> list[Table]:
        """Faction, class and rating are written only in the path and title, which must have every word."""
        wanted = set(loose_words(phrase))
        return [self.by_path[path] for path, words in self._words.items() if wanted <= words]

    def find(self, phrase: str) -> list[Table]:
        if found := self.matching(phrase):
            return found
        if not self:
            raise UnknownName(
                "No assignment tables have been imported.",
                (),
                WayOut("Import some first.", command="tables import"),
            )
        titles = (table.title for table in self.by_path.values())
        raise UnknownName(f'No assignment table matches "{phrase}".', nearest(phrase, titles))

    def referred_to(self, row: Row, table: Table) -> Table | None:
        """Of several tables with the title, the one filed nearest [ruling]."""
        titled = self._by_title.get(folded(row.reference), [])
        return max(titled, key=lambda other: len(commonpath([other.path, table.path])), default=None)

    def chances(self, chosen: Sequence[Table]) -> dict[tuple[str, int], float]:
        """How often each unit row, by path and index, comes up in one roll on each `chosen` table."""
        visits: dict[str, float] = defaultdict(float)
        arriving = {table.path: 1.0 for table in chosen}
        shares = lru_cache(maxsize=None)(self._shares)
        for _ in range(TABLE_REFERENCE_DEPTH + 1):
            onward: dict[str, float] = defaultdict(float)
            for path, chance in arriving.items():
                visits[path] += chance
                for target, share in shares(path)[1]:
                    onward[target] += chance * share
            arriving = onward
        if endless := [path for path, chance in arriving.items() if chance > _NEGLIGIBLE]:
            cause = f"is reached past the limit of {TABLE_REFERENCE_DEPTH} table references in one roll"
            raise BadInput(endless[0], cause)
        return {
            (path, index): chance * share
            for path, chance in visits.items()
            for index, share in shares(path)[0]
        }

    def _shares(self, path: str) -> tuple[list[tuple[int, float]], list[tuple[str, float]]]:
        """The chances of a table's unit rows and of its references, less any that lead nowhere."""
        table = self.by_path[path]
        units = [(index, row.weight) for index, row in enumerate(table.rows) if not row.reference]
        targets = ((self.referred_to(row, table), row.weight) for row in table.rows if row.reference)
        onward = [(target.path, weight) for target, weight in targets if target]
        whole = sum(weight for _, weight in (*units, *onward))
        return [(index, weight / whole) for index, weight in units], [(to, w / whole) for to, w in onward]

    def gaps(self, tables: Iterable[Table], catalog: Catalog) -> list[str]:
        """Warnings for the rows of these tables that cannot be rolled."""
        rows = [(table, row) for table in tables for row in table.rows]
        names = Counter(row.name for _, row in rows if not row.reference)
        unknown = [name for name, _ in names.most_common() if catalog.get(name) is None]
        dangling = list(
            {row.reference: 0 for t, row in rows if row.reference and not self.referred_to(row, t)}
        )
        warnings = []
        if unknown:
            warnings.append(
                f"The catalogue lacks {len(unknown):,} of the {counted(len(names), 'design')} in these"
                f" tables, whose rows are left out: {_some(unknown)}."
            )
        if dangling:
            warnings.append(f"Rows that refer to missing tables are left out: {_some(dangling)}.")
        return warnings

    @cached_property
    def folders(self) -> list[str]:
        """Phrases to suggest: each era's factions, as far as the folders tell them."""
        parents = (PurePosixPath(path).parent.parts[1:] for path in self.by_path)
        named = ([part for part in parts if not part.endswith(".zip")] for parts in parents)
        return sorted({" / ".join(parts[:depth]) for parts in named if parts for depth in (2, 3)})

    @cached_property
    def _words(self) -> dict[str, set[str]]:
        return {path: set(loose_words(f"{path} {table.title}")) for path, table in self.by_path.items()}

    @cached_property
    def _by_title(self) -> dict[str, list[Table]]:
        titled = defaultdict(list)
        for table in self.by_path.values():
            titled[folded(table.title)].append(table)
        return titled


_NONE = Tables(())


def _some(names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMES_LISTED:,} more" if len(names) > _NAMES_LISTED else ""
    return "; ".join(names[:_NAMES_LISTED]) + more


@dataclass(frozen=True)
class TablesImported:
    imported: int
    total: int
    warnings: tuple[str, ...]


def _tables(stored: Any) -> Tables:
    return Tables(Table(at, title, tuple(map(Row._make, rows))) for at, title, rows in stored["tables"])


_FILE = JsonFile(format=1, build=_tables, remedy="import your tables again")
_NAME = "tables.json"


def load_tables() -> Tables:
    """Those in the user's data folder. They are read again only when they change."""
    return _stored(versions[-1]) if (versions := to_read(_NAME)) else _NONE


@lru_cache(maxsize=READINGS_KEPT)
def _stored(version: tuple[Path, object]) -> Tables:
    return _FILE.read(Document.read(version[0]))


def import_tables(sources: Iterable[str | Path | Document]) -> TablesImported:
    """A table replaces one at the same path, or its own copy from another folder."""

    def identity(table: Table) -> tuple[object, ...]:
        return PurePosixPath(table.path).name, table.title, table.rows

    read = [read_tables(source) for source in sources]
    new = [table for tables, _ in read for table in tables]
    again = set(map(identity, new))
    whole = Tables([*(old for old in load_tables().by_path.values() if identity(old) not in again), *new])
    warnings = (*(warning for _, told in read for warning in told), *whole.gaps(new, load_catalog()))
    _FILE.write(to_write(_NAME), tables=[table[:3] for table in whole.by_path.values()])
    return TablesImported(len(new), len(whole), warnings)
