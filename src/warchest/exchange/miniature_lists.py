"""A list of miniatures, typed a line at a time or kept in a spreadsheet."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from warchest.base.cells import letters_of, text_of
from warchest.base.errors import BadInput, Problem
from warchest.base.files import Document
from warchest.base.grids import grids, is_workbook
from warchest.base.limits import UNITS_IN_A_FORCE
from warchest.base.records import CONTROL_CHARACTERS
from warchest.base.sheets import Row, Worksheet, heading_key, read_sheet

Owned = list[tuple[str, int]]  # each name as it was written, and how many


class MiniatureList(NamedTuple):
    owned: Owned
    warnings: tuple[str, ...] = ()


COLUMNS = {
    "chassis": ["Miniature", "Mini", "Unit", "Mech", "Design", "Name", "Model"],
    "quantity": ["Qty", "Count", "Owned", "Number", "Amount"],
}
_HEADINGS = {letters_of(heading) for key, others in COLUMNS.items() for heading in (key, *others)}
_PERHAPS_NUMBERING = ("num", "nr", "no", "#")
_PERHAPS_QUANTITY = ("copies", "how many", *_PERHAPS_NUMBERING)
_COUNTS = range(UNITS_IN_A_FORCE + 1)
_NUMBER = r"(?P<number>-?\d{1,9}(?:[.,]\d+)?)"
_WRITTEN = (
    re.compile(rf"{_NUMBER} ?(?:[x×]? |×|[,;] ?)(?P<name>.+)", re.IGNORECASE),
    re.compile(rf"(?P<name>.+?) ?(?: [x×]|[×,;:=]) ?{_NUMBER}", re.IGNORECASE),
    # With more digits it is a model's year, and with no space before the dash its number.
    re.compile(r"(?P<name>.+?) ?[(\[][x×]? ?(?P<number>\d{1,3}) ?[x×]?[)\]]", re.IGNORECASE),
    re.compile(r"(?P<name>.+?) [-–—] ?(?P<number>\d{1,3})"),
)


def _checked(source: str, rows: Iterable[tuple[str, str, float]]) -> Owned:
    owned, problems = [], []
    for place, name, number in rows:
        if CONTROL_CHARACTERS.search(name) or not 0 < len(name) <= 200:
            problems.append(Problem(place, "needs a name of ordinary text"))
        elif number % 1 or not 0 <= number <= UNITS_IN_A_FORCE:
            problems.append(Problem(place, f"needs a whole number from 0 to {UNITS_IN_A_FORCE:,}"))
        else:
            owned.append((name, int(number)))
    if problems:
        raise BadInput(source, problems)
    return owned


def parse_miniatures(lines: Iterable[str], source: str = "The list of miniatures") -> Owned:
    """`2 Atlas`, `2x Atlas`, `Atlas x2`, `Atlas (2)` and `Atlas, 2` are all two; `Atlas` is one."""
    rows = []
    for number, typed in enumerate(lines, 1):
        line = " ".join(re.sub(r"\t+", ";", typed.strip()).replace('"', "").split()).strip(",; ")
        if line and not line.startswith("#"):
            match = next(filter(None, (way.fullmatch(line[:300]) for way in _WRITTEN)), None)
            name, count = (match["name"], match["number"].replace(",", ".")) if match else (line, "1")
            rows.append((f"line {number}", name, float(count)))
    return _checked(source, rows)


def read_miniatures(document: Document) -> MiniatureList:
    """A file that lists none is refused, or it would empty the shelf."""
    if (listed := _listed(document)).owned:
        return listed
    raise BadInput(document.name, "lists no miniatures")


def _listed(document: Document) -> MiniatureList:
    """A table with headings, or else plain lines."""
    found = grids(document)
    cells = (text_of(value) for grid in found for _, values in grid.opening for value in values)
    if not _HEADINGS.isdisjoint(map(letters_of, cells)):
        return _table(read_sheet(document, COLUMNS))
    if not is_workbook(document):
        return MiniatureList(parse_miniatures(document.text().splitlines(), document.name))
    lines = ("\t".join(map(text_of, values)) for grid in found for _, values in grid.lines())
    return MiniatureList(parse_miniatures(lines, document.name))


def _table(sheet: Worksheet) -> MiniatureList:
    if "chassis" not in sheet:
        raise BadInput(sheet.source, "needs a column headed Chassis")
    unreadable = set() if "quantity" in sheet else _find_quantity(sheet)
    rows = [
        (row.place, row["chassis"].text, 1 if row.number in unreadable else _quantity(row))
        for row in sheet.rows()
    ]
    sheet.check()
    return MiniatureList(_checked(sheet.source, rows), (*sheet.warnings, *sheet.unread_warnings()))


def _quantity(row: Row) -> int:
    return (row["quantity"].whole() or 0) if row["quantity"] else 1


def _find_quantity(sheet: Worksheet) -> set[int]:
    """Take a column such as "No." for quantities, unless it numbers the rows or holds other things.

    Gives the numbers of the rows in which it holds none, since a guess must not stop an import.
    """
    headings = list(map(heading_key, sheet.header))
    for heading in filter(headings.__contains__, map(heading_key, _PERHAPS_QUANTITY)):
        index = sheet.columns["quantity"] = headings.index(heading)
        rows = [row for row in sheet.rows(ragged=True) if row["quantity"]]
        numbers = [row["quantity"].whole() for row in rows]
        sheet.problems.clear()
        odd = [row for row, it in zip(rows, numbers, strict=True) if it is None or it not in _COUNTS]
        is_serial = len(rows) > 2 and numbers == list(range(1, len(rows) + 1))
        if heading not in _PERHAPS_NUMBERING or not (odd or is_serial):
            if heading != "copies":
                sheet.warnings.append(f"The column {sheet.header[index]} is taken as how many you own.")
            sheet.warnings += (
                f'{it.place.capitalize()}: "{it["quantity"].text}" is taken as 1.' for it in odd
            )
            return {row.number for row in odd}
        del sheet.columns["quantity"]
    return set()
