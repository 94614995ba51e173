"""How a bill is paid under a contract: in SP alone, with the employer's support and the rules of debt."""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from warchest.base.errors import Impossible, WayOut
from warchest.base.exact import Number, shown, signed
from warchest.journal import Decision, Line
from warchest.systems.chaos.contracts import downtime, listings, money, support
from warchest.systems.chaos.contracts.company import company_of, terms_of
from warchest.systems.chaos.contracts.effects import CompanyChanged
from warchest.systems.chaos.contracts.rules import ContractRef, ContractRules
from warchest.systems.chaos.contracts.standing import rating
from warchest.systems.chaos.editions import Job, JobKind, Opening
from warchest.systems.chaos.effects import Category
from warchest.systems.chaos.prices import Price
from warchest.systems.chaos.state import Force

_CATEGORIES: dict[JobKind, Category] = {
    "repair": "repairs",
    "rearm": "rearming",
    "heal": "healing",
    "reconfigure": "repairs",
    "buy": "purchases",
    "ransom": "purchases",
    "hire": "hiring",
    "train": "training",
    "sell": "sales",
    "other": "other",
}
_IN_THE_PRICE_TABLE = ("repair", "rearm", "heal", "reconfigure", "buy", "hire")


def opening(force: str, stated: Mapping[str, int], rules: ContractRules) -> Opening:
    is_veteran = bool(stated.get("veteran"))
    usual = rules.veteran_start if is_veteran else rules.founding
    if usual is None:
        raise Impossible(f"The {rules.name} rules have no veteran start.", field="veteran")
    sp, scale, reputation = (stated.get(key, getattr(usual, key)) for key in ("sp", "scale", "reputation"))
    company = CompanyChanged(
        force=force, scale=scale, reputation=reputation, debt=max(-sp, 0), is_veteran=is_veteran
    )
    postings = money.open_with(force, max(sp, 0), max(-sp, 0))
    return Opening(f"{shown(sp)} SP, at Scale {scale}", {}, (company, *postings))


def balances(force: Force) -> str:
    debt = company_of(force).debt
    return f"{shown(force.sp)} SP" + (f", and {shown(debt)} SP of debt" if debt else "")


def standing(force: Force, rules: ContractRules) -> str:
    company, terms = company_of(force), terms_of(force, rules)
    serving = f"{company.tour.contract.name}: {terms}" if company.tour else "No contract"
    where = (
        f"Scale {company.scale}, Reputation {shown(company.reputation)}, month {company.month}. {serving}."
    )
    return "\n".join((where, *listings.told(force, rules)))


def status(force: Force, rules: ContractRules) -> dict[str, Any]:
    company, tour = company_of(force), company_of(force).tour
    contract = tour and {
        "name": tour.contract.name,
        **dict(tour.steps),
        "month": tour.month,
        "months": tour.contract.months,
        "tracks_due": tour.tracks_due,
        "tracks_left": tour.tracks_left,
    }
    standing = {key: getattr(company, key) for key in ("scale", "reputation", "month", "debt")}
    of_the_other_edition = {"wp": 0, "cbills": 0, "sp_per_wp": 0, "borrowed": company.debt > 0}
    return {
        "sp": force.sp,
        **standing,
        "rating": rating(force, rules),
        "contract": contract,
        **listings.as_data(force, rules),
    } | of_the_other_edition


def priced(force: Force, job: Job, price: Price, rules: ContractRules) -> Price:
    """A bill is rounded once, upwards, after all its multipliers [ruling]."""
    company = company_of(force)
    if job.kind == "sell" and job.unit and (paid := company.paid_for.get(job.unit.id, price.sp)) < price.sp:
        return Price(paid, (*price.working, f"never more than the {shown(paid)} that it cost [default]"))
    factor: Number = 1
    if company.tour and company.tour.contract.variant == "guerrilla" and job.kind in _IN_THE_PRICE_TABLE:
        factor, why = rules.contract_variants.guerrilla_prices, "as guerrillas"
    elif company.hall and job.kind == "repair":
        percent = next(it for rated, it in rules.halls.repairs.items() if rated == company.hall)
        factor, why = Fraction(percent, 100), f"at a hall rated {company.hall}"
    if factor == 1:
        return price
    exact = (price.sp if price.exact is None else price.exact) * factor
    return Price(
        math.ceil(exact),
        (*price.working, f"× {shown(factor)} {why} = {shown(exact)}, before any rounding"),
        exact,
    )


def own_share(force: Force, job: Job, price: Price, rules: ContractRules) -> Price:
    """What the force itself would pay, after support and any Exchange credit."""
    bill = priced(force, job, price, rules)
    shares = support.split(force, job, bill.sp, rules)
    return Price(shares.own, (*bill.working, *shares.working))


healable = downtime.healable


def troubles(force: Force, rules: ContractRules) -> list[str]:
    """There is no rate between currencies for a formula to fail on."""
    return []


def pay(force: Force, ref: ContractRef, what: str, bill: Price, job: Job) -> Decision:
    shares = support.split(force, job, bill.sp, ref.rules)
    downtime.require_allowed(force, job, ref)
    _require_means(force, job, shares.own, ref)
    own = f", of which the force pays {shown(shares.own)}" if shares.own != bill.sp else ""
    yield Line(text=f"{what}: {shown(bill.sp)} SP{own}", working=(*bill.working, *shares.working))
    yield from money.begin_trading(force)
    yield from money.charge(force, shares.own, what, _CATEGORIES[job.kind])
    yield from support.use(force, job, shares)
    yield from downtime.follow(force, job, shares.own, ref.rules)


def _require_means(force: Force, job: Job, sp: int, ref: ContractRef) -> None:
    """Whatever leaves nothing to pay may be had in debt [ruling]."""
    company = company_of(force)
    if not sp or (company.is_skipping and job.kind == "repair"):  # it may borrow for that [ruling]
        return
    if company.debt and not (ref.rules.debt.may_mend and job.kind in ("repair", "rearm", "heal")):
        cause = f"{force.name} owes {shown(company.debt)} SP, and cannot pay for this until that is repaid."
        ref.refuse(
            "Debt",
            cause,
            WayOut("Repay it first.", command="debt repay")
            if force.sp >= company.debt
            else "Sell something, or earn it in the next track.",
        )
    elif sp > force.sp:
        cause = f"This costs {shown(sp)} SP, and {force.name} has {shown(force.sp)}."
        ref.refuse("Funds", cause, "Only upkeep and transport may be borrowed for.")


def receive(force: Force, ref: ContractRef, what: str, proceeds: Price, job: Job) -> Decision:
    downtime.require_allowed(force, job, ref)
    yield Line(text=f"{what}: {shown(proceeds.sp)} SP", working=proceeds.working)
    yield from money.begin_trading(force)
    yield from money.gain(force, proceeds.sp, what, _CATEGORIES[job.kind], ref.rules)


def adjust(force: Force, amounts: Mapping[str, int], why: str, ref: ContractRef) -> Decision:
    if not (sp := amounts["sp"]):
        raise Impossible("Say how many SP to add or take away.", field="sp")
    yield Line(text=f"The GM adjusted {signed(sp)} SP: {why}")
    yield from money.post(force, sp, why, "other", ref.rules)
