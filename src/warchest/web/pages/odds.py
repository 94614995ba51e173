"""The Odds page: the forecast, the planner and the games' calculators, each on a tab."""

from starlette.responses import Response

from warchest.web.routing import Page
from warchest.web.visit import Visit

page = Page("Odds", "/odds", order=200, icon="odds")


@page.get()
@page.get("/calculators")
def calculators(visit: Visit) -> Response:
    return visit.render("odds/calculators.html")
