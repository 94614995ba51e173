"""A roster as some file holds it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from warchest.base.errors import BadInput
from warchest.base.records import Count, Label, Name, Record
from warchest.battletech.designs import Design, Grade
from warchest.battletech.record_sheets import BLANK, RecordSheet
from warchest.battletech.rules import Skill
from warchest.battletech.units import PilotStatus


class ListedUnit(Record):
    design: Design
    name: Name | None = None
    lance: Label = ""
    player: Label = ""
    grade: Grade | None = None
    troopers_lost: Count = 0
    suits_damaged: Count = 0
    supplemental: bool = False
    ammo_spent: bool = False
    sheet: RecordSheet = BLANK
    megamek_id: Label = ""


class ListedPilot(Record):
    name: Name
    gunnery: Skill
    piloting: Skill
    xp: Count = 0
    kills: Count = 0
    wounds: Count = 0
    edge: Count | None = None
    command: Count = 0
    abilities: tuple[Name, ...] = ()
    commander: bool = False
    player: Label = ""
    megamek_id: Label = ""


@dataclass(frozen=True)
class RosterRow:
    """A unit with its pilot, or either alone."""

    unit: ListedUnit | None = None
    pilot: ListedPilot | None = None
    status: PilotStatus = "active"
    ammo_spent: bool = False


@dataclass(frozen=True)
class RosterFile:
    rows: tuple[RosterRow, ...]
    warnings: tuple[str, ...] = ()

    @classmethod
    def of(cls, source: str, rows: Sequence[RosterRow], warnings: Sequence[str]) -> Self:
        if not rows:
            raise BadInput(source, " ".join(["lists no units that can be used.", *warnings]))
        return cls(tuple(rows), tuple(warnings))
