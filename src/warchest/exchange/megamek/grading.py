"""From a unit's record sheet to its grade, through the crippling checklist."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from warchest.battletech.crippling import Damage, grade_of_troopers, judge, worst_fatal
from warchest.battletech.designs import Design, Grade, UnitType, worse
from warchest.battletech.rules import Crippling
from warchest.exchange.megamek.armament import is_out, may_have_lost_weapons, weapons_left
from warchest.exchange.megamek.survey import Survey
from warchest.exchange.megamek.systems import (
    Systems,
    figure,
    has_critical_damage,
    has_system_hit,
    mech_systems,
    without_ejection,
)

_HEAD, _CENTRE_TORSO, _TORSOS, _LIMBS = 0, 1, (1, 2, 3), (4, 5, 6, 7, 8)
_ROTOR, _PROTOMECH_TORSO, _TROOPERS = 5, 2, 0
_TURRET, _SUPERHEAVY_TURRET, _HEAVIEST_TANK = 5, 7, 100  # any later location is a turret too
_GYRO_HITS, _SENSOR_HITS = 2, 2  # that put each out of action


class Assessment(NamedTuple):
    type: UnitType
    grade: Grade
    reasons: tuple[str, ...] = ()  # for a grade of crippled or worse
    doubts: tuple[str, ...] = ()  # what could not be judged
    troopers_lost: int = 0
    suits_damaged: int = 0
    out_of_action: bool = False  # a wreck, or left with no crew
    immobile: bool = False


def assess(unit: Survey, rules: Crippling, *, fell: bool = False) -> Assessment:
    """`fell` is for a unit known to be out of action, since a wreck need not look like one."""
    devastated = unit.entity.section == "devastated"
    assessor = _troopers if unit.type in ("battle-armor", "infantry") else _machine
    found = assessor(unit, rules, fell or devastated)
    return found._replace(grade="obliterated", reasons=("devastated",), doubts=()) if devastated else found


def _troopers(unit: Survey, rules: Crippling, fell: bool) -> Assessment:
    listed, built = (known.troopers if known else 0 for known in (unit.design, unit.blueprint))
    full, platoon = listed or built, unit.sheet.at(_TROOPERS)
    lost, damaged = _casualties(unit, full, built or full)
    if fell or platoon.gone or 0 < full <= lost:
        return Assessment(unit.type, "destroyed", ("no troopers left",), (), full, out_of_action=True)
    if not full:
        hurt = bool(lost) or platoon.structure is not None
        grade: Grade = "heavy" if hurt else "minor" if damaged else "intact"
        return Assessment(unit.type, grade, (), ("how many troopers it had",) if hurt else (), lost, damaged)
    squad = Design(chassis=unit.type, type=unit.type, tons=0, cost=0, bv=0, troopers=full, motion=unit.motion)
    grade = grade_of_troopers(squad, lost, damaged, rules)
    reasons = (f"{lost} of {full} troopers lost",) if worse(grade, "heavy") else ()
    doubts = () if built in (0, full) else (f"its size, {built} in its unit file and {full} here",)
    return Assessment(unit.type, grade, reasons, doubts, lost, damaged)


def _casualties(unit: Survey, full: int, built: int) -> tuple[int, int]:
    """Each suit is a location of its own. A platoon's survivors are the structure of its first."""
    if unit.type == "infantry":
        left = unit.sheet.at(_TROOPERS).structure
        return 0 if left is None else max(min(built - left, full - 1), 0), 0
    suits = [it for it in unit.sheet.locations if 0 < it.number <= (full or it.number)]
    return sum(suit.gone for suit in suits), sum(unit.lost_armor(suit) for suit in suits if not suit.gone)


def _machine(unit: Survey, rules: Crippling, fell: bool) -> Assessment:
    crewless = unit.entity.pilot.dead or unit.entity.pilot.ejected
    systems: Systems = mech_systems(unit.sheet, unit.blueprint) if unit.type == "mech" else Counter()
    fatal = worst_fatal(
        Damage(type=unit.type, **_fatal_marks(unit, systems, unexplained=fell and not crewless)), rules
    )
    if fatal and worse(fatal.grade, "crippled"):
        return Assessment(unit.type, fatal.grade, (fatal.condition,), out_of_action=True, immobile=True)
    damage = Damage(type=unit.type, **_marks(unit, systems))
    doubts = list(_doubts(unit))
    if unit.blueprint:
        figures, unknown = weapons_left(unit.blueprint, unit.sheet, rules)
        if not unknown:
            damage = damage.but(**figures)
        elif judge(damage.but(**figures), rules).grade_is_crippled:
            doubts.append(f"whether its {' or '.join(unknown)} is weapon enough")
    reasons = tuple(it.condition for it in judge(damage, rules).checks if it.met and it.of_the_machine)
    if fatal and fatal.grade == "crippled" and not reasons:
        reasons = (fatal.condition,)
    return Assessment(
        unit.type,
        "crippled" if reasons else _grade_short_of_crippled(unit),
        reasons,
        (*(() if reasons else doubts), *_doubts_of_mobility(unit)),
        out_of_action=fell or crewless or fatal is not None,
        immobile=_is_immobile(unit, systems),
    )


