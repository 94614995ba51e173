"""What every page relies on: the choice of force, and the revision that it watches."""

from starlette.responses import PlainTextResponse, Response

from warchest.web.routing import Page
from warchest.web.visit import Visit

page = Page("Masthead", "/")


@page.get("/revision")
def revision(visit: Visit) -> Response:
    return PlainTextResponse(visit.revision)


@page.get("/force")
def choose_force(visit: Visit) -> Response:
    return visit.back(to="" if visit.text("_back") else "/")
