"""Forecasts for pages. Each is made once, in the background, so that no page has to wait for one."""

from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import Future, wait
from hashlib import sha256
from typing import TYPE_CHECKING, TypeVar

from warchest.analysis.forecast import FORECAST_TRACKS
from warchest.base.errors import Impossible
from warchest.base.memo import by_identity
from warchest.campaign.campaign import FORECAST_RUNS
from warchest.systems.chaos.editions import Edition
from warchest.systems.chaos.state import Force
from warchest.web.visit import Visit
from warchest.workflows import foresight
from warchest.workflows.foresight.questions import Question, Standpoint, analyst_for

if TYPE_CHECKING:
    from warchest.analysis.contracts.outlook import Advice, ContractForecast
    from warchest.analysis.forecast.outlook import Forecast

Made = TypeVar("Made")

_UNIT_TRACKS = 30_000_000  # over all futures and choices: a few seconds' work
_FEWEST_RUNS = 500


def forecast_for(
    visit: Visit,
    force: Force,
    tracks: int = FORECAST_TRACKS,
    compare: Edition | None = None,
    contract: str | None = None,
    steps: Mapping[str, int] = {},
) -> "Future[Forecast | ContractForecast]":
    asked = Question(_runs(visit, force, tracks), "", tracks, contract, steps)
    what = tracks, compare and compare.model_dump_json(), contract, tuple(steps.items())
    return _booked(
        visit, force, what, lambda: foresight.forecaster(visit.campaign, force.id, asked, (None, compare))
    )


def advice_for(visit: Visit, force: Force, contract: str) -> "Future[Advice]":
    asked = Question(_runs(visit, force, FORECAST_TRACKS), contract=contract)
    return _booked(visit, force, contract, lambda: foresight.adviser(visit.campaign, force.id, asked))


def _runs(visit: Visit, force: Force, tracks: int) -> int:
    at = foresight.standpoint(visit.campaign, force.id)
    work = max(analyst_for(at.rules).size(at, tracks), 1)
    return max(min(_UNIT_TRACKS // work, FORECAST_RUNS), _FEWEST_RUNS)


def _booked(
    visit: Visit, force: Force, what: Hashable, prepare: Callable[[], Callable[[], Made]]
) -> Future[Made]:
    """Those who see the same share one."""
    campaign, digests = visit.campaign, visit.interim.digests
    moment = f"{force.id} {campaign.revision} {campaign.head()}"  # read first, so never newer than `at`
    at = foresight.standpoint(campaign, force.id)
    if not (digest := digests.get(visit.viewer, moment)):
        digests.put(visit.viewer, digest := _digest(at), moment)
    key = digest, tuple(foresight.edits_of(campaign, at).items()), what
    return visit.site.calculations.book(visit.place.campaign, key, prepare)


def _digest(at: Standpoint) -> bytes:
    """Of all that a forecast is made from, so that no entry about something else starts it again."""
    state, force = at.state, at.force
    own = None if at.viewer.is_gm else state.forces_of(at.viewer)  # they decide which tracks are known
    met = [state.force(id_) for id_ in force.battle.forces if id_ != force.id] if force.battle else []
    parts = force, met, own, state.tracks, state.offers, _digest_of_pack(at.rules)
    return sha256(repr(parts).encode()).digest()


@by_identity
def _digest_of_pack(rules: Edition) -> bytes:
    return sha256(rules.model_dump_json().encode()).digest()


def awaited(visit: Visit, future: Future[Made], seconds: float) -> tuple[Made | None, str]:
    """What is made, or why it cannot be. With neither, the page is drawn again once it is ready."""
    if not wait([future], seconds).done or future.cancelled():
        future.add_done_callback(lambda _done: visit.refresh_pages())
        return None, ""
    try:
        return future.result(), ""
    except Impossible as error:
        return None, str(error)
