"""The end of a contract, after its last month or by a breach; and ransoming what it cost."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from warchest.base.errors import WayOut, found
from warchest.base.exact import counted, shown, signed
from warchest.base.names import unused
from warchest.battletech.measures import total
from warchest.journal import Decision, Line, Names
from warchest.systems.chaos import bills
from warchest.systems.chaos.contracts import hires, money, regulars, support
from warchest.systems.chaos.contracts.company import Tour, company_of, tour_of
from warchest.systems.chaos.contracts.effects import ContractEnded, TourChanged, with_losses, without
from warchest.systems.chaos.contracts.orders import (
    CompanyOrder,
    opponents_of,
    require_at_leisure,
    with_opponents,
)
from warchest.systems.chaos.contracts.rules import ContractRef, ContractRules, up_to
from warchest.systems.chaos.contracts.salvage import concerned_with, withdraw_wreck
from warchest.systems.chaos.editions import Job
from warchest.systems.chaos.effects import UnitChanged, UnitJoined
from warchest.systems.chaos.prices import sale_price
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.stored import StoredUnit

LostName = Annotated[str, Names("lost unit"), Field(min_length=1)]


def is_won(tour: Tour) -> bool:
    """By succeeding in at least half its tracks, a skipped one counting as failed [default]."""
    return 2 * tour.results.count("success") >= _counting(tour) if tour.settled is None else tour.settled


def _counting(tour: Tour) -> int:
    return len(tour.results) - tour.results.count("cancelled")


def _how_it_is_judged(tour: Tour) -> tuple[str, ...]:
    if not (_counting(tour) or tour.contract.victory or tour.settled is not None):
        return ("a contract with no track that counts is won [ruling]",)
    successes = f"{tour.results.count('success')} of {counted(_counting(tour), 'track')} succeeded"
    if cancelled := tour.results.count("cancelled"):
        successes += f", not counting {cancelled} cancelled"
    return successes, tour.contract.victory or "a contract is won by success in half its tracks [default]"


def end(force: Force, ref: ContractRef, *, won: bool | None = None, ransomed: Sequence[str] = ()) -> Decision:
    tour, rules = tour_of(force), ref.rules
    if tour.tracks_left:
        cause = f"{tour.contract.name} has {counted(tour.tracks_left, 'track')} left."
        ref.refuse("Tracks left", cause, "Play or skip each, or have the GM cancel it.")
    won = is_won(tour) if won is None else won
    told = f"{force.name} {'won' if won else 'lost'} {tour.contract.name}"
    yield Line(text=told, working=_how_it_is_judged(tour))
    yield from deferred_payments(force, tour, ref)
    if won and not tour.opponent_breached:
        yield from money.change_reputation(force, rules.reputation.contract_won, "the contract is won", rules)
    yield from close(force, rules, won=won)
    for id_ in ransomed:
        yield from _ransom(force, id_, ref)
    if rules.losses.paid_in_sp:
        losses = company_of(force).losses
        paid = {id_: loss for id_, loss in losses.items() if loss.percent and loss.price}
        for loss in paid.values():
            if loss.ransomable:
                yield Line(text=f"{loss.name} is paid for, so it can no longer be ransomed", warning=True)
            yield from support.compensate(force, loss, rules)
        yield with_losses(force, without(losses, *paid))


def close(force: Force, rules: ContractRules, *, won: bool = False) -> Decision:
    """However the contract ends."""
    yield from support.warn_of_its_end(force, rules)
    yield from hires.pay_off(force)
    for unit in filter(None, map(force.units.get, tour_of(force).left_behind)):
        yield UnitChanged(force=force.id, unit=unit.id, stored=False)
    yield ContractEnded(force=force.id, won=won)
    yield from regulars.follow_reputation(force, rules)


def deferred_payments(force: Force, tour: Tour, ref: ContractRef) -> Decision:
    rules, table = ref.rules, ref.rules.contract_variants
    if tour.deferred_pay:
        percent = up_to(table.pirate_raid, ref.roll("2d6", force.id, "pirates' pay", "the pirates' pay"))
        sp = math.ceil(Fraction(tour.deferred_pay * percent, 100))
        yield Line(
            text=f"Combat pay at last: {signed(sp)} SP",
            working=(f"{percent}% of {shown(tour.deferred_pay)}",),
        )
        yield from money.gain(force, sp, "Deferred combat pay", "combat pay", rules)
    if tour.deferred_support:
        yield Line(text=f"Support at last: {signed(tour.deferred_support)} SP")
        yield from money.gain(force, tour.deferred_support, "Deferred support", "support", rules)
    if tour.loot:
        fetched = [
            up_to(table.loot, ref.roll("d6", force.id, "loot", "a component's price"))
            for _ in range(tour.loot)
        ]
        yield Line(
            text=f"Sold the loot: {signed(sum(fetched))} SP", working=(" + ".join(map(shown, fetched)),)
        )
        yield from money.gain(force, sum(fetched), "Loot", "salvage", rules)
        needed = table.loot_noticed_below if "success" in tour.results else table.loot_noticed_after_failure
        if needed and ref.roll("2d6", force.id, "piracy noticed", "getting away with it") < needed:
            lost = math.ceil(Fraction(sum(fetched), table.loot_per_reputation))
            yield from money.change_reputation(force, -lost, "its piracy is known", rules)


def _ransom(force: Force, id_: str, ref: ContractRef) -> Decision:
    losses = company_of(force).losses
    unit = found(losses[id_].ransomable if id_ in losses else None, "That unit cannot be ransomed.")
    price = sale_price(unit.design, "intact", ref.rules)
    yield from bills.pay(force, ref, f"Ransomed {unit.name}", price, Job("ransom"))
    name = unused(unit.name, (other.name for other in force.units.values()))
    yield Line(text=f"{name} comes back destroyed, and with no pilot")
    yield with_losses(force, without(losses, id_))
    yield UnitJoined(
        force=force.id, unit=StoredUnit.of(replace(unit, name=name, grade="destroyed", pilot=""))
    )
    yield from withdraw_wreck(id_, ref.state)


class EndContract(CompanyOrder):
    """End a contract after its last month, and collect whatever was deferred."""

    kind = "chaos.contract-end"
    words = "contract end"
    heading = "End a contract"

    won: bool | None = Field(None, description="The GM's word; by its tracks if left out.")
    ransom: tuple[LostName, ...] = Field((), description="A unit that was lost as salvage, to buy back.")

    def scopes(self, state: Chaos, own: str) -> tuple[str, ...]:
        return concerned_with(state, own, *self.ransom)

    def is_for_owners(self, force: Force) -> bool:
        return self.won is None

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        require_at_leisure(force, ref)
        tour = tour_of(force)
        if not tour.is_last_month:
            cause = f"{tour.contract.name} is in month {tour.month} of {tour.contract.months}."
            ref.refuse(
                "Contract's length", cause, WayOut("To leave early is a breach.", command="contract breach")
            )
        return end(force, ref, won=self.won, ransomed=self.ransom)


class RansomUnit(CompanyOrder):
    """Once a contract has ended, buy back a unit that was lost as salvage."""

    kind = "chaos.unit-ransom"
    words = "unit ransom"
    heading = "Buy back a lost unit"
    positional = ("unit",)

    unit: LostName

    def scopes(self, state: Chaos, own: str) -> tuple[str, ...]:
        return concerned_with(state, own, self.unit)

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        if company_of(force).tour:
            ref.refuse("Ransom", "Units are ransomed when the contract ends.", field="unit")
        return _ransom(force, self.unit, ref)


def has_escape_clause(force: Force, rules: ContractRules) -> bool:
    left = total(force.owned(), force, rules.opposition.measure, rules)
    return left < rules.reputation.escape_below * rules.limit * company_of(force).scale


class BreachContract(CompanyOrder):
    """Leave a contract early. It costs Reputation, and less if the force is too weak to go on."""

    kind = "chaos.contract-breach"
    words = "contract breach"
    heading = "Break a contract"

    def scopes(self, state: Chaos, own: str) -> tuple[str, ...]:
        return with_opponents(state, own)

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        require_at_leisure(force, ref)
        tour, rules = tour_of(force), ref.rules
        escapes = has_escape_clause(force, rules)
        how = ", under the escape clause" if escapes else ""
        yield Line(text=f"{force.name} is in breach of {tour.contract.name}{how}")
        if tour.deferred_pay or tour.deferred_support or tour.loot:
            yield Line(text="It forfeits whatever was to be paid at the end [ruling]", warning=True)
        plain = -math.ceil(rules.reputation.breach({"reputation": company_of(force).reputation}))
        yield from money.change_reputation(
            force, rules.reputation.escape_clause if escapes else plain, "a breach", rules
        )
        opponents = opponents_of(force.id, tour.id, tour.contract, ref.state)
        yield with_losses(force, {id_: it.but(percent=0) for id_, it in company_of(force).losses.items()})
        yield from close(force, rules)
        # In a league the other side has more forces to fight.
        if not any(opponents_of(it.id, tour_of(it).id, tour_of(it).contract, ref.state) for it in opponents):
            for opponent in (it for it in opponents if tour_of(it).settled is None):
                yield Line(text=f"{opponent.name} wins its contract, and serves out its months")
                yield TourChanged(force=opponent.id, settled=True, opponent_breached=True)
                yield from money.change_reputation(
                    opponent, rules.reputation.opponent_breached, "its opponent's breach", rules
                )
