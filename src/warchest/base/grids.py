"""A CSV file or a workbook as rows of values, in each of the ways that it might be meant."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from io import BytesIO, StringIO
from itertools import islice
from typing import Any, NamedTuple

from warchest.base.archives import is_archive, members
from warchest.base.errors import BadInput, Problem
from warchest.base.files import Document
from warchest.base.limits import CELLS_IN_A_WORKSHEET

Line = tuple[int, Sequence[object]]  # its number, from 1, and its values
Place = tuple[int, int]  # the number of a line, and the index of a column

_DELIMITERS = "\t,;|"  # a file of one column takes the first, which no name holds
_OPENING_LINES = 50
_SEP_LINE = re.compile(r'"?sep=(?P<delimiter>[^\w\r\n"])"?[\t,;|]*(?=[\r\n])', re.IGNORECASE)
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb'[<:]c\s[^<>]*?\br="([A-Z]{1,3})([0-9]{1,9})"[^<>]*(?<!/)>')
_ERROR_CELL = re.compile(rb'[<:]c\s[^<>]*?\br="([A-Z]{1,3}[0-9]{1,9})"[^<>]*\bt="e"')


class Grid(NamedTuple):
    opening: Sequence[Line]  # enough to find the header in
    lines: Callable[[], Sequence[Line]]
    delimiter: str = ""
    worksheet: str = ""
    merged: frozenset[Place] = frozenset()  # cells that hold a copy of the one above, with which they merge
    warnings: tuple[str, ...] = ()


def is_workbook(document: Document) -> bool:
    return is_archive(document) or document.data.startswith(_OLD_EXCEL)


def grids(document: Document) -> list[Grid]:
    """Read a grid for each worksheet of a workbook, or for each delimiter that a text might have."""
    if is_workbook(document):
        return _worksheets(document)
    text = document.text()
    named = _SEP_LINE.match(text)
    if named:
        text = text[named.end() :]
    return [
        Grid(_opening(text, delimiter), partial(_lines, document.name, text, delimiter), delimiter)
        for delimiter in (named["delimiter"] if named else _DELIMITERS)
    ]


def _opening(text: str, delimiter: str) -> list[Line]:
    lines: list[Line] = []
    with suppress(_BadQuotes):  # told of later, if this proves to be the delimiter
        lines.extend(islice(_split(text, delimiter, strict=False), _OPENING_LINES))
    return lines


def _lines(name: str, text: str, delimiter: str) -> list[Line]:
    try:
        try:
            return list(_split(text, delimiter))
        except _BadQuotes:
            if delimiter in ",;":
                raise
            # Many programs that write tabs or pipes quote nothing, so a quotation mark is just text.
            return list(_split(text, delimiter, quoted=False))
    except _BadQuotes as error:
        cause = "has a quotation mark that is out of place or never closed. Is the file cut short?"
        raise BadInput(name, [Problem(f"line {error.args[0]}", cause)]) from None


class _BadQuotes(Exception):
    """A quotation mark that is not closed, with the number of its line."""


def _split(text: str, delimiter: str, *, strict: bool = True, quoted: bool = True) -> Iterator[Line]:
    reader = csv.reader(
        (line.rstrip(" \r\n") + "\n" for line in StringIO(text, newline="")),
        delimiter=delimiter,
        strict=strict,
        skipinitialspace=True,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )
    number = 1
    try:
        for values in reader:
            if any(map(str.strip, values)):
                yield number, values
            number = reader.line_num + 1
    except csv.Error:
        raise _BadQuotes(number) from None


def _worksheets(document: Document) -> list[Grid]:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError

    errors: list[bytes] = []
    if is_archive(document):
        for _path, xml in members(document, lambda path: "worksheets/" in path):
            _check_extent(document.name, xml)
            errors += _ERROR_CELL.findall(xml)
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(document.data))
        sheets = map(book.get_sheet_by_name, book.sheet_names)
        tables = [(it.name, it.to_python(skip_empty_area=False), it.merged_cell_ranges) for it in sheets]
    except PasswordError:
        raise BadInput(document.name, "is locked with a password. Save a copy without one.") from None
    except (CalamineError, OSError, ValueError, OverflowError):
        raise BadInput(document.name, "is not a workbook, or is damaged") from None
    cells = b", ".join(errors[:20]).decode() + ("…" if errors[20:] else "")
    warnings = (f"These cells of the workbook hold an error such as #REF!, and count as blank: {cells}.",)
    found = []
    for name, table, ranges in tables:
        lines = [line for line in enumerate(table, 1) if any(str(value).strip() for value in line[1])]
        merged = frozenset(_fill_merged(table, ranges or ()))
        found.append(Grid(lines[:_OPENING_LINES], lines.copy, "", name, merged, warnings if errors else ()))
    return found


def _fill_merged(table: list[list[Any]], ranges: Iterable[tuple[Place, Place]]) -> Iterator[Place]:
    """A workbook keeps a merged cell's value in its first row alone, though it shows beside them all."""
    for (top, column), (bottom, _) in ranges:
        for row in range(top + 1, min(bottom + 1, len(table))):
            if column >= len(table[top]) or table[top][column] == "" or table[row][column] != "":
                break
            table[row][column] = table[top][column]
            yield row + 1, column


def _check_extent(name: str, xml: bytes) -> None:
    """Refuse a far-off stray cell: calamine lays out every cell up to it, and would fill the memory."""
    if cells := _FILLED_CELL.findall(xml):
        letters = max((column for column, _ in cells), key=lambda column: (len(column), column))
        width = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))
        height = max(int(row) for _, row in cells)
        if width * height > CELLS_IN_A_WORKSHEET:
            raise BadInput(
                name,
                f"reaches column {letters.decode()} and row {height:,}, which is over the limit of "
                f"{CELLS_IN_A_WORKSHEET:,} cells in a worksheet. Clear any stray cells.",
            )


def column_letters(index: int) -> str:
    """A column's name in a spreadsheet: A for 0, and AA for 26."""
    before, letter = divmod(index, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + letter)
