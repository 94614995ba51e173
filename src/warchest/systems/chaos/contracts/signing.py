"""Signing a contract: the negotiation, the tracks and their schedule, and transport."""

import math
from collections.abc import Collection, Generator, Iterator, Sequence

from pydantic import Field

from warchest.base.errors import Impossible, WayOut, found
from warchest.base.exact import counted, shown
from warchest.base.records import Positive
from warchest.battletech.measures import UNITS_OF, size_of
from warchest.journal import Decision, Effect, Line
from warchest.systems.chaos.contracts import circuit, league, money, regulars
from warchest.systems.chaos.contracts.company import Tour, company_of, offers_to, tour_of
from warchest.systems.chaos.contracts.effects import CompanyChanged, ContractSigned, without
from warchest.systems.chaos.contracts.negotiation import bargain
from warchest.systems.chaos.contracts.offers import Contract, default_schedule
from warchest.systems.chaos.contracts.orders import (
    CompanyOrder,
    ContractName,
    opponents_of,
    parties_to,
    require_at_leisure,
)
from warchest.systems.chaos.contracts.rules import ContractRef, ContractRules, up_to
from warchest.systems.chaos.contracts.terms import TERMS, share_of
from warchest.systems.chaos.effects import UnitChanged
from warchest.systems.chaos.orders import UnitName
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.units import require_undeployed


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
    leave: tuple[UnitName, ...] = Field(
        (),
        title="Leave behind",
        description="A unit that sits it out, where the rules limit what is brought.",
    )

    def scopes(self, state: Chaos, own: str) -> tuple[str, ...]:
        offer = offers_to(state.force(own), state).get(self.contract)
        return (own,) if offer and offer.schedule else parties_to(state, own, self.contract, offer)

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        require_at_leisure(force, ref)
        company, rules = company_of(force), ref.rules
        offer = found(offers_to(force, ref.state).get(self.contract), "That contract is not on offer.")
        if company.tour:
            cause = (
                f"A force holds one contract at a time, and {force.name} has {company.tour.contract.name}."
            )
            raise Impossible(cause, WayOut("End it first.", command="contract end"))
        league.require_its_contract(self.contract, offer, ref)
        if (most := offer.most_scale or rules.limits.most_scale) and company.scale > most:
            ref.refuse(
                "Most Scale", f"{offer.name} takes forces up to Scale {most}.", "Lower the force's Scale."
            )
        wanted = {term: step for term in TERMS if (step := getattr(self, term))}
        offer = regulars.offer_for(force, offer, rules, wanted)
        steps = offer.steps.moved(wanted)
        terms = Tour(id="", contract=offer, steps=steps, schedule="").terms(rules)
        made = bargain(offer, steps, company.scale, company.reputation, rules)
        for refusal in made.refused:
            ref.refuse(refusal.rule, refusal.cause, refusal.way_out, field=refusal.field)
        yield Line(text=f"{force.name} signed {offer.name}: {terms}", working=(str(made),))
        yield from circuit.note_signing(force, ref)
        yield from _leave_behind(force, self.contract)
        yield from money.begin_trading(force)
        left_behind = yield from _bring(force, self.leave, ref)
        yield from regulars.draw_allowance(force, rules)
        yield from _pay_transport(force, offer, terms.transport, rules)
        own, primary = schedules_for(force, self.contract, offer, ref)
        travel = travel_months(offer, rules)
        months = ", ".join(f"{n} in month {month}" for month, n in enumerate(map(int, own), 1) if n) or "none"
        after = f"After {counted(travel, 'month')} of travel, its" if travel else "Its"
        yield Line(text=f"{after} tracks are: {months}")
        yield ContractSigned(
            force=force.id,
            id=self.contract,
            contract=offer,
            steps=steps,
            schedule=own,
            primary_schedule=primary,
            travel_left=travel,
            left_behind=left_behind,
        )
        yield from league.catch_up(force, ref)


def too_much_brought(force: Force, rules: ContractRules, leave: Collection[str] = ()) -> Iterator[str]:
    """Each limit on what is brought to a contract that the force would be over."""
    limits, scale, measure = rules.limits, company_of(force).scale, rules.opposition.measure
    brought = [it for it in force.owned() if not (it.stored or it.id in leave or it.grade == "obliterated")]
    value = sum(size_of(it.design, measure, rules) for it in brought)
    count = sum(limits.infantry_count if it.design.type == "infantry" else 1 for it in brought)
    for most, has, of in (
        (limits.brought_value, value, UNITS_OF[measure]),
        (limits.brought_units, count, "units"),
    ):
        if most and has > most * scale:
            yield f"At Scale {scale} a force brings up to {shown(most * scale)} {of}, not {shown(has)}."


def _bring(
    force: Force, leave: Sequence[str], ref: ContractRef
) -> Generator[Effect | Line, None, tuple[str, ...]]:
    """The units that sit the contract out, which are kept in storage until it ends."""
    if not (ref.rules.limits.brought_value or ref.rules.limits.brought_units):
        if leave:
            raise Impossible("Under these rules a force brings all of its units.", field="leave")
        return ()
    for cause in too_much_brought(force, ref.rules, leave):
        ref.refuse_a_player(
            "Brought on a contract", cause, WayOut("Leave some behind.", "leave"), field="leave"
        )
        yield Line(text=cause, warning=True)
    behind = [unit for unit in force.owned() if unit.stored or unit.id in leave]
    for unit in behind:
        require_undeployed(force, unit, ref, "left behind")
        yield Line(text=f"{unit.name} sits this contract out")
        yield UnitChanged(force=force.id, unit=unit.id, stored=True)
    return tuple(unit.id for unit in behind)


def _leave_behind(force: Force, signed_id: str) -> Decision:
    """Other offers, a stay at a hall, and the last contract's claims all end here [ruling]."""
    company = company_of(force)
    if claims := [loss.name for loss in company.losses.values() if loss.percent or loss.ransomable]:
        text = f"There is no longer any ransom or Battle support for {', '.join(claims)}"
        yield Line(text=text, warning=True)
    if others := [offer.name for id_, offer in company.offers.items() if id_ != signed_id]:
        yield Line(text=f"These offers lapse: {', '.join(others)}")
    if leaving := company.hired("leaving"):
        yield Line(
            text=f"These hires can no longer be kept: {', '.join(it.name for it in leaving.values())}",
            warning=True,
        )
    yield CompanyChanged(
        force=force.id, hall="", losses={}, offers={}, hires=without(company.hires, *leaving)
    )


def _pay_transport(force: Force, offer: Contract, percent: int, rules: ContractRules) -> Decision:
    cost, working = transport_cost(company_of(force).scale, offer.jumps, rules)
    employer = share_of(cost, percent)
    told = (rules.marked("travel.transport", working), f"the employer pays {percent}%: {shown(employer)}")
    yield Line(text=f"Transport: {shown(cost - employer)} SP", working=told)
    yield from money.post(force, employer - cost, f"Transport to {offer.name}", "transport", rules)
