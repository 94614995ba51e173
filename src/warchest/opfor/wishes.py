"""What the GM asks of an OpFor, and what that comes to once the track and the pack have had their say."""

import re
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from warchest.base.errors import Impossible, WayOut
from warchest.base.exact import Number, shown
from warchest.base.limits import UNITS_IN_A_FORCE
from warchest.base.records import Count, Label, Record
from warchest.battletech.designs import Design, TechBase, UnitType, WeightClass
from warchest.battletech.enemies import Composition
from warchest.battletech.games import Game, game_measured_by
from warchest.battletech.measures import UNITS_OF, weight_class
from warchest.battletech.rules import BattleTechRules, Factor, ForceLevel, Formation, Measure, PilotMethod
from warchest.journal import Flag
from warchest.opfor.engagements import Engagement
from warchest.opfor.networks import Linked

Arm = Literal["mech", "vehicle", "fighter", "protomech", "battle-armor", "infantry"]
UnitCount = Annotated[int, Field(ge=1, le=UNITS_IN_A_FORCE)]

_SLOTS = re.compile(r"(?:(\d{1,9}) ?x? )?(?:(light|medium|heavy|assault) )?['’]?(.+?)s?")


def arm_of(design: Design) -> Arm:
    """A VTOL fills a vehicle's slot."""
    return "vehicle" if design.type == "vtol" else design.type


class Slots(Record):
    """One line of a composition. As text: `2 heavy mechs`, `3 vehicles`, `battle armor`."""

    count: UnitCount = 1
    weight_class: WeightClass | None = None
    type: Arm

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, given: Any) -> Any:
        match = _SLOTS.fullmatch(" ".join(given.lower().split())) if isinstance(given, str) else None
        if not match:
            return given
        count, class_, arm = match.groups()
        return {"count": count or 1, "weight_class": class_, "type": re.sub(" armou?r", "-armor", arm)}

    @classmethod
    def filled_by(cls, design: Design, rules: BattleTechRules, count: int = 1) -> Self:
        return cls(count=count, weight_class=weight_class(design, rules), type=arm_of(design))

    @property
    def kind(self) -> str:
        return f"{self.weight_class} {self.type}" if self.weight_class else self.type

    def __str__(self) -> str:
        return f"{self.count} {self.kind}"


def _classed_alike(lines: tuple[Slots, ...]) -> tuple[Slots, ...]:
    unclassed = {line.type for line in lines if not line.weight_class}
    if mixed := [line.type for line in lines if line.weight_class and line.type in unclassed]:
        raise ValueError(f"give a weight class for every {mixed[0]} or for none")
    if sum(line.count for line in lines) > UNITS_IN_A_FORCE:
        raise ValueError(f"is over the limit of {UNITS_IN_A_FORCE:,} units in a force")
    return lines


class Wishes(Record):
    """Whatever is left out follows the track, or failing that the pack."""

    measure: Measure | None = None
    budget: Factor | None = Field(None, description="On that measure; the track's if left out.")
    skill: ForceLevel | None = Field(None, description="The force's level.")
    pilots: PilotMethod | None = Field(
        None, description="The level's average skills; a level rolled for each; or rolls on the force's row."
    )
    leader_bonus: Annotated[int, Field(ge=0, le=2)] | None = Field(
        None, description="The leader's extra command bonus: 0, 1 or 2."
    )
    units: UnitCount | None = Field(None, description="Exactly this many; else near the players' count.")
    formation: Formation | None = Field(None, description="Whole ones are preferred.")
    composition: Composition | None = None
    slots: Annotated[tuple[Slots, ...], AfterValidator(_classed_alike), Flag("slot")] = Field(
        (), description='The exact composition, a line at a time: "2 heavy mechs".'
    )
    types: Annotated[tuple[UnitType, ...], Flag("type")] = Field(
        (), description="Only these: mech, vehicle, vtol, fighter, protomech, battle-armor, infantry."
    )
    classes: Annotated[tuple[WeightClass, ...], Flag("class")] = Field(
        (), description="Only these: light, medium, heavy, assault."
    )
    tech_base: TechBase | None = None
    network: Linked | None = Field(
        None, description="Only designs that carry this. A C3 force has a master for each lance."
    )
    year: Count | None = Field(
        None, description="No design from after this year; the campaign's if left out."
    )
    tables: str = Field("", description="A folder or zip of assignment tables, in place of those imported.")
    table: tuple[Label, ...] | None = Field(
        None, description='Roll on the tables that have these words in their path or title; "" for none.'
    )
    miniatures: bool = Field(False, description="Only what is on the GM's list of miniatures.")
    seed: Label = Field("", description="The same seed and wishes give the same force.")


@dataclass(frozen=True)
class Terms:
    wishes: Wishes
    rules: BattleTechRules
    measure: Measure
    budget: Number
    working: str
    skill: ForceLevel
    pilots: PilotMethod
    leader_bonus: int
    composition: Composition
    formation: int  # its number of units
    players: int  # how many units they deployed; 0 with no track
    faction: str
    rating: str
    year: int | None

    @classmethod
    def of(cls, wishes: Wishes, rules: BattleTechRules, engagement: Engagement) -> Self:
        measure = wishes.measure or engagement.measure
        if wishes.budget is not None:
            budget, working = wishes.budget, f"{shown(wishes.budget)} {UNITS_OF[measure]}, set by the GM"
        elif engagement.budget_on:
            budget, working = engagement.budget_on(measure)
        else:
            raise Impossible("", WayOut("Prepare a track, or give a budget.", "budget"), field="budget")
        return cls(
            wishes,
            rules,
            measure,
            budget,
            working,
            skill=wishes.skill or engagement.skill,
            pilots=wishes.pilots or rules.opposition.pilots,
            leader_bonus=rules.opposition.leader_bonus
            if wishes.leader_bonus is None
            else wishes.leader_bonus,
            composition="any" if wishes.slots else wishes.composition or engagement.composition,
            formation=rules.formations[wishes.formation or engagement.formation],
            players=engagement.players,
            faction=engagement.faction,
            rating=engagement.rating,
            year=engagement.year if wishes.year is None else wishes.year,
        )

    @property
    def game(self) -> Game:
        """The campaign's, unless the GM names a measure of the other."""
        return game_measured_by(self.measure, self.rules.game)

    @property
    def count(self) -> int | None:
        """The number of units, where the GM has fixed it."""
        return sum(line.count for line in self.wishes.slots) or self.wishes.units
