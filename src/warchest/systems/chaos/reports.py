"""A battle's report, as it is typed and stored: a column for each part of the units' outcomes."""

import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, model_validator

from warchest.base.errors import Impossible
from warchest.base.keyed import keyed
from warchest.base.records import Count, Label, Name, Prose, Record, validated
from warchest.battletech.designs import Design, DesignOrName, Grade, with_card
from warchest.battletech.enemies import EnemyFate
from warchest.battletech.games import classic_skills
from warchest.battletech.outcomes import UnitOutcome
from warchest.battletech.pips import HITS_TOLD, Pips
from warchest.battletech.record_sheets import BLANK, RecordSheet
from warchest.battletech.rules import Skill
from warchest.battletech.units import PilotStatus, Unit
from warchest.journal import Flag, Names, Only, Typed, Unasked
from warchest.systems.chaos.branches import Victory
from warchest.systems.chaos.editions import CONTRACTS, WARCHEST_POINTS
from warchest.systems.chaos.meetings import BattleCommand
from warchest.systems.chaos.orders import ForceName, PilotName, UnitName
from warchest.systems.chaos.state import Force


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
    unless_given = {"cost": 0, "bv": 0} if "pv" in fields else {}
    return validated(Design, with_card(unless_given, fields), name)


class Captive(Record):
    """An enemy pilot taken prisoner. As text: `NAME`, `NAME=4/5`, or with a Skill `NAME=4`."""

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
        if match := re.fullmatch(r"(.*)=\s*(\d)\s*", given):
            gunnery, piloting = classic_skills(int(match[2]))
            return {"name": match[1], "gunnery": gunnery, "piloting": piloting}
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
    taken_by: ForceName | None = Field(None, description="Which of several allies takes it; else the first.")
    sheet: Annotated[RecordSheet | None, Unasked()] = None

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, given: Any) -> Any:
        if not isinstance(given, str):
            return given
        fate, *rest = (word.strip() for word in given.lower().split(","))
        grade = ",".join(word for word in rest if word != "prisoner")
        return {"fate": fate, "grade": grade or None, "prisoner": "prisoner" in rest or None}

    def outcome_for(self, unit: Unit) -> UnitOutcome:
        """A wreck with no grade given is destroyed. `suits_damaged` counts those that it came with."""
        is_wreck = self.fate in ("destroyed", "salvaged", "captured")
        return UnitOutcome(
            grade=self.grade or ("destroyed" if is_wreck else None),
            troopers_lost=self.troopers_lost,
            suits_damaged=max(self.suits_damaged - unit.suits_damaged, 0),
            wounds=self.wounds,
            sheet=self.sheet,
        )

    @property
    def takes_prisoner(self) -> bool:
        return self.fate in ("surrendered", "captured") if self.prisoner is None else self.prisoner


Wrecks = Annotated[
    tuple[Wreck, ...],
    AfterValidator(keyed),
    Typed("DESIGN=GRADE; a design in no catalogue adds ,tons=N,cost=N,bv=N (or pv=N) and any other stats"),
]


Captives = Annotated[tuple[Captive, ...], AfterValidator(keyed), Typed("NAME, NAME=4/5 or NAME=SKILL")]


Endings = Annotated[dict[Annotated[str, Names("enemy")], Ending], Typed("UNIT=FATE[,GRADE][,prisoner]")]


CombatantName = Annotated[str, Names("combatant"), Field(min_length=1)]
PerPilot = Annotated[dict[PilotName, Count], Typed("PILOT=N")]


PerUnit = Annotated[dict[UnitName, Count], Typed("UNIT=N")]


# The report's column for each field of a `UnitOutcome`.
_BY_UNIT = {
    "grade": "damage",
    "troopers_lost": "troopers_lost",
    "suits_damaged": "suits_damaged",
    "experimental_parts": "experimental_parts",
    "sheet": "sheets",
    "pips": "pips",
    "squads_lost": "squads_lost",
}
_BY_PILOT = {"wounds": "wounds", "pilot_fate": "fates", "kills": "kills"}
_UNHARMED = UnitOutcome.model_construct()
_LISTS = {  # of the units whose field has this value
    "ammo_spent": ("ammo_spent", True),
    "immobilised": ("immobilised", True),
    "lost": ("ruling", "lost"),
    "recovered": ("ruling", "recovered"),
}


