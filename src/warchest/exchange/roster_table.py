"""A force as a table that `roster_sheets` reads back."""

from collections.abc import Iterator

from warchest.base.exact import plain
from warchest.battletech.rosters import Roster
from warchest.battletech.units import Pilot, Unit
from warchest.exchange.sheet_writing import Table, Value

_HEADER = (
    *("Design", "Unit name", "Lance", "Player", "Condition"),
    *("Pilot", "Gunnery", "Piloting", "XP", "Kills", "Wounds", "Edge", "Command", "Abilities", "Commander"),
    *("Pilot status", "Type", "Tons", "BV", "Cost", "Tech base", "Tech level", "Omni", "Quirks", "Motion"),
    *("Troopers", "Troopers lost", "Suits damaged", "Ammo spent", "Lent"),
)


def roster_table(force: Roster) -> Table:
    """A row for each unit with its pilot, then one for each pilot without a unit."""
    return Table("Roster", _HEADER, [[row.get(heading) for heading in _HEADER] for row in _rows(force)])


def _rows(force: Roster) -> Iterator[dict[str, Value]]:
    unseated = dict(force.pilots)
    for unit in force.units.values():
        pilot = unseated.pop(unit.pilot, None)
        yield (_pilot(pilot, force) if pilot else {}) | _unit(unit)
    yield from (_pilot(pilot, force) for pilot in unseated.values())


def _yes(flag: bool) -> Value:
    return "yes" if flag else None


def _unit(unit: Unit) -> dict[str, Value]:
    design = unit.design
    return {
        "Design": design.name,
        "Unit name": unit.name,
        "Lance": unit.lance,
        "Player": unit.player,
        "Condition": unit.grade,
        "Type": design.type,
        "Tons": plain(design.tons),
        "BV": design.bv,
        "Cost": design.cost,
        "Tech base": design.tech_base,
        "Tech level": design.tech_level,
        "Omni": _yes(design.omni),
        "Quirks": "; ".join(design.quirks),
        "Motion": design.motion,
        "Troopers": design.troopers or None,
        "Troopers lost": unit.troopers_lost or None,
        "Suits damaged": unit.suits_damaged or None,
        "Ammo spent": _yes(unit.ammo_spent),
        "Lent": _yes(unit.supplemental),
    }


def _pilot(pilot: Pilot, force: Roster) -> dict[str, Value]:
    return {
        "Pilot": pilot.name,
        "Player": pilot.player,
        "Gunnery": pilot.gunnery,
        "Piloting": pilot.piloting,
        "XP": pilot.xp,
        "Kills": pilot.kills,
        "Wounds": pilot.wounds,
        "Edge": pilot.edge,
        "Command": pilot.command,
        "Abilities": "; ".join(pilot.abilities),
        "Commander": _yes(pilot.id == force.commander),
        "Pilot status": pilot.status,
    }
