"""The legal negotiations of an offer that no other beats on every term."""

from functools import reduce
from typing import get_args

import numpy as np

from warchest.analysis.contracts.books import Deal
from warchest.analysis.contracts.prospects import Prospect
from warchest.systems.chaos.contracts import regulars
from warchest.systems.chaos.contracts.company import company_of, is_regular, tour_of
from warchest.systems.chaos.contracts.negotiation import Bargain, bargain
from warchest.systems.chaos.contracts.terms import TERMS, CommandRights, Term, Terms


def bargain_for(prospect: Prospect, **steps: int) -> Bargain:
    company, offer = company_of(prospect.before), prospect.tour.contract
    return bargain(offer, offer.steps.but(**steps), company.scale, company.reputation, prospect.rules)


def terms_at(prospect: Prospect, **steps: int) -> Terms:
    return tour_of(prospect.at(**steps)).terms(prospect.rules)


def unbeaten(prospect: Prospect) -> list[Deal]:
    """Each term's points add up apart from the others', so the rules are asked about one move at a time."""
    force, offer, rules = prospect.before, prospect.tour.contract, prospect.rules
    if is_regular(force) and (
        services := regulars.services(force, rules)
    ):  # it chooses, and does not bargain
        chosen = (
            regulars.offer_for(force, offer, rules, {term: it.steps.at(term) for term in TERMS})
            for it in services
        )
        return list(dict.fromkeys(Deal(**dict(it.steps)) for it in chosen))
    moves = [_moves(prospect, term) for term in TERMS]
    spent, earned = (
        reduce(np.add.outer, [np.array([getattr(it, part) for it in own.values()]) for own in moves])
        for part in ("spent", "from_lowering")
    )
    lowest = bargain_for(prospect, **{term: min(own) for term, own in zip(TERMS, moves, strict=True)})
    legal = spent <= lowest.from_reputation + np.minimum(earned, lowest.from_lowering)
    matched = legal  # by a legal one that is as good on every term
    for axis in range(len(TERMS)):
        matched = np.logical_or.accumulate(matched, axis)
    best = legal.copy()
    for axis in range(len(TERMS)):
        np.moveaxis(best, axis, 0)[1:] &= ~np.moveaxis(matched, axis, 0)[:-1]
    steps = [
        np.array(list(own)).take(places).tolist() for own, places in zip(moves, best.nonzero(), strict=True)
    ]
    return [Deal(*deal) for deal in zip(*steps, strict=True)]


def _moves(prospect: Prospect, term: Term) -> dict[int, Bargain]:
    """The steps that this term may end at, the best first, and what moving it alone takes."""
    steps = sorted(
        prospect.rules.terms.choices(term),
        key=lambda step: (_merit(terms_at(prospect, **{term: step}), term), step),
        reverse=True,
    )
    moves = {step: bargain_for(prospect, **{term: step}) for step in steps}
    return {step: it for step, it in moves.items() if all(refusal.field != term for refusal in it.refused)}


def _merit(terms: Terms, term: Term) -> tuple[int, ...]:
    """By what it gives and not by its step, since a contract may print another percentage."""
    match term:
        case "support":
            return terms.support.of_bills, terms.support.of_losses
        case "salvage":
            return (
                {"none": -1, "exchange": 0}[terms.salvage]
                if isinstance(terms.salvage, str)
                else terms.salvage,
            )
        case "command":
            return (get_args(CommandRights).index(terms.command),)
    return (getattr(terms, term),)
