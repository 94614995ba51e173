"""Rosters in spreadsheets, as people keep them and as MekBay exports a force."""

import re
from itertools import islice
from typing import Any, get_args

from pydantic import ValidationError

from warchest.base.cells import letters_of
from warchest.base.errors import BadInput
from warchest.base.exact import shown
from warchest.base.files import Document
from warchest.base.limits import UNITS_IN_A_FORCE
from warchest.base.names import folded
from warchest.base.problems import problems_in
from warchest.base.records import Model
from warchest.base.sheets import Row
from warchest.battletech.designs import Design, Grade, UnitType
from warchest.battletech.measures import skilled_bv
from warchest.battletech.rules import BattleTechRules
from warchest.catalog.mekbay import TECH_BASES, TECH_LEVELS
from warchest.exchange.design_names import DesignNames, UnknownDesigns
from warchest.exchange.roster_columns import CONDITIONS, SKILLS, STATUSES, roster_sheet_in, type_named
from warchest.exchange.rosters import ListedPilot, ListedUnit, RosterFile, RosterRow

_BY_HAND = "A design of your own needs its Tons, BV and Cost."
_EMPTY_SEAT = ("none", "vacant", "unassigned", "nopilot")
_LOOSELY_CALLED = (("vtol", "vehicle"), ("battle-armor", "infantry"))
_PRICED_BY = {
    "type": "type",
    "tons": "tonnage",
    "cost": "cost",
    "bv": "BV",
    "troopers": "number of troopers",
    "tech_base": "tech base",
}
_MEKBAY_BV = re.compile(r"[\d,. ]+\((\d+)\)")  # current (base)


def read_roster_sheet(document: Document, names: DesignNames, rules: BattleTechRules) -> RosterFile:
    sheet = roster_sheet_in(document)
    if "design" not in sheet and "chassis" not in sheet:
        raise BadInput(
            document.name, "has no column for the design: Unit, Mech, Design, or Chassis and Model"
        )
    if sheet.unknown:
        sheet.warnings.append(f"These columns were not read: {', '.join(sheet.unknown)}.")
    listed = list(islice(sheet.rows(), UNITS_IN_A_FORCE + 1))
    if len(listed) > UNITS_IN_A_FORCE:
        raise BadInput(document.name, f"is over the limit of {UNITS_IN_A_FORCE:,} units in a force")
    rows = [read for row in listed if (read := _read(row, names, rules))]
    if sheet.problems and all(problem.cause.endswith(_BY_HAND) for problem in sheet.problems):
        raise UnknownDesigns(document.name, sheet.problems, names.unknown)
    sheet.check()
    return RosterFile.of(document.name, rows, [*sheet.warnings, *names.left_out()])


def _read(row: Row, names: DesignNames, rules: BattleTechRules) -> RosterRow | None:
    skills, name, who = _skills(row), _design_name(row), _pilot_name(row)
    design = _design(row, name, skills, names, rules) if name else None
    unit = _unit(row, design) if design else None
    if not name and not who and any(row[key] for key in ("tons", "bv", "cost", "skills", "gunnery")):
        row.refuse("names neither a design nor a pilot")
    pilot = None
    if who or (unit and skills):
        usual = rules.levels["regular"]
        if not skills:
            _warn(row, f"{who} has no skills, so is taken to be {usual.gunnery}/{usual.piloting}")
        pilot = _pilot(row, unit, skills or (usual.gunnery, usual.piloting))
    status, ammo_spent = row["pilot_status"].choice(STATUSES), row["ammo_spent"].flag()
    if pilot and pilot.wounds >= rules.force.deadly_wounds:
        status = "dead"
    return RosterRow(unit, pilot, status or "active", bool(ammo_spent)) if unit or pilot else None


def _pilot_name(row: Row) -> str:
    return "" if letters_of(row["pilot"].text) in _EMPTY_SEAT else row["pilot"].text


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
    if match := SKILLS.fullmatch(both.text):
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


def _type(row: Row, known: Design | None) -> UnitType | None:
    """People also write a class or a role here, which matters only where nothing else gives the type."""
    type_ = type_named(row["type"].text, row["subtype"].text)
    if known:
        return None if (known.type, type_) in _LOOSELY_CALLED else type_
    if row["type"] and not type_:
        row["type"].refuse(f'should be one of {", ".join(get_args(UnitType))}, not "{row["type"].text[:40]}"')
    return type_


