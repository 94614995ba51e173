"""Tables as people really save them, CSV or workbook, read by the names of their columns.

    sheet = read_sheet(document, {"design": ["Unit", "Mech"], "bv": ["Battle Value"]})
    units = [(row["design"].text, row["bv"].whole()) for row in sheet.rows()]
    sheet.check()

A cell that cannot be read gives None and is noted, so that `check` lists every problem at once.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from warchest.base.cells import Cell, letters_of, text_of
from warchest.base.errors import BadInput, Problem
from warchest.base.files import Document
from warchest.base.grids import Grid, Line, Place, column_letters, grids
from warchest.base.memo import cached_property
from warchest.base.numerals import decimal_mark

Columns = Mapping[str, Sequence[str]]  # each column's key, and what else its heading may be

_TOTAL = re.compile("(grand |sub)?totals?:?|sum:?", re.IGNORECASE)
_FIGURES = ("tons", "cost", "bv")  # only these show how numbers are written: a lance may be called "1,1"


@dataclass(frozen=True)
class Row:
    sheet: "Worksheet"
    number: int
    values: Sequence[object]
    typed: Mapping[str, str] = field(default_factory=dict)  # by key, in place of the cells

    def __getitem__(self, key: str) -> Cell:
        """The cell under `key`, which is blank where the sheet has no such column."""
        return Cell(self, key)

    @property
    def place(self) -> str:
        return f"{self.sheet.row_word} {self.number}"

    @property
    def as_in_the_file(self) -> "Row":
        return Row(self.sheet, self.number, self.values)

    @cached_property
    def texts(self) -> list[str]:
        return list(map(text_of, self.values))

    @property
    def is_total(self) -> bool:
        return bool(_TOTAL.fullmatch(next(filter(None, map(text_of, self.values)), "")))

    @property
    def has_slipped(self) -> bool:
        """Whether it is longer than the header."""
        return any(map(text_of, self.values[len(self.sheet.header) :]))

    def texts_from(self, key: str) -> list[str]:
        """The cell under `key` and all those to its right."""
        return [text_of(value) for value in self.values[self.sheet.columns.get(key, len(self.values)) :]]

    def refuse(self, cause: str) -> None:
        self.sheet.problems.append(Problem(self.place, cause))

    def refuse_slipped(self) -> None:
        self.refuse(f'has more cells than the header. Put quotes round any with a "{self.sheet.delimiter}".')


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
        merged: frozenset[Place] = frozenset(),
    ) -> None:
        self.source, self.row_word, self.delimiter, self.worksheet = source, row_word, delimiter, worksheet
        self.header = [text_of(heading) for heading in header]
        self.columns = _located(header, columns)
        self.problems: list[Problem] = []
        self.warnings: list[str] = []
        self.merged = merged
        self._thousands: dict[tuple[str, str], bool] = {}
        self.header_row = 0
        self.worksheets: list[str] = []  # all of its workbook's that hold anything
        self.above: list[Row] = []  # whatever stands above the header
        self.below = [Row(self, number, values) for number, values in lines]
        self._rows = [row for row in self.below if row.values != header and not row.is_total]

    def __contains__(self, key: str) -> bool:
        return key in self.columns

    def heading(self, index: int) -> str:
        return self.header[index] or f"column {column_letters(index)}"

    def is_in_use(self, index: int) -> bool:
        """Whether a column has a heading or anything under it."""
        return bool(self.header[index]) or any(any(row.texts[index : index + 1]) for row in self.below)

    @property
    def unknown(self) -> list[str]:
        """The headings that were not asked for, or that repeat a column."""
        unread = (index for index in range(len(self.header)) if index not in self.columns.values())
        return [self.heading(index) for index in unread if self.is_in_use(index)]

    def unread_warnings(self) -> list[str]:
        return [f"These columns were not read: {', '.join(unknown)}."] if (unknown := self.unknown) else []

    def rows(self, *, ragged: bool = False) -> Iterator[Row]:
        """The rows of data, without empty rows, totals or repeats of the header.

        A row longer than the header has slipped, and is refused unless the table is `ragged`.
        """
        for row in self._rows:
            if ragged or not row.has_slipped:
                yield row
            else:
                row.refuse_slipped()

    def check(self) -> None:
        if self.problems:
            raise BadInput(self.source, dict.fromkeys(self.problems))

    @cached_property
    def decimal_mark(self) -> str | None:
        return decimal_mark(text for key in _FIGURES for text in self._typed(key))

    def marks_thousands(self, key: str, mark: str) -> bool:
        """Whether a column of whole numbers has one such as `1,897`, which explains its `2,000`."""
        if (key, mark) not in self._thousands:
            marked = re.compile(rf"\d+{re.escape(mark)}(?!000)\d{{3}}")
            self._thousands[key, mark] = any(map(marked.fullmatch, self._typed(key)))
        return self._thousands[key, mark]

    def _typed(self, key: str) -> set[str]:
        index = self.columns.get(key)
        values = (row.values[index] for row in self._rows if index is not None and index < len(row.values))
        return {text_of(value) for value in values if isinstance(value, str)}


def heading_key(heading: str) -> str:
    """Equal for headings that differ only in case, spaces and punctuation, unless that is all they are."""
    return letters_of(heading) or heading


def _located(header: Sequence[object], columns: Columns) -> dict[str, int]:
    """Each key's column. Of two with one heading, the first; of two headings, the earlier named."""
    headings = [heading_key(text_of(heading)) for heading in header]
    located = {}
    for key, others in columns.items():
        if names := [name for name in map(heading_key, (key, *others)) if name and name in headings]:
            located[key] = headings.index(names[0])
    return located


