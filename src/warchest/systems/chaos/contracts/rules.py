"""The tables that only the contract edition's packs have. Their figures are in `packs/`."""

import math
from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field

from warchest.base.exact import Number
from warchest.base.names import pick
from warchest.base.records import Amount, Count, Label, Name, Positive, Prose, Record
from warchest.battletech.designs import Grade
from warchest.battletech.games import Measure
from warchest.battletech.rules import Factor, ForceLevel
from warchest.journal import Referee
from warchest.packs import Formula, Over
from warchest.systems.chaos.contracts.holdings import Column
from warchest.systems.chaos.contracts.offers import Complication, Digits, RepairTime, Variant
from warchest.systems.chaos.contracts.terms import CommandRights, Percent, Steps, Term, TermsTable
from warchest.systems.chaos.editions import CONTRACTS, Edition
from warchest.systems.chaos.rules import LeagueRules
from warchest.systems.chaos.state import Chaos
from warchest.systems.chaos.tracks import Objective, Role, SalvageTo, Track

Row = TypeVar("Row")
HallRating = Literal["A", "B", "C", "D", "E", "F"]


def up_to(table: Mapping[int, Row], roll: int) -> Row:
    """A table's keys are the highest roll that gives each row. Any higher gives the last."""
    return table[min((most for most in table if most >= roll), default=max(table))]


UpTo = Annotated[dict[Positive, Row], Field(min_length=1)]


class Founding(Record):
    sp: Count
    scale: Positive
    reputation: Amount
    units: Positive  # for each point of Scale
    vehicles: bool  # or battle armour, may stand in for a 'Mech
    battle_armor_for_a_mech: Positive
    free_steps: Count
    steps_on_one_skill: Count
    named_pilots: Count
    pilot_sp: Count  # for each of them
    for_both_games: bool = False  # Alpha Strike and classic
    value_for_both_games: Count = 0  # for each point of Scale


class VeteranStart(Record):
    sp: Count
    scale: Positive
    reputation: Amount
    value: Positive
    units: Positive
    named_pilots: Count
    pilot_sp: Count


class Limits(Record):
    """For each point of Scale. A 0 is no limit."""

    value: Positive
    value_without_support_points: Positive
    units: Count
    infantry_count: Factor
    brought_value: Count
    brought_units: Count
    most_scale: Count


class SupportPoints(Record):
    """Battlefield Support Points."""

    used: bool
    per_scale: Count
    unused_value: Positive  # for one more
    most_for_unused: Count  # for each point of Scale
    per_advancement: Count
    advancements_free: Count


class Reputation(Record):
    success: Amount
    failure: Amount
    contract_won: Amount
    opponent_breached: Amount
    breach: Annotated[Formula, Over("reputation")]
    escape_clause: Amount
    escape_below: Factor  # of the Scale's limit
    skipped_track: Amount
    long_debt: Amount
    lowest: Amount | None = None


class Month(Record):
    """For each point of Scale."""

    upkeep: Count
    base_pay: Count


class Travel(Record):
    counts_jumps: bool
    transport: Annotated[Formula, Over("scale", "jumps", "counts_jumps", least=0)]
    months: Annotated[Formula, Over("jumps", "counts_jumps", least=0, most=60)]


class Halls(Record):
    upkeep: Count
    months: Count
    restored_after: Positive
    repairs: Annotated[dict[HallRating, Percent], Field(min_length=6)]


class Negotiation(Record):
    points_per_scale: Count
    steps_for_a_point: Positive
    most_traded: Count
    most_rise_per_scale: Count  # 0 is no limit


class Shifts(Record):
    pay: Amount = 0
    support: Amount = 0
    transport: Amount = 0
    salvage: Amount = 0
    command: Amount = 0


class ContractType(Record):
    months: Annotated[int, Field(ge=1, le=60)]
    variants: dict[Positive, Variant | Literal[""]] = {}
    opposed_by: UpTo[Name]
    number_of_tracks: UpTo[Annotated[int, Field(ge=0, le=9)]]
    tracks: UpTo[Name]
    attacks_on: tuple[Positive, ...] = ()  # a d6
    attacks_in: tuple[Name, ...] = ()  # these tracks, with no roll
    shifts: Shifts = Field(default_factory=Shifts)


