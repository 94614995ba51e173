"""A report that is typed beside a battle's files. It answers their questions, and overrides what they say."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from string import ascii_lowercase
from typing import Any, NamedTuple

from warchest.base.errors import Impossible
from warchest.base.names import folded, pick
from warchest.base.records import validated
from warchest.catalog import load_catalog
from warchest.exchange.megamek.blueprints import Blueprints
from warchest.exchange.megamek.entities import Mul
from warchest.gate import Gate
from warchest.journal import Command
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.debrief import FinishTrack, ReportBattle
from warchest.systems.chaos.reports import Ending, Report, Wreck
from warchest.workflows.battle_files.battle_spoils import FIELD
from warchest.workflows.battle_files.findings import subject_of, topic_of
from warchest.workflows.battle_files.mekbay_gaps import GAPS
from warchest.workflows.battle_files.uploads import in_memory, read_files, shared_out
from warchest.workflows.debrief.debriefs import Debrief
from warchest.workflows.debrief.disagreements import over_units
from warchest.workflows.debrief.reports import Question
from warchest.workflows.debrief.shared import joint_report

_BY_UNIT = ("damage", "troopers_lost", "suits_damaged", "experimental_parts", "pips", "squads_lost")
_BY_PILOT = ("wounds", "kills", "fates")
_UNITS = ("ammo_spent", "immobilised", "lost", "recovered")
# The typed fields that settle each topic of question, the likeliest first.
_SETTLED_BY = {
    "unit": ("damage", "lost", "troopers_lost", "pips"),
    "pilot": ("wounds",),
    "fate": ("fates",),
    "kill": ("kills",),
    **GAPS,
}


class OpenQuestion(NamedTuple):
    """A question with its choices by key, such as `1b`. Typing a `field` for its `subject` settles it too."""

    number: int
    text: str
    choices: dict[str, str]
    field: str
    subject: str

    def lines(self) -> list[str]:
        return [f"{key}  {label}" for key, label in self.choices.items()]


class OpenQuestions(Impossible):
    """What the files leave to the GM. `lines` words the ways to answer one question."""

    def __init__(
        self,
        questions: Sequence[OpenQuestion],
        lines: Callable[[OpenQuestion], list[str]] = OpenQuestion.lines,
    ) -> None:
        told = ("\n     ".join([f"{it.number}. {it.text}", *lines(it)]) for it in questions)
        super().__init__("The files leave this to the GM, and nothing has been saved:\n" + "\n".join(told))
        self.questions = questions


def battle_report(
    campaign: Gate, *files: str | Path, answers: Iterable[str] = (), last: bool = True, **typed: Any
) -> Command:
    """The `track finish` that these files come to or, if it is not the `last`, the `track battle`.

    `typed` are that command's own fields, such as `victory`. Raises Impossible with any open questions.
    """
    fields = with_files(Debrief.open(campaign, typed.get("force")), read_files(files), typed, answers)
    model: type[Command] = FinishTrack if last else ReportBattle
    return validated(model, fields, model.kind)


def with_files(
    debrief: Debrief,
    muls: Sequence[Mul],
    typed: Mapping[str, Any],
    answers: Iterable[str] = (),
    unit_files: Blueprints | None = None,
) -> dict[str, Any]:
    """The fields of a `track finish` or `track battle`. An answer such as `1b` picks a question's choice."""
    typed = _with_ids(debrief, typed)
    filled = [in_memory(side, own, unit_files) for side, own in shared_out(debrief, muls, unit_files)]
    sides = _answered(filled, typed, answers)
    results = [typed.get("victory"), typed.get("enemy_victory") or "none"]
    for at, side in enumerate(sides):
        if _holds_the_field(results[at], results[1 - at] if side.rivals else "none"):
            for question in (it for it in side.sheet.questions if it.key == FIELD):
                sides[at] = side.answered(FIELD, question.choices[0].label)
    fields: dict[str, Any]
    if debrief.rivals:
        fields = dict(_by_each_sides_own_word(*sides)) | {"enemy_victory": None}
    else:
        fields = dict(_with_typed_enemies(sides[0], typed).merge.command())
    riders = {unit.id: unit.pilot for side in sides for unit in side.units}
    fields.pop("suggested", None)  # the result is always typed
    for pilot in {*typed.get("wounds", ()), *typed.get("fates", ())}:
        # A death in the file is both a fate and a count of wounds, and overriding either takes back both.
        if fields["fates"].get(pilot) == "dead" and typed.get("fates", {}).get(pilot) != "dead":
            del fields["fates"][pilot]
            fields["wounds"].pop(pilot, None)
    for column in "downed", "strangers_downed":
        # A typed count that differs from the files' leaves it unknown which of their kills stand.
        recounted = {
            id_ for id_, n in typed.get("kills", {}).items() if str(n) != str(fields["kills"].get(id_))
        }
        fields[column] = {it: by for it, by in fields[column].items() if riders.get(by) not in recounted}
    fields |= {name: _overlaid(fields.get(name), value) for name, value in typed.items()}
    return fields | {"victory": typed.get("victory")}


