"""The date in the campaign's own world, and each force's."""

from starlette.responses import Response

from warchest.systems.chaos import SYSTEM
from warchest.web.routing import Page
from warchest.web.visit import Visit

page = Page("Calendar", "/calendar")


@page.get()
def calendar(visit: Visit) -> Response:
    forces = [it for it in visit.state(SYSTEM).forces.values() if not it.retired]
    return visit.render(
        "calendar/page.html", today=visit.campaign.date(), forces=forces, rules=visit.campaign.rules(SYSTEM)
    )
