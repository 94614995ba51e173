"""MegaMek's random assignment tables: a title, then a `unit name,weight` on each line."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from warchest.base.errors import BadInput
from warchest.base.files import Document
from warchest.exchange.archives import documents_in

_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_AFTER_THE_NAME = re.compile(
    r'([,;\t])\s{0,80}(?:(\d{1,15})|"(\d{1,15}|\d{1,3}(?:,\d{3}){1,4})")\s*(?=[,;\t]|$)'
)
_YEARS = range(2000, 4000)  # with which a title may end


class Row(NamedTuple):
    name: str
    weight: int

    @property
    def reference(self) -> str:
        """The title of the table that an `@` row rolls on."""
        return self.name[1:].strip() if self.name.startswith("@") else ""


class Table(NamedTuple):
    """Titles repeat, so its `path` is its key. The rows stay in order: the first is the lowest roll."""

    path: str
    title: str
    rows: tuple[Row, ...]
    warnings: tuple[str, ...] = ()


def _unquoted(text: str) -> str:
    """Without the quotation marks that a spreadsheet puts round a cell."""
    quoted = _QUOTED.fullmatch(text := text.strip())
    return " ".join((quoted[1].replace('""', '"') if quoted else text).split())


def _lines(document: Document) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(document.text().splitlines() if document.data else (), 1):
        line = re.sub(r'[,;\t]""(?=[,;\t]|\s*$)', ",", line).strip().rstrip(",; \t")
        line = _unquoted(line) if _QUOTED.fullmatch(line) else line
        if line and not line.startswith(("#", '"#')):
            yield number, line


def _weight_in(line: str) -> re.Match[str] | None:
    name = _QUOTED.match(line)
    return _AFTER_THE_NAME.search(line, name.end() if name else 0)


def _row(line: str) -> Row | None:
    match = _weight_in(line)
    weight = int(match[2] or match[3].replace(",", "")) if match else 0
    return Row(name, weight) if match and weight and (name := _unquoted(line[: match.start()])) else None


def _has_a_split_weight(line: str) -> bool:
    """MegaMek ignores a third column, and so reads 1,000 as 1."""
    match = _weight_in(line)
    return bool(match and re.match(r",\d{3}\b" if match[1] == "," else r",\d", line[match.end() :]))


def read_table(document: Document) -> Table:
    """A row without a weight is left out, as MegaMek leaves it. A file of comments is an empty table."""
    lines = list(_lines(document))
    if not lines:
        return Table(document.name, "", (), ("It has no title and no rows.",))
    (_, title), *rest = lines
    rows = {number: _row(line) for number, line in rest}
    if not (kept := tuple(filter(None, rows.values()))):
        raise BadInput(document.name, 'is not an assignment table: no line reads "unit name,weight"')
    warnings = [
        f'Line {number}, "{line[:60]}", is left out: it needs a name and a whole weight above 0.'
        for number, line in rest
        if rows[number] is None
    ]
    warnings += (
        f'Line {number}, "{line[:60]}", has a weight of {row.weight}, which ends at the comma. '
        "Write it as a whole number with no comma."
        for number, line in rest
        if (row := rows[number]) and _has_a_split_weight(line)
    )
    if (first := _row(title)) and first.weight not in _YEARS:
        warnings.insert(0, f'The first line, "{title[:60]}", is taken as the title. Is the title missing?')
    return Table(document.name, " ".join(title.split()), kept, tuple(warnings))


def read_tables(source: str | Path | Document) -> tuple[list[Table], list[str]]:
    """Every table in a folder, a zip or one file, and warnings. Paths begin at the source's own name."""
    whole = source.name if isinstance(source, Document) else str(Path(source).resolve())
    tables, warnings = [], []
    for document in documents_in(source if isinstance(source, Document) else whole, [".txt"]):
        path = Path(document.name).relative_to(Path(whole).parent).as_posix()
        try:
            table = read_table(document)._replace(path=path)
        except BadInput as error:
            if document.name == whole:
                raise
            warnings.append(f"{path}: {error.problems[0]}")
            continue
        warnings += (f"{path}: {warning}" for warning in table.warnings)
        tables += [table] if table.rows else []
    if not tables:
        raise BadInput(whole, "holds no assignment table. They are .txt files, in MegaMek's data/rat.")
    return tables, warnings
