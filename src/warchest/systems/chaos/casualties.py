"""What one battle did: damage, wounds, fates, units left on a lost field, and prisoners."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, Protocol, Self, TypeVar

from pydantic import AfterValidator, Field, model_validator

from warchest.base.errors import Impossible
from warchest.base.exact import counted
from warchest.base.names import unused
from warchest.base.records import Count, Label, Name, Prose, Record, validated
from warchest.journal import Decision, Flag, Line, Names, Typed, Unasked
from warchest.systems.chaos.condition import assessed, condition_of
from warchest.systems.chaos.designs import Design, DesignOrName, Grade, worse
from warchest.systems.chaos.effects import PilotChanged, PrisonerTaken, UnitChanged, UnitLeft
from warchest.systems.chaos.orders import ForceCommand, PilotName, Ref, UnitName
from warchest.systems.chaos.pilots import meet_fate
from warchest.systems.chaos.record_sheets import BLANK, RecordSheet
from warchest.systems.chaos.rules import Skill
from warchest.systems.chaos.state import EnemyFate, Force, Pilot, PilotStatus, Unit


class Wreck(Record):
    """An enemy unit that the players claim. As text: `DESIGN=GRADE`.

    The figures of a design in no catalogue follow: `Zed Z-1=crippled,tons=50,cost=4000000,bv=900`.
    """

    design: DesignOrName
    grade: Grade
    troopers_lost: Count = 0
    suits_damaged: Count = 0
    sheet: Annotated[RecordSheet, Unasked()] = BLANK
    key: Annotated[Label, Unasked()] = Field(
        "", description="Keeps the unit's identity if the debrief is corrected; filled in."
    )

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, given: Any) -> Any:
        if not isinstance(given, str):
            return given
        if not (match := re.fullmatch(r"(.*?)=([^=,]*)((?:,[^=,]+=[^=,]+)*)", given)):
            raise ValueError(f'"{given}" should be written as DESIGN=GRADE')
        name, grade, figures = (part.strip() for part in match.groups())
        return {"design": _typed_design(name, figures) if figures else name, "grade": grade.lower()}


def _typed_design(name: str, figures: str) -> Design:
    fields: dict[str, Any] = {"chassis": name, "quirks": []}
    for key, _equals, value in (pair.partition("=") for pair in figures.split(",")[1:]):
        if (key := key.strip().replace("-", "_")) == "quirk":
            fields["quirks"].append(value)
        else:
            fields[key] = value.strip()
    return validated(Design, fields, name)


class Captive(Record):
    """An enemy pilot taken prisoner. As text: `NAME` or `NAME=4/5`."""

    name: Name
    gunnery: Skill | None = None
    piloting: Skill | None = None
    key: Annotated[Label, Unasked()] = Field(
        "", description="Keeps the pilot's identity if the debrief is corrected; filled in."
    )

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, given: Any) -> Any:
        if not isinstance(given, str):
            return given
        match = re.fullmatch(r"(.*)=\s*(\d+)/(\d+)\s*", given)
        return {"name": match[1], "gunnery": match[2], "piloting": match[3]} if match else {"name": given}


class Ending(Record):
    """What became of one unit of the OpFor. As text: `FATE` or `FATE,GRADE`, then perhaps `,prisoner`.

    A unit that is `destroyed` is left where it fell, and one that is `salvaged` or `surrendered` is claimed.
    `captured` takes the pilot without the machine.
    """

    fate: EnemyFate
    grade: Grade | None = None
    troopers_lost: Count = 0
    suits_damaged: Count = 0
    wounds: Count = 0
    prisoner: bool | None = Field(None, description="If left out, yes for the surrendered and captured.")
    sheet: Annotated[RecordSheet | None, Unasked()] = None

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, given: Any) -> Any:
        if not isinstance(given, str):
            return given
        fate, *rest = (word.strip() for word in given.lower().split(","))
        grade = ",".join(word for word in rest if word != "prisoner")
        return {"fate": fate, "grade": grade or None, "prisoner": "prisoner" in rest or None}

    @property
    def takes_prisoner(self) -> bool:
        return self.fate in ("surrendered", "captured") if self.prisoner is None else self.prisoner


class _Row(Protocol):
    @property
    def key(self) -> str: ...

    def but(self, **changes: Any) -> Self: ...


Keyed = TypeVar("Keyed", bound=_Row)


def keyed(rows: tuple[Keyed, ...]) -> tuple[Keyed, ...]:
    keys = [row.key for row in rows if row.key]
    if len(set(keys)) < len(keys):
        raise ValueError("two rows have the same key")
    free = (str(number) for number in range(1, 2 * len(rows) + 1) if str(number) not in keys)
    return tuple(row if row.key else row.but(key=next(free)) for row in rows)


Wrecks = Annotated[
    tuple[Wreck, ...],
    AfterValidator(keyed),
    Typed("DESIGN=GRADE; a design in no catalogue adds ,tons=N,cost=N,bv=N and any other of its figures"),
]
Captives = Annotated[tuple[Captive, ...], AfterValidator(keyed), Typed("NAME or NAME=4/5")]
Endings = Annotated[dict[Annotated[str, Names("enemy")], Ending], Typed("UNIT=FATE[,GRADE][,prisoner]")]
PerPilot = Annotated[dict[PilotName, Count], Typed("PILOT=N")]
PerUnit = Annotated[dict[UnitName, Count], Typed("UNIT=N")]


class Report(ForceCommand):
    """Wounds, kills and troopers are this battle's own, and add to what was carried into it."""

    objectives: Annotated[dict[Name, Count], Flag("objective", bare="1"), Typed("NAME[=COUNT]")] = Field(
        {}, description="An objective that was met, and how many times."
    )
    damage: Annotated[dict[UnitName, Grade], Typed("UNIT=GRADE")] = Field(
        {}, description="At the end of the battle."
    )
    wounds: PerPilot = Field({}, description="Wounds taken in this battle.")
    kills: PerPilot = Field({}, description="'Mechs and vehicles disabled.")
    fates: Annotated[dict[PilotName, PilotStatus], Flag("fate"), Typed("PILOT=STATUS")] = Field(
        {}, description="Active, missing, captured, dead or dismissed."
    )
    troopers_lost: PerUnit = Field({}, description="In this battle.")
    suits_damaged: PerUnit = Field({}, description="In this battle.")
    experimental_parts: PerUnit = Field({}, description="Pieces of experimental equipment hit.")
    ammo_spent: tuple[UnitName, ...] = Field((), description="A unit that used ammunition.")
    immobilised: tuple[UnitName, ...] = Field((), description="A unit that could not leave the field.")
    lost: tuple[UnitName, ...] = Field((), description="A unit that is gone, whatever the result.")
    recovered: tuple[UnitName, ...] = Field((), description="A wreck brought off a lost field.")
    salvage: Wrecks = Field((), description="An enemy wreck that is claimed.")
    surrendered: Wrecks = Field((), description="An enemy unit that gave itself up.")
    prisoners: Annotated[Captives, Flag("prisoner")] = Field((), description="An enemy pilot taken.")
    enemies: Annotated[Endings, Flag("enemy")] = Field(
        {},
        description="The fate of a unit of the OpFor: destroyed, salvaged, surrendered, captured (the pilot"
        " alone) or escaped. A wreck's pilot may be taken prisoner too.",
    )
    track: Annotated[Label, Unasked()] = Field("", description="The one under way at the time; filled in.")
    # Filled in from MegaMek's files:
    sheets: Annotated[dict[UnitName, RecordSheet], Unasked()] = {}
    files: Annotated[tuple[Label, ...], Unasked()] = ()  # their fingerprints
    cautions: Annotated[tuple[Prose, ...], Unasked()] = ()  # what they could not show

    def units_named(self) -> dict[str, None]:
        counts = (*self.troopers_lost, *self.suits_damaged, *self.experimental_parts, *self.sheets)
        return dict.fromkeys(
            (*self.damage, *counts, *self.ammo_spent, *self.immobilised, *self.lost, *self.recovered)
        )

    def pilots_named(self) -> dict[str, None]:
        return dict.fromkeys((*self.wounds, *self.kills, *self.fates))


