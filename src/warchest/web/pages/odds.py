"""The Odds page: the forecast and the games' calculators. Its planner is in `planner.py`."""

from collections.abc import Sequence
from concurrent.futures import Future
from typing import TYPE_CHECKING

from markupsafe import Markup
from starlette.responses import Response

from warchest.analysis.forecast import FORECAST_TRACKS
from warchest.base.errors import Impossible
from warchest.battletech.condition import fieldable
from warchest.packs.loading import pack_from
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.editions import Edition
from warchest.systems.chaos.state import Force
from warchest.web.charts import Series
from warchest.web.pages import rules
from warchest.web.pages.rules import packs_like
from warchest.web.panels.forecasts import awaited, forecast_for
from warchest.web.routing import Page, fills
from warchest.web.visit import Visit
from warchest.workflows import foresight

if TYPE_CHECKING:
    from warchest.analysis.contracts.outlook import ContractForecast, ContractOutlook
    from warchest.analysis.forecast.outlook import Forecast, Outlook
    from warchest.analysis.forecast.sampling import Spread

page = Page("Odds", "/odds", order=200, icon="odds")

HORIZONS = (1, 3, FORECAST_TRACKS, 12, 24)
PATIENCE = 5  # seconds; past it the page is drawn without the forecast, and fills itself in


@page.get()
def forecast(visit: Visit) -> Response:
    if not visit.scopes("chaos"):
        return calculators(visit)
    tracks, compare = visit.number("tracks") or FORECAST_TRACKS, visit.text("compare")
    packs = {it.name: it.label for it in packs_like(SYSTEM, visit.campaign.rules(SYSTEM))}
    if other := visit.interim.packs.get(visit.viewer, compare):
        packs[compare] = other.label
    elif compare in packs:
        other = foresight.pack_beside(visit.campaign.rules(SYSTEM), compare)
    made, trouble = awaited(visit, forecast_for(visit, visit.force, tracks, other), PATIENCE)
    asked = {"tracks": tracks, "compare": compare if other else ""}
    return visit.render(
        f"{visit.edition}/forecast.html",
        made=made,
        trouble=trouble,
        asked=asked,
        horizons=sorted({*HORIZONS, tracks}),
        packs=packs,
        fan=fan,
    )


def fan(name: str, spreads: Sequence["Spread"], *, alone: bool) -> Series:
    """Beside another, it keeps only its outer band."""
    p10, p25, p50, p75, p90 = ([getattr(it, f"p{at}") for it in spreads] for at in (10, 25, 50, 75, 90))
    return Series(name, p50, p10, p90, (p25, p75) if alone else None)


@page.get("/calculators")
def calculators(visit: Visit) -> Response:
    return visit.render("odds/calculators.html")


@page.post("/assumptions", again=forecast)
def assume(visit: Visit) -> Response:
    """An empty field goes back to the default and the record."""
    edits = {it.key: visit.text(it.key).strip() or None for it in visit.campaign.assume(visit.force.id)}
    visit.campaign.assume(visit.force.id, **edits)
    return visit.back("The assumptions are saved.")


@page.post("/compare", again=forecast)
def compare_with_a_file(visit: Visit) -> Response:
    return _comparing(visit, pack_from(Edition, SYSTEM.packs, visit.documents("pack")[0]))


@fills("rules.apply", order=70)
def forecast_button(visit: Visit, system: object) -> Markup | None:
    return visit.part("odds/rules_button.html") if system is SYSTEM and visit.scopes("chaos") else None


@page.post("/proposed")
def compare_with_changed_rules(visit: Visit) -> Response:
    return _comparing(visit, rules.proposed(visit)[1])


def _comparing(visit: Visit, pack: object) -> Response:
    if not isinstance(pack, Edition):
        raise Impossible(f"Only {SYSTEM.title} rules can be forecast.")
    if pack.name == visit.campaign.rules(SYSTEM).name:
        pack = pack.but(name=f"{pack.name}, changed")
    return visit.back(to=f"/odds?compare={visit.interim.packs.put(visit.viewer, pack)}")


@fills("tracks.warning")
@fills("command-post.warning")
def risk_warning(visit: Visit, force: Force) -> Markup | None:
    """Drawn only once the forecast is made. If there is then a risk to tell, open pages refresh."""

    def refresh(done: "Future[Forecast | ContractForecast]") -> None:
        if _risks(done):
            visit.refresh_pages()

    if force.in_track or (force.setting_up and not fieldable(force, visit.campaign.rules(SYSTEM))):
        return None
    future = forecast_for(visit, force)
    if not future.done():
        future.add_done_callback(refresh)
    elif risks := _risks(future):
        return visit.part("odds/warning.html", risks=risks)
    return None


def _risks(done: "Future[Forecast | ContractForecast]") -> list["Outlook | ContractOutlook"]:
    """A forecast that fails says why on the Odds page, and spoils no other."""
    if done.cancelled() or done.exception():
        return []
    return [choice for choice in done.result().choices if choice.warning]
