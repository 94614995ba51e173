"""The tables that the BattleTech model reads. Their figures are in each edition's packs."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, Protocol

from pydantic import AfterValidator, Field

from warchest.base.exact import Exact, Number
from warchest.base.records import Amount, Count, Label, Positive, Record
from warchest.battletech import games
from warchest.battletech.designs import Grade, WeightClass
from warchest.packs import Formula, Over

Measure = games.Measure
Formation = Literal["lance", "star", "level-ii"]
ForceLevel = Literal["green", "regular", "veteran", "elite"]
Level = Literal["green", "regular", "veteran", "elite", "heroic", "legendary"]
PilotMethod = Literal["average", "rolled", "force-row"]
Skill = Annotated[int, Field(ge=0, le=8)]


def _not_negative(number: Number) -> Number:
    if number < 0:
        raise ValueError("should be 0 or more")
    return number


Factor = Annotated[Exact, AfterValidator(_not_negative)]


class Fitness(Record):
    fieldable_grade: Grade
    fieldable_wounds: Count
    deadly_wounds: Positive


class Edge(Record):
    starting: Count = 0
    commander: Count = 0
    most: Count = 0


class Opposition(Record):
    measure: Measure
    pilots: PilotMethod
    points_leeway: Factor
    leader_bonus: Count
    most_command: Count


class Skills(Record):
    gunnery: Skill
    piloting: Skill


class SkillDice(Record):
    gunnery: Annotated[tuple[Skill, ...], Field(min_length=6, max_length=6)]
    piloting: Annotated[tuple[Skill, ...], Field(min_length=6, max_length=6)]


class RolledLevels(Record):
    at_least: dict[Level, Amount]
    force_modifier: Annotated[dict[ForceLevel, Amount], Field(min_length=4)]
    command: Annotated[dict[Level, Count], Field(min_length=6)]

    def look_up(self, total: int) -> Level:
        reached = [level for level, least in self.at_least.items() if total >= least]
        return max(reached, key=self.at_least.__getitem__, default="green")


ClassedType = Literal["mech", "vehicle", "fighter"]


PointsByClass = Annotated[dict[WeightClass, Factor], Field(min_length=4)]


class ClassPoints(Record):
    mech: PointsByClass
    vehicle: PointsByClass
    fighter: PointsByClass
    protomech: Factor
    battle_armor: Factor
    infantry: Factor


class FatalDamage(Record):
    """The grade for each kind of damage that takes a unit out. The defaults are the 2009 edition's."""

    head: Grade = "crippled"
    cockpit: Grade = "heavy"
    engine: Grade = "crippled"
    centre_torso: Grade = "destroyed"
    turret: Grade = "destroyed"
    location: Grade = "destroyed"  # of a vehicle, other than a turret or a rotor
    fuel_explosion: Grade = "destroyed"
    other_kill: Grade = "destroyed"  # of a vehicle or a fighter
    protomech_torso: Grade = "destroyed"
    structural_integrity: Grade = "destroyed"


class Crippling(Record):
    errata: bool
    engine_hits: Positive
    limbs: Positive
    torsos: Positive
    pilot_hits: Positive
    weapon_range: Count
    weapon_damage: Count
    point_members: Positive
    platoon: Positive
    jump_platoon: Positive
    squad: Positive
    largest_squad: Count
    battle_armor_share: Factor
    structural_integrity_share: Factor
    grades: FatalDamage = Field(default_factory=FatalDamage)


class SkilledPv(Record):
    """What each step of Skill adds or takes off. Packs that were saved without these have them too."""

    usual: Count = 4
    better: Annotated[Formula, Over("pv")] = Field("1 + floor((pv - 3) / 5)", validate_default=True)
    worse: Annotated[Formula, Over("pv")] = Field("1 + floor((pv - 5) / 10)", validate_default=True)


class Barracks(Record):
    """In units of infantry or battle armour, in one track."""

    most_fielded: Positive
    lost_to_worsen: Positive
    lost_to_end: Positive


class Cards(Record):
    """What a battle does to an Alpha Strike unit and its crew."""

    crippled_at: Factor  # of its structure, rounded up
    repairable_on: dict[Label, Count]  # 2d6, by the card's type
    crew_killed_on: Count  # 2d6, or less
    crew_wounded_on: Count
    wounds: Positive  # that a wounded crew has
    barracks: Barracks


class AbilityRule(Protocol):
    """What a pack says of a pilot's ability, apart from its price."""

    @property
    def group(self) -> str: ...
    @property
    def names_weapon(self) -> bool: ...
    @property
    def megamek(self) -> str: ...


class BattleTechRules(Protocol):
    """The tables of a pack that hold no price, which every edition has."""

    @property
    def force(self) -> Fitness: ...
    @property
    def formations(self) -> Mapping[Formation, int]: ...
    @property
    def edge(self) -> Edge: ...
    @property
    def abilities(self) -> Mapping[str, AbilityRule]: ...
    @property
    def opposition(self) -> Opposition: ...
    @property
    def levels(self) -> Mapping[ForceLevel, Skills]: ...
    @property
    def rolled_skills(self) -> Mapping[Level, SkillDice]: ...
    @property
    def rolled_levels(self) -> RolledLevels: ...
    @property
    def top_tonnage(self) -> Mapping[ClassedType, Mapping[WeightClass, Number]]: ...
    @property
    def class_points(self) -> ClassPoints: ...
    @property
    def skill_multiplier(self) -> Mapping[int, Sequence[Number]]: ...
    @property
    def crippling(self) -> Crippling: ...
    @property
    def skilled_pv(self) -> SkilledPv: ...
    @property
    def cards(self) -> Cards | None: ...
    @property
    def needed_figures(self) -> tuple[str, ...]: ...
    @property
    def game(self) -> games.Game: ...
    def marked(self, key: str, text: str) -> str: ...
