"""Crippling damage: the checklist for paper games, which imported damage goes through too."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.base.exact import counted
from warchest.base.records import Count, Record
from warchest.battletech.designs import GRADES, Design, Grade, UnitType, worse
from warchest.battletech.rules import Crippling

FATAL_ENGINE_HITS = 3


class Damage(Record):
    """What a record sheet shows. Leave out whatever does not apply, or is not known."""

    type: UnitType = "mech"
    head_lost: bool = Field(False, description="Or breached.")
    cockpit_hit: bool = False
    centre_torso_lost: bool = Field(False, description="Or a ProtoMech's torso.")
    side_torsos_lost: Count = 0
    engine_hits: Count = Field(0, description="With those in a lost side torso.")
    gyro_hits: Count = 0
    sensors_out: bool = False
    limbs_damaged: Count = Field(0, description="Limbs with structure damage.")
    torsos_damaged: Count = Field(0, description="Torsos with structure damage.")
    torsos_armoured: Count = Field(0, description="How many of those still have front armour.")
    pilot_hits: Count = 0
    immobile: bool = False
    longest_range: Count | None = Field(None, description="In hexes, of the weapons left.")
    weapon_damage: Count | None = Field(None, description="The total of the weapons left.")
    built_that_way: bool = Field(False, description="Its weapons were never better than that.")
    out_of_ammunition: bool = Field(False, description="Those weapons were lost only to empty bins.")
    location_stripped: bool = Field(False, description="A vehicle's location has no armour left.")
    turret_lost: bool = False
    location_lost: bool = Field(False, description="A vehicle's, other than a turret or a rotor.")
    fuel_explosion: bool = False
    otherwise_killed: bool = Field(
        False, description="A critical hit or a crash finished a vehicle or fighter."
    )
    fuel_tank_hit: bool = False
    structural_integrity: Count = Field(0, description="As built.")
    structural_integrity_lost: Count = 0
    troopers: Count = Field(0, description="At full strength.")
    troopers_lost: Count = 0
    jump_infantry: bool = False
    point_members_out: Count = Field(0, description="ProtoMechs of its Point crippled or destroyed.")


class Check(NamedTuple):
    """`of_the_machine` is false for what never raises a grade: pilot hits and empty ammunition [ruling]."""

    condition: str
    met: bool
    of_the_machine: bool = True


class Fatal(NamedTuple):
    """Damage that takes a unit out, and the grade that the pack gives it."""

    condition: str
    met: bool
    grade: Grade


class Verdict(NamedTuple):
    checks: tuple[Check, ...]
    withdraws: bool  # where the track uses forced withdrawal
    counts_as_destroyed: bool  # for the battle only: its grade is still crippled
    abandoned: bool

    @property
    def crippled(self) -> bool:
        return any(check.met for check in self.checks)

    @property
    def grade_is_crippled(self) -> bool:
        return any(check.met and check.of_the_machine for check in self.checks)


def fatal_damage(damage: Damage, rules: Crippling) -> Iterator[Fatal]:
    grades = rules.grades
    killed = Fatal("a critical hit or a crash finished it", damage.otherwise_killed, grades.other_kill)
    match damage.type:
        case "mech":
            yield Fatal("its centre torso is destroyed", damage.centre_torso_lost, grades.centre_torso)
            yield Fatal("its head is lost or breached", damage.head_lost, grades.head)
            yield Fatal("its cockpit is hit", damage.cockpit_hit, grades.cockpit)
            yield Fatal(
                f"{FATAL_ENGINE_HITS} engine hits", damage.engine_hits >= FATAL_ENGINE_HITS, grades.engine
            )
        case "protomech":
            yield Fatal("its centre torso is destroyed", damage.centre_torso_lost, grades.protomech_torso)
        case "vehicle" | "vtol":
            yield Fatal("a location is destroyed", damage.location_lost, grades.location)
            yield Fatal("its fuel exploded", damage.fuel_explosion, grades.fuel_explosion)
            yield Fatal("its turret is destroyed", damage.turret_lost, grades.turret)
            yield killed
        case "fighter":
            is_gone = 0 < damage.structural_integrity <= damage.structural_integrity_lost
            yield Fatal("its Structural Integrity is gone", is_gone, grades.structural_integrity)
            yield killed


def worst_fatal(damage: Damage, rules: Crippling) -> Fatal | None:
    met = (it for it in fatal_damage(damage, rules) if it.met)
    return max(met, key=lambda it: GRADES.index(it.grade), default=None)


def judge(damage: Damage, rules: Crippling) -> Verdict:
    checks = tuple(checklist(damage, rules))
    withdraws = any(check.met for check in checks)
    if damage.type == "protomech":
        withdraws = damage.point_members_out >= rules.point_members
    counts_as_destroyed = damage.type == "mech" and damage.immobile and _weapons(damage, rules).met
    abandoned = damage.immobile and damage.type in ("mech", "vehicle", "vtol") and not rules.errata
    return Verdict(checks, withdraws, counts_as_destroyed, abandoned)


def checklist(damage: Damage, rules: Crippling) -> Iterator[Check]:
    """Any one condition is enough."""
    pilot_hits = Check(f"{rules.pilot_hits} pilot hits", damage.pilot_hits >= rules.pilot_hits, False)
    match damage.type:
        case "mech":
            torsos = damage.torsos_damaged - (damage.torsos_armoured if rules.errata else 0)
            stripped = " that have no front armour" if rules.errata else ""
            yield Check("a side torso destroyed", damage.side_torsos_lost > 0)
            yield Check(f"{rules.engine_hits} engine hits", damage.engine_hits >= rules.engine_hits)
            yield Check("an engine hit and a gyro hit", damage.engine_hits > 0 and damage.gyro_hits > 0)
            yield Check("sensors out", damage.sensors_out)
            yield Check(f"structure damage in {rules.limbs} limbs", damage.limbs_damaged >= rules.limbs)
            yield Check(f"structure damage in {rules.torsos} torsos{stripped}", torsos >= rules.torsos)
            yield from (pilot_hits, _weapons(damage, rules))
        case "protomech":
            yield from (pilot_hits, _weapons(damage, rules))
        case "vehicle" | "vtol":
            yield Check("a location with no armour left", damage.location_stripped)
            yield _weapons(damage, rules)
        case "fighter":
            most = rules.structural_integrity_share * damage.structural_integrity
            lost = damage.structural_integrity > 0 and damage.structural_integrity_lost > most
            yield Check("an engine or fuel tank hit", damage.engine_hits > 0 or damage.fuel_tank_hit)
            yield Check(
                f"over {float(rules.structural_integrity_share):.0%} of Structural Integrity lost", lost
            )
            yield from (pilot_hits, _weapons(damage, rules))
        case "battle-armor" | "infantry":
            if not damage.troopers:
                raise Impossible("Say how many troopers the unit has at full strength.", field="troopers")
            losses = _crippling_losses(damage.type, damage.troopers, damage.jump_infantry, rules)
            yield Check(f"{counted(losses, 'trooper')} lost", damage.troopers_lost >= losses)


def _weapons(damage: Damage, rules: Crippling) -> Check:
    short = damage.longest_range is not None and damage.longest_range <= rules.weapon_range
    weak = damage.weapon_damage is not None and damage.weapon_damage <= rules.weapon_damage
    none_left = 0 in (damage.longest_range, damage.weapon_damage)
    lost = (none_left or (short and weak)) and not damage.built_that_way if rules.errata else short or weak
    tests = (
        f"none reaches beyond {rules.weapon_range} hexes",
        f"they total {rules.weapon_damage} damage or less",
    )
    meaning = (", and " if rules.errata else ", or ").join(tests)
    return Check(f"all weapons lost ({meaning})", lost, not damage.out_of_ammunition)


def _crippling_losses(type_: UnitType, troopers: int, jump: bool, rules: Crippling) -> int:
    if type_ == "battle-armor":
        return math.ceil(rules.battle_armor_share * troopers)
    return rules.squad if troopers <= rules.largest_squad else rules.jump_platoon if jump else rules.platoon


def crippling_losses(design: Design, rules: Crippling) -> int:
    return _crippling_losses(design.type, design.troopers, design.motion.casefold() == "jump", rules)


def grade_of_troopers(design: Design, lost: int, damaged: int, rules: Crippling) -> Grade:
    if lost >= design.troopers:
        return "destroyed"
    if lost:
        return "crippled" if lost >= crippling_losses(design, rules) else "heavy"
    return "minor" if damaged else "intact"


def least_casualties(design: Design, grade: Grade, rules: Crippling) -> tuple[int, int]:
    """The fewest troopers lost and suits damaged that would earn this grade."""
    if not design.has_troopers or grade == "intact":
        return 0, 0
    if worse(grade, "crippled"):
        return design.troopers, 0
    if grade == "crippled":
        return max(1, min(crippling_losses(design, rules), design.troopers - 1)), 0
    return (0, 1) if grade == "minor" and design.type == "battle-armor" else (1, 0)
