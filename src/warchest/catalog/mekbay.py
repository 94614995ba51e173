"""MekBay's exports, and any table that a user lays out like them."""

import json
import math
from typing import Any, get_args

from warchest.base.errors import BadInput, Problem
from warchest.base.exact import Number
from warchest.base.sheets import Row, Worksheet
from warchest.battletech.designs import Network, TechBase, TechLevel, UnitType
from warchest.catalog.cards import card_of
from warchest.catalog.catalog import Catalog
from warchest.catalog.equipment import armament, components_in, is_weapon, network_among
from warchest.catalog.listings import MIXED
from warchest.catalog.structure import tons_with_structure
from warchest.catalog.tables import (
    COLUMNS,
    Contents,
    Gathering,
    cockpit_of,
    common_figures,
    kinds_named,
    mul_id_of,
    name_of,
)
from warchest.catalog.troopers import likely_troopers, suits

TECH_BASES: dict[str, TechBase] = {
    "Inner Sphere": "inner-sphere",
    "IS": "inner-sphere",
    "Clan": "clan",
    "Mixed": "mixed",
}
TECH_LEVELS = {level.title(): level for level in get_args(TechLevel)} | {"Unofficial": "experimental"}
_WEAPON_KINDS = tuple("EBMAPO")  # energy, ballistic, missile, artillery, physical and other
_NO_MIXED = (
    "This export does not say which designs mix Clan and Inner Sphere technology, as about one 'Mech in "
    "twenty does. Those that the catalogue already has as mixed stay so, and the rest take their chassis's "
    "tech base. MekBay's units.json says which they are."
)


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
    records = [(number, _as_row(unit)) for number, unit in enumerate(units, 1) if isinstance(unit, dict)]
    header = list(dict.fromkeys(key for _, unit in records for key in unit))[:500]
    lines = [(number, [_flat(unit.get(key)) for key in header]) for number, unit in records]
    sheet = Worksheet(source, header, lines, COLUMNS, row_word="unit")
    strays = (number for number, unit in enumerate(units, 1) if not isinstance(unit, dict))
    sheet.problems += [Problem(f"unit {number}", "should be an object") for number in strays]
    return sheet


def _as_row(unit: dict[str, Any]) -> dict[str, Any]:
    """With its card and its components spread over the columns that the sheets have for them."""
    card = unit.get("as") if isinstance(unit.get("as"), dict) else {}
    damage = card["dmg"] if card and isinstance(card.get("dmg"), dict) else {}
    row = {**unit, **(card or {}), **damage, "mul_id": unit.get("id", unit.get("mul_id"))}
    if isinstance(unit.get("comp"), list):
        parts = [it for it in unit["comp"] if isinstance(it, dict) and isinstance(it.get("q"), int)]
        weapons = (
            it
            for it in parts
            if it.get("t") in _WEAPON_KINDS or ("t" not in it and is_weapon(str(it.get("n"))))
        )
        row["weapons"] = armament((it["q"], str(it.get("n"))) for it in weapons)
        row["components"] = ", ".join(f"{it['q']}x{it.get('n')}:" for it in parts)
    return row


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
    if silent_on_mixed := _never_says_mixed(sheet, rows):
        found.warnings.append(_NO_MIXED)
    for row in rows:
        if unit_type := _unit_type(row, found):
            _read_design(row, unit_type, found, known, [MIXED] if silent_on_mixed else [])
    return found.contents("mekbay")


def _never_says_mixed(sheet: Worksheet, rows: list[Row]) -> bool:
    """MekBay's sheets stopped saying it in August 2026. A table of the user's own is taken at its word."""
    is_mekbays_sheet = "weight_class" in sheet and "tech_base" in sheet and sheet.row_word != "unit"
    says_mixed = "mixed" in sheet or any(row["tech_base"].text.casefold() == "mixed" for row in rows)
    return is_mekbays_sheet and not says_mixed


def _unit_type(row: Row, found: Gathering) -> UnitType | None:
    words = row["type"].text, row["subtype"].text
    if not any(words):
        return "mech"
    kinds = kinds_named(*words)
    if kinds and kinds[0]:
        return kinds[0]
    found.leave_out(words[1] or words[0])
    return None


def _read_design(
    row: Row, unit_type: UnitType, found: Gathering, known: Catalog, estimated: list[str]
) -> None:
    figures: dict[str, Any] = common_figures(row) | {
        "type": unit_type,
        "tech_base": "mixed" if row["mixed"].flag() else row["tech_base"].choice(TECH_BASES),
        "tech_level": row["tech_level"].choice(TECH_LEVELS),
        "omni": row["omni"].flag() or "omni" in row["subtype"].text.casefold() or None,
        "motion": row["motion"].text or None,
    }
    if "omni" in row.sheet:
        figures["omni"] = bool(figures["omni"])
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
    found.add(row, figures | found.particulars(row, _PARTICULARS), estimated)


def _movement(row: Row) -> str:
    walk, run, jump = (row[key].whole() for key in ("walk", "run", "jump"))
    if walk is None:
        return ""
    if run is None:  # the sheets leave it out
        on_foot = kinds_named(row["type"].text, row["subtype"].text)[:1] in (("infantry",), ("battle-armor",))
        run = walk if on_foot else math.ceil(walk * 3 / 2) - ("hardened" in row["components"].text.casefold())
    return "/".join(map(str, [walk, run, jump] if jump else [walk, run]))


def _weapons(row: Row) -> str:
    if "weapons" in row.sheet:
        return row["weapons"].text
    return armament(part for part in components_in(row["components"].text) if is_weapon(part[1]))


def _network(row: Row) -> Network | None:
    """The `c3` column names the kind, and only the components tell a master from a slave."""
    if not row["network"] and not row["components"]:
        return None
    if (
        row["network"].text.casefold() not in ("", "none", "no")
        and network_among([row["network"].text]) == "none"
    ):
        row["network"].refuse("should be None, C3, C3 master, C3i or Nova CEWS")
    return network_among([row["network"].text, *(name for _, name in components_in(row["components"].text))])


_PARTICULARS = {
    "mul_id": mul_id_of,
    "movement": _movement,
    "armor": lambda row: row["armor"].whole(),
    "weapons": _weapons,
    "network": _network,
    "card": card_of,
    "cockpit": cockpit_of,
}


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
