"""The headings that people give a roster's columns, and the words that they write under them."""

import re
from collections.abc import Callable
from typing import TypeVar

from warchest.base.cells import Cell, letters_of
from warchest.base.files import Document
from warchest.base.sheets import Worksheet, read_sheet
from warchest.battletech.designs import Grade, UnitType
from warchest.battletech.units import PilotStatus
from warchest.catalog.mekbay import TECH_LEVELS
from warchest.catalog.tables import kinds_named

Meaning = TypeVar("Meaning", bound=str)

# Where possible a key is a field of Design, ListedUnit or ListedPilot, so that a problem leads to its cell.
COLUMNS = {
    "design": ["mech", "battlemech", "mek", "unit"],
    "chassis": [],
    "model": ["variant"],
    "unit_name": ["nickname"],
    "pilot": ["pilot name", "mechwarrior", "warrior", "crew"],
    "gunnery": ["gunnery skill", "gun", "g"],
    "piloting": ["piloting skill", "pil", "p", "driving"],
    "skills": ["g/p", "gunnery/piloting", "skill"],
    "tons": ["tonnage", "weight"],
    "bv": ["battle value", "bv2"],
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


def _words(meanings: dict[Meaning, str]) -> dict[str, Meaning]:
    return {word: it for it, others in meanings.items() for word in f"{it}, {others}".split(", ")}


# "Damaged" and "moderate" are left out on purpose: they do not say whether it went past the armour.
CONDITIONS: dict[str, Grade] = _words(
    {
        "intact": "undamaged, no damage, none, ok, okay, good, fine, ready, operational, fully operational, "
        "repaired, pristine, perfect, new, full, 100%",
        "minor": "minor damage, light, light damage, lightly damaged, "
        "armor, armor damage, armor only, armour, armour damage, armour only",
        "heavy": "heavy damage, heavily damaged, major, major damage, "
        "internal, internal damage, structure, structure damage, structural damage",
        "crippled": "crippling damage",
        "destroyed": "wreck, wrecked, cored",
        "obliterated": "devastated, truly destroyed",
    }
)
STATUSES: dict[str, PilotStatus] = _words(
    {
        "active": "ok, fit, ready, alive, wounded, injured",
        "missing": "MIA",
        "captured": "POW, prisoner",
        "dead": "KIA, killed",
        "dismissed": "retired",
    }
)
_SHORT_TYPES: dict[str, UnitType] = _words(
    {
        "mech": "bm, biped, quad, tripod",
        "vehicle": "cv, veh, vee, hover, tracked, wheeled, wige, apc",
        "vtol": "helicopter",
        "fighter": "asf, af, cf",
        "protomech": "pm",
        "battle-armor": "ba, elemental, elementals, powerarmor, powerarmour",
        "infantry": "ci, inf, foot, platoon",
    }
)
SKILLS = re.compile(r"g? ?(\d) ?[/\\-] ?p? ?(\d)(?: \(\D*\))?", re.IGNORECASE)


def type_named(*words: str) -> UnitType | None:
    return _SHORT_TYPES.get(letters_of(" ".join(words))) or next(iter(kinds_named(*words)), None)


def _has_a_digit(cell: Cell) -> bool:
    return any(map(str.isdigit, cell.text))


def _is_among(words: dict[str, Meaning]) -> Callable[[Cell], bool]:
    return lambda cell: letters_of(cell.text) in map(letters_of, words)


# Headings that people also use for other things, such as a pilot's "Veteran" or a 'Mech's "Assault".
_AMBIGUOUS: dict[str, Callable[[Cell], bool]] = {
    "level": _is_among(TECH_LEVELS),
    "grade": _is_among(CONDITIONS),
    "experience": _has_a_digit,
    "skill": _has_a_digit,
    "weight": _has_a_digit,
}


def roster_sheet_in(document: Document) -> Worksheet:
    """A column with an ambiguous heading counts only if some cell of it bears the heading out."""
    sheet = read_sheet(document, COLUMNS)
    for key, index in list(sheet.columns.items()):
        if bears_out := _AMBIGUOUS.get(letters_of(sheet.header[index])):
            cells = [row[key] for row in sheet.rows(ragged=True) if row[key]]
            if cells and not any(map(bears_out, cells)):
                del sheet.columns[key]
    return sheet
