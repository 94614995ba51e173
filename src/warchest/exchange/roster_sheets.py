"""Rosters in spreadsheets, as people keep them and as MekBay exports a force."""

import re
from typing import Any, get_args

from pydantic import ValidationError

from warchest.base.errors import BadInput, UnknownName
from warchest.base.exact import shown
from warchest.base.files import Document
from warchest.base.names import folded
from warchest.base.records import Model, problems_in
from warchest.base.sheets import Row, read_sheet
from warchest.catalog import Catalog
from warchest.catalog.mekbay import TECH_BASES, TECH_LEVELS
from warchest.catalog.tables import kinds_named
from warchest.exchange.rosters import Roster, RosterRow
from warchest.systems.chaos.designs import GRADES, Design, Grade, UnitType, looked_up
from warchest.systems.chaos.measures import skilled_bv
from warchest.systems.chaos.pilots import AddPilot
from warchest.systems.chaos.rules import ChaosRules
from warchest.systems.chaos.state import PilotStatus
from warchest.systems.chaos.units import AddUnit

# Keys are the fields of Design, AddUnit and AddPilot where possible, so that a problem leads to its cell.
COLUMNS = {
    "design": ["mech", "battlemech", "mek", "unit"],
    "chassis": [],
    "model": ["variant"],
    "unit_name": ["nickname"],
    "pilot": ["pilot name", "mechwarrior", "warrior", "crew"],
    "gunnery": ["gun", "g"],
    "piloting": ["pil", "p", "driving"],
    "skills": ["skill", "g/p", "gunnery/piloting"],
    "tons": ["tonnage", "weight"],
    "bv": ["battle value"],
    "cost": ["c-bills", "cost (c-bills)"],
    "type": ["unit type"],
    "subtype": [],
    "troopers": [],
    "tech_base": [],
    "tech_level": ["level"],
    "omni": [],
    "quirks": [],
    "motion": ["move type"],
    "condition": ["grade", "damage"],
    "troopers_lost": [],
    "suits_damaged": [],
    "ammo_spent": [],
    "supplemental": ["lent"],
    "xp": ["experience"],
    "kills": [],
    "wounds": ["hits"],
    "edge": [],
    "command": ["command bonus"],
    "abilities": ["ability", "spa", "spas"],
    "commander": [],
    "pilot_status": [],
    "lance": ["group", "star"],
    "player": [],
    "armor_damage": [],
    "internal_damage": [],
    "destroyed": [],
}
_CONDITIONS: dict[str, Grade] = {
    **{grade: grade for grade in GRADES},
    **dict.fromkeys(("undamaged", "ok", "none"), "intact"),
}
_STATUSES: dict[str, PilotStatus] = {status: status for status in get_args(PilotStatus)}
_SKILLS = re.compile(r"(\d)\s*/\s*(\d)")
_MEKBAY_BV = re.compile(r"[\d,. ]+\((\d+)\)")  # current (base)


def read_roster_sheet(document: Document, catalog: Catalog, rules: ChaosRules) -> Roster:
    sheet = read_sheet(document, COLUMNS)
    if "design" not in sheet and "chassis" not in sheet:
        raise BadInput(
            document.name, "has no column for the design: Unit, Mech, Design, or Chassis and Model"
        )
    if sheet.unknown:
        sheet.warnings.append(f"These columns were not read: {', '.join(sheet.unknown)}.")
    rows = [read for row in sheet.rows() if (read := _read(row, catalog, rules))]
    sheet.check()
    if not rows:
        raise BadInput(document.name, "lists no units")
    return Roster(tuple(rows), tuple(sheet.warnings))


def _read(row: Row, catalog: Catalog, rules: ChaosRules) -> RosterRow | None:
    skills, name = _skills(row), _design_name(row)
    design = _design(row, name, skills, catalog, rules) if name else None
    unit = _unit(row, design) if design else None
    if not name and not row["pilot"] and any(row[key] for key in ("tons", "bv", "cost", "skills", "gunnery")):
        row.refuse("names neither a design nor a pilot")
    pilot = None
    if row["pilot"] or (unit and skills):
        usual = rules.levels["regular"]
        if not skills:
            _warn(
                row, f"{row['pilot'].text} has no skills, so is taken to be {usual.gunnery}/{usual.piloting}"
            )
        pilot = _pilot(row, unit, skills or (usual.gunnery, usual.piloting))
    status, ammo_spent = row["pilot_status"].choice(_STATUSES), row["ammo_spent"].flag()
    return RosterRow(unit, pilot, status or "active", bool(ammo_spent)) if unit or pilot else None


def _warn(row: Row, text: str) -> None:
    row.sheet.warnings.append(f"{row.place.capitalize()}: {text}.")


def _made(model: type[Model], row: Row, fields: dict[str, Any]) -> Model | None:
    """Blank cells leave their fields at the defaults."""
    try:
        return model.model_validate({key: value for key, value in fields.items() if value is not None})
    except ValidationError as error:
        for place, cause in problems_in(error, model):
            key = place.partition("[")[0]
            row[key].refuse(cause) if key in row.sheet else row.refuse(f"{key} {cause}".strip())
        return None


