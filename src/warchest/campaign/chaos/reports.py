"""What is said about a battle before it is confirmed: each unit's report, and the GM's sheet."""

from typing import Any, Literal

from warchest.base.records import Count, Label, Name, Prose, Record
from warchest.systems.chaos.designs import Design, Grade, UnitType
from warchest.systems.chaos.record_sheets import RecordSheet
from warchest.systems.chaos.rules import Skill
from warchest.systems.chaos.state import EnemyFate, PilotStatus
from warchest.systems.chaos.tracks import Victory


class UnitReport(Record):
    """One of the force's units and its pilot. The counts are this battle's own."""

    grade: Grade | None = None  # None: as it went in or, for troopers, as their losses make it
    wounds: Count = 0
    fate: PilotStatus | None = None
    troopers_lost: Count = 0
    suits_damaged: Count = 0
    experimental_parts: Count = 0
    ammo_spent: bool = False
    immobilised: bool = False
    claims: tuple[str, ...] = ()  # the keys of the enemies that it disabled
    other_kills: Count = 0  # 'Mechs and vehicles that are not on the sheet
    ruling: Literal["lost", "recovered"] | None = None  # the GM's alone
    sheet: RecordSheet | None = None  # from a file, to be carried into its next battle


class EnemyReport(Record):
    """A unit of the accepted OpFor, whose id is its key, or one named at the debrief."""

    key: Name
    name: Name
    in_opfor: bool = False
    design: Design | None = None  # without one it cannot be claimed, and counts as a 'Mech
    type: UnitType | None = None  # unless a file has shown what it is
    pilot: Label = ""
    gunnery: Skill | None = None
    piloting: Skill | None = None
    killer: str | None = None  # the GM's ruling: a unit's id, or "" for nobody. None follows the claims
    # As in `casualties.Ending`. With no fate, nothing is recorded of it but a kill.
    fate: EnemyFate | None = None
    grade: Grade | None = None
    troopers_lost: Count = 0
    suits_damaged: Count = 0
    wounds: Count = 0
    prisoner: bool | None = None
    sheet: RecordSheet | None = None

    @property
    def is_claimed(self) -> bool:
        return self.fate in ("salvaged", "surrendered")


class Answer(Record):
    """An answer, with the fields that it sets on units' reports and on enemies, by id and by key."""

    label: Name
    units: dict[str, dict[str, Any]] = {}
    enemies: dict[str, dict[str, Any]] = {}


class Question(Record):
    """What a file left uncertain. The debrief cannot be confirmed until the GM has answered it."""

    key: Name
    text: Prose
    choices: tuple[Answer, ...] = (Answer(label="I have checked it"),)


class GmSheet(Record):
    """The GM's part of a debrief."""

    victory: Victory | None = None
    objectives: dict[Name, Count] = {}
    enemies: tuple[EnemyReport, ...] = ()
    questions: tuple[Question, ...] = ()
    notes: tuple[Prose, ...] = ()  # from files: worth reading, but needing no answer
    overrule: Prose = ""  # why the GM waives any rule that would refuse
    last_battle: bool = False  # ends a mini-campaign early
    files: tuple[Label, ...] = ()  # the fingerprints of the files that filled it in