class _Header(NamedTuple):
    known: int
    grid: Grid
    number: int
    values: Sequence[object]

    @property
    def rank(self) -> tuple[int, int]:
        if not self.known:
            return 0, sum(bool(text_of(value)) for value in self.values)
        return self.known, len(self.values) if self.grid.delimiter else 0


def read_sheet(
    document: Document,
    columns: Columns,
    *,
    worksheet: str = "",
    header_row: int | None = None,
    any_headings: bool = False,
) -> Worksheet:
    """The table whose header names the most `columns`, with whatever stands above that header left out.

    A `header_row` of 0 means that there is none. With `any_headings`, the fullest row will do for one.
    """
    found = [grid for grid in grids(document) if grid.opening]
    if not found:
        raise BadInput(document.name, "is empty")
    names = [grid.worksheet for grid in found if grid.worksheet]
    if worksheet and not (found := [it for it in found if it.worksheet.casefold() == worksheet.casefold()]):
        hint = f" It has {', '.join(names)}." if names else ""
        raise BadInput(document.name, f'has no worksheet called "{worksheet}" with anything in it.{hint}')
    headers = [
        _Header(len(_located(values, columns)), grid, number, values)
        for grid in found
        for number, values in grid.opening
        if header_row in (None, 0, number)
    ]
    if not headers:
        raise BadInput(document.name, f"has no headings in row {header_row}")
    best = max(headers, key=lambda header: header.rank)
    if not best.known and not any_headings:
        examples = ", ".join(list(columns)[:5]).replace("_", " ")
        raise BadInput(document.name, f"has no header row. A table needs headings such as {examples}.")
    sheet = _sheet_under(best, document.name, columns, is_headed=header_row != 0)
    sheet.worksheets = names
    if not worksheet and (others := [name for name in names if name != sheet.worksheet]):
        sheet.warnings.append(f"Only the worksheet {sheet.worksheet} was read, not {', '.join(others)}.")
    return sheet


def _sheet_under(header: _Header, source: str, columns: Columns, *, is_headed: bool) -> Worksheet:
    grid, lines, start = header.grid, header.grid.lines(), header.number if is_headed else 0
    sheet = Worksheet(
        source,
        header.values if is_headed else [""] * max(len(values) for _, values in lines),
        [line for line in lines if line[0] > start],
        columns,
        row_word="line" if grid.delimiter else "row",
        delimiter=grid.delimiter,
        worksheet=grid.worksheet,
        merged=grid.merged,
    )
    sheet.header_row, sheet.above = start, [Row(sheet, *line) for line in lines if line[0] < start]
    sheet.warnings += grid.warnings
    return sheet
