"""A CSV file or a workbook as rows of values, in each of the ways that it might be meant."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from io import BytesIO, StringIO
from itertools import islice
from typing import NamedTuple

from warchest.base.archives import is_archive, members
from warchest.base.errors import BadInput, Problem
from warchest.base.files import Document
from warchest.base.limits import CELLS_IN_A_WORKSHEET

Line = tuple[int, Sequence[object]]  # its number, from 1, and its values

_DELIMITERS = "\t,;|"  # a file of one column takes the first, which no name holds
_OPENING_LINES = 50
_SEP_LINE = re.compile(r'"?sep=(?P<delimiter>[^\w\r\n"])"?[\t,;|]*(?=[\r\n])', re.IGNORECASE)
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb'[<:]c\s[^<>]*?\br="([A-Z]{1,3})([0-9]{1,9})"[^<>]*(?<!/)>')


class Grid(NamedTuple):
    opening: Sequence[Line]  # enough to find the header in
    lines: Callable[[], Sequence[Line]]
    delimiter: str = ""
    worksheet: str = ""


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

    if is_archive(document):
        _check_extent(document)
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(document.data))
        tables = {
            name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in book.sheet_names
        }
    except PasswordError:
        raise BadInput(document.name, "is locked with a password. Save a copy without one.") from None
    except (CalamineError, OSError, ValueError, OverflowError):
        raise BadInput(document.name, "is not a workbook, or is damaged") from None
    found = []
    for name, table in tables.items():
        lines = [line for line in enumerate(table, 1) if any(str(value).strip() for value in line[1])]
        found.append(Grid(lines[:_OPENING_LINES], lines.copy, worksheet=name))
    return found


def _check_extent(document: Document) -> None:
    """Refuse a far-off stray cell: calamine lays out every cell up to it, and would fill the memory."""
    for _path, xml in members(document, lambda path: "worksheets/" in path):
        if cells := _FILLED_CELL.findall(xml):
            letters = max((column for column, _ in cells), key=lambda column: (len(column), column))
            width = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))
            height = max(int(row) for _, row in cells)
            if width * height > CELLS_IN_A_WORKSHEET:
                raise BadInput(
                    document.name,
                    f"reaches column {letters.decode()} and row {height:,}, which is over the limit of "
                    f"{CELLS_IN_A_WORKSHEET:,} cells in a worksheet. Clear any stray cells.",
                )


def column_letters(index: int) -> str:
    """A column's name in a spreadsheet: A for 0, and AA for 26."""
    before, letter = divmod(index, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + letter)