def _answered(sides: list[Debrief], typed: Mapping[str, Any], answers: Iterable[str]) -> list[Debrief]:
    """The questions are numbered across both sides. Raises OpenQuestions if a vital one is left."""
    whose = {it.key: at for at, side in enumerate(sides) for it in side.sheet.questions}
    asked = [question for side in sides for question in side.sheet.questions if question.key != FIELD]
    asked.sort(key=lambda question: topic_of(question) in GAPS)
    for key, label in (_chosen(answer, asked) for answer in answers):
        sides[whose[key]] = sides[whose[key]].answered(key, label)
    sided = ((it, sides[whose[it.key]]) for it in asked)
    waiting = [
        (it, side) for it, side in sided if it in side.sheet.questions and not _is_settled(it, side, typed)
    ]
    if vital := [(it, side) for it, side in waiting if topic_of(it) not in GAPS]:
        raise OpenQuestions([_open_question(asked.index(it) + 1, it, side) for it, side in vital])
    # 1.0.0 took MekBay's files with no question, so these are only warned of.
    taken = (
        f'MekBay cannot say: {it.text} The answer is taken to be "{it.choices[0].label}".'
        for it, _ in waiting
    )
    return [_noting(sides[0], *taken), *sides[1:]]


def _noting(debrief: Debrief, *notes: str) -> Debrief:
    return debrief.with_sheet(debrief.sheet.but(notes=(*debrief.sheet.notes, *notes)))


def _holds_the_field(victory: object, theirs: object) -> bool:
    """Where both sides have a partial victory, neither takes the other's wrecks unless that is typed."""
    return victory != "none" and (theirs == "none" or victory == "total")


def _by_each_sides_own_word(own: Debrief, other: Debrief) -> Report:
    """Nobody is there to reconcile them, so a side's files are believed about its own units [ruling]."""
    while found := [*over_units(own, other), *over_units(other, own)]:
        own = _noting(own, f"{found[0].text} Its own side is believed.")
        if found[0] in over_units(own, other):
            own = found[0].concessions[own.force.id](own)
        else:
            other = found[0].concessions[other.force.id](other)
    return joint_report(own, other)


def _overlaid(read: Any, typed: Any) -> Any:
    if isinstance(read, dict):
        return read | typed
    return (*read, *typed) if isinstance(read, tuple) else typed


def _with_ids(debrief: Debrief, typed: Mapping[str, Any]) -> dict[str, Any]:
    def id_of(field: str, name: str) -> str:
        kind = "pilot" if field in _BY_PILOT else {"enemies": "enemy", "pips": "combatant"}.get(field, "unit")
        return pick(kind, name, SYSTEM.names(debrief.campaign.state(SYSTEM), kind, debrief.force.id))

    resolved = dict(typed)
    for field, value in typed.items():
        if field in _UNITS:
            resolved[field] = [id_of(field, name) for name in value]
        elif field in _BY_UNIT + _BY_PILOT or (debrief.rivals and field in ("enemies", "taken")):
            resolved[field] = {id_of(field, name): said for name, said in value.items()}
    return resolved


def _chosen(answer: str, asked: list[Question]) -> tuple[str, str]:
    offered = {
        f"{number}{letter}": (question.key, choice.label)
        for number, question in enumerate(asked, 1)
        for letter, choice in zip(ascii_lowercase, question.choices, strict=False)
    }
    if (key := re.sub(r"\W", "", answer.lower())) not in offered:
        raise Impossible(f'"{answer}" answers no question. The choices are: {", ".join(offered) or "none"}.')
    return offered[key]


def _is_settled(question: Question, debrief: Debrief, typed: Mapping[str, Any]) -> bool:
    unit = debrief.force.unit(subject_of(question))
    return any({unit.id, unit.pilot} & set(typed.get(field, ())) for field in _SETTLED_BY[topic_of(question)])


def _open_question(number: int, question: Question, debrief: Debrief) -> OpenQuestion:
    unit = debrief.force.unit(subject_of(question))
    pilot = debrief.force.pilots.get(unit.pilot)
    field = _SETTLED_BY[topic_of(question)][0]
    subject = unit.name if field in _BY_UNIT else pilot.name if pilot else "PILOT"
    choices = {
        f"{number}{letter}": it.label for letter, it in zip(ascii_lowercase, question.choices, strict=False)
    }
    return OpenQuestion(number, question.text, choices, field, subject)


def _with_typed_enemies(debrief: Debrief, typed: dict[str, Any]) -> Debrief:
    """A typed wreck is the files' own where they have one of that design, so that none is claimed twice."""
    enemies, spoken_for = {enemy.key: enemy for enemy in debrief.sheet.enemies}, set()
    for name, text in typed.pop("enemies", {}).items():
        key = pick("enemy", name, {key: enemy.name for key, enemy in enemies.items()})
        ending = validated(Ending, text, f"The enemy {name}")
        stated = {field: value for field, value in ending if value}
        enemies[key] = enemies[key].but(**stated)
        spoken_for.add(key)
    for field, fate in ("salvage", "salvaged"), ("surrendered", "surrendered"):
        others = []
        for text in typed.pop(field, ()):
            wreck = validated(Wreck, text, f"The {fate} unit")
            design = load_catalog().get(str(wreck.design))
            meant = design.name if design else None
            alike = [
                enemy
                for key, enemy in enemies.items()
                if key not in spoken_for
                and enemy.fate != "escaped"
                and enemy.design
                and (enemy.design.name == meant or folded(enemy.name) == folded(str(wreck.design)))
            ]
            if not alike:
                others.append(wreck)
                continue
            same = min(alike, key=lambda it: (it.is_claimed != (field == "salvage"), it.grade != wreck.grade))
            # As when it is typed without files, surrendering the machine takes no prisoner.
            enemies[same.key] = same.but(fate=fate, grade=wreck.grade, prisoner=bool(same.prisoner))
            spoken_for.add(same.key)
        typed[field] = others
    return debrief.with_enemies(enemies.values())