class RandomContracts(Record):
    type: UpTo[Name]
    employer: UpTo[Name]
    employers: dict[Name, Shifts]
    steps: UpTo[Steps]
    jumps: Annotated[int, Field(ge=2, le=100)]  # the sides of the die
    terrain: UpTo[Name]
    schedules: dict[
        Positive, dict[Positive, Annotated[tuple[Digits, ...], Field(min_length=6, max_length=6)]]
    ]


class Goal(Record):
    name: Name
    points: Amount
    side: Role | None = None
    each: bool = False
    text: Prose = ""


class TrackKind(Record):
    text: Prose
    turns: Label
    salvage: SalvageTo | Literal["none"]
    attacker_bsp: Count = 0  # for each point of Scale, and for vehicles only
    objectives: tuple[Goal, ...]

    def as_track(self, name: str) -> Track:
        return Track(
            name=name,
            cost=0,
            repeatable=True,
            start=True,
            forced_withdrawal=True,
            from_pack=True,
            introduction=self.text,
            turns=self.turns,
            salvage=self.salvage != "none",
            salvage_to="winner" if self.salvage == "none" else self.salvage,
            objectives=tuple(
                Objective(name=it.name, wp=it.points, side=it.side, each=it.each, description=it.text)
                for it in self.objectives
            ),
        )


class CombatPay(Record):
    """For each point of the Scale that was played."""

    all_objectives: Count
    success: Count
    failure: Count
    nothing_met: Count
    nothing_met_and_unhurt: Count


class ContractVariants(Record):
    guerrilla_prices: Factor
    cadre_pay: Factor
    hunt_streak: Positive
    pirate_raid: UpTo[Percent]
    loot: UpTo[Count]
    loot_noticed_below: Count  # on 2d6; 0 is never
    loot_noticed_after_failure: Count
    loot_per_reputation: Positive


class Complications(Record):
    modifier: Annotated[dict[CommandRights, Amount], Field(min_length=4)]
    table: UpTo[Complication]


class Losses(Record):
    exchange: Percent
    paid_in_sp: bool  # Battle support needs no purchase


class Downtime(Record):
    wounds_a_month: Count  # 0 is no limit
    wounds_between_tracks: Count
    healing_takes_time: bool
    omni_structure_is_ready: bool
    reconfigure_needs_repair: bool
    sell_damaged: bool
    open_catalogue: bool  # to owners; the GM can always sell from it
    rolls_for_time: bool
    time: UpTo[RepairTime]


class Scrapyard(Record):
    """On 2d6, and then a d6 for a doubtful wreck."""

    crippled_from: Positive
    doubtful_up_to: Count
    ruined_up_to: Count


class Markets(Record):
    """How many 'Mechs are for sale each month, on 2d6."""

    at_a_hall: UpTo[Annotated[int, Field(ge=0, le=20)]]
    elsewhere: UpTo[Annotated[int, Field(ge=0, le=20)]]
    scrapyard: Scrapyard | None = None


class HireOffer(Record):
    level: ForceLevel
    fee: Count


class Hires(Record):
    below: Factor  # the share of its limit that a force under contract cannot field
    offers: UpTo[HireOffer]  # on a d6
    keep: Annotated[Formula, Over("price", least=0)]
    own_value_below: Count  # for each point of Scale; 0 is no limit
    keeping_needs_success: bool
    ruin_is_owed: bool


class AbilityLimit(Record):
    count: Count
    points: Count


class Lessons(Record):
    without_a_track: Positive  # times the price of a step
    ability_point: Count
    abilities: Annotated[dict[Count, AbilityLimit], Field(min_length=1)]  # from this average skill, and worse


class Level(Record):
    sp: Positive  # in all
    handicap: Count


class Careers(Record):
    """Named pilots."""

    most: Positive
    hire: Count
    tokens: Count  # that a new one has
    share: Count
    shares_per_scale: Count
    most_valuable: Count
    battle_armor: Annotated[Factor, Field(gt=0)]
    columns: Annotated[dict[Column, dict[Count, Level]], Field(min_length=5)]
    abilities: tuple[Name, ...]


