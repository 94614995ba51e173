"""MegaMek's files as plain data, for `warchest inspect`."""

from typing import Any

from warchest.base.exact import plain
from warchest.exchange.megamek.entities import Entity, Mul
from warchest.exchange.megamek.grading import Assessment
from warchest.exchange.megamek.judging import Judge
from warchest.exchange.megamek.kills import pair
from warchest.exchange.megamek.unit_files import Blueprint


def describe_mul(mul: Mul, judge: Judge) -> dict[str, Any]:
    fallen, warnings, units = _killed(mul, judge), list(mul.warnings), []
    for entity in mul.units:
        found = judge.assess(entity, fell=id(entity) in fallen)
        warnings += judge.doubt(entity.label, entity, found)
        units.append(_unit(entity, found))
    if unknown := dict.fromkeys(entity.name for entity in mul.units if not judge.catalog.get(entity.name)):
        warnings.append(f"Not in the catalogue: {', '.join(unknown)}.")
    killers = {entity.id: entity.label for entity in mul.units if entity.id}
    kills = [
        {"killed": kill.killed, "killer": killers.get(kill.killer, kill.killer) or None} for kill in mul.kills
    ]
    about = {"is_record": mul.is_record, "version": mul.version or None}
    return {"kind": "mul", **about, "units": units, "kills": kills, "warnings": warnings}


def _killed(mul: Mul, judge: Judge) -> set[int]:
    """With no campaign to say whose a unit is, only a killer's row shows a wreck that does not look it."""
    suspects = [entity for entity in mul.units if entity.section in ("salvage", "devastated", "retreated")]
    wrecks = {index for index, entity in enumerate(suspects) if judge.assess(entity).out_of_action}
    rows = pair(mul.kills, suspects, wrecks)
    return {id(suspects[row.victim]) for row in rows if row.kill.killer and row.victim is not None}


def _unit(entity: Entity, found: Assessment) -> dict[str, Any]:
    person = entity.pilot
    pilot = {key: getattr(person, key) for key in ("name", "gunnery", "piloting", "dead", "ejected")}
    return {
        "design": entity.name,
        "id": entity.id or None,
        "section": entity.section,
        "grade": found.grade,
        "pilot": pilot | {"wounds": person.hits} if entity.crew else None,
        "type": found.type,
        "troopers_lost": found.troopers_lost or None,
        "reasons": list(found.reasons),
    }


def describe_unit_file(blueprint: Blueprint) -> dict[str, Any]:
    return {
        "design": blueprint.name,
        "type": blueprint.type,
        "tons": plain(blueprint.tons) or None,
        "armor": sum(blueprint.armor.values()) + sum(blueprint.rear.values()),
        "troopers": blueprint.troopers or None,
    }