def take_damage(report: Report, force: Force, unit: Unit, ref: Ref) -> Decision:
    """Damage carries over, so a battle never leaves a unit better than it found it."""
    stated = report.damage.get(unit.id)
    lost = unit.troopers_lost + report.troopers_lost.get(unit.id, 0)
    still_damaged = min(
        unit.suits_damaged, max(unit.design.troopers - lost - report.suits_damaged.get(unit.id, 0), 0)
    )
    if sheet := report.sheets.get(unit.id):  # it shows whether the troopers who fell were the damaged ones
        still_damaged = min(still_damaged, max(sheet.dented - report.suits_damaged.get(unit.id, 0), 0))
    after = assessed(
        unit.design, stated, lost, still_damaged + report.suits_damaged.get(unit.id, 0), ref.rules
    )
    if worse(unit.grade, after.grade):
        after = after._replace(grade=unit.grade)
        if stated:
            yield Line(text=f"{unit.name} went in {unit.grade}, and stays so", warning=True)
    changed = {key: value for key, value in after._asdict().items() if value != getattr(unit, key)}
    if changed:
        yield Line(text=f"{unit.name}: {after}")
    if parts := report.experimental_parts.get(unit.id):
        if after.grade == "intact":
            raise Impossible(f"{unit.name} has damaged equipment, so give its grade too.", field="damage")
        yield Line(text=f"{unit.name}: {counted(parts, 'piece')} of experimental equipment damaged")
        changed["experimental_parts"] = unit.experimental_parts + parts
    if unit.id in report.ammo_spent:
        changed["ammo_spent"] = True
    if sheet:
        changed["sheet"] = sheet.repaired() if after.grade == "intact" else sheet
    if changed:
        yield UnitChanged(force=force.id, unit=unit.id, **changed)


