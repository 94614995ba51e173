"""What the contract edition's templates, in `templates/contracts/`, work out. They have it as `contracts`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from warchest.base.exact import counted, shown
from warchest.battletech.units import Unit
from warchest.systems.chaos.battles import Battle, Sortie
from warchest.systems.chaos.contracts import downtime, limits, months
from warchest.systems.chaos.contracts.careers import holding_sp, sharers
from warchest.systems.chaos.contracts.company import (
    Tour,
    TrackResult,
    company_of,
    is_regular,
    offers_to,
    terms_of,
)
from warchest.systems.chaos.contracts.ending import has_escape_clause, is_won
from warchest.systems.chaos.contracts.offers import Contract
from warchest.systems.chaos.contracts.orders import opponents_of
from warchest.systems.chaos.contracts.regulars import offer_for
from warchest.systems.chaos.contracts.rules import ContractRules
from warchest.systems.chaos.contracts.signing import too_much_brought, transport_cost, travel_months
from warchest.systems.chaos.contracts.standing import rating
from warchest.systems.chaos.contracts.terms import TERMS, Steps, Term, Terms, share_of
from warchest.systems.chaos.editions import Job
from warchest.systems.chaos.prices import Price, repair_price, sale_price
from warchest.systems.chaos.quotes import Quotes
from warchest.systems.chaos.state import Chaos, Force
from warchest.web.panels.pools import picks_in

__all__ = [
    "TERMS",
    "company_of",
    "has_escape_clause",
    "holding_sp",
    "is_regular",
    "is_won",
    "months",
    "offer_for",
    "offers_to",
    "picks_in",
    "rating",
    "repair_price",
    "sharers",
    "terms_of",
    "too_much_brought",
    "travel_months",
]


def terms_at(offer: Contract, steps: Steps, rules: ContractRules) -> Terms:
    return Tour(id="", contract=offer, steps=steps, schedule="").terms(rules)


def meaning(term: Term, terms: Terms, rules: ContractRules) -> str:
    """What a term does for the force, in a sentence."""
    support, rights, modifier = terms.support, terms.salvage, rules.complications.modifier[terms.command]
    pay, exchange = share_of(rules.month.base_pay, terms.pay), rules.losses.exchange
    bills = f"The employer pays {support.of_bills}% of repairs, rearming and healing"
    return {
        "pay": f"Each month pays {shown(pay)} SP for each point of Scale.",
        "support": {
            "none": "You pay for all repairs, rearming and healing.",
            "straight": f"{bills}.",
            "battle": f"{bills}, and {support.of_losses}% of replacing what you lose.",
        }[support.kind],
        "transport": f"The employer pays {terms.transport}% of getting there.",
        "salvage": {
            "none": "The employer keeps every wreck.",
            "exchange": f"{exchange}% of the wrecks' value is a credit against that month's repairs.",
        }.get(str(rights), f"You are paid {rights}% of the wrecks' value, and may buy any of them."),
        "command": f"Before each track, {modifier or 'nothing'} is added to your roll for complications.",
    }[term]


class Sum(NamedTuple):
    what: str
    sp: int
    working: str


def certain_sums(offer: Contract, steps: Steps, force: Force, rules: ContractRules) -> list[Sum]:
    """What a contract comes to if it runs its length, before any fighting."""
    company, terms = company_of(force), terms_at(offer, steps, rules)
    length = offer.months + travel_months(offer, rules)
    pay, pay_working = months.base_pay(company.scale, terms.pay, rules)
    upkeep, upkeep_working = months.upkeep(company.but(hall=""), rules, is_regular=is_regular(force))
    fare, fare_working = transport_cost(company.scale, offer.jumps, rules)
    employer = share_of(fare, terms.transport)
    return [
        Sum(f"Base pay for {counted(length, 'month')}", pay * length, pay_working),
        Sum(f"Upkeep for {counted(length, 'month')}", -upkeep * length, upkeep_working),
        Sum("Transport", employer - fare, f"{fare_working}, of which the employer pays {shown(employer)}"),
    ]


class Month(NamedTuple):
    """One of a contract's own. A track that is not played yet has no result."""

    number: int
    tracks: list[TrackResult | None]


def calendar(tour: Tour) -> Iterator[Month]:
    """Tracks beyond the schedule are shown in its last month."""
    results = list(tour.results)
    for number, due in enumerate(map(int, tour.schedule), 1):
        tracks: list[TrackResult | None] = [results.pop(0) if results else None for _ in range(due)]
        if number == len(tour.schedule):
            tracks += results
        yield Month(number, tracks)


def opponents(force: Force, state: Chaos) -> list[Force]:
    tour = company_of(force).tour
    return opponents_of(force.id, tour.id, tour.contract, state) if tour else []


def opposed_by(id_: str, offer: Contract, force: Force, state: Chaos) -> list[str]:
    """The forces that hold the other contract of a pair, or have been offered it."""
    offered = (it for it in state.forces.values() if offer.opposes in company_of(it).offers)
    return [it.name for it in (*opponents_of(force.id, id_, offer, state), *offered)]


class Allowance(NamedTuple):
    scale: int
    parts: list[tuple[str, int]]  # of its Battlefield Support Points


def allowance(
    force: Force, plan: Sortie, battle: Battle | None, state: Chaos, rules: ContractRules
) -> Allowance:
    """From `state` as its reader sees it, so an enemy who is still secret adds nothing."""
    battle = battle.with_sortie(force.id, plan) if battle else force.battle_with(plan)
    return Allowance(
        limits.scales_played(battle, state)[force.id], limits.support_points(force, battle, state, rules)
    )


def misses_a_track(job: Job, force: Force, rules: ContractRules) -> bool:
    """Whether this work would keep a unit out of a track that is still due this month."""
    company = company_of(force)
    is_due = company.tracks_this_month and company.tour and company.tour.tracks_due
    return bool(is_due) and downtime.takes_time(job, rules, company.repair_time)


def wreck_price(unit: Unit, job: Job, force: Force, rules: ContractRules) -> Price | None:
    """What the force would pay to buy a wreck, or to ransom it."""
    price = Quotes().of(sale_price, unit.design, "intact", rules)
    return price and rules.purse.own_share(force, job, price, rules)


def armour_price(unit: Unit, force: Force, rules: ContractRules) -> Price | None:
    """For the armour alone, where a unit has deeper damage too."""
    if (
        unit.grade == "minor"
        or unit.design.has_troopers
        or (unit.sheet.pips and not unit.sheet.pips.restorable)
    ):
        return None
    armour = replace(unit, grade="minor")
    price = Quotes().of(repair_price, armour, rules)
    return price and rules.purse.own_share(force, Job("repair", armour, is_partial=True), price, rules)


def next_month(force: Force, rules: ContractRules) -> int:
    """Base pay less upkeep. After a contract's last month there is no pay."""
    company = company_of(force)
    percent = company.tour.terms(rules).pay if company.tour and not company.tour.is_last_month else 0
    return (
        months.base_pay(company.scale, percent, rules)[0]
        - months.upkeep(company, rules, is_regular=is_regular(force))[0]
    )
