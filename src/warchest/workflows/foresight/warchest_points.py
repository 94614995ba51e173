"""The forecast and the planner under the 2009 edition."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from warchest.analysis.forecast.assumptions import Assumptions
from warchest.analysis.forecast.record import Assumption, Seen, record_of
from warchest.base.errors import Impossible
from warchest.base.names import pick
from warchest.base.records import validated
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.arc import open_tracks
from warchest.systems.chaos.sight import revealed_tracks
from warchest.systems.chaos.tracks import Track
from warchest.systems.chaos.warchest_points import debt
from warchest.systems.chaos.warchest_points.rules import PointsRules
from warchest.workflows.foresight.questions import Question, Standpoint

if TYPE_CHECKING:
    from warchest.analysis.forecast.outlook import Forecast
    from warchest.analysis.planner.plan import Plan

CURRENCY = "WP"

_STAND_INS = "Each track that is not yet revealed is taken to be like the revealed one nearest to it in cost."


def assumed(at: Standpoint) -> type[Assumptions]:
    return Assumptions


def record(at: Standpoint) -> dict[str, list[Seen]]:
    return record_of(at.state, at.force, at.rules)


def size(at: Standpoint, tracks: int) -> int:
    return len(open_tracks(at.state, at.force)) * len(at.force.units) * tracks


def forecast(
    at: Standpoint, packs: Sequence[PointsRules], assumptions: tuple[Assumption, ...], asked: Question
) -> "Forecast":
    from warchest.analysis.forecast import forecasting

    state, force, in_force, viewer = at
    if asked.contract or asked.steps:
        raise Impossible(f"This campaign plays {in_force.family}, which has no contracts.", field="contract")
    horizon = {"tracks": asked.tracks, "runs": asked.runs, "seed": asked.seed}
    checked = validated(forecasting.Horizon, horizon, "The forecast")
    revealed = state.tracks.keys() if viewer.is_gm else revealed_tracks(state, viewer)
    told = forecasting.with_stand_ins(state, revealed)
    made = forecasting.forecast(told, force, packs, assumptions, checked, in_force.of_family(PointsRules))
    guessed = made.choices and len(revealed) < len(state.tracks)
    return replace(made, notes=(*made.notes, _STAND_INS)) if guessed else made


def plan(at: Standpoint, track: str | None, fee: int | None, kept: Collection[str]) -> "Plan":
    from warchest.analysis.planner import best_plan

    ahead = _next_track(at, track)
    fee = (ahead.cost if ahead else 0) if fee is None else fee
    return best_plan(at.state, at.force, at.rules.of_family(PointsRules), ahead, fee, kept)


def _next_track(at: Standpoint, name: str | None) -> Track | None:
    state, force = at.state, at.force
    if name:
        return state.track(pick("track", name, SYSTEM.names(state, "track", force.id)))
    return state.track(force.sortie.track) if force.sortie else debt.cheapest_open(state, force)


def fees(at: Standpoint) -> dict[str, int]:
    return {it.name: it.cost for it in map(at.state.track, open_tracks(at.state, at.force))}
