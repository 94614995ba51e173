"""What the forecast and the planner ask of an edition. Each has a module here that answers."""

from collections.abc import Collection, Mapping, Sequence
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from warchest.analysis.forecast import FORECAST_TRACKS
from warchest.analysis.forecast.record import Assumption, Seen
from warchest.base.records import Record
from warchest.journal import Viewer
from warchest.systems.chaos.editions import CONTRACTS, WARCHEST_POINTS, Edition
from warchest.systems.chaos.state import Chaos, Force

if TYPE_CHECKING:
    from warchest.analysis.contracts.outlook import ContractForecast
    from warchest.analysis.forecast.outlook import Forecast
    from warchest.analysis.planner.plan import Plan

_ANALYSTS = {WARCHEST_POINTS: "warchest_points", CONTRACTS: "contracts"}


class Standpoint(NamedTuple):
    """A force and its campaign as one person sees them."""

    state: Chaos
    force: Force
    rules: Edition
    viewer: Viewer


class Question(NamedTuple):
    runs: int
    seed: str = ""
    tracks: int = FORECAST_TRACKS
    contract: str | None = None
    steps: Mapping[str, int] = {}


class Analyst(Protocol):
    CURRENCY: str  # in which a plan keeps a sum in hand

    def assumed(self, at: Standpoint) -> type[Record]: ...

    def record(self, at: Standpoint) -> Mapping[str, list[Seen]]: ...

    def size(self, at: Standpoint, tracks: int) -> int:
        """Roughly the units × tracks that one future of every choice plays."""

    def forecast(
        self, at: Standpoint, packs: Sequence[Any], assumptions: tuple[Assumption, ...], asked: Question
    ) -> "Forecast | ContractForecast": ...

    def plan(self, at: Standpoint, track: str | None, fee: int | None, kept: Collection[str]) -> "Plan": ...

    def fees(self, at: Standpoint) -> dict[str, int]:
        """What a plan may be asked to keep in hand, by the name of the track that costs it."""


def analyst_for(rules: Edition) -> Analyst:
    analyst: Analyst = resolve_name(f"{__package__}.{_ANALYSTS[rules.family]}")
    return analyst
