"""Where the GM answers those who ask to join, and says what a new force starts with."""

from typing import NamedTuple

from markupsafe import Markup
from starlette.responses import Response

from warchest.base.errors import WarchestError
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.state import Force
from warchest.web.errors import by_field
from warchest.web.forms.controls import ControlBuilder
from warchest.web.forms.reading import read_fields
from warchest.web.routing import Page, fills
from warchest.web.visit import Visit
from warchest.workflows.joining import answers
from warchest.workflows.joining.applications import Application, key_of
from warchest.workflows.joining.rosters import Proposal
from warchest.workflows.joining.terms import Terms, change_terms

page = Page("Applicants", "/applicants", who="gm")


class Applicant(NamedTuple):
    """Only one who waits for the GM has a force to show, or the `trouble` that stands in its way."""

    application: Application
    proposed: Proposal | None = None
    shown: str = ""
    trouble: WarchestError | None = None


def _applicant(visit: Visit, application: Application) -> Applicant:
    if application.is_editable:
        return Applicant(application)
    try:
        application.require_free_names(visit.site.seats)
        proposed = application.proposal()
    except WarchestError as error:
        return Applicant(application, trouble=error)
    return Applicant(application, proposed, answers.as_shown(application, proposed))


@page.get()
def applicants(visit: Visit) -> Response:
    rules = visit.campaign.rules(SYSTEM)
    is_refused = visit.error is not None and visit.request.url.path.endswith("/terms")
    terms = read_fields(Terms, visit.form) if is_refused else dict(Terms.of(visit.campaign))
    builder = ControlBuilder(problems=by_field(visit.error) if visit.error and is_refused else {})
    return visit.render(
        "join/applicants.html",
        applicants=[_applicant(visit, it) for it in answers.applicants(visit.campaign)],
        rules=rules,
        terms=builder.controls(Terms, terms, Terms.fields_under(rules)),
        listing=visit.site.seats.listing_of(visit.campaign),
    )


@page.post("/terms", again=applicants)
def set_terms(visit: Visit) -> Response:
    names = Terms.fields_under(visit.campaign.rules(SYSTEM))
    change_terms(visit.campaign, dict.fromkeys(names) | read_fields(Terms, visit.form, names))
    return visit.back("The terms are saved. They hold for every force that is not yet approved.", page.path)


@page.post("/{key}/approve", again=applicants)
def approve(visit: Visit, key: str) -> Response:
    shown, word = visit.text("_shown"), visit.text("word")
    approved = answers.approve(visit.campaign, visit.site.seats, key, shown=shown, word=word)
    return visit.back(approved, page.path)


@page.post("/{key}/answer", again=applicants)
def answer(visit: Visit, key: str) -> Response:
    is_declined = visit.text("then") == "decline"
    turned = answers.turn_down(
        visit.campaign, visit.site.seats, key, "declined" if is_declined else "sent back", visit.text("word")
    )
    return visit.back(f"{turned.body.name}'s application is {turned.stage}.", page.path)


@fills("command-post.warning", order=0)
def word_on_approving(visit: Visit, force: Force) -> Markup | None:
    """It stays until the force's first track."""
    own = None if force.history else Application.find(visit.campaign, key_of(visit.admission.token))
    is_told = own and own.stage == "approved" and own.body.word
    return visit.part("join/approved.html", application=own.body) if own and is_told else None
