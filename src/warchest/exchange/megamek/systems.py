"""Hits on a unit's systems: the engine, gyro, sensors and cockpit of a 'Mech, and the gauges of the rest."""

from collections import Counter

from warchest.battletech.record_sheets import SYSTEM_SLOT, RecordSheet
from warchest.exchange.megamek.armament import is_out
from warchest.exchange.megamek.unit_files import Blueprint

Systems = Counter[str]

_NAMES = ("engine", "gyro", "sensors", "cockpit")
_STANDARD = {
    0: ("life support", "sensors", "cockpit", "", "sensors", "life support"),
    1: (*["engine"] * 3, *["gyro"] * 4, *["engine"] * 3),
}
_SIDE_TORSOS = (2, 3)
_GAUGES = {
    "structural": ("integrity", "integrity"),
    "heat": ("sinks", "heat_sinks"),
    "movement": ("speed", "cruise"),
}


def _system_in(number: int, slot: int, blueprint: Blueprint | None) -> str:
    """A `.mul` calls every system's slot just `System`."""
    parts = blueprint.parts.get(number, ()) if blueprint else _STANDARD.get(number, ())
    if not blueprint and number in _SIDE_TORSOS:
        return "engine"
    part = parts[slot - 1].lower() if 0 < slot <= len(parts) else ""
    return next((name for name in _NAMES if name in part), "")


def mech_systems(sheet: RecordSheet, blueprint: Blueprint | None) -> Systems:
    hits: Systems = Counter()
    for location in sheet.locations:
        out = {slot.number for slot in location.slots if slot.damaged and slot.part == SYSTEM_SLOT}
        if is_out(location):
            parts = blueprint.parts if blueprint else _STANDARD
            out |= set(range(1, len(parts.get(location.number, ())) + 1))
        hits.update(_system_in(location.number, slot, blueprint) for slot in out)
    return hits


def has_system_hit(sheet: RecordSheet) -> bool:
    """In the head or the centre torso, where the slots depend on the kind of cockpit, engine and gyro."""
    slots = (slot for number in _STANDARD for slot in sheet.at(number).slots)
    return any(slot.hit and slot.part == SYSTEM_SLOT for slot in slots)


def without_ejection(sheet: RecordSheet) -> RecordSheet:
    """Ejecting marks the cockpit destroyed though not hit, and MegaMek would load that as a wreck."""
    return sheet.keeping(
        lambda at, slot: at.number != 0 or slot.part != SYSTEM_SLOT or slot.hit or slot.missing
    )


def figure(sheet: RecordSheet, system: str, key: str) -> int | None:
    written = sheet.systems.get(system, {}).get(key, "")
    return int(written) if written.isdecimal() else 0 if written == "immobile" else None


def has_critical_damage(sheet: RecordSheet, blueprint: Blueprint | None) -> bool:
    """Of a vehicle or a fighter. Gauges give what is left, so only a unit file shows their fall."""
    criticals = sheet.systems.get("tcriticals", {}) | sheet.systems.get("acriticals", {})
    left = ((figure(sheet, name, key), getattr(blueprint, full, 0)) for name, (key, full) in _GAUGES.items())
    return (
        any(value != "0" for value in (*criticals.values(), *sheet.systems.get("motive", {}).values()))
        or bool(sheet.systems.keys() & {"turretlock", "turret2lock"})
        or any(now is not None and now < full for now, full in left)
    )
