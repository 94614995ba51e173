"""Forecasts for pages. Each is made once, in the background, so that no page has to wait for one."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from typing import TYPE_CHECKING

from warchest.campaign.campaign import FORECAST_RUNS, FORECAST_TRACKS
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.arc import open_tracks
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.warchest_points.rules import PointsRules
from warchest.web.visit import Visit
from warchest.workflows import foresight

if TYPE_CHECKING:
    from warchest.analysis.forecast.outlook import Forecast

_KEPT = 16
_UNIT_TRACKS = 30_000_000  # over all futures and choices: a few seconds' work
_FEWEST_RUNS = 500

_made: dict[Hashable, "Future[Forecast]"] = {}
_booking, _working = threading.Lock(), threading.Lock()


def forecast_for(
    visit: Visit, force: Force, tracks: int = FORECAST_TRACKS, compare: PointsRules | None = None
) -> "Future[Forecast]":
    """Those who know the same tracks share one."""
    campaign = visit.campaign
    edits = tuple(foresight.edits_of(campaign, force).items())
    other = compare and compare.model_dump_json()
    known = visit.viewer.is_gm or tuple(it.id for it in visit.state(SYSTEM).forces_of(visit.viewer))
    key = campaign.fingerprint(), known, force.id, edits, tracks, other
    with _booking:
        if key not in _made:
            work = max(len(open_tracks(visit.state(SYSTEM), force)) * len(force.units) * tracks, 1)
            horizon = {"tracks": tracks, "runs": max(min(_UNIT_TRACKS // work, FORECAST_RUNS), _FEWEST_RUNS)}
            make = foresight.forecaster(campaign, force.id, horizon, (None, compare), {})
            _made[key] = Future()
            threading.Thread(target=_make, args=(_made[key], make), daemon=True).start()
        future = _made[key] = _made.pop(key)
        if len(_made) > _KEPT:
            _made.pop(next(iter(_made))).cancel()
        return future


def _make(future: "Future[Forecast]", make: Callable[[], "Forecast"]) -> None:
    with _working:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(make())
            except Exception as error:
                future.set_exception(error)


def is_ready(future: "Future[Forecast]", seconds: float) -> bool:
    return bool(wait([future], seconds).done) and not future.cancelled()
