"""Signing a contract: the negotiation, the tracks and their schedule, and transport."""

import math

from warchest.base.errors import Impossible, WayOut, found
from warchest.base.exact import counted, shown
from warchest.base.records import Positive
from warchest.journal import Decision, Line
from warchest.systems.chaos.contracts import money
from warchest.systems.chaos.contracts.company import Tour, company_of, offers_to, tour_of
from warchest.systems.chaos.contracts.effects import CompanyChanged, ContractSigned
from warchest.systems.chaos.contracts.negotiation import bargain
from warchest.systems.chaos.contracts.offers import Contract, default_schedule
from warchest.systems.chaos.contracts.orders import (
    CompanyOrder,
    ContractName,
    opponents_of,
    require_at_leisure,
)
from warchest.systems.chaos.contracts.rules import ContractRef, ContractRules, up_to
from warchest.systems.chaos.contracts.terms import TERMS, share_of
from warchest.systems.chaos.state import Chaos, Force


def transport_cost(scale: int, jumps: int, rules: ContractRules) -> tuple[int, str]:
    values = {"scale": scale, "jumps": jumps, "counts_jumps": rules.travel.counts_jumps}
    return rules.travel.transport.whole(values, math.ceil)


def travel_months(contract: Contract, rules: ContractRules) -> int:
    if contract.travel_months is not None:
        return contract.travel_months
    return math.ceil(
        rules.travel.months({"jumps": contract.jumps, "counts_jumps": rules.travel.counts_jumps})
    )


def _roll_schedule(force: Force, type_: str, months: int, ref: ContractRef) -> str:
    """The number of tracks, and then the months that they fall in."""
    table = ref.rules.type_of(type_).number_of_tracks
    tracks = up_to(table, ref.roll("2d6", force.id, "number of tracks", "the number of tracks"))
    if rows := ref.rules.random.schedules.get(months, {}).get(tracks):
        return rows[ref.roll("d6", force.id, "schedule", "the schedule") - 1]
    return default_schedule(tracks, months)


def schedules_for(force: Force, id_: str, contract: Contract, ref: ContractRef) -> tuple[str, str]:
    """Its own, and the pair's. Whichever of a pair signs first rolls for both, on the primary's type."""
    if contract.schedule:
        return contract.schedule, contract.schedule
    theirs = (tour_of(other).primary_schedule for other in opponents_of(force.id, id_, contract, ref.state))
    primary = next(theirs, "") or _roll_schedule(
        force, contract.primary_type or contract.type, contract.months, ref
    )
    if contract.primary_type and not int(primary):
        return _roll_schedule(force, contract.type, contract.months, ref), primary
    return primary, primary


class SignContract(CompanyOrder):
    """Negotiate a contract to these steps, sign it, and pay for transport. Other terms stay as offered."""

    kind = "chaos.contract-sign"
    words = "contract sign"
    heading = "Sign a contract"
    positional = ("contract",)

    contract: ContractName
    pay: Positive | None = None
    support: Positive | None = None
    transport: Positive | None = None
    salvage: Positive | None = None
    command: Positive | None = None

    def scopes(self, state: Chaos, own: str) -> tuple[str, ...]:
        offer = offers_to(state.force(own), state).get(self.contract)
        is_rolled = offer and not offer.schedule
        return own, *(
            it.id for it in (opponents_of(own, self.contract, offer, state) if offer and is_rolled else ())
        )

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        require_at_leisure(force, ref)
        company, rules = company_of(force), ref.rules
        offer = found(offers_to(force, ref.state).get(self.contract), "That contract is not on offer.")
        if company.tour:
            cause = (
                f"A force holds one contract at a time, and {force.name} has {company.tour.contract.name}."
            )
            raise Impossible(cause, WayOut("End it first.", command="contract end"))
        if (most := offer.most_scale or rules.limits.most_scale) and company.scale > most:
            ref.refuse(
                "Most Scale", f"{offer.name} takes forces up to Scale {most}.", "Lower the force's Scale."
            )
        steps = offer.steps.but(**{term: step for term in TERMS if (step := getattr(self, term))})
        terms = Tour(id="", contract=offer, steps=steps, schedule="").terms(rules)
        made = bargain(offer, steps, company.scale, company.reputation, rules)
        for refusal in made.refused:
            ref.refuse(refusal.rule, refusal.cause, refusal.way_out, field=refusal.field)
        yield Line(text=f"{force.name} signed {offer.name}: {terms}", working=(str(made),))
        yield from _leave_behind(force, self.contract)
        yield from money.begin_trading(force)
        yield from _pay_transport(force, offer, terms.transport, rules)
        own, primary = schedules_for(force, self.contract, offer, ref)
        travel = travel_months(offer, rules)
        months = ", ".join(f"{n} in month {month}" for month, n in enumerate(map(int, own), 1) if n) or "none"
        yield Line(text=f"After {counted(travel, 'month')} of travel, its tracks are: {months}")
        yield ContractSigned(
            force=force.id,
            id=self.contract,
            contract=offer,
            steps=steps,
            schedule=own,
            primary_schedule=primary,
            travel_left=travel,
        )


def _leave_behind(force: Force, signed_id: str) -> Decision:
    """Other offers, a stay at a hall, and the last contract's claims all end here [ruling]."""
    company = company_of(force)
    if claims := [loss.name for loss in company.losses.values() if loss.percent or loss.ransomable]:
        text = f"There is no longer any ransom or Battle support for {', '.join(claims)}"
        yield Line(text=text, warning=True)
    if others := [offer.name for id_, offer in company.offers.items() if id_ != signed_id]:
        yield Line(text=f"These offers lapse: {', '.join(others)}")
    yield CompanyChanged(force=force.id, hall="", losses={}, offers={})


def _pay_transport(force: Force, offer: Contract, percent: int, rules: ContractRules) -> Decision:
    cost, working = transport_cost(company_of(force).scale, offer.jumps, rules)
    employer = share_of(cost, percent)
    told = (rules.marked("travel.transport", working), f"the employer pays {percent}%: {shown(employer)}")
    yield Line(text=f"Transport: {shown(cost - employer)} SP", working=told)
    yield from money.post(force, employer - cost, f"Transport to {offer.name}", "transport", rules)