class Drill(Record):
    """Formations. The prices are for each unit, or for the commander where pilots are named."""

    train: Count
    change: Count
    fielded: Positive
    command_abilities: tuple[Count, ...]
    replace_ability: Count


class Service(Record):
    steps: Steps
    printed: dict[Term, Percent] = {}
    from_scale: Positive = 1


class Regulars(Record):
    """House and Clan forces."""

    reserve: Factor
    allowance: Count  # for each point of Scale, at each signing; with 0 they keep their SP
    pay_upkeep: bool
    scales: dict[Positive, Amount]  # the Reputation for each
    market_percent: Percent
    services: tuple[Service, ...]


class RunningTheEnemy(Record):
    pay: Annotated[Formula, Over("points", "combat_pay", least=0)]
    after_a_success: Percent  # of a unit's price
    after_the_contract: Percent


class Debt(Record):
    months: Positive
    repaid_percent: Percent  # of each gain
    may_mend: bool
    skips_each_spell: bool


class ContractLeague(LeagueRules):
    """The public leagues' variations, each of which is off unless it is set."""

    rank_by: Literal["rating", "sp"] = "rating"
    latecomer_steps: Count = 0  # free skill steps for each month missed
    opposing_contracts: bool = False
    contracts_a_real_month: Count = 0  # 0 is no limit
    undoes_unfinished: bool = False


class ContractRules(Edition):
    family = CONTRACTS
    family_description = (
        "Choose this for today's books, in which each player runs a small mercenary company "
        "that signs contracts and lives from month to month on Support Points."
    )
    listed_first = (
        "founding",
        "limits",
        "support_points",
        "month",
        "travel",
        "reputation",
        "terms",
        "negotiation",
        "combat_pay",
    )

    edition: Literal["contracts"]
    founding: Founding
    veteran_start: VeteranStart | None = None
    limits: Limits
    support_points: SupportPoints
    reputation: Reputation
    month: Month
    travel: Travel
    halls: Halls
    terms: TermsTable
    negotiation: Negotiation
    random: RandomContracts
    types: dict[Name, ContractType]
    contract_variants: ContractVariants
    tracks: dict[Name, TrackKind]
    combat_pay: CombatPay
    complications: Complications
    losses: Losses
    downtime: Downtime
    markets: Markets
    hires: Hires
    lessons: Lessons
    careers: Careers | None = None  # in place of lessons
    drill: Drill
    regulars: Regulars
    running_the_enemy: RunningTheEnemy
    debt: Debt
    league: ContractLeague = Field(default_factory=ContractLeague)
    rating: Annotated[Formula, Over("sp", "debt", "scale", "advancements", "units", "pilots_sp")]

    @property
    def measures(self) -> tuple[Measure, ...]:
        return self.game.measure, self.game.skilled_measure

    def skills_unless_stated(self) -> dict[str, int]:
        return dict(self.levels["regular"])

    @property
    def limit(self) -> int:
        """What may be fielded for each point of Scale."""
        return self.limits.value if self.support_points.used else self.limits.value_without_support_points

    def figures(self) -> dict[str, Any]:
        """Without the tables that this pack has no use for."""
        absent = {
            "careers": self.careers,
            "veteran_start": self.veteran_start,
            "markets.scrapyard": self.markets.scrapyard,
        }
        unused = [key for key, table in absent.items() if table is None]
        unused += (
            ["lessons", "training"] if self.careers else ["drill.command_abilities", "drill.replace_ability"]
        )
        starts = tuple(f"{key}." for key in unused)
        return {key: it for key, it in super().figures().items() if not f"{key}.".startswith(starts)}

    def may_sell(self, grade: Grade) -> bool:
        return self.downtime.sell_damaged or grade in ("intact", "obliterated")

    def round_bill(self, exact: Number) -> int:
        """A bill rounds up, and what a sale fetches down [ruling]."""
        return math.ceil(exact)

    def round_sale(self, exact: Number) -> int:
        return math.floor(exact)

    def type_of(self, name: str) -> ContractType:
        return self.types[pick("type of contract", name, {key: key for key in self.types})]


ContractRef = Referee[Chaos, ContractRules]
