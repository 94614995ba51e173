"""MekBay's exports, and any table that a user lays out like them."""

import json
from typing import Any, get_args

from warchest.base.errors import BadInput, Problem
from warchest.base.exact import Number
from warchest.base.sheets import Row, Worksheet
from warchest.battletech.designs import TechBase, TechLevel, UnitType
from warchest.catalog.catalog import Catalog
from warchest.catalog.structure import tons_with_structure
from warchest.catalog.tables import COLUMNS, Contents, Gathering, common_figures, kinds_named, name_of
from warchest.catalog.troopers import likely_troopers, suits

TECH_BASES: dict[str, TechBase] = {
    "Inner Sphere": "inner-sphere",
    "IS": "inner-sphere",
    "Clan": "clan",
    "Mixed": "mixed",
}
TECH_LEVELS = {level.title(): level for level in get_args(TechLevel)} | {"Unofficial": "experimental"}


def sheet_of_json(source: str, text: str) -> Worksheet:
    """`units.json`, whose keys are the columns of the other exports under slightly different names."""
    try:
        stored = json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadInput(source, [Problem(place, f"is not valid JSON: {error.msg}")]) from None
    except (RecursionError, ValueError):
        raise BadInput(source, "is nested too deeply, or holds too long a number") from None
    units = stored.get("units") if isinstance(stored, dict) else stored
    if not isinstance(units, list):
        raise BadInput(source, 'has no list of "units", as MekBay\'s units.json does')
    records = [(number, unit) for number, unit in enumerate(units, 1) if isinstance(unit, dict)]
    header = list(dict.fromkeys(key for _, unit in records for key in unit))[:500]
    lines = [(number, [_flat(unit.get(key)) for key in header]) for number, unit in records]
    sheet = Worksheet(source, header, lines, COLUMNS, row_word="unit")
    strays = (number for number, unit in enumerate(units, 1) if not isinstance(unit, dict))
    sheet.problems += [Problem(f"unit {number}", "should be an object") for number in strays]
    return sheet


def _flat(value: object) -> object:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return "; ".join(value)
    return value


def read_mekbay(sheet: Worksheet, known: Catalog) -> Contents:
    found = Gathering(sheet, "mekbay")
    found.require("chassis", "bv", "cost", "structure" if "structure" in sheet else "tons")
    if "tech_base" not in sheet:
        found.warnings.append("There is no techBase column, so new designs are taken to be Inner Sphere.")
    rows = list(sheet.rows())
    if "availability" in sheet and rows and len(rows[-1].values) < len(rows[0].values) == len(sheet.header):
        rows.pop().refuse("has fewer cells than the header. Is the file cut short?")
    for row in rows:
        if unit_type := _unit_type(row, found):
            _read_design(row, unit_type, found, known)
    return found.contents("mekbay")


def _unit_type(row: Row, found: Gathering) -> UnitType | None:
    words = row["type"].text, row["subtype"].text
    if not any(words):
        return "mech"
    kinds = kinds_named(*words)
    if kinds and kinds[0]:
        return kinds[0]
    found.leave_out(words[1] or words[0])
    return None


def _read_design(row: Row, unit_type: UnitType, found: Gathering, known: Catalog) -> None:
    figures: dict[str, Any] = common_figures(row) | {
        "type": unit_type,
        "tech_base": "mixed" if row["mixed"].flag() else row["tech_base"].choice(TECH_BASES),
        "tech_level": row["tech_level"].choice(TECH_LEVELS),
        "omni": row["omni"].flag() or "omni" in row["subtype"].text.casefold() or None,
        "motion": row["motion"].text or None,
    }
    if "omni" in row.sheet:
        figures["omni"] = bool(figures["omni"])
    estimated = []
    if unit_type in ("battle-armor", "infantry"):
        # Each trooper is one point of structure.
        figures["troopers"] = row["troopers"].whole() or row["structure"].whole()
        if not figures["troopers"]:
            estimate = suits if unit_type == "battle-armor" else likely_troopers
            figures["troopers"] = estimate(name_of(row), figures["tons"])
            estimated.append("troopers")
            found.note("The number of troopers is estimated from the name", row)
    if "tons" not in row.sheet:
        figures["tons"] = _tons(row, figures, found, known)
        if figures["tons"] is None:
            return
    found.add(row, figures, estimated)


def _tons(row: Row, figures: dict[str, Any], found: Gathering, known: Catalog) -> Number | None:
    lack = "There is no tonnage column"
    if figures["type"] == "mech" and (
        tons := tons_with_structure(row["structure"].whole(), row["motion"].text)
    ):
        found.note(f"{lack}, so tonnage was worked out from internal structure", row)
        return tons
    design = known.get(name_of(row))
    if design and design.type == figures["type"]:
        found.note(f"{lack}, so the tonnage already in the catalogue was kept", row)
        return design.tons
    found.note(f"{lack}, and nothing else gives the tonnage, so these were left out", row)
    return None