def _figures(row: Row, known: Design | None) -> dict[str, Any]:
    base_bv = _MEKBAY_BV.fullmatch(row["bv"].text)
    figures = {
        "tons": row["tons"].number(),
        "cost": row["cost"].rounded(),
        "bv": int(base_bv[1]) if base_bv else row["bv"].whole(),
        "type": _type(row, known),
        "troopers": row["troopers"].whole(),
        "tech_base": row["tech_base"].choice(TECH_BASES),
        "tech_level": row["tech_level"].choice(TECH_LEVELS),
        "omni": row["omni"].flag(),
        "quirks": row["quirks"].listed() or None,
        "motion": row["motion"].text or None,
    }
    return {key: value for key, value in figures.items() if value is not None}


def _design(
    row: Row, name: str, skills: tuple[int, int] | None, names: DesignNames, rules: BattleTechRules
) -> Design | None:
    """The sheet's figures stand over the catalogue's, and make a design of their own where it has none."""
    known = names.get(name)
    if known is None and not all(row[key] for key in ("tons", "cost", "bv")):
        if not (design := names.find(name)) and not names.skip_unknown:
            row["chassis" if row["chassis"] else "design"].refuse(f"{names.cause(name)} {_BY_HAND}")
        return design
    problems_before, stated = len(row.sheet.problems), _figures(row, known)
    if len(row.sheet.problems) > problems_before:
        return None
    if known:
        return _amended(row, known, stated, skills, rules)
    if "tech_base" not in stated:
        _warn(row, f"{name} is not in the catalogue, so it is taken to be an Inner Sphere design")
    return _made(Design, row, {"chassis": name, **stated})


def _amended(
    row: Row, known: Design, stated: dict[str, Any], skills: tuple[int, int] | None, rules: BattleTechRules
) -> Design | None:
    name = known.name
    rated = skills and skills[0] in rules.skill_multiplier and 0 <= skills[1] < len(rules.skill_multiplier[0])
    if skills and rated and known.bv != stated.get("bv") == skilled_bv(known.bv, *skills, rules):
        _warn(row, f"{shown(stated.pop('bv'))} is the BV with skills, so the {name} keeps {shown(known.bv)}")
    if not known.has_troopers and stated.get("type", known.type) == known.type:
        stated.pop("troopers", None)
    for key, label in _PRICED_BY.items():
        if stated.get(key, listed := getattr(known, key)) != listed:
            ours, theirs = (it if isinstance(it, str) else shown(it) for it in (stated[key], listed))
            _warn(row, f"the {name}'s {label} is taken as {ours}; the catalogue has {theirs}")
    return _made(Design, row, dict(known) | stated)


def _grade(row: Row) -> Grade | None:
    """MekBay counts points of damage, and not where they fell."""
    if row["condition"]:
        return row["condition"].choice(CONDITIONS)
    if row["destroyed"].flag():
        return "destroyed"
    if row["internal_damage"].whole():
        _warn(row, "it has internal damage, so it is graded heavy; check whether it is crippled")
        return "heavy"
    return "minor" if row["armor_damage"].whole() else None


def _unit(row: Row, design: Design) -> ListedUnit | None:
    counts = {key: row[key].whole() for key in ("troopers_lost", "suits_damaged")}
    labels = {"name": row["unit_name"].text or None, "lance": row["lance"].text, "player": row["player"].text}
    state = {"grade": _grade(row), "supplemental": row["supplemental"].flag()}
    return _made(ListedUnit, row, {"design": design, **labels, **counts, **state})


def _pilot(row: Row, unit: ListedUnit | None, skills: tuple[int, int]) -> ListedPilot | None:
    name = _pilot_name(row) or (unit and f"{unit.name or unit.design.name} pilot")
    record = {key: row[key].whole() for key in ("xp", "kills", "wounds", "edge", "command")}
    more = {
        "abilities": row["abilities"].listed(),
        "commander": row["commander"].flag(),
        "player": "" if unit else row["player"].text,
    }
    return _made(
        ListedPilot, row, {"name": name, "gunnery": skills[0], "piloting": skills[1], **record, **more}
    )
