"""The roster from a file, and the roster and ledger as spreadsheets."""

from typing import Literal

from markupsafe import Markup
from starlette.responses import Response

from warchest.base.errors import UnknownName
from warchest.base.files import Document
from warchest.exchange.design_names import Nearest, UnknownDesigns
from warchest.systems.chaos.state import Force
from warchest.web.downloads import download
from warchest.web.forms.flow import carry_out
from warchest.web.routing import Page, fills
from warchest.web.visit import Visit
from warchest.workflows.rosters import spreadsheets

page = Page("Spreadsheets", "/spreadsheets")


@fills("roster.files", order=10)
def files(visit: Visit, force: Force) -> Markup:
    return visit.part("spreadsheets.html", force=force)


@page.post("/import")
def import_roster(visit: Visit) -> Response:
    [document, *_] = visit.documents("roster")
    asked = {name: visit.text(f"design.{at}").strip() for at, name in enumerate(visit.texts("name"))}
    designs = {name: design for name, design in asked.items() if design}
    try:
        commands, warnings = spreadsheets.roster_commands(
            visit.campaign, document, visit.force.id, designs=designs, skip_unknown=bool(asked)
        )
    except UnknownDesigns as error:
        return _ask_about(visit, document, error.nearest)
    except UnknownName as error:  # one of the answers
        visit.error = error
        return _ask_about(visit, document, dict.fromkeys(asked, ()))
    return carry_out(visit, commands, f"Import {document.name}", warnings=warnings)


def _ask_about(visit: Visit, document: Document, nearest: Nearest) -> Response:
    upload = visit.site.uploads.put(visit.viewer, [document])
    return visit.render("unknown_designs.html", 422, file=document.name, upload=upload, nearest=nearest)


@page.get("/{what}.{kind}")
def export(visit: Visit, what: Literal["roster", "ledger"], kind: Literal["csv", "xlsx"]) -> Response:
    table_of = spreadsheets.roster_sheet if what == "roster" else spreadsheets.ledger_sheet
    name = f"{visit.force.name} {what}.{kind}"
    return download(name, table_of(visit.campaign, visit.force.id).saved_as(name))
