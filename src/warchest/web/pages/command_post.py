"""The first page: where the force stands, and the one next thing to do."""

from starlette.responses import Response

from warchest.campaign import approvals
from warchest.web.routing import Page
from warchest.web.visit import Visit

page = Page("Command post", "/", order=10, icon="flag")


@page.get()
def command_post(visit: Visit) -> Response:
    return visit.render("command_post.html", requests=approvals.requests(visit.campaign))
