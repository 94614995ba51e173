"""The designs that can be bought and fielded: searching them, and adding more."""

from starlette.responses import JSONResponse, Response

from warchest.base.exact import shown
from warchest.catalog import load_catalog
from warchest.web.routing import Page
from warchest.web.visit import Visit

page = Page("Catalogue", "/catalogue", order=230, icon="catalogue")


@page.get("/suggest")
def suggest(visit: Visit, q: str = "") -> Response:
    designs = load_catalog().search(q[:200], 8)
    return JSONResponse(
        [{"name": it.name, "about": f"{shown(it.tons)} t · BV {shown(it.bv)}"} for it in designs]
    )