def _fatal_marks(unit: Survey, systems: Systems, *, unexplained: bool) -> dict[str, Any]:
    """Ejecting marks the cockpit too, but is no hit on it."""
    if unit.type == "mech":
        return {
            "centre_torso_lost": unit.sheet.at(_CENTRE_TORSO).gone,
            "head_lost": is_out(unit.sheet.at(_HEAD)),
            "cockpit_hit": mech_systems(without_ejection(unit.sheet), unit.blueprint)["cockpit"] > 0
            if unit.entity.pilot.ejected
            else systems["cockpit"] > 0,
            "engine_hits": systems["engine"],
        }
    if unit.type == "protomech":
        return {"centre_torso_lost": unit.sheet.at(_PROTOMECH_TORSO).gone}
    if unit.type == "fighter":
        is_gone = int(figure(unit.sheet, "structural", "integrity") == 0)
        return {
            "structural_integrity": 1,
            "structural_integrity_lost": is_gone,
            "otherwise_killed": unexplained,
        }
    gone = {
        it.number for it in unit.sheet.locations if it.gone and (unit.type, it.number) != ("vtol", _ROTOR)
    }
    is_superheavy = unit.type == "vehicle" and unit.tons > _HEAVIEST_TANK
    turrets = {number for number in gone if number >= (_SUPERHEAVY_TURRET if is_superheavy else _TURRET)}
    return {
        "turret_lost": bool(turrets),
        "location_lost": bool(gone - turrets),
        "otherwise_killed": unexplained,
    }


def _marks(unit: Survey, systems: Systems) -> dict[str, Any]:
    """The checklist's entries, but for weapons."""
    if unit.type == "mech":
        torsos = [torso for torso in map(unit.sheet.at, _TORSOS) if unit.lost_structure(torso)]
        return {
            "side_torsos_lost": sum(torso.gone for torso in torsos),
            "engine_hits": systems["engine"],
            "gyro_hits": systems["gyro"],
            "sensors_out": systems["sensors"] >= _SENSOR_HITS,
            "limbs_damaged": sum(map(unit.lost_structure, map(unit.sheet.at, _LIMBS))),
            "torsos_damaged": len(torsos),
            "torsos_armoured": sum(torso.armor != 0 and not torso.gone for torso in torsos),
        }
    if unit.type == "fighter":
        built = unit.blueprint.integrity if unit.blueprint else 0
        left = figure(unit.sheet, "structural", "integrity")
        return {
            "engine_hits": figure(unit.sheet, "acriticals", "engine") or 0,
            "structural_integrity": built,
            "structural_integrity_lost": 0 if left is None else max(built - left, 0),
        }
    sides = (location for location in unit.sheet.locations if location.number)
    return {"location_stripped": any(it.gone or (it.armor == 0 and unit.lost_armor(it)) for it in sides)}


def _grade_short_of_crippled(unit: Survey) -> Grade:
    locations = unit.sheet.locations
    parts_hit = any(it.breached or it.stabilizer_hit or any(s.damaged for s in it.slots) for it in locations)
    if (
        parts_hit
        or any(map(unit.lost_structure, locations))
        or has_critical_damage(unit.sheet, unit.blueprint)
    ):
        return "heavy"
    return "minor" if any(map(unit.lost_armor, locations)) else "intact"


def _is_immobile(unit: Survey, systems: Systems) -> bool:
    if unit.type == "mech":
        legs_lost = sum(is_out(unit.sheet.at(leg)) for leg in (_LIMBS if unit.is_quad else _LIMBS[2:]))
        return systems["gyro"] >= _GYRO_HITS or legs_lost >= (3 if unit.is_quad else 2)
    stalled = unit.sheet.systems.get("tcriticals", {}).get("engine") == "hit"
    cruise = unit.blueprint.cruise if unit.blueprint else 0
    stuck = 0 < cruise <= (figure(unit.sheet, "motive", "damage") or 0)
    return stalled or stuck or (unit.type == "vtol" and unit.sheet.at(_ROTOR).gone)


def _doubts(unit: Survey) -> Iterator[str]:
    """What only its unit file would settle."""
    if unit.blueprint:
        return
    if may_have_lost_weapons(unit.sheet):
        yield "whether it has weapons left"
    if unit.type == "mech" and has_system_hit(unit.sheet):
        yield "its system hits, which are read as for a standard engine, gyro and cockpit"
    if unit.type == "fighter" and any(location.armor == 0 for location in unit.sheet.locations):
        yield "how much Structural Integrity it has lost"


def _doubts_of_mobility(unit: Survey) -> Iterator[str]:
    """These matter whatever the grade, since a unit that cannot move is lost with the field."""
    if not unit.blueprint and figure(unit.sheet, "motive", "damage") and not _is_immobile(unit, Counter()):
        yield "whether it can still move"
