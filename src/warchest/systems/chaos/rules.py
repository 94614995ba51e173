"""The tables that every edition's packs have. Their figures are in each edition's `packs/`."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, ModelWrapValidatorHandler, model_validator

from warchest.base.errors import Impossible, WayOut
from warchest.base.exact import Number, round_half_up
from warchest.base.limits import LARGEST_PRICE, MOST_DAYS
from warchest.base.records import Amount, Count, Label, Name, Positive, Record
from warchest.battletech.designs import Availability, Grade, UnitType, WeightClass
from warchest.battletech.games import GAMES, Game, Measure, Play
from warchest.battletech.rules import (
    Cards,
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
    SkilledPv,
    Skills,
)
from warchest.packs import Formula, Over, Pack, read_pack
from warchest.packs.overlays import overlaid
from warchest.systems.chaos.honour_rules import Honour, usual_honours

TechRating = Literal["A", "B", "C", "D", "F"]

# For each game, the table that holds its figures until it is played, and the one for those they displace.
_TABLES: dict[Play, tuple[str, str]] = {
    "classic": ("classic", "alpha_strike"),
    "alpha-strike": ("alpha_strike", "classic"),
}
_UNUSED: dict[Play, tuple[str, ...]] = {
    "classic": ("skilled_pv", "training.skill", "founding.for_both_games", "founding.value_for_both_games"),
    "alpha-strike": ("skill_multiplier", "crippling"),
}

DESIGN_NAMES = (
    *("tons", "cost", "bv", "pv", "size", "troopers", "omni", "clan", "ene"),
    *("mech", "vehicle", "vtol", "fighter", "protomech", "battle_armor", "infantry"),
    *("introductory", "standard", "advanced", "experimental"),
)
_REPAIR_NAMES = (*DESIGN_NAMES, "price", "technology", "clan_fee", "quirks", "experimental_parts")

_NEVER_ZERO = ("tons", "cost", "bv", "pv", "size", "price", "technology", "quirks", "wounds", "ammunition")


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


class RepairsBySize(Record):
    """Alpha Strike's optional prices, in place of those by tonnage."""

    in_use: bool
    minor: RepairFormula
    heavy: RepairFormula
    crippled: RepairFormula
    destroyed: RepairFormula
    reconfigure: UpkeepFormula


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


class LeagueRules(Record):
    pairing: Literal["swiss", "challenges"] = "swiss"


Days = Annotated[int, Field(ge=0, le=MOST_DAYS)]


class RepairDays(Record):
    minor: Days = 2
    heavy: Days = 7
    crippled: Days = 14
    destroyed: Days = 28


class Time(Record):
    """No book has these, so they are defaults, which packs saved without them have too."""

    track_days: Days = 14
    repairs_take_time: bool = False  # and healing
    days_to_heal_a_wound: Days = 5
    days_to_repair: RepairDays = Field(default_factory=RepairDays)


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
    skill: SkillSteps = {}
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
    time: Time = Field(default_factory=Time)
    salvage: SalvageRules
    market: Market = Field(default_factory=Market)
    recruiting: Recruiting
    experience: Experience
    edge: Edge = Field(default_factory=Edge)
    training: Training
    honours: dict[Name, Honour] = Field(default_factory=usual_honours, validate_default=True)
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
    skilled_pv: SkilledPv = Field(default_factory=SkilledPv)
    league: LeagueRules = Field(default_factory=LeagueRules)
    cards: Cards | None = None
    repairs_by_size: RepairsBySize | None = None

    play: Play | None = None  # None leaves it to the campaign, and is classic in a new one
    # The figures that differ in the game that is not being played:
    alpha_strike: dict[str, Any] = {}
    classic: dict[str, Any] = {}

    @model_validator(mode="wrap")
    @classmethod
    def _as_it_says(cls, given: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        """A house pack may name its game. Its own figures are then that game's."""
        rules = validate(given)
        if not getattr(rules, _TABLES[rules.game.play][0]):
            return rules
        return validate(
            overlaid(rules, *_TABLES[rules.game.play], lambda key: rules.source(key).mark == "house")
        )

    @property
    def game(self) -> Game:
        return GAMES[self.play or "classic"]

    def played_as(self, play: Play) -> Self:
        """These rules, with that game's figures in force."""
        if play == self.game.play:
            return self
        if not getattr(self, _TABLES[play][0]):
            way_out = WayOut("Take up today's version of them first.", command="rules use")
            raise Impossible(f"These {self.name} rules have no figures for {GAMES[play].title}.", way_out)
        return read_pack(
            type(self), overlaid(self, *_TABLES[play]) | {"play": play}, f"The {self.name} rules"
        )

    def following(self, in_force: Self) -> Self:
        return self if self.play else self.played_as(in_force.game.play)

    def figures(self) -> dict[str, Any]:
        """Only those of the game that is played."""
        absent = (name for name in ("cards", "repairs_by_size") if getattr(self, name) is None)
        priced_by_skill = ("training.gunnery", "training.piloting") if self.training.skill else ()
        unused = ("play", "alpha_strike", "classic", *absent, *priced_by_skill, *_UNUSED[self.game.play])
        starts = tuple(f"{key}." for key in unused)
        return {key: it for key, it in super().figures().items() if not f"{key}.".startswith(starts)}

    @property
    def measures(self) -> tuple[Measure, ...]:
        """Those that a deployment may be limited by."""
        return self.game.measures

    @property
    def needed_figures(self) -> tuple[str, ...]:
        """For a design that is in no catalogue: those that a limit or a price can go by."""
        if self.game.has_cards:
            return "tons", "pv"
        tables = self.buy, self.sell, dict(self.repair), dict(self.upkeep)
        formulas = (it for table in tables for it in table.values() if isinstance(it, Formula))
        uses_cost = "cost" in self.measures or any("cost" in it.used for it in formulas)
        return ("tons", "bv", "cost") if uses_cost else ("tons", "bv")

    def skills_unless_stated(self) -> dict[str, int]:
        """A starting pilot's. Empty where the rules want both gunnery and piloting stated."""
        return dict(self.levels["regular"]) if self.game.has_cards else {}

    def may_sell(self, grade: Grade) -> bool:
        return True

    def round_bill(self, exact: Number) -> int:
        return round_half_up(exact)

    def round_sale(self, exact: Number) -> int:
        return round_half_up(exact)

    @property
    def abilities(self) -> dict[str, Ability]:
        return self.training.abilities
