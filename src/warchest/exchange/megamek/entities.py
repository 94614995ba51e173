"""What a `.mul` file holds. MegaMek calls each unit, and each crew on foot, an entity."""

from typing import Literal

from pydantic import Field

from warchest.base.records import Record
from warchest.battletech.designs import Cockpit
from warchest.battletech.record_sheets import BLANK, RecordSheet

# Those of a record, from the viewpoint of the player who saved it. None says whose unit it is.
Section = Literal["survivors", "allies", "retreated", "salvage", "devastated"]

DEAD = 6  # the hits of a pilot whom the file calls dead
BETWEEN_SEATS = " / "  # in the name of a crew that shares a cockpit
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
    seat: int = Field(0, repr=False)

    @property
    def dead(self) -> bool:
        return self.hits >= DEAD


class Afoot(Record):
    """Where a crew that left its unit ended up."""

    section: Section | None = None
    picked_up_by: str = ""  # a unit's id


class Tally(Record):
    """What MekBay's force sheet says of a unit: points lost in all, with no locations."""

    armor: int = 0
    structure: int = 0
    destroyed: bool = False
    has_hits: bool = True  # an Alpha Strike sheet has none
    is_in_pips: bool = Field(False, repr=False)  # of an Alpha Strike card, and not in points


class Entity(Record):
    """A file's fingerprint is made from the `repr`, so fields that 1.0.0 lacked stay out of it."""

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
    cockpit: Cockpit | None = Field(None, repr=False)
    is_vehicle: bool = Field(False, repr=False)  # for writing: it asks for its full crew
    from_mekbay: bool = Field(False, repr=False)  # its `.mul`, which has no hits
    tally: Tally | None = Field(None, repr=False)

    @property
    def name(self) -> str:
        return f"{self.chassis} {self.model}".strip()

    @property
    def first_seat(self) -> Person:
        return self.crew[0] if self.crew else Person()

    @property
    def shares_controls(self) -> bool:
        """Whoever sits at a command console neither drives nor shoots."""
        return len(self.crew) > 1 and self.cockpit not in (None, "command_console")

    @property
    def pilot(self) -> Person:
        """Several seats count as one pilot, with the gunner's gunnery and the worst wounds of the living."""
        if not self.shares_controls:
            return self.first_seat
        gunners = (it for it in self.crew if it.seat == 1 and it.gunnery is not None)
        return self.first_seat.but(
            name=BETWEEN_SEATS.join(dict.fromkeys(it.name for it in self.crew if it.name)),
            gunnery=next(gunners, self.first_seat).gunnery,
            hits=max((it.hits for it in self.crew if not it.dead), default=DEAD),
        )

    @property
    def is_mekbays(self) -> bool:
        return self.from_mekbay or self.tally is not None

    @property
    def shows_hits(self) -> bool:
        return self.tally.has_hits if self.tally else not self.from_mekbay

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

    @property
    def is_mekbays(self) -> bool:
        return any(unit.is_mekbays for unit in self.units)
