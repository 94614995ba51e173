"""A list of miniatures, typed a line at a time or kept in a spreadsheet."""

import re
from collections.abc import Iterable

from warchest.base.cells import letters_of, text_of
from warchest.base.errors import BadInput, Problem
from warchest.base.files import Document
from warchest.base.grids import grids, is_workbook
from warchest.base.limits import UNITS_IN_A_FORCE
from warchest.base.records import CONTROL_CHARACTERS
from warchest.base.sheets import read_sheet

Owned = list[tuple[str, int]]  # each name as it was written, and how many

COLUMNS = {
    "chassis": ["Miniature", "Mini", "Unit", "Mech", "Design", "Name", "Model"],
    "quantity": ["Qty", "Count", "Owned", "Number", "Amount"],
}
_HEADINGS = {letters_of(heading) for key, others in COLUMNS.items() for heading in (key, *others)}
_NUMBER = r"(?P<number>-?\d{1,9}(?:[.,]\d+)?)"
_WRITTEN = (
    re.compile(rf"{_NUMBER} ?(?:[x×]? |×|[,;] ?)(?P<name>.+)", re.IGNORECASE),
    re.compile(rf"(?P<name>.+?) ?(?: [x×]|[×,;:=]) ?{_NUMBER}", re.IGNORECASE),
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
    """`2 Atlas`, `2x Atlas`, `Atlas x2` and `Atlas, 2` are all two; `Atlas` is one."""
    rows = []
    for number, typed in enumerate(lines, 1):
        line = " ".join(re.sub(r"\t+", ";", typed.strip()).replace('"', "").split()).strip(",; ")
        if line and not line.startswith("#"):
            match = next(filter(None, (way.fullmatch(line[:300]) for way in _WRITTEN)), None)
            name, count = (match["name"], match["number"].replace(",", ".")) if match else (line, "1")
            rows.append((f"line {number}", name, float(count)))
    return _checked(source, rows)


def read_miniatures(document: Document) -> Owned:
    """A file that lists none is refused, or it would empty the shelf."""
    if owned := _listed(document):
        return owned
    raise BadInput(document.name, "lists no miniatures")


def _listed(document: Document) -> Owned:
    """A table with headings, or else plain lines."""
    found = grids(document)
    cells = (text_of(value) for grid in found for _, values in grid.opening for value in values)
    if _HEADINGS.isdisjoint(map(letters_of, cells)):
        if not is_workbook(document):
            return parse_miniatures(document.text().splitlines(), document.name)
        lines = ("\t".join(map(text_of, values)) for grid in found for _, values in grid.lines())
        return parse_miniatures(lines, document.name)
    sheet = read_sheet(document, COLUMNS)
    if "chassis" not in sheet:
        raise BadInput(document.name, "needs a column headed Chassis")
    rows = [
        (row.place, row["chassis"].text, (row["quantity"].whole() or 0) if row["quantity"] else 1)
        for row in sheet.rows()
    ]
    sheet.check()
    return _checked(document.name, rows)
