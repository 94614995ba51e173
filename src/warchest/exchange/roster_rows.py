"""One row of a roster's sheet, read as a unit and its pilot."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from pydantic import ValidationError

from warchest.base.cells import letters_of
from warchest.base.errors import Problem
from warchest.base.names import folded
from warchest.base.sheets import Row
from warchest.battletech.abilities import read_ability
from warchest.battletech.card_damage import level_of
from warchest.battletech.designs import Design, Grade
from warchest.battletech.games import Game, card_skill, classic_skills
from warchest.battletech.pips import Pips
from warchest.battletech.record_sheets import RecordSheet
from warchest.battletech.rules import BattleTechRules
from warchest.exchange.roster_cells import listed, made, warn
from warchest.exchange.roster_columns import (
    CONDITIONS,
    DESIGN_FIELDS,
    FIELDS,
    PILOT_FIELDS,
    SKILLS,
    STATUSES,
    UNIT_FIELDS,
)
from warchest.exchange.roster_designs import DesignReader, RowDesign, Skills, design_name
from warchest.exchange.roster_extras import Extras
from warchest.exchange.rosters import ListedPilot, ListedUnit, RosterRow, unnamed_pilot

_EMPTY_SEAT = ("none", "vacant", "unassigned", "nopilot")
_MAKE_A_PILOT = {"pilot", "skills", "gunnery", "piloting"}
_DAMAGE = ("condition", "destroyed", "internal_damage", "armor_damage")


class ReadRow(NamedTuple):
    listed: RosterRow | None
    unanswered: Problem | None


def read_row(row: Row, lance: str, designs: DesignReader, guessed: Iterable[str]) -> ReadRow:
    """`lance` is the one whose heading the row stands under."""
    rules, extras = designs.rules, _extras(row)
    if row["pilot"].is_merged:
        warn(row, f"{row['pilot'].text} has the unit above, so this one has no pilot")
        shared = {key: "" for key in PILOT_FIELDS if row[key].is_merged}
        row = Row(row.sheet, row.number, row.values, {**row.typed, **shared})
    skills, name, who = _skills(row, rules.game, extras), design_name(row), _pilot_name(row, extras)
    if row["design"].is_merged or row["chassis"].is_merged:
        warn(row, f"its design is merged with the cell above, and is taken as another {name}")
    found = designs.read(row, skills, extras) if name else RowDesign()
    unit = _unit(row, found.design, lance, extras, rules) if found.design else None
    telling = {"tons", "bv", "pv", "cost", "skills", "gunnery"}.difference(guessed)
    if not name and not who and any(row[key] for key in telling):
        row.refuse("names neither a design nor a pilot")
    pilot = None
    if who or (unit and skills):
        pilot = _pilot(row, who or unnamed_pilot(_called(unit)), skills, rules, extras, is_spare=not unit)
        if pilot and not _MAKE_A_PILOT.isdisjoint(guessed):
            _doubt_record(row, pilot, rules)
    elif unit:
        _warn_of_unread(row, PILOT_FIELDS.keys() - {"pilot"}, "it has no pilot")
    if who and not name:
        _warn_of_unread(row, UNIT_FIELDS.keys() - {"player"} | DESIGN_FIELDS.keys(), f"{who} has no unit")
    status = row["pilot_status"].choice(STATUSES)
    if pilot and pilot.wounds >= rules.force.deadly_wounds and status != "dead" and not (extras and status):
        warn(row, f"{pilot.name} has {pilot.wounds} wounds, and so is dead")
        status = "dead"
    listed_ = RosterRow(
        unit,
        pilot,
        status or "active",
        figures=found.figures,
        assumes_skills=not skills,
        gives_seat="pilot" in row.sheet,
        gives_status="pilot_status" in row.sheet and "pilot_status" not in row.typed,
        former_unit_name=extras.unit if extras else "",
        former_pilot_name=extras.pilot if extras else "",
    )
    return ReadRow(listed_ if unit or pilot else None, found.unanswered)


def _doubt_record(row: Row, pilot: ListedPilot, rules: BattleTechRules) -> None:
    """Where a guess made the pilot, what the rules would refuse of them must not stop the import."""
    if rules.edge.most and (pilot.edge or 0) > rules.edge.most:
        row["edge"].refuse(f"is more than the {rules.edge.most} Edge that a pilot can have")
    if pilot.command > (most := rules.opposition.most_command):
        row["command"].refuse(f"is more than the highest command bonus, {most}")
    held = (read_ability(text, rules) for text in pilot.abilities)
    kinds = [it.rule.group if it.rule and it.rule.group else folded(str(it)) for it in held]
    if len(set(kinds)) < len(kinds):
        row["abilities"].refuse("lists one ability twice, or two that cannot be held together")


def _called(unit: ListedUnit | None) -> str:
    return unit.name or unit.design.name if unit else ""


def _warn_of_unread(row: Row, keys: Iterable[str], why: str) -> None:
    wanted = set(keys)
    cells = [
        f"{it.heading} ({row[key].text[:40]})" for key, it in FIELDS.items() if key in wanted and row[key]
    ]
    if cells:
        warn(row, f"{why}, so these are not kept: {', '.join(cells)}")


def _extras(row: Row) -> Extras | None:
    try:
        return Extras.model_validate_json(row["extras"].text) if row["extras"] else None
    except ValidationError:
        row["extras"].refuse("has been changed since it was exported. Clear the cell, or export it again.")
        return None


def _label(row: Row, key: str, exported: Extras | None) -> str:
    """In an export, a dash is not a blank: it is what someone called the thing."""
    return row[key].written if exported else row[key].text


def _pilot_name(row: Row, extras: Extras | None) -> str:
    if extras and extras.pilot == row["pilot"].written:
        return extras.pilot
    return "" if letters_of(row["pilot"].text) in _EMPTY_SEAT else row["pilot"].text


def _skills(row: Row, game: Game, extras: Extras | None) -> Skills:
    gunnery, piloting, both = row["gunnery"].whole(), row["piloting"].whole(), row["skills"]
    match = SKILLS.fullmatch(both.text)
    if gunnery is not None and piloting is not None:
        if both and not (match and (int(match[1]), int(match[2])) == (gunnery, piloting)):
            warn(row, f'the skills are taken as {gunnery}/{piloting}, and not "{both.text[:40]}"')
        return gunnery, piloting
    if match:
        return int(match[1]), int(match[2])
    if len(both.text) == 1 and both.text in "0123456789":
        skills = classic_skills(int(both.text))
        if extras and extras.skills and card_skill(*extras.skills) == skills[0]:
            return extras.skills
        if not game.has_cards:
            warn(row, f"{both.text} is an Alpha Strike Skill, which is taken as {skills[0]}/{skills[1]}")
        return skills
    if both.is_date:
        both.refuse_date()
    elif both:
        wanted = "a Skill, such as 4" if game.has_cards else "gunnery/piloting, such as 4/5"
        both.refuse(f'should be {wanted}, not "{both.text[:40]}"')
    elif bool(row["gunnery"]) != bool(row["piloting"]):
        row["piloting" if row["gunnery"] else "gunnery"].refuse("is missing, though the other skill is given")
    return None


def _grade(row: Row) -> Grade | None:
    """MekBay counts points of damage, and not where they fell."""
    if row["condition"]:
        return row["condition"].choice(CONDITIONS)
    if row["destroyed"].flag():
        return "destroyed"
    if row["internal_damage"].whole():
        warn(row, "it has internal damage, so it is graded heavy; check whether it is crippled")
        return "heavy"
    return "minor" if row["armor_damage"].whole() else None


def _by_its_pips(row: Row, design: Design, rules: BattleTechRules) -> dict[str, Any]:
    """Empty unless the row counts the pips of an Alpha Strike card, as MekBay's does beside a Skill."""
    card, lost = design.card, [row[key].whole() or 0 for key in ("armor_damage", "internal_damage")]
    if (
        not (rules.cards and card and row["skills"].text.isdecimal())
        or row["condition"]
        or design.has_troopers
    ):
        return {}
    if not any(lost) or not (0 <= lost[0] <= (card.armor or 0) and 0 <= lost[1] <= (card.structure or 0)):
        return {}
    pips = Pips(armor=lost[0], structure=lost[1])
    grade = "destroyed" if row["destroyed"].flag() else level_of(design.name, design, pips, rules.cards)
    return {"grade": grade, "sheet": RecordSheet(pips=pips)}


