"""The designs that can be bought and fielded: searching them, and adding more."""

from hashlib import sha256
from typing import Any, get_args

from markupsafe import Markup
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
from warchest.web.routing import Page, fills
from warchest.web.visit import Visit

page = Page("Catalogue", "/catalogue", order=230, icon="catalogue", game="chaos")

ROWS = 25
SUGGESTIONS = 8
LONGEST_SEARCH = 200
_FULL = 5_000  # fewer designs than MekBay lists, and more than its 'Mechs alone


@page.get()
def catalogue(visit: Visit, q: str = "") -> Response:
    type_ = next((it for it in get_args(UnitType) if it == visit.text("type")), None)
    tech_base = next((it for it in get_args(TechBase) if it == visit.text("tech_base")), None)
    catalog, rules = load_catalog(), visit.campaign.rules(SYSTEM)
    designs = catalog.search(q[:LONGEST_SEARCH], ROWS, type_, tech_base)
    quotes = Quotes()
    return visit.render(
        "catalogue/page.html",
        total=len(catalog),
        rows=[
            (
                it,
                quotes.of(list_price, it, rules)
                if rules.game.value_of(it) or not rules.game.has_cards
                else None,
            )
            for it in designs
        ],
        unpriced=quotes.troubles,
        most=ROWS,
        rules=rules,
        types=TYPE_NAMES,
        **_download(visit),
    )


def _download(visit: Visit) -> dict[str, Any]:
    return {"fetch": visit.site.download, "address": fetching.MEKBAY_ADDRESS, "licence": fetching.LICENCE}


def _is_worth_offering(visit: Visit) -> bool:
    return visit.is_host and not visit.site.download.report and len(load_catalog()) < _FULL


@fills("catalogue.offer")
def invitation(visit: Visit) -> Markup | None:
    """For any page on which a design has not been found."""
    if not _is_worth_offering(visit):
        return None
    return visit.part("catalogue/invitation.html", total=len(load_catalog()), fetch=visit.site.download)


@page.get("/offer", who="host")
def offer(visit: Visit) -> Response:
    return visit.render("catalogue/offer.html", **_download(visit))


@page.get("/suggest")
def suggest(visit: Visit, q: str = "") -> Response:
    designs = load_catalog().search(q[:LONGEST_SEARCH], SUGGESTIONS)
    is_offered = not designs and _is_worth_offering(visit)
    return JSONResponse(
        [
            {
                "name": it.name,
                "about": f"{shown(it.tons)} t · {visit.game.value} {shown(visit.game.value_of(it))}",
            }
            for it in designs
        ],
        headers={"Warchest-Offer": visit.place.link("/catalogue/offer")} if is_offered else None,
    )


@page.post("/import", again=catalogue)
def import_files(visit: Visit) -> Response:
    documents = visit.documents("files")
    report = import_catalog(documents, dry_run=True)
    digest = sha256(repr(report.changed).encode()).hexdigest()[:16]
    if report.changed and digest != visit.text("_previewed"):
        upload = visit.interim.uploads.put(visit.viewer, documents)
        return visit.render("catalogue/changes.html", report=report, upload=upload, digest=digest)
    report = import_catalog(documents)
    visit.site.refresh_pages()
    warnings = (Line(text=warning, warning=True) for warning in report.warnings)
    return visit.back(Outcome((Line(text=report.summary), *warnings)))


@page.post("/offer", who="host", again=offer)
@page.post("/download", who="host", again=catalogue)
def download(visit: Visit) -> Response:
    if not visit.text("accepted"):
        raise Impossible("Accept the licence first.", field="accepted")
    visit.site.download.start()
    return visit.back()
