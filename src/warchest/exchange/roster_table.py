"""A force as a table that `roster_sheets` reads back."""

from collections.abc import Iterator

from warchest.base.exact import plain
from warchest.battletech.games import Game, pv_of
from warchest.battletech.profiles import WRITTEN_FIELDS, Profiles, RosterProfile
from warchest.battletech.rosters import Roster
from warchest.battletech.units import Pilot, Unit
from warchest.exchange.roster_columns import FIELDS
from warchest.exchange.roster_extras import extras_of
from warchest.exchange.sheet_writing import Table, Value

_ON_CARDS = {"gunnery": "skills", "piloting": "", "bv": "pv", "cost": ""}  # under Alpha Strike
_KEYS = (
    *("design", "unit_name", "lance", "player", "condition"),
    *("pilot", "gunnery", "piloting", "xp", "kills", "wounds", "edge", "command", "abilities", "commander"),
    *("pilot_status", "type", "tons", "bv", "cost", "tech_base", "tech_level", "omni", "quirks", "motion"),
    *("troopers", "troopers_lost", "suits_damaged", "ammo_spent", "supplemental"),
    *("experimental_parts", "keep", "stored", "pilot_player"),
    *WRITTEN_FIELDS,
)


def keys_for(game: Game) -> list[str]:
    keys = (_ON_CARDS.get(key, key) if game.has_cards else key for key in _KEYS)
    return list(filter(None, keys))


def roster_table(force: Roster, profiles: Profiles, game: Game) -> Table:
    keys = keys_for(game)
    header = [game.skills_heading if key == "skills" else FIELDS[key].heading for key in (*keys, "extras")]
    rows = [
        [*map(values_of(*seat, force, profiles).get, keys), extras_of(*seat, keys)]
        for seat in seats_of(force)
    ]
    return Table("Roster", header, rows)


def seats_of(force: Roster) -> Iterator[tuple[Unit | None, Pilot | None]]:
    """Each unit with its pilot, then each pilot without a unit."""
    unseated = dict(force.pilots)
    for unit in force.units.values():
        yield unit, unseated.pop(unit.pilot, None)
    yield from ((None, pilot) for pilot in unseated.values())


def values_of(unit: Unit | None, pilot: Pilot | None, force: Roster, profiles: Profiles) -> dict[str, Value]:
    values = (_pilot(pilot, force, profiles(pilot.id)) if pilot else {}) | (_unit(unit) if unit else {})
    return values if unit or not pilot else values | {"player": values.pop("pilot_player", None)}


def _yes(flag: bool) -> Value:
    return "yes" if flag else None


def _unit(unit: Unit) -> dict[str, Value]:
    design = unit.design
    return {
        "design": design.name,
        "unit_name": unit.name,
        "lance": unit.lance,
        "player": unit.player,
        "condition": unit.grade,
        "type": design.type,
        "tons": plain(design.tons),
        "bv": design.bv,
        "pv": pv_of(design) or None,
        "cost": design.cost,
        "tech_base": design.tech_base,
        "tech_level": design.tech_level,
        "omni": _yes(design.omni),
        "quirks": "; ".join(design.quirks),
        "motion": design.motion,
        "troopers": design.troopers or None,
        "troopers_lost": unit.troopers_lost or None,
        "suits_damaged": unit.suits_damaged or None,
        "ammo_spent": _yes(unit.ammo_spent),
        "supplemental": _yes(unit.supplemental),
        "experimental_parts": unit.experimental_parts or None,
        "keep": _yes(unit.keep),
        "stored": _yes(unit.stored),
    }


def _pilot(pilot: Pilot, force: Roster, profile: RosterProfile) -> dict[str, Value]:
    return {
        "pilot": pilot.name,
        "pilot_player": pilot.player,
        "gunnery": pilot.gunnery,
        "piloting": pilot.piloting,
        "skills": pilot.skill,
        "xp": pilot.xp,
        "kills": pilot.kills,
        "wounds": pilot.wounds,
        "edge": pilot.edge,
        "command": pilot.command,
        "abilities": "; ".join(pilot.abilities),
        "commander": _yes(pilot.id == force.commander),
        "pilot_status": pilot.status,
        **{key: getattr(profile, key) for key in WRITTEN_FIELDS},
    }
