"""The page on which the GM or an owner steers a roster's import, and sees all that it will save."""

from starlette.responses import Response

from warchest.base.errors import Forbidden, Impossible, Stale
from warchest.base.files import Document
from warchest.battletech.designs import TYPE_NAMES
from warchest.campaign import Outcome
from warchest.exchange.roster_columns import FIELDS
from warchest.exchange.roster_sheets import SheetLine
from warchest.systems.chaos.state import Force
from warchest.web.forms.flow import carry_out
from warchest.web.forms.merging import SentForm
from warchest.web.panels.roster_import import CODE_PAGES, ROW_USES, ImportPanel
from warchest.web.pending_imports import PendingImport
from warchest.web.routing import Page
from warchest.web.visit import Visit

page = Page("Import a roster", "/roster/import", who="owner")


def may_import(visit: Visit, force: Force) -> bool:
    return visit.viewer.is_gm or (force.is_mustering and visit.viewer.runs(*force.owners))


def begin(visit: Visit, document: Document) -> Response:
    """Open the page on a file, unless nothing that the GM could say would make it readable."""
    if not may_import(visit, visit.force):
        raise Forbidden(
            "An owner can import only their own starting roster, while it is still being mustered."
        )
    pending = PendingImport(visit.campaign.path, visit.force.id, document)
    panel = ImportPanel(visit.campaign, pending)
    if panel.found.obstacle and not panel.can_be_steered:
        raise panel.found.obstacle
    return visit.back(to=_address(visit.interim.imports.put(visit.viewer, pending)))


def _address(file: str) -> str:
    return f"{page.path}?file={file}"


def _pending(visit: Visit, file: str) -> PendingImport | None:
    pending = visit.interim.imports.get(visit.viewer, file)
    if pending is None or pending.campaign != visit.campaign.path:
        return None
    visit.place = visit.place.choosing("force", pending.force)
    return pending


def _is_saved(visit: Visit, pending: PendingImport) -> bool:
    """An import that has been undone can be steered again."""
    entries = visit.campaign.log(pending.entry, pending.entry) if pending.entry else ()
    return any(entry.live for entry in entries)


def _open_panel(visit: Visit, file: str) -> ImportPanel:
    if not (pending := _pending(visit, file)):
        raise Stale("Warchest no longer holds that file. Choose it again on the Roster page.")
    if _is_saved(visit, pending):
        raise Stale("That file has been imported already.")
    return ImportPanel(visit.campaign, pending)


@page.get()
def steer(visit: Visit, file: str = "") -> Response:
    pending = _pending(visit, file)
    if pending is None or _is_saved(visit, pending):
        return visit.render("import/over.html", pending=pending)
    return visit.render(
        "import/page.html",
        file=file,
        panel=ImportPanel(visit.campaign, pending),
        fields={key: it.heading for key, it in FIELDS.items()},
        uses=ROW_USES,
        code_pages=CODE_PAGES,
        types=TYPE_NAMES,
    )


@page.post(who="owner", again=steer)
def answer(visit: Visit, file: str = "") -> Response:
    panel = _open_panel(visit, file)
    pending, is_changed = panel.pending, panel.take(_sent(visit))
    visit.refresh_pages()
    if not visit.text("_step"):
        return visit.back(to=_address(file))
    if is_changed or not panel.is_ready or panel.digest != visit.text("_previewed"):
        return visit.back("Nothing is saved yet, as the preview has changed. Check it first.", _address(file))

    def afterwards(done: Outcome) -> str:
        pending.entry = done.entry
        visit.refresh_pages()
        return "/roster"

    return carry_out(visit, panel.found.commands, f"Import {pending.upload.name}", to=afterwards)


def _sent(visit: Visit) -> dict[str, str]:
    """The script names the fields that this person changed, so that another tab's answers stand."""
    sent = {"update": ""} | {name: " ".join(visit.text(name).split()) for name in visit.form}
    sent |= {"worksheet": visit.text("worksheet")} if "worksheet" in sent else {}
    changed = SentForm(visit.form).was
    return sent if changed is None else {name: sent[name] for name in changed if name in sent}


def _line(panel: ImportPanel, number: int) -> SheetLine:
    for line in panel.reading.lines if panel.reading else ():
        if line.row.number == number:
            return line
    raise Impossible("That row is not in the sheet as it is now read.")


@page.get("/row")
def row(visit: Visit, file: str = "", number: int = 0) -> Response:
    if (pending := _pending(visit, file)) is None or _is_saved(visit, pending):
        return steer(visit, file)
    panel = ImportPanel(visit.campaign, pending)
    columns = [it for it in panel.columns if it.key]
    return visit.render(
        "import/row.html", file=file, line=_line(panel, number), columns=columns, fields=FIELDS
    )


@page.post("/row", who="owner")
def retype(visit: Visit, file: str = "", number: int = 0) -> Response:
    panel = _open_panel(visit, file)
    row_, told = _line(panel, number).row, panel.pending.choices
    typed = told.cells.setdefault(number, {})
    for column in panel.columns:
        if f"cell.{column.key}" in visit.form:
            typed[column.key] = " ".join(visit.text(f"cell.{column.key}").split())
            if typed[column.key] == row_.as_in_the_file[column.key].written:
                del typed[column.key]
    if row_.has_slipped:
        told.rows.setdefault(number, "read")
    visit.refresh_pages()
    return visit.back(to=_address(file))
