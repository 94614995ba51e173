"""What this edition keeps for a force besides its roster: its standing, its calendar and its contract."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from warchest.base.errors import found
from warchest.base.exact import shown
from warchest.base.values import Value
from warchest.battletech.designs import Design
from warchest.battletech.units import Pilot, Unit
from warchest.systems.chaos.contracts.holdings import Career, Hire, Sharing, TrainedFormation, Ware, pilot_of
from warchest.systems.chaos.contracts.offers import Complication, Contract, RepairTime
from warchest.systems.chaos.contracts.rules import ContractRules
from warchest.systems.chaos.contracts.terms import Steps, Terms
from warchest.systems.chaos.state import Chaos, EditionState, Force
from warchest.systems.chaos.tracks import Role

TrackResult = Literal["success", "failure", "tie", "skipped", "cancelled"]


@dataclass(frozen=True, kw_only=True)
class Tour(Value):
    """A signed contract, and how far it has gone."""

    id: str
    contract: Contract
    steps: Steps
    schedule: str
    primary_schedule: str = ""  # of the pair, which its own follows unless that has no tracks
    travel_left: int = 0
    month: int = 0  # of the contract's own; 0 until travel is over
    results: tuple[TrackResult, ...] = ()
    next_track: str = ""  # rolled, and not yet played
    next_role: Role | None = None
    deferred_pay: int = 0
    deferred_support: int = 0
    loot: int = 0  # components taken in piracy
    fought: tuple[str, ...] = ()  # pilots
    left_behind: tuple[str, ...] = ()  # units that sit the contract out
    opponent_breached: bool = False
    settled: bool | None = None  # won or lost already, by an opponent's breach or a pirate hunt

    @property
    def tracks_left(self) -> int:
        return 0 if self.settled is not None else max(sum(map(int, self.schedule)) - len(self.results), 0)

    @property
    def tracks_due(self) -> int:
        """An unplayed track moves to the next month [ruling]."""
        return min(max(sum(map(int, self.schedule[: self.month])) - len(self.results), 0), self.tracks_left)

    @property
    def is_last_month(self) -> bool:
        """A pirate hunt that is settled runs only to the end of that month [ruling]."""
        return self.month >= self.contract.months or (self.settled is not None and not self.opponent_breached)

    def terms(self, rules: ContractRules, *, support_steps: int = 0) -> Terms:
        """A printed percentage holds until its term is moved [ruling]."""
        steps = self.steps
        if support_steps:
            steps = steps.but(support=rules.terms.nearest("support", steps.support + support_steps))
        printed = self.contract.printed.items()
        return rules.terms.read(
            steps, {term: it for term, it in printed if steps.at(term) == self.contract.steps.at(term)}
        )


@dataclass(frozen=True, kw_only=True)
class Loss(Value):
    """A unit or a pilot that is gone, for which there may be a ransom or Battle support."""

    name: str
    kind: str  # a type of unit, or "pilot"
    price: int = 0
    percent: int = 0
    ransomable: Unit | None = None


@dataclass(frozen=True, kw_only=True)
class BeforeSigning(Value):
    """A force as it was, in a league that undoes an unfinished contract."""

    company: "Company"
    sp: int
    units: Mapping[str, Unit]
    pilots: Mapping[str, Pilot]
    commander: str


@dataclass(frozen=True, kw_only=True)
class Company(EditionState):
    scale: int = 1
    reputation: int = 0
    debt: int = 0
    month: int = 0  # how many of its own calendar have begun
    is_veteran: bool = False  # by its start
    months_in_debt: int = 0  # running, that ended so
    debt_allowed_for: int = 0  # that many months, where a skip has changed the pack's number
    has_skipped: bool = False
    is_skipping: bool = False  # from choosing to until its next track
    scale_changed: bool = False  # since its last contract
    hall: str = ""  # the rating of the one that it stays at
    cheap_months: int = 0  # at a hall's upkeep
    full_months: int = 0  # running, at full upkeep
    tracks_this_month: int = 0
    healed: Mapping[str, int] = field(default_factory=dict)  # wounds this month, by pilot
    healed_since_track: Mapping[str, int] = field(default_factory=dict)
    covered: Mapping[str, int] = field(default_factory=dict)  # the harm that support pays for, by `cover_key`
    credit: int = 0  # from Exchange, against this month's repairs
    paid_for: Mapping[str, int] = field(default_factory=dict)  # units bought from the open catalogue
    complication: Complication | None = None
    repair_time: RepairTime = "usual"  # until its next track, or its next month
    wrecks: Mapping[str, Unit] = field(default_factory=dict)  # the salvage that it may buy
    wreck_turns: tuple[str, ...] = ()  # the allies that may still buy them, whoever is next first
    losses: Mapping[str, Loss] = field(default_factory=dict)
    offers: Mapping[str, Contract] = field(default_factory=dict)  # to it alone
    has_rolled: bool = False  # for an offer, this month
    market: Mapping[str, Ware] = field(default_factory=dict)
    doubtful: tuple[str, ...] = ()  # units from the scrapyard, until they are proved
    hires: Mapping[str, Hire] = field(default_factory=dict)
    enemy_designs: Mapping[str, Design] = field(default_factory=dict)  # that its player has run, by name
    fought: tuple[str, ...] = ()  # pilots, in its last contract
    trained: tuple[str, ...] = ()  # pilots, since then
    ability_points: Mapping[str, int] = field(default_factory=dict)  # by pilot and ability
    careers: Mapping[str, Career] = field(default_factory=dict)  # by named pilot
    sharing: Sharing = field(default_factory=Sharing)
    formations: Mapping[str, TrainedFormation] = field(default_factory=dict)
    command_abilities: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by pilot
    tour: Tour | None = None
    last_tour: Tour | None = None
    contracts: int = 0  # that it has ended
    latecomer_steps: int = 0  # more free skill steps, for the league's months that it missed
    signed_in: tuple[int, ...] = ()  # the league's real months, where it counts them
    before_signing: BeforeSigning | None = None

    def is_out_of_credit(self, rules: ContractRules) -> bool:
        """Whether it must clear its debt, skip a track or retire before another month can start."""
        allowed = self.debt_allowed_for or rules.debt.months
        return bool(self.debt and self.month) and self.months_in_debt + 1 >= allowed

    def hired(self, stage: str) -> dict[str, Hire]:
        return {id_: hire for id_, hire in self.hires.items() if hire.stage == stage}

    def hire_of(self, pilot: str) -> Hire | None:
        return next((hire for id_, hire in self.hires.items() if pilot_of(id_) == pilot), None)

    def names(self, kind: str) -> Mapping[str, str]:
        lost = {id_: loss.name for id_, loss in self.losses.items() if loss.ransomable}
        things: dict[str, Mapping[str, Unit | Contract | Ware | Hire | TrainedFormation]] = {
            "wreck": self.wrecks,
            "contract": self.offers,
            "unit for sale": self.market,
            "hire": self.hires,
            "formation": self.formations,
        }
        return lost if kind == "lost unit" else {id_: it.name for id_, it in things.get(kind, {}).items()}

    def facts(self) -> Mapping[str, object]:
        contract = self.tour.contract.name if self.tour else "none"
        standing = {"Scale": self.scale, "Reputation": self.reputation, "debt": shown(self.debt)}
        return standing | {"month": self.month, "contract": contract}


def company_of(force: Force) -> Company:
    return force.company if isinstance(force.company, Company) else Company()


def is_regular(force: Force) -> bool:
    """A House's or a Clan's own troops."""
    return force.affiliation in ("house", "clan")


def tour_of(force: Force) -> Tour:
    return found(company_of(force).tour, f"{force.name} has no contract.")


def cover_key(job: str, id_: str) -> str:
    return f"{job} {id_}"


def terms_of(force: Force, rules: ContractRules) -> Terms | None:
    """With any complication's harm to support."""
    company = company_of(force)
    lowered = company.complication.support_steps if company.complication else 0
    return company.tour.terms(rules, support_steps=lowered) if company.tour else None


def offers_to(force: Force, state: Chaos) -> dict[str, Contract]:
    offers = {**state.offers, **company_of(force).offers}
    return {id_: offer for id_, offer in offers.items() if isinstance(offer, Contract)}
