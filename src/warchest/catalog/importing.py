"""Telling a catalogue file's kind from what it holds, and adding it to the catalogue."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from warchest.base.errors import BadInput, Problem
from warchest.base.exact import counted
from warchest.base.files import Document
from warchest.base.grids import is_workbook
from warchest.base.sheets import Worksheet, read_sheet
from warchest.catalog.catalog import Catalog
from warchest.catalog.megamek import are_name_changes, read_name_changes, read_units
from warchest.catalog.mekbay import read_mekbay, sheet_of_json
from warchest.catalog.store import Shelf, catalog_of, read_shelf, stored_path, write_shelf
from warchest.catalog.tables import COLUMNS, Contents

_JSON = re.compile(r"\s*(\{|\[\s*[{\]])")


@dataclass(frozen=True)
class ImportReport:
    imported: int  # designs in the files, each counted once
    renames: int
    total: int  # designs now in the catalogue
    warnings: tuple[str, ...]

    @property
    def summary(self) -> str:
        counts = {"design": self.imported, "name change": self.renames}
        gained = " and ".join(counted(count, noun) for noun, count in counts.items() if count) or "nothing"
        return f"Imported {gained}. The catalogue has {counted(self.total, 'design')}."


def import_catalog(documents: Iterable[Document]) -> ImportReport:
    """Add every file to the catalogue or, if any has a problem, none of them."""
    path = stored_path()
    shelf, arrived = read_shelf(path), Shelf()
    warnings: list[str] = []
    refusals = []
    for document in documents:
        try:
            contents = read_catalog(document, catalog_of(shelf))
        except BadInput as refusal:
            refusals.append(refusal)
            continue
        found = Shelf(contents.listings, contents.renames)
        shelf, arrived = shelf.plus(found), arrived.plus(found)
        warnings += [f"{document.name}: {warning}" for warning in contents.warnings]
    if refusals:
        raise _together(refusals)
    write_shelf(path, shelf)
    return ImportReport(len(arrived.listings), len(arrived.renames), len(catalog_of(shelf)), tuple(warnings))


def _together(refusals: list[BadInput]) -> BadInput:
    if len(refusals) == 1:
        return refusals[0]
    problems = (Problem(refusal.source, str(problem)) for refusal in refusals for problem in refusal.problems)
    return BadInput("The import", problems)


def read_catalog(document: Document, known: Catalog | None = None) -> Contents:
    """What a file holds, changing nothing. `known` supplies tonnage where an export has none."""
    table = _table_or_text(document)
    if isinstance(table, str):
        return read_name_changes(document.name, table)
    if _is_megameks(table):
        return read_units(table)
    return read_mekbay(table, catalog_of(Shelf()) if known is None else known)


def is_catalog(document: Document) -> bool:
    """Whether this looks like a file for `read_catalog`, rather than a roster or anything else."""
    try:
        table = _table_or_text(document)
    except BadInput:
        return False
    if isinstance(table, str):  # a roster of two columns can look the same
        return table.lstrip().startswith("#") or "name_changes" in document.name
    priced = all(key in table for key in ("chassis", "bv", "cost")) and "gunnery" not in table
    return priced and ("tech_base" in table or _is_megameks(table))


def _table_or_text(document: Document) -> Worksheet | str:
    if not is_workbook(document):
        text = document.text()
        if _JSON.match(text) or document.suffix == ".json":
            return sheet_of_json(document.name, text)
        if are_name_changes(text):
            return text
    return read_sheet(document, COLUMNS)


def _is_megameks(table: Worksheet) -> bool:
    return "clan" in table and "tech_base" not in table
