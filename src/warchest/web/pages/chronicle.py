"""The chronicle, each track's story, and the desk at which someone writes their report of it."""

from fastapi import Response
from markupsafe import Markup
from starlette.responses import HTMLResponse

from warchest.base.errors import BadInput, Impossible
from warchest.base.markdown import as_html
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.state import Force
from warchest.web.downloads import download
from warchest.web.errors import NotFound
from warchest.web.routing import Page, fills
from warchest.web.templating import TEMPLATES
from warchest.web.visit import Visit
from warchest.workflows.chronicle import writing
from warchest.workflows.chronicle.fought import FoughtTrack, fought_tracks
from warchest.workflows.chronicle.reports import ReportDesk, strays
from warchest.workflows.records.service import telling

page = Page("Chronicle", "/chronicle", order=205, icon="book")

TEMPLATES.filters["markdown"] = lambda text: Markup(as_html(text))

_TRACKS_LISTED = 30


@page.get()
def chronicle(visit: Visit, whole: bool = False) -> Response:
    fought = fought_tracks(visit.campaign)
    latest = list(fought.values())[::-1]
    return visit.render(
        "chronicle/page.html",
        tracks=latest if whole else latest[:_TRACKS_LISTED],
        count=len(latest),
        state=visit.state(SYSTEM),
        strays=strays(visit.campaign, fought),
    )


@page.get("/read")
def read(visit: Visit) -> Response:
    return HTMLResponse(
        writing.chronicle(visit.campaign, stylesheet=visit.place.link(f"{page.path}/book.css"))
    )


@page.get("/book.css")
def stylesheet(visit: Visit) -> Response:
    return Response(writing.STYLESHEET.read_bytes(), media_type="text/css")


@page.get("/download")
def chronicle_file(visit: Visit) -> Response:
    name = f"{visit.campaign.path.stem} chronicle.html"
    return download(name, writing.chronicle(visit.campaign), "text/html; charset=utf-8")


def _fought(visit: Visit, id_: str) -> FoughtTrack:
    if not (fought := fought_tracks(visit.campaign).get(id_)):
        raise NotFound("That battle is no longer in the story. Whatever was written of it is kept.")
    return fought


def _story(visit: Visit, fought: FoughtTrack, forces: list[str]) -> Markup:
    return visit.part(
        "chronicle/story.html",
        fought=fought,
        aftermaths=list(filter(None, dict.fromkeys(map(fought.aftermath, forces)))),
        losses=list(map(telling.loss, fought.losses)),
    )


def _reports(visit: Visit, fought: FoughtTrack) -> Markup:
    return visit.part("chronicle/reports.html", fought=fought, desk=ReportDesk(visit.campaign, fought))


def _last_of(visit: Visit, force: Force) -> FoughtTrack:
    return next(it for it in reversed(fought_tracks(visit.campaign).values()) if force.id in it.results)


@fills("debrief.closed")
def closed_books(visit: Visit, force: Force) -> Markup:
    fought = _last_of(visit, force)
    return _story(visit, fought, [force.id]) + _reports(visit, fought)


@page.get("/battle")
def battle(visit: Visit, id: str = "") -> Response:
    fought = _fought(visit, id)
    return visit.render(
        "chronicle/battle.html",
        fought=fought,
        forces=[visit.state(SYSTEM).force(it).name for it in fought.tracks_before],
        story=_story(visit, fought, list(fought.results)) + _reports(visit, fought),
    )


def _desk(visit: Visit, id_: str, author: str = "") -> ReportDesk:
    desk = ReportDesk(visit.campaign, _fought(visit, id_), author)
    desk.require_right()
    return desk


@page.get("/report", who="player")
def report(visit: Visit, id: str = "") -> Response:
    desk = _desk(visit, id)
    return visit.render("chronicle/desk.html", desk=desk, fought=desk.fought, draft=desk.draft)


@page.post("/report", who="player", again=report)
def write(visit: Visit, id: str = "") -> Response:
    """Every change is kept as a draft. The buttons then do what they say."""
    desk, text, signed = _desk(visit, id), visit.text("text"), visit.text("signed")
    if visit.text("then") == "discard":
        desk.discard_draft()
        return visit.back("Your changes are discarded.")
    desk.keep(text, signed)
    if visit.text("then") == "publish":
        return visit.back(desk.publish(text, signed, visit.once), to=f"/chronicle/battle?id={id}")
    return visit.back()


@page.post("/photographs", who="player", again=report)
def photographs(visit: Visit, id: str = "") -> Response:
    desk, gone = _desk(visit, id), visit.texts("remove")
    files = visit.documents("photographs", required=not gone)
    try:
        command = desk.command(photographs=[(file, visit.text("caption")) for file in files], without=gone)
    except BadInput as error:
        if error.source not in {file.name for file in files}:
            raise
        raise Impossible(
            f"{error.source} {error.problems[0]}.", *error.ways_out, field="photographs"
        ) from None
    return visit.back(visit.campaign.do(command, once=visit.once))


@page.post("/remove", who="player")
def remove(visit: Visit, id: str = "") -> Response:
    return visit.back(visit.campaign.do(_desk(visit, id, visit.text("author")).removal(), once=visit.once))
