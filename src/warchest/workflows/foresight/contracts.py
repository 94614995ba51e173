"""The forecast, the advice and the planner under the contract edition."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from warchest.analysis.contracts.assumptions import ContractAssumptions, assumed_under, record_of
from warchest.analysis.forecast import FORECAST_TRACKS
from warchest.analysis.forecast.record import Assumption, Seen
from warchest.base import limits
from warchest.base.errors import Impossible, UnknownName, WayOut
from warchest.base.names import pick
from warchest.base.records import validated
from warchest.systems.chaos.contracts.company import company_of, offers_to
from warchest.systems.chaos.contracts.rules import ContractRules
from warchest.systems.chaos.contracts.terms import TERMS
from warchest.workflows.foresight.questions import Question, Standpoint

if TYPE_CHECKING:
    from warchest.analysis.contracts.outlook import Advice, ContractForecast, Sampling
    from warchest.analysis.planner.plan import Plan

CURRENCY = "SP"

_USUAL_TRACKS = 30  # with its months, over the calendars that a long contract may roll


def assumed(at: Standpoint) -> type[ContractAssumptions]:
    return assumed_under(at.rules)


def record(at: Standpoint) -> dict[str, list[Seen]]:
    return record_of(at.state, at.force)


def size(at: Standpoint, tracks: int) -> int:
    return len(at.force.units) * _USUAL_TRACKS


def forecast(
    at: Standpoint, packs: Sequence[ContractRules], assumptions: tuple[Assumption, ...], asked: Question
) -> "ContractForecast":
    """Under the first pack, compared with any second."""
    from warchest.analysis.contracts.outlook import ContractForecast, outlook_of
    from warchest.analysis.contracts.prospects import Prospect

    (rules, *others), sampling, offers = packs, _sampling(asked), _offers(at, asked)
    obstacle = _obstacle(at) or ("" if offers else f"{at.force.name} has no contract, and none is on offer.")
    made = [
        outlook_of(Prospect(at.state, at.force, rules, offer, asked.steps), assumptions, sampling)
        for offer in (() if obstacle else offers)
    ]
    notes = [obstacle, *(note for _outlook, told in made for note in told)]
    if asked.tracks != FORECAST_TRACKS:
        notes.append("A contract is always forecast to its end, however many tracks that takes.")
    choices = tuple(outlook for outlook, _told in made)
    told = tuple(dict.fromkeys(filter(None, notes)))
    whole = ContractForecast(
        at.force.name, rules.name, sampling.runs, sampling.seed, choices, assumptions, told
    )
    return replace(whole, compared=forecast(at, others, assumptions, asked)) if others else whole


def advise(at: Standpoint, assumptions: tuple[Assumption, ...], asked: Question) -> "Advice":
    from warchest.analysis.contracts.outlook import advice_on
    from warchest.analysis.contracts.prospects import Prospect

    rules, offer = at.rules.of_family(ContractRules), _offer(at, asked.contract or "")
    if obstacle := _obstacle(at):
        raise Impossible(obstacle)
    return advice_on(Prospect(at.state, at.force, rules, offer), assumptions, _sampling(asked))


def _sampling(asked: Question) -> "Sampling":
    from warchest.analysis.contracts.outlook import Sampling

    return validated(Sampling, {"runs": asked.runs, "seed": asked.seed}, "The forecast")


def _offer(at: Standpoint, name: str) -> str:
    return pick("contract", name, {id_: it.name for id_, it in offers_to(at.force, at.state).items()})


def _offers(at: Standpoint, asked: Question) -> list[str | None]:
    """The one that is named, or else the contract in hand, which is None, or else all that are on offer."""
    if unknown := next((term for term in asked.steps if term not in TERMS), None):
        raise UnknownName(f'No term is called "{unknown}".', TERMS)
    tour = company_of(at.force).tour
    if tour and not asked.steps and asked.contract in (None, "", tour.contract.name):
        return [None]
    if asked.contract:
        return [_offer(at, asked.contract)]
    if asked.steps:
        way_out = WayOut("Name the contract on offer.", "contract")
        raise Impossible("Only an offer's terms can be moved.", way_out, field="contract")
    return list(offers_to(at.force, at.state))


def _obstacle(at: Standpoint) -> str:
    if at.force.retired:
        return f"{at.force.name} is retired, so nothing lies ahead of it."
    if len(at.force.units) > limits.UNITS_IN_A_FORECAST:
        return f"{at.force.name} is over the limit of {limits.UNITS_IN_A_FORECAST} units in a forecast."
    return ""


def plan(at: Standpoint, track: str | None, fee: int | None, kept: Collection[str]) -> "Plan":
    from warchest.analysis.contracts.planning import best_plan

    if track:
        way_out = WayOut("Say how many SP to keep in hand.", "fee")
        raise Impossible("Under a contract a track has no fee to plan for.", way_out, field="track")
    return best_plan(at.state, at.force, at.rules.of_family(ContractRules), fee, kept)


def fees(at: Standpoint) -> dict[str, int]:
    return {}
