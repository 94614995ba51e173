"""The planner under a contract. Each treatment is tried with the real commands, which know every limit."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import product

from warchest.analysis.contracts.program import Means, strongest
from warchest.analysis.contracts.trials import Trial, balance, with_company
from warchest.analysis.planner.actions import Rehearsal
from warchest.analysis.planner.choices import Bill, Treatment, cheapest_repairs
from warchest.analysis.planner.plan import Plan, require_between_tracks, the_wait, why_left
from warchest.analysis.planner.strength import strength, will_have_a_unit
from warchest.base.errors import Impossible, Refused
from warchest.base.exact import shown
from warchest.base.limits import LARGEST_PRICE
from warchest.battletech.condition import is_fit
from warchest.battletech.units import Unit
from warchest.systems.chaos.contracts import money
from warchest.systems.chaos.contracts.company import company_of
from warchest.systems.chaos.contracts.months import RepayDebt
from warchest.systems.chaos.contracts.rules import ContractRules
from warchest.systems.chaos.contracts.schedule import next_step
from warchest.systems.chaos.market import Sell
from warchest.systems.chaos.price_list import unpriced
from warchest.systems.chaos.repairs import Heal, Repair
from warchest.systems.chaos.state import Chaos, Force

_PLENTY = 100 * LARGEST_PRICE


class _Rehearsal(Rehearsal):
    def balances(self) -> dict[str, int]:
        return {"SP": self.force.sp, "debt": company_of(self.force).debt}


def best_plan(
    state: Chaos, force: Force, rules: ContractRules, reserve: int | None, keep: Collection[str] = ()
) -> Plan:
    """The most strength for the next track. A debt may stay, unless it is too old or there is a `reserve`."""
    require_between_tracks(state, force)
    if reserve is None and next_step(state, force, rules).action == "sell":
        reserve = 0
    kept = {unit.id: unit.name for unit in force.owned() if unit.keep or unit.id in keep}
    force = _for_the_next_track(force)
    best = _best(force, rules, reserve, kept)
    outcome, notes = best or _Rehearsal(force, rules), []
    if not best and kept and _best(force, rules, reserve, ()):
        notes.append(f"There is one if it may sell what is marked to keep: {', '.join(kept.values())}.")
    return Plan(
        track=None,
        fee=reserve or 0,
        pays_fee=best is not None,
        actions=tuple(outcome.actions),
        fieldable_bv_before=strength(force, rules),
        fieldable_bv=outcome.strength,
        left=balance(outcome.force) - (reserve or 0),
        kept=tuple(kept.values()),
        notes=(
            *the_wait(outcome.force, rules),
            *notes,
            *_left_undone(outcome.force, rules),
            *unpriced([force], rules),
        ),
        currency="SP",
    )


def _for_the_next_track(force: Force) -> Force:
    """With no track left this month, all work will be ready in time."""
    if force.sortie or ((tour := company_of(force).tour) and tour.tracks_due):
        return force
    ready = {id_: replace(unit, laid_up=False) for id_, unit in force.units.items()}
    return with_company(replace(force, units=ready, date=""), tracks_this_month=0)


def _best(force: Force, rules: ContractRules, reserve: int | None, kept: Collection[str]) -> Rehearsal | None:
    @cache
    def kept_in_debt(proceeds: int) -> int:
        trial = Trial(with_company(replace(force, sp=0, units={}, pilots={}), debt=_PLENTY), rules)
        trial.gain(money.gain(trial.force, proceeds, "", "other", rules))
        return trial.force.sp

    company, rehearsal = company_of(force), _Rehearsal(force, rules)
    units = [_choices(unit, force, rules, for_sale=unit.id not in kept) for unit in force.units.values()]
    spends = kept_in_debt if rules.debt.may_mend else None
    means = Means(force.sp, company.debt, company.credit, spends, company.is_skipping)
    is_enough = reserve is None or balance(force) >= reserve
    chosen = strongest(units, means, reserve) if units else None
    if chosen is None:
        return rehearsal if is_enough else None
    sales = [
        it for choice in chosen if choice.sale for it in (*(b.command for b in choice.bills), choice.sale)
    ]
    bills = [bill.command for choice in chosen if not choice.sale for bill in choice.bills]
    # Healing comes before repairs, which a force that skips a track may borrow for.
    for command in *sales, *sorted(bills, key=lambda it: isinstance(it, Repair)):
        if not rules.debt.may_mend and not isinstance(command, Sell):
            _repay(rehearsal)
        rehearsal.do(command)
    if reserve is not None:
        _repay(rehearsal)
    return rehearsal if is_enough or will_have_a_unit(rehearsal.force, rules) else None


def _repay(rehearsal: Rehearsal) -> None:
    if min(rehearsal.force.sp, company_of(rehearsal.force).debt) > 0:
        rehearsal.do(RepayDebt(force=rehearsal.force.id))


def _tried(
    commands: Sequence[Repair | Heal | Sell], unit: Unit, force: Force, rules: ContractRules
) -> tuple[list[int], Rehearsal] | None:
    """What each costs, were SP no object and before any Exchange credit. None where the rules refuse."""
    pilots = {unit.pilot: force.pilots[unit.pilot]} if unit.pilot else {}
    rich = with_company(replace(force, sp=_PLENTY, units={unit.id: unit}, pilots=pilots), debt=0, credit=0)
    rehearsal, costs = _Rehearsal(rich, rules), []
    for command in commands:
        before = rehearsal.force.sp
        try:
            rehearsal.do(command)
        except (Refused, Impossible):
            return None
        costs.append(before - rehearsal.force.sp)
    return costs, rehearsal


def _choices(unit: Unit, force: Force, rules: ContractRules, *, for_sale: bool) -> list[Treatment]:
    """Leaving it alone, and whatever else is allowed and adds strength or raises money."""
    repairs = [(), *((bill.command,) for bill in cheapest_repairs(unit, force, rules).values())]
    pilot, sale = force.pilots.get(unit.pilot), Sell(force=force.id, unit=unit.id)
    unfit = [pilot] if pilot and not is_fit(pilot, rules) else []
    healings = [
        (),
        *((Heal(force=force.id, pilot=it.id, wounds=n + 1),) for it in unfit for n in range(it.wounds)),
    ]
    choices: list[Treatment] = []
    for repair, healing in product(repairs, healings):
        tried = _tried(work := (*repair, *healing), unit, force, rules)
        if tried and (not choices or tried[1].strength > choices[0].strength):
            choices.append(Treatment(tuple(map(Bill, work, tried[0])), tried[1].strength))
    sales = [
        Treatment(tuple(map(Bill, repair, tried[0])), sale=sale, proceeds=-tried[0][-1])
        for repair in (repairs[:1] if company_of(force).is_skipping else repairs)
        if for_sale and (tried := _tried((*repair, sale), unit, force, rules))
    ]
    return choices + [it._replace(given_up=sales[0].proceeds) for it in sales]


def _left_undone(force: Force, rules: ContractRules) -> Iterator[str]:
    company = company_of(force)
    for unit in force.units.values():
        if why := why_left(unit, force, rules):
            yield why
        if unit.grade != "intact" and (
            tried := _tried([Repair(force=force.id, unit=unit.id)], unit, force, rules)
        ):
            repaired = tried[1].force.unit(unit.id)
            is_late = repaired.laid_up or repaired.days_out > rules.days_to_spare(force)
            late = ", and it would miss the next track" * is_late
            yield f"Repairing {unit.name} would cost the force {shown(tried[0][0])} SP{late}."
    if any(unit.ammo_spent for unit in force.units.values()) or any(
        pilot.wounds for pilot in force.pilots.values() if pilot.status == "active"
    ):
        yield "The plan leaves out rearming, and any healing that adds no strength."
    if company.credit:
        yield f"{shown(company.credit)} SP of Exchange credit is left, and lapses with the month."
