"""The top of the Command post: what waits for this person, and what has happened since they last looked."""

from urllib.parse import urlencode

from markupsafe import Markup
from starlette.responses import Response

from warchest.base.errors import Impossible
from warchest.systems.chaos import SYSTEM
from warchest.web.addresses import SEAT
from warchest.web.looks import Looks
from warchest.web.redraws import is_the_scripts
from warchest.web.routing import Page, fills
from warchest.web.visit import Visit
from warchest.workflows.news import news_since
from warchest.workflows.seat_file import Seat
from warchest.workflows.waiting import Kind, Matter, waiting_for

page = Page("News", "/news")

MATTERS_LISTED = 8
_WHERE_TO: dict[Kind, tuple[str, str]] = {
    "applicant": ("/applicants", "See the force"),
    "dispute": ("/debrief", "See the debrief"),
    "closing": ("/debrief", "See the debrief"),
    "round": ("/league/organiser", "The next round"),
    "muster": ("/roster", "Muster"),
    "contract": ("/contracts", "Contracts"),
    "month": ("/contracts", "Contracts"),
    "game": ("/briefing", "Briefing"),
    "challenge": ("/", "Answer"),
    "report": ("/debrief", "Report"),
    "trade": ("/", "Answer"),
    "basket": ("/downtime", "Downtime"),
    "repairs": ("/downtime", "Downtime"),
    "bid": ("/war", "Bid"),
}


@fills("command-post.waiting")
def waiting(visit: Visit) -> Markup | None:
    rows = []
    for matter in waiting_for(visit.campaign):
        if not _has_a_card(visit, matter):
            path, label = _WHERE_TO[matter.kind]
            query = (
                urlencode({"war" if matter.kind == "bid" else "force": matter.scope}) if matter.scope else ""
            )
            rows.append((matter.text, f"{path}?{query}".rstrip("?"), label))
    return visit.part("command_post/waiting.html", rows=rows, most=MATTERS_LISTED) if rows else None


def _has_a_card(visit: Visit, matter: Matter) -> bool:
    """Whether the Command post already shows it, just below and with its buttons."""
    if matter.kind == "request" or (visit.viewer.is_gm and matter.kind in ("challenge", "trade", "dispute")):
        return True
    if matter.kind in ("applicant", "round", "bid", "closing") or matter.scope != visit.force.id:
        return False
    state, rules = visit.state(SYSTEM), visit.campaign.rules(SYSTEM)
    is_next = matter.text == rules.schedule.next_step(state, visit.force, rules).text
    return (
        is_next
        or matter.kind in ("challenge", "trade")
        or (matter.kind == "game" and bool(state.league.rounds))
    )


def _looks(visit: Visit) -> Looks:
    seat = Seat.model_construct(name=visit.viewer.seat).id
    return Looks(visit.site.data_folder_of(visit.place.campaign) / "looks" / f"{seat}.json")


@fills("command-post.news")
def news(visit: Visit) -> Markup | None:
    looks = _looks(visit)
    if SEAT in visit.place.chosen:
        since = looks.since_on_looking(visit.head)
    elif is_the_scripts(visit.request):
        since = looks.since(visit.head)
    else:
        since = looks.look(visit.head)
    found = news_since(visit.campaign, since)
    return visit.part("command_post/news.html", news=found) if found.own or found.others else None


@page.post("/read", who="player")
def mark_read(visit: Visit) -> Response:
    """Only as far as the page had got, so that what has come since is still news."""
    if SEAT in visit.place.chosen:
        raise Impossible(f"Only {visit.viewer.seat} can say that they have read this.")
    _looks(visit).mark_read(min(max(visit.number("up_to") or 0, 0), visit.head))
    return visit.back()
