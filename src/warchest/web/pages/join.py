"""All that someone with an invitation and no seat can reach. It works with no script."""

import json
import secrets
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from typing import Any
from urllib.parse import urlencode

from starlette.datastructures import FormData
from starlette.responses import Response

from warchest.base.errors import Forbidden, Impossible, Stale, WarchestError
from warchest.base.exact import counted
from warchest.catalog import load_catalog
from warchest.gate import Outcome
from warchest.journal import GM, Line
from warchest.systems.chaos import SYSTEM
from warchest.web import cookies
from warchest.web.admission import JOINING
from warchest.web.pages.catalogue import LONGEST_SEARCH, SUGGESTIONS
from warchest.web.pages.seats import qr_code
from warchest.web.pages.spreadsheets import given_roster
from warchest.web.routing import Page
from warchest.web.visit import Visit
from warchest.workflows.joining import applications
from warchest.workflows.joining.answers import take_seat
from warchest.workflows.joining.applications import Application, key_of
from warchest.workflows.joining.rosters import Proposal, ProposedRoster, proposal
from warchest.workflows.joining.terms import Terms
from warchest.workflows.seats import link

page = Page("Join", JOINING, who="invited")


def _held(visit: Visit) -> list[str]:
    return [visit.admission.token, *cookies.tokens_held(visit.request)]


def _own(visit: Visit) -> tuple[str, Application | None]:
    """The applicant's token and their application, if this browser has one."""
    if not visit.admission.is_outsider:
        raise Forbidden("You have a seat in this campaign already, so nothing was changed.")
    listing = visit.site.seats.listing_of(visit.campaign)
    for token in _held(visit):
        if (
            listing
            and listing.has_applicant(token)
            and (own := Application.find(visit.campaign, key_of(token)))
        ):
            return token, own
    return "", None


def _former_name(visit: Visit) -> str:
    """Under which this browser was seated, by a link that is no longer good."""
    held = (Application.find(visit.campaign, key_of(token)) for token in _held(visit))
    return next((it.body.name for it in held if it and it.was_seated), "")


def _is_invited(visit: Visit) -> bool:
    listing = visit.site.seats.listing_of(visit.campaign)
    return listing is not None and any(map(listing.is_invitation, _held(visit)))


@page.get()
def join(visit: Visit) -> Response:
    if visit.viewer.is_gm:
        return visit.back(to="/applicants")
    if not visit.admission.is_outsider:
        return visit.back("You have a seat in this campaign. Your own link leads here from now on.", "/")
    token, own = _own(visit)
    if own and own.stage == "approved":
        take_seat(own, visit.site.seats)
        return visit.back(to=JOINING)
    proposed, trouble = _proposed(visit, own)
    url, query = visit.request.url, visit.text("q").strip()[:LONGEST_SEARCH]
    response = visit.render(
        "join/name.html"
        if not (own and own.is_open)
        else "join/muster.html"
        if own.is_editable
        else "join/sent.html",
        own=own,
        proposed=proposed,
        trouble=trouble,
        rules=visit.campaign.rules(SYSTEM),
        terms=Terms.of(visit.campaign),
        former_name="" if own and own.is_open else _former_name(visit),
        is_invited=_is_invited(visit),
        link=link(visit.site.origin.address(url.port, url.hostname or ""), token),
        qr=qr_code,
        query=query,
        found=load_catalog().search(query, SUGGESTIONS) if query else [],
        drawn=json.dumps(_fields(visit, own)) if own else "",
    )
    if not own and not cookies.visitor(visit.request):
        cookies.mark_visitor(response, visit.request, secrets.token_urlsafe(18))
    return response


def _proposed(visit: Visit, own: Application | None) -> tuple[Proposal | None, WarchestError | None]:
    """With no application, an empty force, which shows what one starts with."""
    try:
        if own and own.is_open:
            return own.proposal(), None
        return proposal(visit.campaign.seen_by(GM), "You", secrets.token_hex(8), ProposedRoster()), None
    except WarchestError as error:  # such as another force having been given its name since
        return None, error


