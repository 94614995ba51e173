"""House and Clan forces, which serve on fixed terms and rise by Reputation."""

from collections.abc import Mapping

from warchest.base.exact import shown
from warchest.journal import Decision, Line
from warchest.systems.chaos.contracts import money
from warchest.systems.chaos.contracts.company import company_of, is_regular
from warchest.systems.chaos.contracts.effects import CompanyChanged
from warchest.systems.chaos.contracts.offers import Contract
from warchest.systems.chaos.contracts.rules import ContractRules, Service
from warchest.systems.chaos.contracts.terms import TERMS, Term
from warchest.systems.chaos.state import Force


def services(force: Force, rules: ContractRules) -> list[Service]:
    """The terms that it may choose among at its Scale."""
    open_ = [it for it in rules.regulars.services if it.from_scale <= company_of(force).scale]
    return [it for it in open_ if it.from_scale == max(other.from_scale for other in open_)]


def offer_for(
    force: Force, offer: Contract, rules: ContractRules, wanted: Mapping[Term, int] = {}
) -> Contract:
    """The offer as this force may sign it: for regulars, on their first terms with the steps wanted."""
    if not is_regular(force) or offer.variant == "piracy" or not (open_ := services(force, rules)):
        return offer
    chosen = next(
        (it for it in open_ if all(it.steps.at(term) == step for term, step in wanted.items())), open_[0]
    )
    return offer.but(steps=chosen.steps, printed=chosen.printed, locked=TERMS)


def draw_allowance(force: Force, rules: ContractRules) -> Decision:
    """They keep no SP from one contract to the next, so each signing sets the balance [ruling]."""
    company = company_of(force)
    if is_regular(force) and (sp := rules.regulars.allowance * company.scale):
        working = rules.marked(
            "regulars.allowance", f"{shown(rules.regulars.allowance)} × Scale {company.scale}"
        )
        yield Line(
            text=f"Its quartermaster sets the balance to {shown(sp)} SP",
            working=(working,),
            warning=force.sp > sp,
        )
        yield from money.post(
            force, sp + company.debt - force.sp, "The quartermaster's allowance", "other", rules
        )
        yield from money.repay(force, company.debt, rules)


def follow_reputation(force: Force, rules: ContractRules) -> Decision:
    """When a contract ends. It drops one Scale only when its Reputation is two bands too low."""
    company = company_of(force)
    band = max((it for it, least in rules.regulars.scales.items() if company.reputation >= least), default=1)
    scale = company.scale - 1 if band <= company.scale - 2 else max(band, company.scale)
    if is_regular(force) and scale != company.scale:
        yield Line(text=f"At Reputation {shown(company.reputation)}, {force.name} goes to Scale {scale}")
        yield CompanyChanged(force=force.id, scale=scale)
