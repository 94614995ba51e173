"""Telling apart the lists of units that bear no mark of their kind: rosters, miniatures and tables."""

from contextlib import suppress
from typing import Any

from warchest.base.errors import BadInput
from warchest.base.files import Document
from warchest.base.sheets import read_sheet
from warchest.battletech.condition import assessed
from warchest.battletech.designs import Design, looked_up
from warchest.catalog import load_catalog
from warchest.exchange import miniature_lists, roster_columns
from warchest.exchange.assignment_tables import read_table
from warchest.exchange.design_names import DesignNames
from warchest.exchange.mekbay.rosters import roster_of_link
from warchest.exchange.roster_sheets import read_roster_sheet
from warchest.exchange.rosters import ListedUnit, RosterFile, RosterRow
from warchest.opfor.miniatures import Shelf
from warchest.systems.chaos.rules import ChaosRules

Found = dict[str, Any]


def inspect_list(document: Document, rules: ChaosRules) -> Found:
    headings = _headings(document)
    if "quantity" in headings and headings.isdisjoint(("pilot", "gunnery", "skills")):
        return _miniatures(document)
    if len(headings) < 2:  # one could be a table's title
        first = _first_name(document)
        is_chassis = bool(load_catalog().variants(first))
        if not is_chassis and (document.suffix == ".txt" or not headings):
            with suppress(BadInput):
                return _table(document)
        if not headings and (is_chassis or load_catalog().get(first)):
            return _miniatures(document)
    return _table(document) if document.suffix == ".txt" and not headings else _roster(document, rules)


def _headings(document: Document) -> set[str]:
    with suppress(BadInput):
        columns = {**roster_columns.COLUMNS, "quantity": [*miniature_lists.COLUMNS["quantity"], "copies"]}
        return set(read_sheet(document, columns).columns)
    return set()


def _first_name(document: Document) -> str:
    with suppress(BadInput):
        return next((name for name, _count in miniature_lists.read_miniatures(document).owned), "")
    return ""


def _table(document: Document) -> Found:
    table = read_table(document)
    rows = [{"name": row.name, "weight": row.weight} for row in table.rows]
    return {"kind": "table", "title": table.title, "rows": rows, "warnings": list(table.warnings)}


def _miniatures(document: Document) -> Found:
    owned, unread = miniature_lists.read_miniatures(document)
    listed = [{"name": name, "count": count} for name, count in owned]
    return {
        "kind": "miniatures",
        "miniatures": listed,
        "warnings": [*unread, *Shelf.of(owned, load_catalog()).warnings],
    }


class _LenientDesignNames(DesignNames):
    """A roster can be looked at before its designs are imported."""

    def find(self, name: str) -> Design:
        return super().find(name) or Design.model_construct(chassis=name, tons=1, cost=0, bv=0)

    def left_out(self) -> list[str]:
        return list(map(self.cause, self.unknown))


def _roster(document: Document, rules: ChaosRules) -> Found:
    return _described(read_roster_sheet(document, _LenientDesignNames(load_catalog()), rules), rules)


def describe_link(document: Document, rules: ChaosRules) -> Found:
    return _described(roster_of_link(document, _LenientDesignNames(load_catalog())), rules)


def _described(roster: RosterFile, rules: ChaosRules) -> Found:
    return {
        "kind": "roster",
        "units": [_unit(row.unit, rules) | {"pilot": _pilot(row)} for row in roster.rows if row.unit],
        "spare_pilots": [_pilot(row) for row in roster.rows if not row.unit],
        "warnings": list(roster.warnings),
    }


def _unit(unit: ListedUnit, rules: ChaosRules) -> Found:
    design, grade = looked_up(unit.design), unit.grade or "intact"
    if design.has_troopers:
        grade = assessed(design, unit.grade, unit.troopers_lost, unit.suits_damaged, rules).grade
    return {"design": design.name, "id": None, "section": None, "grade": grade}


def _pilot(row: RosterRow) -> Found | None:
    if row.pilot is None:
        return None
    figures = {key: getattr(row.pilot, key) for key in ("name", "gunnery", "piloting", "wounds")}
    return figures | {"dead": row.status == "dead"}
