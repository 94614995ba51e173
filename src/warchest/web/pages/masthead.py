"""What every page relies on: the choice of force, and a phone's goodbye."""

from starlette.responses import Response

from warchest.web.routing import Page
from warchest.web.visit import Visit

page = Page("Masthead", "/")


@page.post("/leave", who="player")
def leave(visit: Visit) -> Response:
    visit.site.presence.leave(visit.campaign.path, visit.viewer.seat, visit.text("tab"))
    return Response(status_code=204)


@page.get("/force")
def choose_force(visit: Visit) -> Response:
    return visit.back(to="" if visit.text("_back") else "/")
