"""The tables that only the contract edition's packs have. Their figures are in `packs/`."""

import math
from collections.abc import Mapping
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from warchest.base.exact import Number
from warchest.base.names import pick
from warchest.base.records import Amount, Count, Label, Name, Positive, Prose, Record
from warchest.battletech.rules import Factor
from warchest.journal import Referee
from warchest.packs import Formula, Over
from warchest.systems.chaos.contracts.offers import Complication, Digits, Variant
from warchest.systems.chaos.contracts.terms import CommandRights, Percent, Steps, TermsTable
from warchest.systems.chaos.editions import CONTRACTS, Edition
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
    free_steps: Count


class Limits(Record):
    """For each point of Scale. A 0 is no limit."""

    value: Positive
    units: Count
    infantry_count: Factor
    brought_value: Count
    brought_units: Count
    most_scale: Count


class SupportPoints(Record):
    """Battlefield Support Points."""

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
    open_catalogue: bool


class Debt(Record):
    months: Positive
    repaid_percent: Percent  # of each gain
    may_mend: bool
    skips_each_spell: bool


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
    debt: Debt
    rating: Annotated[Formula, Over("sp", "debt", "scale", "advancements", "units", "pilots_sp")]

    def skills_unless_stated(self) -> dict[str, int]:
        return dict(self.levels["regular"])

    def round_bill(self, exact: Number) -> int:
        """A bill rounds up, and what a sale fetches down [ruling]."""
        return math.ceil(exact)

    def round_sale(self, exact: Number) -> int:
        return math.floor(exact)

    def type_of(self, name: str) -> ContractType:
        return self.types[pick("type of contract", name, {key: key for key in self.types})]


ContractRef = Referee[Chaos, ContractRules]
