"""From a unit's record sheet to its grade, through the crippling checklist."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from warchest.base.exact import Number
from warchest.catalog.structure import HEAD, STRUCTURE
from warchest.exchange.megamek.armament import is_out, may_have_lost_weapons, pieces
from warchest.exchange.megamek.entities import Entity
from warchest.exchange.megamek.systems import (
    Systems,
    figure,
    has_critical_damage,
    has_system_hit,
    mech_systems,
)
from warchest.exchange.megamek.unit_files import Blueprint
from warchest.systems.chaos.crippling import Damage, grade_of_troopers, judge
from warchest.systems.chaos.designs import Design, Grade, UnitType, worse
from warchest.systems.chaos.record_sheets import Location
from warchest.systems.chaos.rules import Crippling

_HEAD, _CENTRE_TORSO, _TORSOS, _LIMBS = 0, 1, (1, 2, 3), (4, 5, 6, 7, 8)
_ROTOR, _PROTOMECH_TORSO = 5, 2
_ENGINE_HITS, _GYRO_HITS, _SENSOR_HITS = 3, 2, 2  # that put each out of action


class Assessment(NamedTuple):
    type: UnitType
    grade: Grade
    reasons: tuple[str, ...] = ()  # for a grade of crippled or worse
    doubts: tuple[str, ...] = ()  # what could not be judged
    troopers_lost: int = 0
    suits_damaged: int = 0
    out_of_action: bool = False  # a wreck, or left with no crew
    immobile: bool = False


def assess(
    entity: Entity,
    blueprint: Blueprint | None,
    design: Design | None,
    rules: Crippling,
    *,
    fell: bool = False,
) -> Assessment:
    """`fell` is for a unit known to be out of action, since a wreck need not look like one."""
    type_ = (design and design.type) or (blueprint and blueprint.type) or _apparent_type(entity)
    survey = _Survey(entity, blueprint, design, rules, type_, fell)
    found = survey.of_troopers() if type_ in ("battle-armor", "infantry") else survey.of_a_machine()
    if entity.section == "devastated":
        return found._replace(grade="obliterated", reasons=("devastated",), doubts=(), out_of_action=True)
    return found


def _apparent_type(entity: Entity) -> UnitType:
    """The file gives only a way of moving, which battle armour shares with infantry."""
    motion, sheet = entity.motion.lower(), entity.sheet
    if "structural" in sheet.systems or motion in ("aerodyne", "spheroid"):
        return "fighter"
    has_motive = bool(sheet.systems.keys() & {"motive", "movement"})
    if not has_motive and motion in ("", "biped", "quad", "tripod"):
        return "mech"
    if "(sqd" in entity.name.lower() or "battle armor" in entity.name.lower():
        return "battle-armor"
    if motion in ("leg", "jump", "umu", "motorized"):
        suited = any(it.destroyed or it.armor is not None for it in sheet.locations if it.number)
        return "battle-armor" if suited else "infantry"
    if not has_motive and (
        sheet.at(0).structure is not None or (sheet.at(1).structure, sheet.at(1).armor) == (0, None)
    ):
        return "infantry"
    return "vtol" if motion == "vtol" else "vehicle"


@dataclass(frozen=True)
class _Survey:
    entity: Entity
    blueprint: Blueprint | None
    design: Design | None
    rules: Crippling
    type: UnitType
    fell: bool

    def at(self, number: int) -> Location:
        return self.entity.sheet.at(number)

    def figure(self, system: str, key: str) -> int | None:
        return figure(self.entity.sheet, system, key)

    @property
    def tons(self) -> Number:
        return (self.blueprint and self.blueprint.tons) or (self.design and self.design.tons) or 0

    def lost_armor(self, location: Location) -> bool:
        """MegaMek writes only what differs from the design, but other programs write full figures too."""
        front, rear = (self.blueprint.armor, self.blueprint.rear) if self.blueprint else ({}, {})
        return _below(location.armor, front.get(location.number)) or _below(
            location.rear, rear.get(location.number)
        )

    def lost_structure(self, location: Location) -> bool:
        full = None
        if self.type == "mech" and (points := STRUCTURE.get(int(self.tons))):
            arm = points.leg if self.is_quad else points.arm
            listed = (HEAD, points.centre_torso, *[points.side_torso] * 2, arm, arm, *[points.leg] * 3)
            full = dict(enumerate(listed)).get(location.number)
        elif self.type in ("vehicle", "vtol") and self.tons:
            full = -(-self.tons // 10)
        return location.gone or _below(location.structure, full)

    @property
    def is_quad(self) -> bool:
        motions = (self.entity.motion, *(known.motion for known in (self.blueprint, self.design) if known))
        return any(motion.lower().startswith("quad") for motion in motions)

    def of_troopers(self) -> Assessment:
        listed, built = (known.troopers if known else 0 for known in (self.design, self.blueprint))
        full = listed or built
        lost, damaged = self._casualties(full, built or full)
        doubts = [f"its size, {built} in its unit file and {full} here"] if built not in (0, full) else []
        if self.fell or self.entity.section == "devastated" or self.at(0).gone or 0 < full <= lost:
            return Assessment(self.type, "destroyed", ("no troopers left",), (), full, out_of_action=True)
        if not full:
            hurt = bool(lost) or self.at(0).structure is not None
            grade: Grade = "heavy" if hurt else "minor" if damaged else "intact"
            return Assessment(self.type, grade, (), ("how many troopers it had",) * hurt, lost, damaged)
        motion = (self.design and self.design.motion) or self.entity.motion
        squad = Design(chassis=self.type, type=self.type, tons=0, cost=0, bv=0, troopers=full, motion=motion)
        grade = grade_of_troopers(squad, lost, damaged, self.rules)
        reasons = (f"{lost} of {full} troopers lost",) if worse(grade, "heavy") else ()
        return Assessment(self.type, grade, reasons, tuple(doubts), lost, damaged)

    def _casualties(self, full: int, built: int) -> tuple[int, int]:
        """Each suit is a location of its own. A platoon's survivors are the structure of its first."""
        if self.type == "infantry":
            left = self.at(0).structure
            return 0 if left is None else max(min(built - left, full - 1), 0), 0
        suits = [it for it in self.entity.sheet.locations if 0 < it.number <= (full or it.number)]
        return sum(suit.gone for suit in suits), sum(self.lost_armor(it) for it in suits if not it.gone)

    def of_a_machine(self) -> Assessment:
        systems = mech_systems(self.entity.sheet, self.blueprint) if self.type == "mech" else Counter()
        crewless = self.entity.pilot.dead or self.entity.pilot.ejected
        if cause := self._destroyed_by(crewless):
            return Assessment(self.type, "destroyed", (cause,), out_of_action=True, immobile=True)
        damage = Damage(type=self.type, **self._marks(systems))
        weapons, doubts = self._weapons_left()
        verdict = judge(damage.but(**weapons), self.rules)
        if doubts and verdict.grade_is_crippled:  # weapons that are not known may save it
            verdict = judge(damage, self.rules)
        elif self.blueprint:
            doubts = []
        reasons = tuple(check.condition for check in verdict.checks if check.met and check.of_the_machine)
        grade = "crippled" if reasons else self._least_grade()
        wrecked = systems["engine"] >= _ENGINE_HITS or (self.type == "mech" and is_out(self.at(_HEAD)))
        return Assessment(
            self.type,
            grade,
            reasons,
            () if reasons else (*doubts, *self._doubts()),
            out_of_action=self.fell or crewless or wrecked or systems["cockpit"] > 0,
            immobile=self._is_immobile(systems),
        )

    def _destroyed_by(self, crewless: bool) -> str:
        if self.type == "mech":
            return "its centre torso is destroyed" * self.at(_CENTRE_TORSO).gone
        if self.type == "protomech":
            return "its torso is destroyed" * self.at(_PROTOMECH_TORSO).gone
        if self.figure("structural", "integrity") == 0:
            return "its Structural Integrity is gone"
        body = (it for it in self.entity.sheet.locations if (self.type, it.number) != ("vtol", _ROTOR))
        if self.type != "fighter" and any(location.gone for location in body):
            return "a location is destroyed"
        return "a critical hit or a crash finished it" * (self.fell and not crewless)

    def _marks(self, systems: Systems) -> dict[str, Any]:
        """The checklist's entries, but for weapons."""
        locations = self.entity.sheet.locations
        if self.type == "mech":
            torsos = [torso for torso in map(self.at, _TORSOS) if self.lost_structure(torso)]
            return {
                "side_torsos_lost": sum(torso.gone for torso in torsos),
                "engine_hits": systems["engine"],
                "gyro_hits": systems["gyro"],
                "sensors_out": systems["sensors"] >= _SENSOR_HITS,
                "limbs_damaged": sum(map(self.lost_structure, map(self.at, _LIMBS))),
                "torsos_damaged": len(torsos),
                "torsos_armoured": sum(torso.armor != 0 and not torso.gone for torso in torsos),
            }
        if self.type == "fighter":
            built, left = (
                self.blueprint.integrity if self.blueprint else 0,
                self.figure("structural", "integrity"),
            )
            return {
                "engine_hits": self.figure("acriticals", "engine") or 0,
                "structural_integrity": built,
                "structural_integrity_lost": 0 if left is None else max(built - left, 0),
            }
        return {
            "location_stripped": any(
                it.gone or (it.armor == 0 and self.lost_armor(it)) for it in locations if it.number
            )
        }

    def _weapons_left(self) -> tuple[dict[str, Any], list[str]]:
        """The test is for weapons lost to damage, so a unit that has lost none is not put to it."""
        if not self.blueprint:
            return {}, ["whether it has weapons left"] * may_have_lost_weapons(self.entity.sheet)
        mounted = pieces(self.blueprint, self.entity.sheet)
        if all(piece.works for piece in mounted):
            return {}, []
        built = [piece.figures for piece in mounted if piece.figures]
        left = [piece.figures for piece in mounted if piece.figures and piece.works]
        unknown = dict.fromkeys(piece.part for piece in mounted if piece.works and not piece.figures)
        figures = {
            "longest_range": max((weapon.range for weapon in left), default=0),
            "weapon_damage": sum(weapon.damage for weapon in left),
            "built_that_way": bool(left)
            and max(weapon.range for weapon in built) <= self.rules.weapon_range
            and sum(weapon.damage for weapon in built) <= self.rules.weapon_damage,
        }
        return figures, [f"whether its {' or '.join(unknown)} is weapon enough"] if unknown else []

    def _least_grade(self) -> Grade:
        locations = self.entity.sheet.locations
        if any(
            self.lost_structure(it) or _has_component_damage(it) for it in locations
        ) or has_critical_damage(self.entity.sheet, self.blueprint):
            return "heavy"
        return "minor" if any(map(self.lost_armor, locations)) else "intact"

    def _is_immobile(self, systems: Systems) -> bool:
        if self.type == "mech":
            legs = [self.at(number) for number in (_LIMBS if self.is_quad else _LIMBS[2:])]
            return systems["gyro"] >= _GYRO_HITS or sum(map(is_out, legs)) >= (3 if self.is_quad else 2)
        stalled = self.entity.sheet.systems.get("tcriticals", {}).get("engine") == "hit"
        cruise = self.blueprint.cruise if self.blueprint else 0
        crawling = 0 < cruise <= (self.figure("motive", "damage") or 0)
        return stalled or crawling or (self.type == "vtol" and self.at(_ROTOR).gone)

    def _doubts(self) -> Iterator[str]:
        sheet = self.entity.sheet
        if self.blueprint:
            return
        if self.type == "mech" and has_system_hit(sheet):
            yield "its system hits, which are read as for a standard engine, gyro and cockpit"
        if self.type == "fighter" and any(location.armor == 0 for location in sheet.locations):
            yield "how much Structural Integrity it has lost"
        if self.figure("motive", "damage") and not self._is_immobile(Counter()):
            yield "whether it can still move"


def _below(left: int | None, full: Number | None) -> bool:
    return left is not None and (full is None or left < full)


def _has_component_damage(location: Location) -> bool:
    return location.breached or location.stabilizer_hit or any(slot.damaged for slot in location.slots)
