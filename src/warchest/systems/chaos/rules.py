"""The tables that every edition's packs have. Their figures are in each edition's `packs/`."""

from typing import Annotated, Literal

from pydantic import Field

from warchest.base.exact import Number, round_half_up
from warchest.base.limits import LARGEST_PRICE
from warchest.base.records import Amount, Count, Label, Name, Positive, Record
from warchest.battletech.designs import Availability, Grade, UnitType, WeightClass
from warchest.battletech.rules import (
    ClassedType,
    ClassPoints,
    Crippling,
    Edge,
    Factor,
    Fitness,
    ForceLevel,
    Formation,
    Level,
    Opposition,
    RolledLevels,
    Skill,
    SkillDice,
    Skills,
)
from warchest.packs import Formula, Over, Pack

TechRating = Literal["A", "B", "C", "D", "F"]

DESIGN_NAMES = (
    *("tons", "cost", "bv", "troopers", "omni", "clan"),
    *("mech", "vehicle", "vtol", "fighter", "protomech", "battle_armor", "infantry"),
    *("introductory", "standard", "advanced", "experimental"),
)
_REPAIR_NAMES = (*DESIGN_NAMES, "price", "technology", "clan_fee", "quirks", "experimental_parts")

_NEVER_ZERO = ("tons", "cost", "bv", "price", "technology", "quirks", "wounds", "ammunition")


def _price_over(*names: str) -> Over:
    return Over(*names, least=0, most=LARGEST_PRICE, may_be_zero=set(names).difference(_NEVER_ZERO))


DesignFormula = Annotated[Formula, Over(*DESIGN_NAMES)]
UpkeepFormula = Annotated[Formula, _price_over(*DESIGN_NAMES)]
RepairFormula = Annotated[Formula, _price_over(*_REPAIR_NAMES)]
TrooperFormula = Annotated[Formula, _price_over(*_REPAIR_NAMES, "damaged", "lost")]


class Technology(Record):
    repair: DesignFormula
    buy: DesignFormula


class RepairRules(Record):
    minor: RepairFormula
    heavy: RepairFormula
    crippled: RepairFormula
    destroyed: RepairFormula
    suits: TrooperFormula
    troopers: TrooperFormula
    troopers_pay_for_grade: bool = False  # as well as for their suits and their lost


class Quirk(Record):
    factor: Factor
    names: tuple[Name, ...]


class Upkeep(Record):
    rearm: Annotated[Formula, _price_over(*DESIGN_NAMES, "ammunition", "special_ammunition")]
    reconfigure: UpkeepFormula
    heal: Annotated[Formula, _price_over("wounds")]
    dearer_pods_are_paid: bool = True


class Variants(Record):
    """The book has no price for this, so it is a default, which packs saved without it have too."""

    labour: DesignFormula = Field("tons", validate_default=True)


class SalvageRules(Record):
    grades: tuple[Grade, ...]


class Market(Record):
    roll: bool = False
    fee: Count = 0
    availability: dict[Availability, Amount] = {}
    unknown_availability: Availability = "D"
    weight_class: dict[WeightClass, Amount] = {}
    vehicle: Amount = 0
    general_search: Amount = 0


class Recruiting(Record):
    hire: dict[ForceLevel, Count]
    roll: bool = False
    fee: Count = 0
    bonus: dict[Positive, Count] = {}


class Experience(Record):
    kill_types: tuple[UnitType, ...]
    per_track: Count = 0
    kills_per_xp: Count = 0


class Advance(Record):
    sp: Count
    xp: Count = 0


class Ability(Advance):
    group: Label = ""
    names_weapon: bool = False
    megamek: Label = ""


SkillSteps = dict[Annotated[str, Field(pattern="^([1-8]|any)$")], Advance]


class Training(Record):
    steps_between_tracks: Count
    gunnery: SkillSteps
    piloting: SkillSteps
    command: dict[Positive, Advance] = {}
    edge: Advance | None = None
    abilities: dict[Name, Ability] = {}


class ChaosRules(Pack):
    """A table with a `min_length` must have a row for every key."""

    force: Fitness
    formations: Annotated[dict[Formation, Positive], Field(min_length=3)]
    technology: Technology
    buy: Annotated[
        dict[UnitType, Annotated[Formula, _price_over(*DESIGN_NAMES, "technology")]], Field(min_length=7)
    ]
    sell: Annotated[dict[Grade, Annotated[Formula, _price_over(*DESIGN_NAMES, "price")]], Field(min_length=6)]
    repair: RepairRules
    clan_fee: dict[Grade, Count] = {}
    quirks: dict[str, Quirk] = {}
    upkeep: Upkeep
    variants: Variants = Field(default_factory=Variants)
    salvage: SalvageRules
    market: Market = Field(default_factory=Market)
    recruiting: Recruiting
    experience: Experience
    edge: Edge = Field(default_factory=Edge)
    training: Training
    opposition: Opposition
    levels: Annotated[dict[ForceLevel, Skills], Field(min_length=4)]
    rolled_skills: Annotated[dict[Level, SkillDice], Field(min_length=6)]
    rolled_levels: RolledLevels
    top_tonnage: Annotated[dict[ClassedType, dict[WeightClass, Factor]], Field(min_length=3)]
    class_points: ClassPoints
    skill_multiplier: Annotated[
        dict[Skill, Annotated[tuple[Factor, ...], Field(min_length=9, max_length=9)]], Field(min_length=9)
    ]
    crippling: Crippling
    strength: dict[Grade, Factor]

    def round_bill(self, exact: Number) -> int:
        return round_half_up(exact)

    def round_sale(self, exact: Number) -> int:
        return round_half_up(exact)

    @property
    def abilities(self) -> dict[str, Ability]:
        return self.training.abilities
