"""What the force would pay for each kind of bill under one level of support, asked of the real rule code."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from warchest.analysis.contracts.battles import MENDED, healings
from warchest.analysis.contracts.lineup import Lineup
from warchest.analysis.contracts.trials import Trial, with_company, with_tour
from warchest.base.errors import found
from warchest.battletech.condition import assessed
from warchest.battletech.designs import Grade
from warchest.battletech.units import Pilot, Unit
from warchest.systems.chaos import prices
from warchest.systems.chaos.contracts import ending, purse, support
from warchest.systems.chaos.contracts.company import company_of, cover_key, terms_of, tour_of
from warchest.systems.chaos.contracts.rules import ContractRules
from warchest.systems.chaos.editions import Job
from warchest.systems.chaos.prices import Price
from warchest.systems.chaos.quotes import Quotes
from warchest.systems.chaos.state import Force

_PILOT = Pilot("pilot", "A pilot", 0, 0)


class Cost(NamedTuple):
    now: int  # before any Exchange credit
    refunded: int = 0  # when the contract ends


class Tariff(NamedTuple):
    repairs: list[Cost]  # for every member as it is now, and then for every member at each grade
    healing: list[Cost]  # for each of the `healings`
    rearming: list[Cost]  # for every member without support, and then with it
    replacing: list[Cost]  # for every member that is lost, then truly destroyed; and for a pilot


def tariffs_for(
    forces: Sequence[Force], lineup: Lineup, tons: int, rules: ContractRules, quotes: Quotes
) -> Iterator[Tariff]:
    """Each force has terms, and a complication, that are to be priced. What has no price is free."""
    units = [member.unit for member in lineup.members]
    mending: dict[int, tuple[list[Cost], list[Cost], list[Cost]]] = {}  # by the employer's percentage
    replacing: dict[int, list[Cost]] = {}
    for force in forces:
        bare = with_company(replace(force, units={}, pilots={}), credit=0, losses={})
        bare = with_tour(bare, deferred_pay=0, deferred_support=0, loot=0)
        level = found(terms_of(force, rules), "There is no contract to forecast.").support
        if level.of_bills not in mending:
            mending[level.of_bills] = _mending(bare, lineup, tons, rules, quotes)
        if level.of_losses not in replacing:
            losses = (_at(it, grade, rules) for grade in ("destroyed", "obliterated") for it in units)
            replacing[level.of_losses] = [
                *(_replacing(bare, it, rules, quotes) for it in losses),
                _hiring(bare, rules),
            ]
        yield Tariff(*mending[level.of_bills], replacing[level.of_losses])


def _mending(
    force: Force, lineup: Lineup, tons: int, rules: ContractRules, quotes: Quotes
) -> tuple[list[Cost], list[Cost], list[Cost]]:
    units, known = [member.unit for member in lineup.members], dict[object, Cost]()

    def cost(job: Job, price: Price | None, covered: int) -> Cost:
        key = job.kind, job.wounds, price and price.sp, price and price.exact, covered
        if key not in known:
            harmed = with_company(force, covered={cover_key(job.kind, job.subject): covered})
            known[key] = _cost(harmed, job, price, rules)
        return known[key]

    def repair(unit: Unit, covered: int) -> Cost:
        return cost(Job("repair", unit), quotes.of(prices.repair_price, unit, rules), covered)

    def heal(wounds: int, covered: int) -> Cost:
        return cost(
            Job("heal", pilot=_PILOT, wounds=wounds), quotes.of(prices.heal_price, wounds, rules), covered
        )

    def rearm(unit: Unit, covered: int) -> Cost:
        return cost(
            Job("rearm", unit), quotes.of(prices.rearm_price, unit.design, rules, None, tons), covered
        )

    as_they_are = [repair(it, company_of(force).covered.get(cover_key("repair", it.id), 0)) for it in units]
    return (
        as_they_are + [repair(_at(it, grade, rules), 1) for grade in MENDED for it in units],
        [heal(wounds, covered) for wounds, covered in healings(lineup)],
        [rearm(it, covered) for covered in (0, 1) for it in units],
    )


def _at(unit: Unit, grade: Grade, rules: ContractRules) -> Unit:
    return Unit(unit.id, unit.name, unit.design, **assessed(unit.design, grade, 0, 0, rules)._asdict())


def _cost(force: Force, job: Job, price: Price | None, rules: ContractRules) -> Cost:
    shares = support.split(force, job, purse.priced(force, job, price, rules).sp if price else 0, rules)
    return Cost(shares.own, shares.deferred)


def _replacing(force: Force, unit: Unit, rules: ContractRules, quotes: Quotes) -> Cost:
    """The employer may pay as the unit is lost, as another is bought, or when the contract ends."""
    if not (price := quotes.of(prices.list_price, unit.design, rules)):
        return Cost(0)
    trial, job = Trial(force, rules), Job("buy", unit, is_listed=True)
    at_once = trial.gain(support.note_losses(trial.force, [unit], rules))
    shares = support.split(trial.force, job, purse.priced(trial.force, job, price, rules).sp, rules)
    trial.gain(support.use(trial.force, job, shares))
    is_owed = tour_of(trial.force).deferred_support or any(it.percent for it in trial.company.losses.values())
    return Cost(shares.own - at_once, trial.gain(ending.end(trial.force, trial.ref)) if is_owed else 0)


def _hiring(force: Force, rules: ContractRules) -> Cost:
    trial = Trial(force, rules)
    trial.gain(support.note_losses(trial.force, [], rules, [_PILOT]))
    return _cost(trial.force, Job("hire"), Price(rules.recruiting.hire.get("regular", 0)), rules)
