"""The roster from a file, and the roster and ledger as spreadsheets."""

from typing import Literal

from markupsafe import Markup
from starlette.responses import Response

from warchest.base.errors import Impossible
from warchest.base.files import Document
from warchest.exchange.mekbay.links import pasted
from warchest.systems.chaos.state import Force
from warchest.web.downloads import download
from warchest.web.pages.roster_import import begin, may_import
from warchest.web.routing import Page, fills
from warchest.web.visit import Visit
from warchest.workflows.rosters import spreadsheets

page = Page("Spreadsheets", "/spreadsheets")


@fills("roster.files", order=10)
def files(visit: Visit, force: Force) -> Markup:
    return visit.part("spreadsheets.html", force=force, may_import=may_import(visit, force))


@page.post("/import", who="owner")
def import_roster(visit: Visit) -> Response:
    return begin(visit, given_roster(visit))


def given_roster(visit: Visit) -> Document:
    files, text = visit.documents("roster", required=False), visit.text("pasted").strip()
    if bool(files) == bool(text):
        raise Impossible(f"Choose a file or paste a link{', but not both' if text else ''}.")
    if not (document := files[0] if files else pasted(text)):
        raise Impossible("That is neither a MekBay link nor a Tabletop Simulator code.")
    return document


@page.get("/{what}.{kind}")
def export(visit: Visit, what: Literal["roster", "ledger"], kind: Literal["csv", "xlsx"]) -> Response:
    table_of = spreadsheets.roster_sheet if what == "roster" else spreadsheets.ledger_sheet
    name = f"{visit.force.name} {what}.{kind}"
    return download(name, table_of(visit.campaign, visit.force.id).saved_as(name))