def left_on_the_field(report: Report, units: Iterable[Unit], *, field_lost: bool) -> list[Unit]:
    """Without a victory, destroyed and immobilised units are lost unless recovered [ruling]."""
    if set(report.lost) & set(report.recovered):
        raise Impossible("A unit cannot be both lost and recovered.", field="recovered")
    stranded = (unit for unit in units if worse(unit.grade, "crippled") or unit.id in report.immobilised)
    abandoned = {unit.id for unit in stranded if field_lost} - set(report.recovered)
    return [unit for unit in units if unit.id in abandoned or unit.id in report.lost]


def take_wounds(report: Report, force: Force, pilot: Pilot, ref: Ref, *, stranded: bool) -> Decision:
    deadly = ref.rules.force.deadly_wounds
    if taken := report.wounds.get(pilot.id):
        wounds = min(pilot.wounds + taken, deadly)
        yield Line(
            text=f"{pilot.name}: {counted(taken, 'wound')}{f', {wounds} in all' if wounds != taken else ''}"
        )
        yield PilotChanged(force=force.id, pilot=pilot.id, wounds=wounds)
    fate = report.fates.get(pilot.id, "missing" if stranded else pilot.status)
    if (fate := "dead" if pilot.wounds >= deadly else fate) != pilot.status:
        yield from meet_fate(force, pilot, fate)


def lose(force: Force, unit: Unit) -> Decision:
    yield Line(text=f"{unit.name} ({condition_of(unit)}) is lost", warning=True)
    yield UnitLeft(force=force.id, unit=unit.id)


def take_prisoners(report: Report, force: Force, ref: Ref, usual: tuple[int, int]) -> Decision:
    for captive in report.prisoners:
        name = unused(captive.name, (prisoner.name for prisoner in force.prisoners.values()))
        gunnery = usual[0] if captive.gunnery is None else captive.gunnery
        piloting = usual[1] if captive.piloting is None else captive.piloting
        prisoner = Pilot(ref.new_id(f"prisoner-{captive.key}"), name, gunnery, piloting)
        yield Line(text=f"{name} ({prisoner.skills}) is taken prisoner")
        yield PrisonerTaken(force=force.id, prisoner=prisoner)
