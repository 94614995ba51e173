"""From a force to its forecast."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Annotated, Self

from pydantic import Field, model_validator

from warchest.analysis.forecast.assumptions import Assumptions, Fight
from warchest.analysis.forecast.billets import in_service
from warchest.analysis.forecast.futures import Model
from warchest.analysis.forecast.outlook import Forecast, Outlook, outlook_of, time_left_out
from warchest.analysis.forecast.record import Assumption
from warchest.analysis.forecast.simulation import simulate
from warchest.base import limits
from warchest.base.exact import shown
from warchest.base.records import Label, Record
from warchest.systems.chaos.arc import open_tracks
from warchest.systems.chaos.sight import ON_THE_MAP
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.tracks import Track
from warchest.systems.chaos.warchest_points import debt, purse
from warchest.systems.chaos.warchest_points.rules import PointsRules


class Horizon(Record):
    tracks: Annotated[int, Field(ge=1, le=limits.TRACKS_IN_A_FORECAST)]
    runs: Annotated[int, Field(ge=1)]
    seed: Label = ""

    @model_validator(mode="after")
    def _fits_in_memory(self) -> Self:
        if self.tracks * self.runs > limits.TRACKS_IN_ALL_FUTURES:
            raise ValueError(f"runs × tracks is over the limit of {limits.TRACKS_IN_ALL_FUTURES:,}")
        return self


def forecast(
    state: Chaos,
    force: Force,
    packs: Sequence[PointsRules],
    assumptions: tuple[Assumption, ...],
    horizon: Horizon,
    judged_by: PointsRules,
) -> Forecast:
    """Under the first pack, compared with any second. `judged_by` sizes up the oppositions for both."""
    rules, *others = packs
    notes = tuple(filter(None, [_nothing_ahead(state, force) or _no_rate(force, rules)]))
    choices: tuple[Outlook, ...] = ()
    if not notes:
        assumed = Assumptions.model_validate({row.key: row.value for row in assumptions})
        fights = fights_in(state, judged_by)
        model = Model(state, force, rules, assumed, fights)
        firsts = [force.sortie.track] if force.sortie and force.in_track else open_tracks(state, force)
        choices = tuple(_outlook(model, first, fights[first], horizon) for first in firsts)
        if troubles := model.quotes.troubles:
            notes = (*troubles, "Here, what has no price is never paid for, and sells for nothing.")
        notes += time_left_out(rules)
    compared = forecast(state, force, others, assumptions, horizon, judged_by) if others else None
    if choices and compared and not compared.choices:
        notes, compared = (*notes, f"There is no comparison with {compared.rules}.", *compared.notes), None
    return Forecast(
        force.name,
        rules.name,
        horizon.tracks,
        horizon.runs,
        horizon.seed,
        choices,
        assumptions,
        notes,
        compared,
    )


def fights_in(state: Chaos, rules: PointsRules) -> dict[str, Fight]:
    return {
        id_: Fight.of(float(track.opfor_percent), track.opfor_skill, track.battles, rules)
        for id_, track in state.tracks.items()
    }


def _nothing_ahead(state: Chaos, force: Force) -> str:
    if force.retired:
        return f"{force.name} is retired, so nothing lies ahead of it."
    if not in_service(force):
        return f"{force.name} has no units of its own in service to forecast."
    if len(force.units) > limits.UNITS_IN_A_FORECAST:
        return f"{force.name} is over the limit of {limits.UNITS_IN_A_FORECAST} units in a forecast."
    if not force.in_track and not open_tracks(state, force):
        return "No track is open. Add one to see what lies ahead."
    return ""


def _no_rate(force: Force, rules: PointsRules) -> str:
    return "" if purse.known_rate(force, rules) else purse.rate_working(force, rules)


def _outlook(model: Model, first: str, fight: Fight, horizon: Horizon) -> Outlook:
    played, note = _within_reach(model.state, model.force, first, model.rules)
    endings = simulate(model, played, horizon.tracks, horizon.runs, horizon.seed)
    pilots = sum(
        billet.in_line and (billet.needs_pilot or billet.pilot is not None) for billet in model.billets
    )
    return outlook_of(model.state.track(first).name, endings, pilots, model.assumed.against(fight), note)


def _within_reach(state: Chaos, force: Force, first: str, rules: PointsRules) -> tuple[str, str]:
    """The track that the force would really start if it chose this one, and what stands in its way."""
    track = state.track(first)
    if force.in_track or debt.can_pay(force, track.cost, rules):
        return first, ""
    short = f"{force.name} is {shown(-purse.left_after(track.cost, force, rules))} WP short of this fee"
    if not any(debt.fee_refusals(state, force, track, rules)):
        return first, f"{short}, so it borrows unless its wrecks fetch enough."
    if debt.sales_would_pay(force, track.cost, rules):
        return first, f"{short} and may not borrow, so it sells units."
    cheapest = min(open_tracks(state, force), key=lambda id_: state.track(id_).cost)
    if state.track(cheapest).cost == track.cost:
        return first, f"{short}, and can neither borrow nor sell enough."
    return cheapest, f"{short} and cannot raise it, so this forecast is for {state.track(cheapest).name}."


def with_stand_ins(state: Chaos, revealed: Collection[str]) -> Chaos:
    """For a player: each track not yet revealed is played like the revealed one that is nearest in cost."""
    known = [track for id_, track in state.tracks.items() if id_ in revealed]

    def stand_in(hidden: Track) -> Track:
        like = min(known, key=lambda track: abs(track.cost - hidden.cost), default=hidden)
        return like.but(branches=(), **{key: getattr(hidden, key) for key in ON_THE_MAP})

    tracks = {id_: track if id_ in revealed else stand_in(track) for id_, track in state.tracks.items()}
    return replace(state, tracks=tracks)
