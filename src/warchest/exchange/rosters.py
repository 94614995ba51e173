"""A roster as some file holds it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from warchest.base.errors import BadInput
from warchest.base.records import Amount, Count, Label, Name, Record
from warchest.battletech.designs import Design, Grade
from warchest.battletech.profiles import Biography, CallSign, Rank
from warchest.battletech.record_sheets import BLANK, RecordSheet
from warchest.battletech.rules import Skill
from warchest.battletech.units import PilotStatus


def unnamed_pilot(unit: str) -> str:
    """What to call someone whom a file gives skills but no name."""
    return f"{unit} pilot"


class ListedUnit(Record):
    """Only the fields that are set are those that the file gives, here and in a ListedPilot."""

    design: Design
    name: Name | None = None
    lance: Label = ""
    player: Label = ""
    grade: Grade | None = None
    troopers_lost: Count = 0
    suits_damaged: Count = 0
    experimental_parts: Count = 0
    keep: bool = False
    stored: bool = False
    supplemental: bool = False
    ammo_spent: bool = False
    sheet: RecordSheet = BLANK
    megamek_id: Label = ""


class ListedPilot(Record):
    name: Name
    gunnery: Skill
    piloting: Skill
    xp: Amount = 0
    kills: Count = 0
    wounds: Count = 0
    edge: Count | None = None
    command: Count = 0
    abilities: tuple[Name, ...] = ()
    commander: bool = False
    callsign: CallSign = ""
    rank: Rank = ""
    biography: Biography = ""
    player: Label = ""
    megamek_id: Label = ""


@dataclass(frozen=True)
class RosterRow:
    """A unit with its pilot, or either alone. The fields after `status` matter only to an update."""

    unit: ListedUnit | None = None
    pilot: ListedPilot | None = None
    status: PilotStatus = "active"
    figures: Mapping[str, Any] = field(default_factory=dict, compare=False)  # those that the file states
    assumes_skills: bool = field(default=False, compare=False)
    gives_seat: bool = field(default=False, compare=False)  # so that a unit with no pilot has none
    gives_status: bool = field(default=False, compare=False)
    former_unit_name: str = field(default="", compare=False)
    former_pilot_name: str = field(default="", compare=False)


@dataclass(frozen=True)
class RosterFile:
    rows: tuple[RosterRow, ...]
    warnings: tuple[str, ...] = ()

    @classmethod
    def of(cls, source: str, rows: Sequence[RosterRow], warnings: Sequence[str]) -> Self:
        if not rows:
            raise BadInput(source, " ".join(["lists no units that can be used.", *warnings]))
        return cls(tuple(rows), tuple(warnings))
