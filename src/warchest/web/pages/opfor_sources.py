"""What the OpFor is drawn from: the GM's miniatures, and assignment tables."""

from starlette.responses import Response

from warchest.base.exact import counted
from warchest.campaign import Outcome
from warchest.catalog import load_catalog
from warchest.exchange.miniature_lists import parse_miniatures, read_miniatures
from warchest.journal import Line
from warchest.opfor.miniatures import Shelf, as_text, load_miniatures, save_miniatures
from warchest.opfor.tables import import_tables, load_tables
from warchest.web.routing import Page
from warchest.web.visit import Visit

page = Page("OpFor sources", "/opfor", who="gm")

_WARNINGS_SHOWN = 12


def _told(text: str, warnings: tuple[str, ...]) -> Outcome:
    shown, more = warnings[-_WARNINGS_SHOWN:], warnings[:-_WARNINGS_SHOWN]
    return Outcome((Line(text=text, working=more), *(Line(text=it, warning=True) for it in shown)))


@page.get("/miniatures")
def miniatures(visit: Visit) -> Response:
    return visit.render("opfor/miniatures.html", listed=as_text(load_miniatures()))


@page.post("/miniatures", again=miniatures)
def list_miniatures(visit: Visit) -> Response:
    owned = parse_miniatures(visit.text("listed").splitlines())
    files = [read_miniatures(file) for file in visit.documents("file", required=False)]
    owned += (row for file in files for row in file.owned)
    save_miniatures(owned)
    shelf = Shelf.of(owned, load_catalog())
    warnings = (*shelf.warnings, *(warning for file in files for warning in file.warnings))
    return visit.back(_told(f"{counted(shelf.by_chassis.total(), 'miniature')} listed", warnings))


@page.get("/tables")
def tables(visit: Visit) -> Response:
    return visit.render("opfor/tables.html", count=len(load_tables()))


@page.post("/tables", again=tables)
def add_tables(visit: Visit) -> Response:
    report = import_tables(visit.documents("file"))
    return visit.back(_told(f"Imported {counted(report.imported, 'table')}", report.warnings))