def _skills(row: Row) -> tuple[int, int] | None:
    gunnery, piloting, both = row["gunnery"].whole(), row["piloting"].whole(), row["skills"]
    if gunnery is not None and piloting is not None:
        return gunnery, piloting
    if match := _SKILLS.fullmatch(both.text):
        return int(match[1]), int(match[2])
    if both.is_date:
        both.refuse_date()
    elif both:
        both.refuse(f'should be gunnery/piloting, such as 4/5, not "{both.text[:40]}"')
    elif bool(row["gunnery"]) != bool(row["piloting"]):
        row["piloting" if row["gunnery"] else "gunnery"].refuse("is missing, though the other skill is given")
    return None


def _design_name(row: Row) -> str:
    chassis, model = row["chassis"].text or row["design"].text, row["model"].text
    has_model = folded(chassis).endswith(f" {folded(model)}")
    return f"{chassis} {model}" if chassis and model and not has_model else chassis


def _type(row: Row) -> UnitType | None:
    kinds = kinds_named(row["type"].text, row["subtype"].text)
    if row["type"] and not (kinds and kinds[0]):
        row["type"].refuse(f'should be one of {", ".join(get_args(UnitType))}, not "{row["type"].text[:40]}"')
    return kinds[0] if kinds else None


def _figures(row: Row) -> dict[str, Any]:
    base_bv = _MEKBAY_BV.fullmatch(row["bv"].text)
    figures = {
        "tons": row["tons"].number(),
        "cost": row["cost"].rounded(),
        "bv": int(base_bv[1]) if base_bv else row["bv"].whole(),
        "type": _type(row),
        "troopers": row["troopers"].whole(),
        "tech_base": row["tech_base"].choice(TECH_BASES),
        "tech_level": row["tech_level"].choice(TECH_LEVELS),
        "omni": row["omni"].flag(),
        "quirks": row["quirks"].listed() or None,
        "motion": row["motion"].text or None,
    }
    return {key: value for key, value in figures.items() if value is not None}


def _design(
    row: Row, name: str, skills: tuple[int, int] | None, catalog: Catalog, rules: ChaosRules
) -> Design | None:
    """The sheet's figures stand over the catalogue's, and make a design of their own where it has none."""
    problems_before, stated, known = len(row.sheet.problems), _figures(row), catalog.get(name)
    if len(row.sheet.problems) > problems_before:
        return None
    if known is None and not {"tons", "cost", "bv"} <= stated.keys():
        try:
            return catalog.find(name)
        except UnknownName as error:
            row["chassis" if row["chassis"] else "design"].refuse(str(error))
        return None
    if known is None:
        if "tech_base" not in stated:
            _warn(row, f"{name} is not in the catalogue, so it is taken to be an Inner Sphere design")
        return _made(Design, row, {"chassis": name, **stated})
    rated = skills and skills[0] in rules.skill_multiplier and 0 <= skills[1] < len(rules.skill_multiplier[0])
    if skills and rated and known.bv != stated.get("bv") == skilled_bv(known.bv, *skills, rules):
        _warn(row, f"{shown(stated.pop('bv'))} is the BV with skills, so the {name} keeps {shown(known.bv)}")
    for key in "tons", "cost", "bv":
        if stated.get(key, listed := getattr(known, key)) != listed:
            _warn(
                row, f"the {name}'s {key} is taken as {shown(stated[key])}; the catalogue has {shown(listed)}"
            )
    return _made(Design, row, dict(known) | stated)


def _grade(row: Row) -> Grade | None:
    """MekBay counts points of damage, and not where they fell."""
    if row["condition"]:
        return row["condition"].choice(_CONDITIONS)
    if row["destroyed"].flag():
        return "destroyed"
    if row["internal_damage"].whole():
        _warn(row, "it has internal damage, so it is graded heavy; check whether it is crippled")
        return "heavy"
    return "minor" if row["armor_damage"].whole() else None


def _unit(row: Row, design: Design) -> AddUnit | None:
    counts = {key: row[key].whole() for key in ("troopers_lost", "suits_damaged")}
    labels = {"name": row["unit_name"].text or None, "lance": row["lance"].text, "player": row["player"].text}
    state = {"grade": _grade(row), "supplemental": row["supplemental"].flag()}
    return _made(AddUnit, row, {"design": design, **labels, **counts, **state})


def _pilot(row: Row, unit: AddUnit | None, skills: tuple[int, int]) -> AddPilot | None:
    name = row["pilot"].text or (unit and f"{unit.name or looked_up(unit.design).name} pilot")
    record = {key: row[key].whole() for key in ("xp", "kills", "wounds", "edge", "command")}
    more = {
        "abilities": row["abilities"].listed(),
        "commander": row["commander"].flag(),
        "player": "" if unit else row["player"].text,
    }
    return _made(AddPilot, row, {"name": name, "gunnery": skills[0], "piloting": skills[1], **record, **more})
