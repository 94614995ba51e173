"""Carried damage: a unit's record sheet as a battle left it, kept until it is put right.

Grades alone set prices. A sheet is only there to go back out with its unit.
"""

from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from warchest.base.records import BUILT_AT_ONCE, Count, Label, Record
from warchest.battletech.pips import Pips


class Slot(Record):
    """A critical slot that was hit, or that holds ammunition."""

    number: Count
    part: Label
    hit: bool = False
    destroyed: bool = False
    missing: bool = False  # gone with its limb
    shots: Count | None = None

    @property
    def damaged(self) -> bool:
        return self.hit or self.destroyed or self.missing


class Location(Record):
    """Points are those that remain, and None is full."""

    number: Count
    armor: Count | None = None
    rear: Count | None = None
    structure: Count | None = None
    destroyed: bool = False
    blown_off: bool = False
    breached: bool = False
    stabilizer_hit: bool = False
    slots: tuple[Slot, ...] = ()

    @property
    def gone(self) -> bool:
        return self.destroyed or self.blown_off or self.structure == 0

    @property
    def is_blank(self) -> bool:
        return self == Location(number=self.number)


class RecordSheet(Record):
    """How a unit differs from its design. Locations and systems go by MegaMek's numbers and names."""

    model_config = BUILT_AT_ONCE

    locations: Annotated[tuple[Location, ...], Field(max_length=100)] = ()
    systems: dict[Label, dict[Label, Label]] = {}  # such as a vehicle's motive damage
    # Under Alpha Strike, in place of those. Files' fingerprints come from the repr, so it is left out.
    pips: Pips | None = Field(None, repr=False)

    def at(self, number: int) -> Location:
        return next((it for it in self.locations if it.number == number), Location(number=number))

    @property
    def dented(self) -> int:
        """How many locations have lost armour and are still there."""
        return sum(it.armor is not None and not it.gone for it in self.locations)

    def keeping(self, wanted: Callable[[Location, Slot], bool]) -> "RecordSheet":
        """The same sheet with only some of its slots."""
        if not self.locations:
            return self
        kept = (it.but(slots=tuple(slot for slot in it.slots if wanted(it, slot))) for it in self.locations)
        return self.but(locations=tuple(it for it in kept if not it.is_blank))

    def repaired(self) -> "RecordSheet":
        """Only the ammunition counts are left. A bin that is replaced comes full."""
        if not self.locations:
            return BLANK
        bins = RecordSheet(
            locations=tuple(Location(number=it.number, slots=it.slots) for it in self.locations)
        )
        return bins.keeping(lambda _location, slot: not slot.damaged)

    def rearmoured(self) -> "RecordSheet":
        """With full armour wherever the structure is whole."""
        whole = (it.but(armor=None, rear=None) if it.structure is None else it for it in self.locations)
        pips = self.pips and self.pips.rearmoured()
        return self.but(locations=tuple(it for it in whole if not it.is_blank), pips=pips)

    def rearmed(self) -> "RecordSheet":
        return self.keeping(lambda _location, slot: slot.damaged)

    def reconfigured(self) -> "RecordSheet":
        """New pods stand in other slots, so only the chassis keeps its damage."""
        return self.keeping(lambda _location, slot: slot.part == SYSTEM_SLOT)


SYSTEM_SLOT = "System"  # the engine, gyro, cockpit, sensors, life support and actuators
BLANK = RecordSheet()


def if_changed(before: RecordSheet, after: RecordSheet) -> RecordSheet | None:
    """For an effect, in which None leaves the sheet as it is."""
    return None if after is before or after == before else after