@page.post("/begin", who="invited", again=join)
def begin(visit: Visit) -> Response:
    """The token follows from the browser's mark, so a form that is sent again finds its own application."""
    token, own = _own(visit)
    if not (own and own.is_open) and not _is_invited(visit):
        raise Forbidden("That invitation has been closed. Ask the GM for a new one.")
    mark = cookies.visitor(visit.request) or secrets.token_hex(16)
    token = token or sha256(f"{visit.campaign.seed} {visit.place.campaign} {mark}".encode()).hexdigest()[:32]
    typed = visit.text("name"), visit.text("force")
    body = applications.begin(visit.campaign, visit.site.seats, token, *typed).body
    is_as_typed = [" ".join(it.split()) for it in typed] == [body.name, body.force]
    told = (
        "" if is_as_typed else f"You had begun already, as {body.name} of {body.force}. You can change both."
    )
    response = visit.back(told, JOINING)
    cookies.remember(response, visit.request, token)
    cookies.mark_visitor(response, visit.request, "")
    return response


def _fields(visit: Visit, own: Application) -> dict[str, str]:
    """Each field of the muster's form, as it is drawn."""
    fields = {"name": own.body.name, "force": own.body.force, "commander": own.roster.commander}
    for it in own.roster.recruits:
        fields |= {f"{it.key}.{name}": getattr(it, name) for name in ("name", "lance", "pilot")}
        fields |= {f"{it.key}.{name}": str(visit.game.level(it, name)) for name in visit.game.skill_names}
    return fields


def _changed(visit: Visit) -> dict[str, str]:
    """Only what was changed on this page, so that another tab's changes stand."""
    with suppress(ValueError, AttributeError):
        drawn = json.loads(visit.text("_drawn")).items()
        return {name: visit.text(name) for name, was in drawn if visit.text(name, was) != was}
    raise Stale("That form could not be read. Check your force, and try again.")


def _save(visit: Visit, own: Application, changed: Mapping[str, str]) -> Application:
    edits: dict[str, dict[str, Any]] = {}
    for field, text in changed.items():
        key, _, name = field.rpartition(".")
        if key and name in ("name", "lance", "pilot"):
            edits.setdefault(key, {})[name] = text
        for skill in visit.game.skill_names if key else ():
            if name == skill:
                edits.setdefault(key, {}).update(visit.game.with_level(skill, visit.number(field) or 0))
    if edits or "commander" in changed:
        own = own.edit(edits, changed.get("commander"))
    names = {name: changed[name] for name in ("name", "force") if name in changed}
    return own.rename(visit.site.seats, **names) if names else own


def _with_what_was_typed(visit: Visit) -> Response:
    """A refused form is shown as it was sent, but for what another tab has added or changed since."""
    if own := _own(visit)[1]:
        with suppress(Stale):
            visit.form = FormData({**visit.form, **_fields(visit, own), **_changed(visit)})
    return join(visit)


@page.post("/muster", who="invited", again=_with_what_was_typed)
def muster(visit: Visit) -> Response:
    """Every button first saves what was typed."""
    before, once = _application(visit), (visit.once or secrets.token_hex(8))[:12]
    changed, is_current = _changed(visit), before.digest == visit.text("_digest")
    is_repeat = before.stage == "waiting" and changed.items() <= _fields(visit, before).items()
    own, then = before if is_repeat else _save(visit, before, changed), visit.text("then")
    gone = changed.keys() - _fields(visit, own).keys()
    warnings = ["A unit that you changed had been removed in another window."] if gone else []
    told = "Saved." if changed or then == "save" else ""
    if then == "import" or visit.text("pasted").strip() or visit.documents("roster", required=False):
        own, more = own.add_from(given_roster(visit), f"{once}f")
        told, warnings = f"The roster now has {counted(len(own.roster.recruits), 'row')}.", warnings + more
        if then == "send":
            then, told = "", f"{told} Check it, and then send it."
    if design := visit.text("add"):
        own, told = own.add(design, once), f"{design} is on your roster."
    if key := visit.text("remove"):
        own, told = own.remove(key), "It is off your roster."
    if then == "withdraw":
        return withdraw(visit)
    if then == "send" and not is_repeat:
        own.send(visit.site.seats, own.digest if is_current else visit.text("_digest"))
    lines = [*([Line(text=told)] if told else []), *(Line(text=it, warning=True) for it in warnings)]
    query = urlencode({"q": visit.text("q")}) if visit.text("q") and then != "send" else ""
    return visit.back(Outcome(tuple(lines)) if lines and then != "send" else "", f"{JOINING}?{query}")


def _application(visit: Visit) -> Application:
    if not (own := _own(visit)[1]):
        raise Impossible("Give your name first.")
    return own


@page.post("/take-back", who="invited", again=join)
def take_back(visit: Visit) -> Response:
    _application(visit).take_back()
    return visit.back(to=JOINING)


@page.post("/withdraw", who="invited", again=join)
def withdraw(visit: Visit) -> Response:
    _application(visit).withdraw()
    return visit.back(to=JOINING)
