"""The force's contract, those on offer, typing one in from a book, and negotiating."""

from dataclasses import replace
from typing import NamedTuple

from starlette.responses import Response

from warchest.base.records import validated
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.contracts.company import company_of, offers_to
from warchest.systems.chaos.contracts.negotiation import bargain
from warchest.systems.chaos.contracts.offering import OfferContract
from warchest.systems.chaos.contracts.offers import Contract
from warchest.systems.chaos.contracts.regulars import offer_for
from warchest.systems.chaos.contracts.rules import ContractRules
from warchest.systems.chaos.contracts.terms import TERMS, Steps, Term
from warchest.systems.chaos.editions import CONTRACTS
from warchest.web.errors import by_field
from warchest.web.forms.controls import ControlBuilder
from warchest.web.forms.flow import carry_out
from warchest.web.forms.reading import read_fields
from warchest.web.panels.contracts import terms_at
from warchest.web.routing import Page
from warchest.web.templating import words
from warchest.web.visit import Visit

page = Page("Contracts", "/contracts", order=25, icon="contract", game="chaos", family=CONTRACTS)

_FIRST = ("name", "employer", "type", "months", "tracks", "schedule")
_LABELS = {
    "schedule": "Tracks by month",
    "command": "Command rights",
    "pay": "Base pay",
    "locked": "Terms that cannot be negotiated",
    "printed": "Other percentages",
    "victory": "Victory condition",
    "travel_months": "Months of travel",
    "most_scale": "Highest Scale",
}


def _rules(visit: Visit) -> ContractRules:
    return visit.campaign.rules(SYSTEM).of_family(ContractRules)


@page.get()
def contracts(visit: Visit) -> Response:
    state, force, rules = visit.state(SYSTEM), visit.force, _rules(visit)
    return visit.render(
        "contracts/page.html",
        state=state,
        force=force,
        rules=rules,
        step=rules.schedule.next_step(state, force, rules),
        rivals={it.id: it.name for it in state.forces.values() if it is not force and not it.retired},
    )


@page.get("/write", who="gm")
def editor(visit: Visit) -> Response:
    rules = _rules(visit)
    lowest = Steps.model_validate({term: rules.terms.choices(term)[0] for term in TERMS})
    choices = {
        term: [
            (str(step), f"{words(rules.terms.read(lowest.but(**{term: step})).told(term))} (step {step})")
            for step in rules.terms.choices(term)
        ]
        for term in TERMS
    }
    highest_roll = 6 + max(rules.complications.modifier.values())
    builder = ControlBuilder(
        lambda kind: SYSTEM.names(visit.state(SYSTEM), kind, ""),
        by_field(visit.error) if visit.error else {},
        {
            **{str(term): options for term, options in choices.items()},
            "type": [(name, words(name)) for name in rules.types],
            "printed": [(term, words(term)) for term in TERMS if term != "command"],
            "complications": [(str(roll), f"Up to {roll}") for roll in range(1, highest_roll + 1)],
        },
    )
    drawn = builder.controls(OfferContract, read_fields(OfferContract, visit.form))
    controls = {it.name: replace(it, label=_LABELS.get(it.name, it.label)) for it in drawn}
    return visit.render(
        "contracts/editor.html",
        first=[controls.pop(name) for name in _FIRST],
        terms=[controls.pop(name) for name in TERMS],
        small_print=[controls.pop(name) for name in ("locked", "printed")],
        complications=controls.pop("complications"),
        rest=list(controls.values()),
    )


@page.post("/write", again=editor)
def write(visit: Visit) -> Response:
    offer = validated(OfferContract, read_fields(OfferContract, visit.form), "The contract")
    return carry_out(visit, [offer], f"Offer {offer.name}", to="/contracts")


class _Stop(NamedTuple):
    """A step that a term could be moved to, with the other terms as they stand."""

    step: int
    told: str
    points: int  # that the move would gain, or cost
    is_legal: bool


def _stops(term: Term, offer: Contract, steps: Steps, visit: Visit) -> list[_Stop]:
    company, rules = company_of(visit.force), _rules(visit)
    now = bargain(offer, steps, company.scale, company.reputation, rules).points_left
    moved = {step: steps.but(**{term: step}) for step in rules.terms.choices(term)}
    made = {step: bargain(offer, it, company.scale, company.reputation, rules) for step, it in moved.items()}
    return [
        _Stop(step, terms_at(offer, moved[step], rules).told(term), it.points_left - now, not it.refused)
        for step, it in made.items()
    ]


@page.get("/negotiate")
def negotiate(visit: Visit, id: str) -> Response:
    """The address holds the terms that are being tried out, so that nothing is saved until it is signed."""
    state, force, rules = visit.state(SYSTEM), visit.force, _rules(visit)
    if not (offer := offers_to(force, state).get(id)):
        return visit.render("contracts/gone.html")
    company = company_of(force)
    wanted = {
        term: step for term in TERMS for step in rules.terms.choices(term) if visit.text(term) == str(step)
    }
    offer = offer_for(force, offer, rules, wanted)
    steps = offer.steps.moved(wanted)
    return visit.render(
        "contracts/negotiate.html",
        state=state,
        force=force,
        rules=rules,
        id=id,
        offer=offer,
        steps=steps,
        bargain=bargain(offer, steps, company.scale, company.reputation, rules),
        stops={term: _stops(term, offer, steps, visit) for term in TERMS},
    )
