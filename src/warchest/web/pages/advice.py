"""The forecast's parts of the negotiation page. Neither holds it up: each fills itself in when ready."""

from markupsafe import Markup

from warchest.systems.chaos.contracts.terms import Steps
from warchest.systems.chaos.state import Force
from warchest.web.panels.forecasts import advice_for, awaited, forecast_for
from warchest.web.routing import fills
from warchest.web.visit import Visit

PATIENCE = 0.2  # seconds, in which most forecasts are made, so that the page does not flicker


@fills("negotiation.worth")
def worth(visit: Visit, force: Force, id: str, steps: Steps) -> Markup:
    made, trouble = awaited(visit, forecast_for(visit, force, contract=id, steps=dict(steps)), PATIENCE)
    return visit.part("odds/worth.html", made=made, trouble=trouble)


@fills("negotiation.advice")
def advice(visit: Visit, force: Force, id: str, steps: Steps) -> Markup:
    made, trouble = awaited(visit, advice_for(visit, force, id), 0)
    return visit.part("odds/advice.html", made=made, trouble=trouble, id=id, steps=dict(steps))
