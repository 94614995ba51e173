"""MegaMek's parts of other pages: sending a side out, reading a battle back, and looking into a file."""

from markupsafe import Markup
from starlette.responses import Response

from warchest.base.exact import counted
from warchest.campaign import Outcome
from warchest.exchange.megamek.blueprints import remembered
from warchest.exchange.megamek.writing import VERSION
from warchest.journal import Line
from warchest.systems.chaos.state import Force
from warchest.web.downloads import download
from warchest.web.pages.debrief_rows import same_battle
from warchest.web.routing import Page, fills
from warchest.web.visit import Visit
from warchest.workflows.battle_files.sending import Exported, export_mul, players_of, remember_unit_files
from warchest.workflows.battle_files.uploads import add_battle_files, discard_battle_files, files_in
from warchest.workflows.debrief.debriefs import Debrief
from warchest.workflows.inspection.files import inspect_file
from warchest.workflows.inspection.tables import facts_of, tables_of

page = Page("MegaMek", "/megamek")

SIDES: dict[Exported, str] = {
    "roster": "The whole roster",
    "deployed": "The deployed units",
    "opfor": "The OpFor",
}


def _offer(visit: Visit, force: Force, sides: list[Exported]) -> Markup | None:
    if visit.game.has_cards:  # MegaMek plays only the classic game
        return None
    links = [(side, SIDES[side]) for side in sides]
    return visit.part("megamek/offer.html", force=force, sides=links) if links else None


@fills("roster.files", order=20)
def roster_download(visit: Visit, force: Force) -> Markup | None:
    return _offer(visit, force, ["roster"] if force.units else [])


@fills("briefing.files")
def briefing_downloads(visit: Visit, force: Force) -> Markup | None:
    ready: dict[Exported, object] = {"deployed": force.sortie and force.sortie.deployed, "opfor": force.opfor}
    return _offer(visit, force, [side for side, is_ready in ready.items() if is_ready])


@page.get("/export/{side}")
def before_loading(visit: Visit, side: Exported) -> Response:
    """What a download cannot say: which game options to switch on, and what is not in the file."""
    force, warnings = visit.force, export_mul(visit.campaign, side, visit.force.id).warnings
    players = {player: player for player in players_of(force, side)}
    return visit.render(
        "megamek/export.html",
        side=side,
        title=SIDES[side],
        warnings=warnings,
        players=players,
        version=VERSION,
    )


@page.get("/download/{side}")
def download_side(visit: Visit, side: Exported, player: str = "", version: str = "") -> Response:
    export = export_mul(
        visit.campaign, side, visit.force.id, player=player, version=version.strip() or VERSION
    )
    return download(f"{player or visit.force.name} {side}.mul", export.data, "application/xml")


@fills("debrief.files")
def battle_files(visit: Visit, force: Force) -> Markup | None:
    if visit.game.has_cards:
        return None
    if not force.in_track or not (debrief := Debrief.open(visit.campaign, force.id)).runs_the_side:
        return None
    return visit.part(
        "megamek/battle.html", debrief=debrief, files=files_in(debrief), known=len(remembered())
    )


@page.post("/battle", who="owner")
def read_battle(visit: Visit) -> Response:
    documents = visit.documents("mul")
    debrief = add_battle_files(same_battle(visit), *documents)
    waiting = counted(len(debrief.sheet.questions), "question")
    next_step = (
        f"Answer {waiting}, then check the summary." if debrief.sheet.questions else "Check the summary."
    )
    sides = [debrief, debrief.opposite()] if debrief.rivals and visit.viewer.is_gm else [debrief]
    files = {mul.fingerprint for side in sides for mul in files_in(side)}
    return visit.back(f"Filled in the debrief from {counted(len(files), 'file')}. {next_step}")


@page.post("/discard", who="owner")
def discard_battle(visit: Visit) -> Response:
    discard_battle_files(same_battle(visit))
    return visit.back("Discarded the files, and the reports that they filled in.")


@fills("catalogue.files", order=60)
def unit_files(visit: Visit) -> Markup | None:
    return visit.part("megamek/files.html", known=len(remembered())) if visit.viewer.is_gm else None


@page.post("/units")
def remember_units(visit: Visit) -> Response:
    count, skipped = remember_unit_files(*visit.documents("units"))
    lines = [Line(text=f"Remembered the unit files of {counted(count, 'design')}")]
    if skipped:
        lines.append(
            Line(text=f"{counted(len(skipped), 'file')} could not be read", working=skipped, warning=True)
        )
    return visit.back(Outcome(tuple(lines)))


@page.post("/inspect")
def look_into(visit: Visit) -> Response:
    [document, *_] = visit.documents("any")
    found = inspect_file(document)
    shown = {"facts": facts_of(found), "listings": tables_of(found), "warnings": found["warnings"]}
    return visit.render("megamek/inspection.html", name=document.name, **shown)
