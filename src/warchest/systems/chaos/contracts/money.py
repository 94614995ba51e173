"""SP coming in and going out, debt, and Reputation. Every posting has a category."""

import math
from collections.abc import Iterator
from fractions import Fraction

from warchest.base.exact import shown
from warchest.base.prose import possessive
from warchest.journal import Decision, Line
from warchest.systems.chaos.contracts.company import company_of
from warchest.systems.chaos.contracts.effects import CompanyChanged
from warchest.systems.chaos.contracts.rules import ContractRules
from warchest.systems.chaos.effects import Category, ForceChanged, Posted
from warchest.systems.chaos.state import Force


def open_with(force: str, sp: int, debt: int) -> Iterator[Posted]:
    """Balances that were not earned in these books. What is owed is always the sum of the debt postings."""
    yield Posted(force=force, sp=sp - debt, reason="Opening balance", category="opening")
    if debt:
        yield Posted(force=force, sp=debt, reason="Opening debt", category="debt")


def gain(force: Force, sp: int, reason: str, category: Category, rules: ContractRules) -> Decision:
    """Income repays debt first: all of it, or the pack's share."""
    if sp:
        yield Posted(force=force.id, sp=sp, reason=reason, category=category)
        yield from repay(force, math.ceil(Fraction(sp * rules.debt.repaid_percent, 100)), rules)


def repay(force: Force, most: int, rules: ContractRules) -> Decision:
    debt = company_of(force).debt
    if (repaid := min(most, debt, force.sp)) > 0:
        left = f"{shown(debt - repaid)} SP is still owed" if repaid < debt else "nothing is owed now"
        yield Line(text=f"{shown(repaid)} SP repays debt: {left}")
        yield Posted(force=force.id, sp=-repaid, reason="Debt repaid", category="debt")
        yield CompanyChanged(force=force.id, debt=debt - repaid)
        if repaid == debt and rules.debt.skips_each_spell:
            yield CompanyChanged(force=force.id, has_skipped=False)


def charge(force: Force, sp: int, reason: str, category: Category) -> Decision:
    """What the SP in hand do not cover is borrowed."""
    if (short := sp - force.sp) > 0:
        debt = company_of(force).debt + short
        yield Line(text=f"{force.name} borrows {shown(short)} SP, and owes {shown(debt)}", warning=True)
        yield Posted(force=force.id, sp=short, reason="Borrowed", category="debt")
        yield CompanyChanged(force=force.id, debt=debt)
    if sp:
        yield Posted(force=force.id, sp=-sp, reason=reason, category=category)


def post(force: Force, sp: int, reason: str, category: Category, rules: ContractRules) -> Decision:
    """A gain, or a charge that cannot be refused."""
    return gain(force, sp, reason, category, rules) if sp >= 0 else charge(force, -sp, reason, category)


def begin_trading(force: Force) -> Decision:
    """The first transaction ends the set-up [ruling]."""
    if force.setting_up:
        yield ForceChanged(force=force.id, setting_up=False)
        yield Line(text="The starting roster is now closed")


def change_reputation(force: Force, by: int, why: str, rules: ContractRules) -> Decision:
    before, lowest = company_of(force).reputation, rules.reputation.lowest
    after = before + by if lowest is None else max(before + by, lowest)
    if after != before:
        yield Line(
            text=f"{possessive(force.name)} Reputation goes from {shown(before)} to {shown(after)}: {why}"
        )
        yield CompanyChanged(force=force.id, reputation=after)