class Report(BattleCommand):
    """Wounds, kills and troopers are this battle's own, and add to what was carried into it."""

    objectives: Annotated[dict[Name, Count], Flag("objective", bare="1"), Typed("NAME[=COUNT]")] = Field(
        {}, description="An objective that was met, and how many times."
    )
    damage: Annotated[dict[UnitName, Grade], Typed("UNIT=GRADE")] = Field(
        {}, description="At the end of the battle."
    )
    pips: Annotated[
        dict[CombatantName, Pips],
        Typed(f"UNIT=ARMOUR/STRUCTURE[,HIT]..., where HIT is {', '.join(HITS_TOLD)}"),
    ] = Field({}, description="In Alpha Strike, all that is marked off on a card of either side at the end.")
    squads_lost: PerUnit = Field({}, description="In Alpha Strike, of the units that a barracks fielded.")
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
        description="The fate of an OpFor's or a rival's unit: destroyed, salvaged, surrendered,"
        " captured (the pilot alone) or escaped. A wreck's pilot may be taken prisoner too.",
    )
    downed: Annotated[dict[CombatantName, CombatantName], Typed("UNIT=UNIT THAT DID IT")] = Field(
        {}, title="Brought down", description="Who brought down whom, on either side. It counts as a kill."
    )
    points: Annotated[Count | None, Only(CONTRACTS)] = Field(
        None, description="Its score, in place of the objectives."
    )
    enemy_points: Annotated[Count | None, Only(CONTRACTS)] = Field(None, description="The enemy's score.")
    combat_pay: Annotated[Count | None, Only(CONTRACTS)] = Field(
        None, description="The GM's rate for each point of Scale."
    )
    agreed: Annotated[bool, Only(CONTRACTS)] = Field(
        False, description="The game ended by agreement, so there is no salvage."
    )
    enemy_victory: Annotated[Victory | None, Only(WARCHEST_POINTS)] = Field(
        None, description="A rival force's result; none if left out."
    )
    enemy_objectives: Annotated[
        dict[Name, Count], Flag("enemy-objective", bare="1"), Typed("NAME[=COUNT]")
    ] = Field({}, description="An objective that the other side met.")
    taken: Annotated[dict[UnitName, Ending], Typed("UNIT=FATE[,GRADE][,prisoner]")] = Field(
        {}, description="A unit of this side that a rival force salvages, or whose pilot it captures."
    )
    # Enemies who were only named at the debrief, and the unit that brought each down:
    strangers_downed: Annotated[dict[Label, str], Unasked()] = {}
    downed_by_strangers: Annotated[dict[UnitName, Name], Flag("downed-by"), Typed("UNIT=ENEMY'S NAME")] = (
        Field(
            {}, title="Brought down by", description="One of your own, and the enemy in no OpFor who did it."
        )
    )
    track: Annotated[Label, Unasked()] = Field("", description="The one under way at the time; filled in.")
    # Filled in from MegaMek's files:
    sheets: Annotated[dict[UnitName, RecordSheet], Unasked()] = {}
    files: Annotated[tuple[Label, ...], Unasked()] = ()  # their fingerprints
    cautions: Annotated[tuple[Prose, ...], Unasked()] = ()  # what they could not show

    @staticmethod
    def stating(outcomes: Mapping[str, UnitOutcome], force: Force) -> dict[str, Any]:
        """The columns of a report of these outcomes, which go by unit."""

        def column(field: str, of: Mapping[str, UnitOutcome]) -> dict[str, Any]:
            return {id_: value for id_, outcome in of.items() if id_ and (value := getattr(outcome, field))}

        crews = {force.unit(id_).pilot: outcome for id_, outcome in outcomes.items()}
        return {
            **{name: column(field, outcomes) for field, name in _BY_UNIT.items()},
            **{name: column(field, crews) for field, name in _BY_PILOT.items()},
            **{
                name: tuple(id_ for id_, value in column(field, outcomes).items() if value == listed)
                for name, (field, listed) in _LISTS.items()
            },
        }

    def outcome(self, unit: str, pilot: str) -> UnitOutcome:
        """What it says of the unit and the pilot with these ids, either of which may be empty."""
        if unit in self.lost and unit in self.recovered:
            raise Impossible("A unit cannot be both lost and recovered.", field="recovered")
        columns = vars(self)
        said = {field: columns[name][unit] for field, name in _BY_UNIT.items() if unit in columns[name]}
        said |= {field: columns[name][pilot] for field, name in _BY_PILOT.items() if pilot in columns[name]}
        said |= dict(stated for name, stated in _LISTS.items() if unit in columns[name])
        return _UNHARMED.but(**said) if said else _UNHARMED

    def for_the_other_side(self) -> Self:
        """With the two sides' scores changed over. The GM's rate of pay is only for the side that reports."""
        objectives = {"objectives": self.enemy_objectives, "enemy_objectives": self.objectives}
        return self.but(**objectives, points=self.enemy_points, enemy_points=self.points, combat_pay=None)

    def narrowed(self, concerns: Callable[[str], bool]) -> Self:
        """With only what it says of the units and pilots whose ids pass."""
        said = vars(self)
        tables = {
            name: {id_: it for id_, it in said[name].items() if concerns(id_)}
            for name in (*_BY_UNIT.values(), *_BY_PILOT.values())
        }
        return self.but(**tables, **{name: tuple(filter(concerns, said[name])) for name in _LISTS})

    def units_named(self) -> dict[str, None]:
        counts = (*self.troopers_lost, *self.suits_damaged, *self.experimental_parts, *self.sheets)
        return dict.fromkeys(
            (*self.damage, *counts, *self.ammo_spent, *self.immobilised, *self.lost, *self.recovered)
        )

    def pilots_named(self) -> dict[str, None]:
        return dict.fromkeys((*self.wounds, *self.kills, *self.fates))
