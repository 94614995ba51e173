"""Who did what and rolled what; undo and redo; a copy to keep."""

from contextlib import suppress
from datetime import UTC, datetime
from itertools import product
from typing import Literal

from starlette.responses import Response

from warchest.base.errors import Forbidden, Impossible
from warchest.campaign import SYSTEMS
from warchest.web.downloads import download
from warchest.web.routing import Page
from warchest.web.visit import Visit

page = Page("Journal", "/journal", order=210, icon="journal")

ENTRIES_ON_A_PAGE = 20

Correction = Literal["undo", "redo"]


@page.get()
def journal(visit: Visit) -> Response:
    last = max(min(visit.number("upto") or visit.head, visit.head), 1)
    first = max(last - ENTRIES_ON_A_PAGE + 1, 1)
    return visit.render(
        "journal.html",
        entries=visit.campaign.log(first, last)[::-1],
        first=first,
        last=last,
        newer=last + ENTRIES_ON_A_PAGE,
        undoable=_targets(visit, "undo"),
        redoable=_targets(visit, "redo") if visit.campaign.has_undone_entries() else {},
    )


def _targets(visit: Visit, kind: Correction) -> dict[int, dict[str, object]]:
    """The entries that this viewer can act on now, each with the fields that its button sends."""
    scopes = [(game, id_) for game in SYSTEMS.names for id_ in visit.scopes(game)]
    targets: dict[int, dict[str, object]] = {}
    with visit.campaign.reading():
        # To want no entry at all is to look past the viewer's own new call signs and pictures.
        for (game, scope), wanted in product([("chaos", ""), *scopes], (None, 0)):
            with suppress(Impossible, Forbidden):
                entry = visit.campaign.next_to(kind, scope, game=game, wanted=wanted).id
                targets.setdefault(entry, {"entry": entry, "game": game, "scope": scope})
    return targets


@page.post("/undo", who="player")
def undo(visit: Visit) -> Response:
    return _correct(visit, "undo")


@page.post("/redo")
def redo(visit: Visit) -> Response:
    return _correct(visit, "redo")


def _correct(visit: Visit, kind: Correction) -> Response:
    act = visit.campaign.undo if kind == "undo" else visit.campaign.redo
    game, entry = visit.text("game", "chaos"), visit.number("entry")
    return visit.back(act(visit.text("scope"), game=game, once=visit.once, entry=entry))


@page.get("/backup", who="gm")
def backup(visit: Visit) -> Response:
    campaign, today = visit.campaign, datetime.now(UTC).astimezone().date()
    return download(f"{campaign.path.stem} {today}.warchest", campaign.image())
