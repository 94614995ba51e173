"""A company's pilots, formations, market and hires, and other ways to play, on the shared pages."""

from markupsafe import Markup

from warchest.battletech.units import Pilot
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.battles import Battle, Sortie
from warchest.systems.chaos.contracts import (
    careers,
    formations,
    founding,
    handicaps,
    hires,
    listings,
    market,
    regulars,
    salvage,
    training,
)
from warchest.systems.chaos.contracts.company import company_of, is_regular, offers_to
from warchest.systems.chaos.contracts.offers import Contract
from warchest.systems.chaos.contracts.rules import ContractRules
from warchest.systems.chaos.contracts.terms import Steps
from warchest.systems.chaos.editions import CONTRACTS, Job
from warchest.systems.chaos.quotes import Quotes
from warchest.systems.chaos.state import Force
from warchest.web.routing import fills
from warchest.web.visit import Visit


def _rules(visit: Visit) -> ContractRules:
    return visit.campaign.rules(SYSTEM).of_family(ContractRules)


def _part(visit: Visit, name: str, force: Force, **values: object) -> Markup:
    shared = {
        "force": force,
        "company": company_of(force),
        "rules": _rules(visit),
        "state": visit.state(SYSTEM),
    }
    return visit.part(f"contracts/company/{name}.html", Quotes=Quotes, Job=Job, **shared, **values)


@fills("roster.allowance", family=CONTRACTS)
def allowance(visit: Visit, force: Force) -> Markup | None:
    if not force.setting_up:
        return None
    rules = _rules(visit)
    most, faults = founding.allowance(force, rules), founding.faults(force, rules)
    return _part(
        visit, "allowance", force, most=most, faults=faults, to_name=careers.free_names(force, rules)
    )


@fills("downtime.pilot", family=CONTRACTS)
def ability(visit: Visit, force: Force, pilot: Pilot, route: str) -> Markup | None:
    if _rules(visit).careers or training.why_not(force, pilot) or pilot.id not in company_of(force).fought:
        return None
    return _part(visit, "ability", force, pilot=pilot, route=route)


@fills("downtime.market", family=CONTRACTS)
def wares(visit: Visit, force: Force, route: str) -> Markup:
    return _part(visit, "market", force, route=route, price_of=market.price_of)


@fills("downtime.cards", family=CONTRACTS)
def cards(visit: Visit, force: Force, route: str) -> Markup:
    for_hire = listings.hires_in_view(force, _rules(visit))
    return _part(
        visit,
        "cards",
        force,
        route=route,
        for_hire=for_hire,
        hires=hires,
        careers=careers,
        handicaps=handicaps,
    )


@fills("downtime.wrecks", family=CONTRACTS)
def turns(visit: Visit, force: Force, route: str) -> Markup | None:
    waiting = salvage.turns_for(force, visit.state(SYSTEM))
    return _part(visit, "turns", force, route=route, turns=waiting) if len(waiting) > 1 else None


@fills("briefing.orders", family=CONTRACTS)
def before_the_fight(visit: Visit, force: Force, plan: Sortie, battle: Battle | None) -> Markup:
    rules, battle = _rules(visit), battle.with_sortie(force.id, plan) if battle else force.battle_with(plan)
    return _part(
        visit,
        "briefing",
        force,
        handicap=handicaps.compared(force, battle, visit.state(SYSTEM), rules)[0],
        bonuses=list(formations.bonuses(force, plan, rules)),
        has_no_enemy=force.in_track and not (battle.sides[1] or battle.opfor),
    )


@fills("negotiation.worth", order=10, family=CONTRACTS)
def services(visit: Visit, force: Force, id: str, offer: Contract, steps: Steps) -> Markup | None:
    if not is_regular(force) or offer.variant == "piracy":
        return None
    return _part(
        visit, "services", force, id=id, steps=steps, services=regulars.services(force, _rules(visit))
    )


@fills("contracts.cards", family=CONTRACTS)
def other_ways(visit: Visit, force: Force) -> Markup | None:
    if force.retired or not visit.is_inside:
        return None
    offers = {id_: it.name for id_, it in offers_to(force, visit.state(SYSTEM)).items()}
    return _part(visit, "other_ways", force, offers=offers)
