"""The planner's tab of the Odds page, and its button in Downtime. It plans on from what is in the basket."""

from typing import TYPE_CHECKING

from markupsafe import Markup
from starlette.responses import Response

from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.arc import open_tracks
from warchest.systems.chaos.quotes import Quotes
from warchest.systems.chaos.state import Force
from warchest.web.routing import Page, fills
from warchest.web.visit import Visit
from warchest.workflows import foresight
from warchest.workflows.downtime.baskets import Basket

if TYPE_CHECKING:
    from warchest.analysis.planner import Plan

page = Page("Planner", "/odds/planner")


def _plan(visit: Visit, basket: Basket) -> "Plan":
    return foresight.plan(visit.campaign, basket.force, visit.text("track"), after=basket.reckon().after)


@page.get()
def planner(visit: Visit) -> Response:
    force, state = visit.force, visit.state(SYSTEM)
    basket = Basket.open(visit.campaign, force.id)
    quotes = Quotes()
    return visit.render(
        "odds/planner.html",
        force=force,
        rules=visit.campaign.rules(SYSTEM),
        plan=None if force.in_track else quotes.of(_plan, visit, basket),
        unpriced=quotes.troubles,
        tracks=[state.track(id_) for id_ in open_tracks(state, force)],
        waiting=len(basket.items),
    )


@page.post("/basket")
def fill_basket(visit: Visit) -> Response:
    basket = Basket.open(visit.campaign, visit.force.id)
    plan = _plan(visit, basket)
    if not plan.actions:
        return visit.back(plan.summary if plan.pays_fee else " ".join((plan.summary, *plan.notes)))
    basket.add(*plan.commands, once=visit.once)
    return visit.back(plan.summary, to="/downtime")


@fills("downtime.planner")
def planner_button(visit: Visit, force: Force) -> Markup | None:
    return None if force.in_track else visit.part("odds/planner_button.html")
