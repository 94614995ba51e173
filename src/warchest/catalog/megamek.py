"""MegaMek's own files: its table of units (`Units.csv`, `Units.txt`) and `name_changes.txt`."""

import re
from typing import Any

from warchest.base.errors import BadInput, Problem
from warchest.base.exact import counted
from warchest.base.names import folded
from warchest.base.sheets import Row, Worksheet
from warchest.battletech.designs import Network, TechBase, TechLevel, UnitType
from warchest.catalog.equipment import network_among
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
from warchest.catalog.troopers import likely_motion, likely_troopers, suits

_TECH_LEVELS: dict[str, TechLevel | None] = {
    "1": "introductory",
    "2": "standard",
    "3": "advanced",
    "4": "experimental",
    "5": "experimental",  # MegaMek's "unofficial"
    "F": None,  # the design fails MegaMek's checks
}
_TECH_BASES: dict[str, TechBase] = {
    "Inner Sphere": "inner-sphere",
    "Clan": "clan",
    "Mixed Inner Sphere": "mixed",
    "Mixed Clan": "mixed",
    "Mixed": "mixed",
}
_MOTIONS = {"biped": "Biped", "quad": "Quad", "tripod": "Tripod", "vtol": "VTOL", "fighter": "Aerodyne"}
_PRIME = re.compile(r"\(?prime\b", re.IGNORECASE)
_CONFIGURATION = re.compile(r"\(?(prime|[a-z])\b(?!-)", re.IGNORECASE)
_INNER_SPHERE_OMNI = re.compile(r"\S*[-\d]O[A-Z]?\b(?!-)")
_CLAN_EQUIPMENT = re.compile(r"CL[A-Z]")


def read_units(sheet: Worksheet) -> Contents:
    found = Gathering(sheet, "megamek")
    found.require("chassis", "type", "tons", "bv", "cost")
    rows = [row for row in sheet.rows(ragged=True) if not _continues_notes(row)]
    with_prime = {row["chassis"].text for row in rows if _PRIME.match(row["model"].text)}
    shifted = []
    for row in rows:
        kinds = kinds_named(row["type"].text)
        if _is_shifted(row):
            shifted.append(f"{row.place} ({row['chassis'].text})")
        elif lacking := [key for key in ("type", "rules") if key in sheet and not row[key]]:
            row[lacking[0]].refuse("is missing. Is the file cut short?")
        elif kinds and kinds[0]:
            _read_design(row, kinds[0], row["chassis"].text in with_prime, found)
        else:
            found.leave_out(row["type"].text)
    if shifted:
        found.warnings.append(
            f"Left out {counted(len(shifted), 'row')} shifted by a stray separator in a name or a date: "
            f"{', '.join(shifted)}."
        )
    judged = ", and Omni and mixed technology are judged from models and equipment"
    found.warnings.append(
        f"MegaMek's table leaves ammunition out of its prices{'' if 'tech_base' in sheet else judged}. "
        "MekBay's stats are used wherever it has the design."
    )
    return found.contents("megamek")


def _continues_notes(row: Row) -> bool:
    """The last column is free text, and a line break in it is not quoted."""
    return "notes" in row.sheet and len(row.values) == 1


def _is_shifted(row: Row) -> bool:
    """The unit's type has been pushed to the right, and a year or a number stands in its place."""
    is_a_word = re.search("[a-z]{3}", row["type"].text.casefold())
    return not is_a_word and any(map(kinds_named, row.texts_from("type")[:6]))


def _read_design(row: Row, unit_type: UnitType, chassis_has_prime: bool, found: Gathering) -> None:
    name, model, kind = name_of(row), row["model"].text, row["type"].text.casefold()
    figures: dict[str, Any] = common_figures(row) | {
        "type": unit_type,
        "tech_base": _tech_base(row, unit_type),
        "tech_level": row["rules"].choice(_TECH_LEVELS),
        "omni": row["omni"].flag(),
        "motion": next((motion for word, motion in _MOTIONS.items() if word in kind), None),
    }
    estimated = []
    if figures["omni"] is None:
        is_configuration = chassis_has_prime and _CONFIGURATION.match(model)
        figures["omni"] = bool(_INNER_SPHERE_OMNI.match(model) or is_configuration)
        estimated.append("omni")
    if unit_type == "battle-armor":
        figures["troopers"] = suits(name, figures["tons"])
    elif unit_type == "infantry":
        figures |= {"troopers": likely_troopers(name, figures["tons"]), "motion": likely_motion(name)}
        estimated += ["troopers", "motion"]
        found.note("The number of troopers is estimated from the name", row)
    particulars = found.particulars(row, {"mul_id": mul_id_of, "network": _network, "cockpit": cockpit_of})
    found.add(row, figures | particulars, estimated)


def _equipment(row: Row) -> list[str]:
    """Each kind once, with no count, so it cannot give a list of weapons."""
    cells = row.texts_from("equipment")
    # The later table keeps it all in one cell.
    return row["equipment"].text.split(",") if "availability" in row.sheet else cells


def _network(row: Row) -> Network | None:
    return network_among(_equipment(row)) if "equipment" in row.sheet else None


def _tech_base(row: Row, unit_type: UnitType) -> TechBase | None:
    if "tech_base" in row.sheet:
        return row["tech_base"].choice(_TECH_BASES)
    if row["clan"].flag():
        return "clan"
    if unit_type in ("battle-armor", "infantry"):
        return "inner-sphere"  # their kit goes by Clan names whoever makes it
    has_clan_parts = "(Clan)" in row["engine"].text or any(map(_CLAN_EQUIPMENT.match, _equipment(row)))
    return "mixed" if has_clan_parts else "inner-sphere"


def _changes(text: str) -> list[tuple[int, list[str]]]:
    lines = enumerate(map(str.strip, text.splitlines()), 1)
    return [(number, line.split("|")) for number, line in lines if line and not line.startswith("#")]


def are_name_changes(text: str) -> bool:
    changes = _changes(text)
    if not changes or any(folded(name) in COLUMNS for name in changes[0][1]):
        return False
    return 2 * sum(len(names) == 2 for _, names in changes) >= len(changes)


def read_name_changes(source: str, text: str) -> Contents:
    renames: dict[str, str] = {}
    problems, disputed = [], {}
    for number, names in _changes(text):
        if len(names) != 2 or not all(map(str.strip, names)):
            problems.append(Problem(f"line {number}", 'should be "old name|new name"'))
        elif renames.setdefault(folded(names[0]), folded(names[1])) != folded(names[1]):
            disputed[folded(names[0])] = names[0].strip()
    if problems:
        raise BadInput(source, problems)
    warnings = [f"{name} is renamed in two ways, so neither is followed." for name in disputed.values()]
    agreed = {old: new for old, new in renames.items() if old not in disputed}
    return Contents("name-changes", renames=agreed, warnings=tuple(warnings))
