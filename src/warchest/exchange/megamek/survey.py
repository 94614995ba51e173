"""A unit's record sheet beside whatever is known of its design: what it is, and what it has lost."""

from dataclasses import dataclass

from warchest.base.exact import Number
from warchest.base.memo import cached_property
from warchest.battletech.designs import Design, UnitType
from warchest.battletech.record_sheets import Location, RecordSheet
from warchest.catalog.structure import HEAD, STRUCTURE
from warchest.exchange.megamek.entities import Entity
from warchest.exchange.megamek.unit_files import Blueprint


@dataclass(frozen=True)
class Survey:
    entity: Entity
    blueprint: Blueprint | None
    design: Design | None

    @property
    def sheet(self) -> RecordSheet:
        return self.entity.sheet

    @property
    def _known(self) -> list[Design | Blueprint]:
        return [known for known in (self.design, self.blueprint) if known]

    @cached_property
    def type(self) -> UnitType:
        return next((known.type for known in self._known if known.type), None) or _apparent_type(self.entity)

    @property
    def tons(self) -> Number:
        return next((known.tons for known in reversed(self._known) if known.tons), 0)

    @property
    def motion(self) -> str:
        return next((known.motion for known in self._known if known.motion), self.entity.motion).lower()

    @property
    def is_quad(self) -> bool:
        return "quad" in self.motion + self.entity.motion.lower()

    def lost_armor(self, location: Location) -> bool:
        front, rear = (self.blueprint.armor, self.blueprint.rear) if self.blueprint else ({}, {})
        number = location.number
        return _below(location.armor, front.get(number)) or _below(location.rear, rear.get(number))

    def lost_structure(self, location: Location) -> bool:
        return location.gone or _below(location.structure, self._full_structure(location.number))

    def _full_structure(self, number: int) -> int | None:
        if self.type == "mech" and (points := STRUCTURE.get(int(self.tons))):
            arm = points.leg if self.is_quad else points.arm
            listed = (HEAD, points.centre_torso, *[points.side_torso] * 2, arm, arm, *[points.leg] * 3)
            return dict(enumerate(listed)).get(number)
        return -(-self.tons // 10) if self.type in ("vehicle", "vtol") and self.tons else None


def _below(left: int | None, full: int | None) -> bool:
    """MegaMek writes only what differs from the design, but other programs write full figures too."""
    return left is not None and (full is None or left < full)


def _apparent_type(entity: Entity) -> UnitType:
    """The file gives only a way of moving, which battle armour, infantry and tanks can share."""
    name, motion, sheet = entity.name.lower(), entity.motion.lower(), entity.sheet
    if "structural" in sheet.systems or motion in ("aerodyne", "spheroid"):
        return "fighter"
    if "(sqd" in name or "battle armor" in name:
        return "battle-armor"
    if motion in ("leg", "jump", "umu", "motorized"):
        suited = any(it.destroyed or it.armor is not None for it in sheet.locations if it.number)
        return "battle-armor" if suited else "infantry"
    if not sheet.systems.keys() & {"motive", "movement"}:
        if motion in ("", "biped", "quad", "tripod"):
            return "mech"
        troopers, field_guns = sheet.at(0), sheet.at(1)
        if troopers.structure is not None or (field_guns.structure, field_guns.armor) == (0, None):
            return "infantry"
    return "vtol" if motion == "vtol" else "vehicle"
