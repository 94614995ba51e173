"""The standings and recaps for anyone at all. Whoever asks, it is drawn as a spectator sees the campaign."""

from starlette.responses import Response

from warchest.journal import SPECTATOR
from warchest.systems.chaos import SYSTEM
from warchest.web.errors import NotFound
from warchest.web.panels.league import overview
from warchest.web.routing import Page
from warchest.web.visit import Visit
from warchest.workflows.records.recaps import recap_of

page = Page("Standings", "/public", who="public")


@page.get()
def standings(visit: Visit, show: str = "") -> Response:
    """`show` is a force whose line is picked out, and whose recaps are listed."""
    campaign = visit.campaign.seen_by(SPECTATOR)
    seen = overview(campaign, show)
    return visit.render("league/public.html", **seen, shown=seen["state"].forces.get(show))


@page.get("/recap")
def recap(visit: Visit, of: str, track: int) -> Response:
    campaign = visit.campaign.seen_by(SPECTATOR)
    with campaign.reading():
        force = campaign.state(SYSTEM).forces.get(of)
        if force is None or not 1 <= track <= len(force.history):
            raise NotFound("There is no such recap. The battle may have been taken back.")
        told = recap_of(campaign, force.id, track)
    return visit.render("league/recap.html", force=force, recap=told)
