"""What is said about a battle before it is confirmed: each unit's report, and the GM's sheet."""

from typing import Any, Self

from warchest.base.records import Count, Label, Name, Prose, Record
from warchest.battletech.designs import Design, UnitType
from warchest.battletech.enemies import EnemyFate
from warchest.battletech.outcomes import UnitOutcome
from warchest.battletech.rules import Skill
from warchest.gate.drafts import DraftBody, Sight
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.battles import Battle
from warchest.systems.chaos.branches import Victory


def _with_outcome_names(report: dict[str, Any]) -> dict[str, Any]:
    renamed = {"fate": "pilot_fate", "other_kills": "kills"}
    return {renamed.get(name, name): value for name, value in report.items()}


def _with_answers_renamed(sheet: dict[str, Any]) -> dict[str, Any]:
    for question in sheet.get("questions", ()):
        for answer in question.get("choices", ()):
            answer["units"] = {id_: _with_outcome_names(it) for id_, it in answer.get("units", {}).items()}
    return sheet


def _fought(sight: Sight) -> Battle | None:
    """The battle that a draft is about, if this viewer is inside any force in it."""
    state = sight.state(SYSTEM)
    force = state.forces.get(sight.address[0].partition("|")[0])
    if not (battle := force.battle if force else None):
        return None
    return battle if any(state.admits(sight.viewer, state.force(id_)) for id_ in battle.forces) else None


class SharedWithRivals(DraftBody):
    """For the GM; and in a battle between forces, where nothing is the GM's secret, for both sides."""

    def seen_by(self, sight: Sight) -> Self | None:
        return self if sight.viewer.is_gm or ((battle := _fought(sight)) and battle.sides[1]) else None


class UnitReport(UnitOutcome, DraftBody):
    """One of the force's units. Its `kills` are of 'Mechs and vehicles that are not on the GM's sheet."""

    filed_as = "debrief|{}|{}"  # the battle, and the unit
    outlives_entry = True
    upgrades = (_with_outcome_names,)

    claims: tuple[str, ...] = ()  # the keys of the enemies that it disabled
    downed_by: str = ""  # the key of the enemy that disabled it

    def seen_by(self, sight: Sight) -> Self | None:
        return self if sight.viewer.is_gm or _fought(sight) else None


class EnemyReport(UnitOutcome):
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
    fate: EnemyFate | None = None  # with none, nothing is recorded of it but a kill
    prisoner: bool | None = None
    taken_by: str | None = None  # which of several allies

    @property
    def is_claimed(self) -> bool:
        return self.fate in ("salvaged", "surrendered")


class Answer(Record):
    """An answer, with the fields that it sets on units' reports and on enemies, by id and by key."""

    label: Name
    units: dict[str, dict[str, Any]] = {}
    enemies: dict[str, dict[str, Any]] = {}


class Question(Record):
    """What a file or the reports leave uncertain. Confirming waits until the GM has answered it."""

    key: Name
    text: Prose
    choices: tuple[Answer, ...] = (Answer(label="I have checked it"),)


class GmSheet(DraftBody):
    """The GM's part of a debrief. A force's owners fill it in too, and rival sides have one each."""

    filed_as = "debrief|{}|sheet"  # the battle
    outlives_entry = True
    upgrades = (_with_answers_renamed,)

    victory: Victory | None = None
    objectives: dict[Name, Count] = {}
    enemy_objectives: dict[Name, Count] = {}  # the GM's enemy's; a rival states its own
    points: Count | None = None
    enemy_points: Count | None = None
    combat_pay: Count | None = None
    agreed: bool = False
    dice: Label = ""  # real ones, for the rolls that closing the books makes
    enemies: tuple[EnemyReport, ...] = ()
    questions: tuple[Question, ...] = ()
    answers: dict[str, Name] = {}  # to the reports' own doubts, by their keys
    notes: tuple[Prose, ...] = ()  # from files: worth reading, but needing no answer
    overrule: Prose = ""  # why the GM waives any rule that would refuse
    private_note: bool = False
    handed_in_by: Label = ""  # the owner who has reported a battle against the GM
    last_battle: bool = False  # ends a mini-campaign early
    files: tuple[Label, ...] = ()  # the fingerprints of the files that filled it in

    def seen_by(self, sight: Sight) -> Self | None:
        """Those in the battle see the result, and the enemy as far as it has been revealed."""
        if sight.viewer.is_gm:
            return self
        if not (battle := _fought(sight)):
            return None
        if battle.sides[1]:
            return self.but(overrule="", private_note=False)
        revealed = {enemy.id for enemy in battle.opfor.enemies} if battle.opfor else set()
        enemies = tuple(enemy for enemy in self.enemies if not enemy.in_opfor or enemy.key in revealed)
        return self.but(enemies=enemies, questions=(), answers={}, notes=(), overrule="", private_note=False)
