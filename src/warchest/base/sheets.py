"""Tables as people really save them, CSV or workbook, read by the names of their columns.

    sheet = read_sheet(document, {"design": ["Unit", "Mech"], "bv": ["Battle Value"]})
    units = [(row["design"].text, row["bv"].whole()) for row in sheet.rows()]
    sheet.check()

A cell that cannot be read gives None and is noted, so that `check` lists every problem at once.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from warchest.base.cells import Cell, letters_of, text_of
from warchest.base.errors import BadInput, Problem
from warchest.base.files import Document
from warchest.base.grids import Line, grids
from warchest.base.numerals import decimal_mark

Columns = Mapping[str, Sequence[str]]  # each column's key, and what else its heading may be

_TOTAL = re.compile("(grand |sub)?totals?:?|sum:?", re.IGNORECASE)


@dataclass(frozen=True)
class Row:
    sheet: "Worksheet"
    number: int
    values: Sequence[object]

    def __getitem__(self, key: str) -> Cell:
        """The cell under `key`, which is blank where the sheet has no such column."""
        return Cell(self, key)

    @property
    def place(self) -> str:
        return f"{self.sheet.row_word} {self.number}"

    def texts_from(self, key: str) -> list[str]:
        """The cell under `key` and all those to its right."""
        return [text_of(value) for value in self.values[self.sheet.columns.get(key, len(self.values)) :]]

    def refuse(self, cause: str) -> None:
        self.sheet.problems.append(Problem(self.place, cause))


class Worksheet:
    def __init__(
        self,
        source: str,
        header: Sequence[object],
        lines: Sequence[Line],
        columns: Columns,
        *,
        row_word: str = "row",
        delimiter: str = "",
        worksheet: str = "",
    ) -> None:
        self.source, self.row_word, self.delimiter, self.worksheet = source, row_word, delimiter, worksheet
        self.header = [text_of(heading) for heading in header]
        self.columns = _located(header, columns)
        self.problems: list[Problem] = []
        self.warnings: list[str] = []
        self._lines = [line for line in lines if line[1] != header and not _is_total(line[1])]

    def __contains__(self, key: str) -> bool:
        return key in self.columns

    @property
    def unknown(self) -> list[str]:
        """The headings that were not asked for, or that repeat a column."""
        used = self.columns.values()
        return [heading for index, heading in enumerate(self.header) if heading and index not in used]

    def rows(self, *, ragged: bool = False) -> Iterator[Row]:
        """The rows of data, without empty rows, totals or repeats of the header.

        A row longer than the header has slipped, and is refused unless the table is `ragged`.
        """
        for number, values in self._lines:
            row = Row(self, number, values)
            if ragged or not any(map(text_of, values[len(self.header) :])):
                yield row
            else:
                row.refuse(f'has more cells than the header. Put quotes round any with a "{self.delimiter}".')

    def check(self) -> None:
        if self.problems:
            raise BadInput(self.source, dict.fromkeys(self.problems))

    @cached_property
    def decimal_mark(self) -> str | None:
        return decimal_mark(text for key in self.columns for text in self._typed(key))

    def marks_thousands(self, key: str, mark: str) -> bool:
        """Whether a column of whole numbers has one such as `1,897`, which explains its `2,000`."""
        return any(re.fullmatch(rf"\d+{re.escape(mark)}(?!000)\d{{3}}", text) for text in self._typed(key))

    def _typed(self, key: str) -> set[str]:
        index = self.columns[key]
        values = (values[index] for _, values in self._lines if index < len(values))
        return {text_of(value) for value in values if isinstance(value, str)}


def _is_total(values: Sequence[object]) -> bool:
    return bool(_TOTAL.fullmatch(next(filter(None, map(text_of, values)), "")))


def _located(header: Sequence[object], columns: Columns) -> dict[str, int]:
    """Each key's column. Of two with one heading, the first; of two headings, the earlier named."""
    headings = [letters_of(text_of(heading)) for heading in header]
    located = {}
    for key, others in columns.items():
        if names := [name for name in map(letters_of, (key, *others)) if name and name in headings]:
            located[key] = headings.index(names[0])
    return located


def read_sheet(document: Document, columns: Columns) -> Worksheet:
    """The table whose header names the most `columns`, with whatever stands above that header left out."""
    candidates = [
        (len(_located(values, columns)), len(values) if grid.delimiter else 0, grid, number, values)
        for grid in grids(document)
        for number, values in grid.opening
    ]
    if not candidates:
        raise BadInput(document.name, "is empty")
    known, _width, grid, start, header = max(candidates, key=lambda candidate: candidate[:2])
    if not known:
        examples = ", ".join(list(columns)[:5]).replace("_", " ")
        raise BadInput(document.name, f"has no header row. A table needs headings such as {examples}.")
    lines = [line for line in grid.lines() if line[0] > start]
    sheet = Worksheet(
        document.name,
        header,
        lines,
        columns,
        row_word="line" if grid.delimiter else "row",
        delimiter=grid.delimiter,
        worksheet=grid.worksheet,
    )
    rivals = {other.worksheet for count, _, other, _, _ in candidates if count > known / 2} - {grid.worksheet}
    if rivals:
        sheet.warnings.append(
            f"Only the worksheet {grid.worksheet} was read, not {', '.join(sorted(rivals))}."
        )
    return sheet
