"""What a `.mul` file holds. MegaMek calls each unit, and each crew on foot, an entity."""

from typing import Literal

from warchest.base.records import Record
from warchest.battletech.record_sheets import BLANK, RecordSheet

# Those of a record, from the viewpoint of the player who saved it. None says whose unit it is.
Section = Literal["survivors", "allies", "retreated", "salvage", "devastated"]

DEAD = 6  # the hits of a pilot whom the file calls dead
_ON_FOOT = (
    "pilot ",
    "mechwarrior ",
    "mekwarrior ",
    "vehicle crew ",
    "spacecraft crew from ",
    "pods/lifeboats from ",
)


def is_on_foot(name: str) -> bool:
    """A crew that has left its unit goes by one of a few chassis, with its own name for a model."""
    return f"{name} ".lower().startswith(_ON_FOOT)


class Person(Record):
    """A pilot, or a vehicle's or a platoon's whole crew."""

    name: str = ""
    id: str = ""
    nick: str = ""
    gunnery: int | None = None
    piloting: int | None = None
    hits: int = 0
    edge: int | None = None  # None where the game was played without it
    command: int = 0
    advantages: tuple[str, ...] = ()
    ejected: bool = False

    @property
    def dead(self) -> bool:
        return self.hits >= DEAD


class Afoot(Record):
    """Where a crew that left its unit ended up."""

    section: Section | None = None
    picked_up_by: str = ""  # a unit's id


class Entity(Record):
    chassis: str
    model: str = ""
    motion: str = ""
    id: str = ""
    game_id: int | None = None
    section: Section | None = None  # None in a plain list
    crew: tuple[Person, ...] = ()  # by seat
    sheet: RecordSheet = BLANK
    commander: bool = False
    lance: str = ""
    afoot: Afoot | None = None
    unit_file: str = ""  # a custom design's own `.mtf` or `.blk`

    @property
    def name(self) -> str:
        return f"{self.chassis} {self.model}".strip()

    @property
    def pilot(self) -> Person:
        return self.crew[0] if self.crew else Person()

    @property
    def label(self) -> str:
        return f"{self.name} ({self.pilot.name})" if self.pilot.name else self.name


class Kill(Record):
    killed: str  # as the game showed it: `Dragon DRG-1N #2 (Owner)`
    killer: str = ""  # a unit's id


class Mul(Record):
    name: str
    fingerprint: str
    is_record: bool
    version: str = ""
    units: tuple[Entity, ...]  # with ejected crews merged in
    strays: tuple[Entity, ...] = ()  # crews on foot whose units are not in the file
    kills: tuple[Kill, ...] = ()
    warnings: tuple[str, ...] = ()
