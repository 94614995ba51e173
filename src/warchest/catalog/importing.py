"""Telling a catalogue file's kind from what it holds, and adding it to the catalogue."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from warchest.base.errors import BadInput, Problem
from warchest.base.exact import counted
from warchest.base.files import Document
from warchest.base.grids import is_workbook
from warchest.base.sheets import Worksheet, read_sheet
from warchest.catalog.cards import read_cards
from warchest.catalog.catalog import Catalog
from warchest.catalog.changes import changes_between
from warchest.catalog.megamek import are_name_changes, read_name_changes, read_units
from warchest.catalog.mekbay import read_mekbay, sheet_of_json
from warchest.catalog.store import Shelf, catalog_of, read_shelf, shelf_beneath, stored_path, write_shelf
from warchest.catalog.tables import COLUMNS, Contents

_JSON = re.compile(r"\s*(\{|\[\s*[{\]])")
_A_ROSTER = (
    "This has pilots or their skills, so it looks like a roster. Its designs go into the catalogue, "
    "and no unit joins a force."
)


@dataclass(frozen=True)
class ImportReport:
    imported: int  # designs in the files, each counted once
    renames: int
    total: int  # designs now in the catalogue
    warnings: tuple[str, ...]
    changed: tuple[str, ...] = ()  # a line for each design already there whose figures the files change

    @property
    def summary(self) -> str:
        counts = {"design": self.imported, "name change": self.renames}
        gained = " and ".join(counted(count, noun) for noun, count in counts.items() if count) or "nothing"
        return f"Imported {gained}. The catalogue has {counted(self.total, 'design')}."


def import_catalog(documents: Iterable[Document], *, dry_run: bool = False) -> ImportReport:
    """Add every file to the catalogue or, if any has a problem, none of them. A dry run only reports."""
    path = stored_path()
    beneath, shelf, arrived = shelf_beneath(), read_shelf(path), Shelf()
    before = catalog_of(beneath.plus(shelf))
    warnings: list[str] = []
    tables, refusals = [], []
    for document in documents:
        try:
            tables.append((document, _table_or_text(document)))
        except BadInput as refusal:
            refusals.append(refusal)
    # Cards add to designs, so they are read once the designs are in.
    for document, table in sorted(tables, key=lambda pair: _has_only_cards(pair[1])):
        try:
            contents = _read(document, table, catalog_of(beneath.plus(shelf)))
        except BadInput as refusal:
            refusals.append(refusal)
            continue
        found = Shelf(contents.listings, contents.renames)
        shelf, arrived = shelf.plus(found), arrived.plus(found)
        warnings += [f"{document.name}: {warning}" for warning in contents.warnings]
        if not isinstance(table, str) and "gunnery" in table:
            warnings.append(f"{document.name}: {_A_ROSTER}")
    if refusals:
        raise _together(refusals)
    if not dry_run:
        write_shelf(path, shelf)
    after = catalog_of(beneath.plus(shelf))
    changed = tuple(changes_between(before, after))
    return ImportReport(len(arrived.listings), len(arrived.renames), len(after), tuple(warnings), changed)


def _together(refusals: list[BadInput]) -> BadInput:
    if len(refusals) == 1:
        return refusals[0]
    problems = (Problem(refusal.source, str(problem)) for refusal in refusals for problem in refusal.problems)
    return BadInput("The import", problems)


def read_catalog(document: Document, known: Catalog | None = None) -> Contents:
    """What a file holds, changing nothing. `known` supplies tonnage where an export has none."""
    return _read(document, _table_or_text(document), catalog_of(Shelf()) if known is None else known)


def _read(document: Document, table: Worksheet | str, known: Catalog) -> Contents:
    if isinstance(table, str):
        return read_name_changes(document.name, table)
    if _is_megameks(table):
        return read_units(table)
    return read_cards(table, known) if _has_only_cards(table) else read_mekbay(table, known)


def is_catalog(document: Document) -> bool:
    """Whether this looks like a file for `read_catalog`, rather than a roster or anything else."""
    try:
        table = _table_or_text(document)
    except BadInput:
        return False
    if isinstance(table, str):  # a roster of two columns can look the same
        return table.lstrip().startswith("#") or "name_changes" in document.name
    priced = _has_only_cards(table) or all(key in table for key in ("chassis", "bv", "cost"))
    return priced and "gunnery" not in table and ("tech_base" in table or _is_megameks(table))


def _table_or_text(document: Document) -> Worksheet | str:
    if not is_workbook(document):
        text = document.text()
        if _JSON.match(text) or document.suffix == ".json":
            return sheet_of_json(document.name, text)
        if are_name_changes(text):
            return text
    return read_sheet(document, COLUMNS)


def _is_megameks(table: Worksheet) -> bool:
    return ("clan" in table and "tech_base" not in table) or ("combined" in table and "rules" in table)


def _has_only_cards(table: Worksheet | str) -> bool:
    return not isinstance(table, str) and "pv" in table and "bv" not in table
