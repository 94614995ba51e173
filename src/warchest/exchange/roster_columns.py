"""The headings that people give a roster's columns, and the words that they write under them."""

import re
from typing import NamedTuple, TypeVar

from warchest.base.cells import letters_of
from warchest.base.errors import UnknownName
from warchest.base.names import nearest
from warchest.battletech.designs import Grade, UnitType
from warchest.battletech.units import PilotStatus
from warchest.catalog.tables import kinds_named

Meaning = TypeVar("Meaning", bound=str)


class Field(NamedTuple):
    """What a column can mean. A cell that makes no sense under a `sure` heading stops the import."""

    heading: str
    sure: str = ""
    likely: str = ""


# Where possible a key is a field of Design, ListedUnit or ListedPilot, so that a problem leads to its cell.
UNIT_FIELDS = {
    "design": Field("Design", "mech, battlemech, mek, unit"),
    "chassis": Field("Chassis"),
    "model": Field("Model", "variant"),
    "unit_name": Field("Unit name", "nickname", "mech name"),
    "lance": Field("Lance", "group, star", "lance name, lance/star, formation"),
    "player": Field("Player", "", "played by, player name, owner, run by"),
    "condition": Field("Condition", "grade, damage", "mech status, unit status, repair status, damage level"),
    "troopers_lost": Field("Troopers lost"),
    "suits_damaged": Field("Suits damaged"),
    "experimental_parts": Field("Experimental parts"),
    "ammo_spent": Field("Ammo spent"),
    "supplemental": Field("Lent"),
    "keep": Field("Never sell"),
    "stored": Field("Stored"),
    "armor_damage": Field("Armor damage", "", "armour damage"),
    "internal_damage": Field("Internal damage", "", "structure damage"),
    "destroyed": Field("Destroyed"),
}
PILOT_FIELDS = {
    "pilot": Field("Pilot", "pilot name, mechwarrior, warrior, crew", "mw, driver, character"),
    "skills": Field("Skills", "g/p, gunnery/piloting, skill", "pilot skills, pilot skill, gun/pil"),
    "gunnery": Field("Gunnery", "gunnery skill, gun, g", "gnry, gs"),
    "piloting": Field("Piloting", "piloting skill, pil, p, driving", "plt, ps, psr"),
    "xp": Field("XP", "experience", "exp, experience points, unspent xp"),
    "kills": Field("Kills", "", "kill count, confirmed kills"),
    "wounds": Field("Wounds", "hits", "injuries, pilot hits"),
    "edge": Field("Edge"),
    "command": Field("Command", "command bonus"),
    "abilities": Field("Abilities", "ability, spa, spas"),
    "commander": Field("Commander"),
    "pilot_status": Field("Pilot status"),
    "pilot_player": Field("Pilot's player"),
    "callsign": Field("Call sign"),
    "rank": Field("Rank"),
    "biography": Field("Biography", "", "bio, background, backstory"),
}
DESIGN_FIELDS = {
    "type": Field("Type", "unit type"),
    "subtype": Field("Subtype"),
    "tons": Field("Tons", "tonnage, weight", "weight (t), weight (tons), mass"),
    "bv": Field("BV", "battle value, bv2", "base bv, bv 2.0"),
    "pv": Field("PV", "point value", "base pv, points value"),
    "cost": Field("Cost", "c-bills, cost (c-bills)", "price (c-bills), c-bill cost"),
    "troopers": Field("Troopers"),
    "tech_base": Field("Tech base"),
    "tech_level": Field("Tech level", "level"),
    "omni": Field("Omni"),
    "quirks": Field("Quirks"),
    "motion": Field("Motion", "move type"),
}
FIELDS = UNIT_FIELDS | PILOT_FIELDS | DESIGN_FIELDS | {"extras": Field("Warchest data")}
COLUMNS = {key: [it.heading, *filter(None, it.sure.split(", "))] for key, it in FIELDS.items()}
LIKELY_COLUMNS = {key: it.likely.split(", ") for key, it in FIELDS.items() if it.likely}
_KEYS = {letters_of(heading): key for key, headings in COLUMNS.items() for heading in (key, *headings)}


def field_named(heading: str) -> str:
    """The key of a field that someone has named by one of its headings."""
    if key := _KEYS.get(letters_of(heading)):
        return key
    headings = [it.heading for it in FIELDS.values()]
    raise UnknownName(f'A roster has no field called "{heading}".', nearest(heading, headings) or headings)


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