def _gives(row: Row, key: str) -> bool:
    """A blank cell says "none". A column that the sheet lacks says nothing, nor does a cell passed over."""
    return bool(row[key]) or (key in row.sheet and key not in row.typed)


def _given(row: Row, fields: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value or _gives(row, key)}


def _unit(
    row: Row, design: Design, lance: str, extras: Extras | None, rules: BattleTechRules
) -> ListedUnit | None:
    fields = _given(
        row,
        {key: row[key].whole() or 0 for key in ("troopers_lost", "suits_damaged", "experimental_parts")}
        | {key: bool(row[key].flag()) for key in ("supplemental", "ammo_spent", "keep", "stored")}
        | {"lance": _label(row, "lance", extras) or lance, "player": _label(row, "player", extras)},
    )
    fields |= {"design": design, "name": _label(row, "unit_name", extras) or None}
    fields |= _by_its_pips(row, design, rules) or {"grade": _grade(row)}
    if not fields["grade"] and any(_gives(row, key) for key in _DAMAGE):
        fields["grade"] = "intact"
    if extras and extras.design_name == design.name:
        sheet = extras.sheet_after(fields["grade"], fields.get("ammo_spent", extras.ammo_spent))
        fields |= {"sheet": sheet, "megamek_id": extras.unit_id}
    return made(ListedUnit, row, fields, "unit_name")


def _pilot(
    row: Row, name: str, skills: Skills, rules: BattleTechRules, extras: Extras | None, *, is_spare: bool
) -> ListedPilot | None:
    usual = rules.levels["regular"]
    gunnery, piloting = skills or (usual.gunnery, usual.piloting)
    if not skills:
        warn(
            row, f"{name} has no skills, so is taken to be {rules.game.skills_of(usual)} if new to the force"
        )
    fields = _given(
        row,
        {key: row[key].whole() or 0 for key in ("xp", "kills", "wounds", "command")}
        | {"abilities": listed(row["abilities"], extras.abilities if extras else ())}
        | {"commander": bool(row["commander"].flag())}
        | {key: _label(row, key, extras) for key in ("callsign", "rank")}
        | {"biography": _label(row, "biography", extras) and row["biography"].paragraphs},
    )
    fields |= {"name": name, "gunnery": gunnery, "piloting": piloting, "edge": row["edge"].whole()}
    player = _label(row, "pilot_player", extras) or (_label(row, "player", extras) if is_spare else "")
    if player or _gives(row, "pilot_player"):
        fields["player"] = player
    if extras and extras.pilot:
        fields["megamek_id"] = extras.pilot_id
    return made(ListedPilot, row, fields, "pilot")
