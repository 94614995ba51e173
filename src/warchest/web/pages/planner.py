"""The planner's tab of the Odds page, and its button in Downtime. It plans on from what is in the basket."""

from dataclasses import replace
from typing import TYPE_CHECKING

from markupsafe import Markup
from starlette.responses import Response

from warchest.base.errors import Impossible, Stale
from warchest.base.exact import shown
from warchest.battletech.measures import UNITS_OF
from warchest.campaign import Outcome
from warchest.journal import Line
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.state import Force
from warchest.web import quotas
from warchest.web.pages.downtime import own_basket
from warchest.web.routing import Page, fills
from warchest.web.visit import Visit
from warchest.workflows import foresight
from warchest.workflows.downtime.baskets import Basket
from warchest.workflows.foresight.questions import analyst_for

if TYPE_CHECKING:
    from warchest.analysis.planner import Plan

page = Page("Planner", "/odds/planner")

NO_FEE = "-"  # in place of a track


def _plan(visit: Visit, basket: Basket) -> "Plan":
    """For the sum that was typed, or else the chosen track's fee."""
    track, fee = visit.text("track"), visit.number("fee")
    if track == NO_FEE:
        track, fee = "", fee or 0
    after = basket.reckon().after
    if visit.site.origin.is_public:
        quotas.check_plan(after.force(basket.force))
    plan = foresight.plan(visit.campaign, basket.force, track, fee=fee, after=after)
    return plan if fee is None else replace(plan, track=None)


def _token(plan: "Plan") -> str:
    return Outcome(tuple(Line(text=action.text) for action in plan.actions)).token


@page.get()
def planner(visit: Visit) -> Response:
    force = visit.force
    basket, plan, trouble = Basket.open(visit.campaign, force.id), None, None
    try:
        plan = None if force.in_track else _plan(visit, basket)
    except Impossible as error:
        trouble = error
    at = foresight.standpoint(visit.campaign, force.id)
    fees = {
        name: f"The fee for {name} ({shown(wp)} WP)" for name, wp in analyst_for(at.rules).fees(at).items()
    }
    return visit.render(
        "odds/planner.html",
        force=force,
        rules=visit.campaign.rules(SYSTEM),
        plan=plan,
        token=plan and _token(plan),
        trouble=trouble,
        fees=fees and fees | {NO_FEE: "No fee: just clear any debt"},
        currency=analyst_for(at.rules).CURRENCY,
        measure=UNITS_OF[at.rules.game.skilled_measure],
        waiting=len(basket.items),
        may_fill=basket.is_own,
    )


@page.post("/basket", who="owner")
def fill_basket(visit: Visit) -> Response:
    basket = own_basket(visit)
    plan = _plan(visit, basket)
    if not plan.actions:
        return visit.back(plan.summary if plan.pays_fee else " ".join((plan.summary, *plan.notes)))
    if visit.text("shown") not in ("", _token(plan)):
        raise Stale("The best plan has changed since it was shown. Look at it again.")
    basket.add(*plan.commands, once=visit.once)
    return visit.back(plan.summary, to="/downtime")


@fills("downtime.planner")
def planner_button(visit: Visit, force: Force) -> Markup | None:
    return None if force.in_track else visit.part("odds/planner_button.html")
