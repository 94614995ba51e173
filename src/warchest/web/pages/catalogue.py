"""The designs that can be bought and fielded: searching them, and adding more."""

from typing import get_args

from starlette.responses import JSONResponse, Response

from warchest.base.errors import Impossible
from warchest.base.exact import shown
from warchest.battletech.designs import TYPE_NAMES, TechBase, UnitType
from warchest.campaign import Outcome
from warchest.catalog import fetching, import_catalog, load_catalog
from warchest.journal import Line
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.prices import list_price
from warchest.systems.chaos.quotes import Quotes
from warchest.web.routing import Page
from warchest.web.visit import Visit

page = Page("Catalogue", "/catalogue", order=230, icon="catalogue", game="chaos")

ROWS = 25
SUGGESTIONS = 8
_LONGEST_SEARCH = 200


@page.get()
def catalogue(visit: Visit, q: str = "") -> Response:
    type_ = next((it for it in get_args(UnitType) if it == visit.text("type")), None)
    tech_base = next((it for it in get_args(TechBase) if it == visit.text("tech_base")), None)
    catalog, rules = load_catalog(), visit.campaign.rules(SYSTEM)
    designs = catalog.search(q[:_LONGEST_SEARCH], ROWS, type_, tech_base)
    quotes = Quotes()
    return visit.render(
        "catalogue.html",
        total=len(catalog),
        rows=[(design, quotes.of(list_price, design, rules)) for design in designs],
        unpriced=quotes.troubles,
        most=ROWS,
        rules=rules,
        types=TYPE_NAMES,
        fetch=visit.site.download,
        address=fetching.MEKBAY_ADDRESS,
        licence=fetching.LICENCE,
    )


@page.get("/suggest")
def suggest(visit: Visit, q: str = "") -> Response:
    designs = load_catalog().search(q[:_LONGEST_SEARCH], SUGGESTIONS)
    return JSONResponse(
        [{"name": it.name, "about": f"{shown(it.tons)} t · BV {shown(it.bv)}"} for it in designs]
    )


@page.post("/import", again=catalogue)
def import_files(visit: Visit) -> Response:
    report = import_catalog(visit.documents("files"))
    visit.site.refresh_pages()
    warnings = (Line(text=warning, warning=True) for warning in report.warnings)
    return visit.back(Outcome((Line(text=report.summary), *warnings)))


@page.post("/download", again=catalogue)
def download(visit: Visit) -> Response:
    if not visit.text("accepted"):
        raise Impossible("Accept the licence first.", field="accepted")
    visit.site.download.start()
    return visit.back()
