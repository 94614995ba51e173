"""The forecast and the planner, as one person may see them. numpy and HiGHS load only when they are used."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from warchest.analysis.forecast.record import Assumption, assumptions_for, checked_edits
from warchest.base.errors import Impossible
from warchest.base.limits import LARGEST_NUMBER
from warchest.base.names import pick
from warchest.base.records import validated
from warchest.gate import Gate, access
from warchest.gate.drafts import DraftBody, Sight
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.sight import revealed_tracks
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.tracks import Track
from warchest.systems.chaos.warchest_points import debt
from warchest.systems.chaos.warchest_points.rules import PointsRules

if TYPE_CHECKING:
    from warchest.analysis.forecast.outlook import Forecast
    from warchest.analysis.planner import Plan

PackOrName = PointsRules | str | Path

_STAND_INS = "Each track that is not yet revealed is taken to be like the revealed one nearest to it in cost."


class AssumptionEdits(DraftBody):
    filed_as = "assumptions|{}"  # the force
    upgrades = (lambda edits: {"edits": edits},)

    edits: dict[str, float] = {}

    def seen_by(self, sight: Sight) -> Self:
        return self


def _seen(campaign: Gate, name: str | None) -> tuple[Chaos, Force, PointsRules]:
    with campaign.reading():
        state = campaign.state(SYSTEM)
        return state, state.force(campaign.scope(SYSTEM, name)), campaign.rules(SYSTEM).of_family(PointsRules)


def edits_of(campaign: Gate, force: Force) -> dict[str, float]:
    draft = campaign.drafts.get(AssumptionEdits, force.id)
    return checked_edits(draft.body.edits) if draft else {}


def assume(campaign: Gate, name: str | None, changes: Mapping[str, Any]) -> tuple[Assumption, ...]:
    state, force, rules = _seen(campaign, name)
    if changes:
        access.require_gm(campaign.viewer, "change the forecast's assumptions")
        with campaign.writing():
            edits = _amended(edits_of(campaign, force), changes)
            campaign.drafts.put(AssumptionEdits(edits=edits), force.id, seen=None)
    return assumptions_for(state, force, rules, edits_of(campaign, force))


def _amended(edits: Mapping[str, float], changes: Mapping[str, Any]) -> dict[str, float]:
    checked_edits({key: 1 for key, value in changes.items() if value is None})  # a misspelt key is told
    return checked_edits({key: value for key, value in {**edits, **changes}.items() if value is not None})


def forecaster(
    campaign: Gate,
    name: str | None,
    horizon: Mapping[str, Any],
    packs: tuple[PackOrName | None, PackOrName | None],
    changes: Mapping[str, Any],
) -> Callable[[], "Forecast"]:
    """Reads the campaign now. What it returns does the slow part, and needs the file no more."""
    state, force, in_force = _seen(campaign, name)
    assumptions = assumptions_for(state, force, in_force, _amended(edits_of(campaign, force), changes))
    loaded = [_pack(pack) for pack in (packs[0] or in_force, packs[1]) if pack]
    revealed = state.tracks.keys() if campaign.viewer.is_gm else revealed_tracks(state, campaign.viewer)

    def forecast() -> "Forecast":
        from warchest.analysis.forecast import forecasting

        checked = validated(forecasting.Horizon, horizon, "The forecast")
        told = forecasting.with_stand_ins(state, revealed)
        made = forecasting.forecast(told, force, loaded, assumptions, checked, in_force)
        guessed = made.choices and len(revealed) < len(state.tracks)
        return replace(made, notes=(*made.notes, _STAND_INS)) if guessed else made

    return forecast


def _pack(pack: PackOrName) -> PointsRules:
    return pack if isinstance(pack, PointsRules) else SYSTEM.load_pack(pack).of_family(PointsRules)


def plan(
    campaign: Gate,
    name: str | None,
    track: str | None,
    keep: Iterable[str] = (),
    fee: int | None = None,
    after: Chaos | None = None,
) -> "Plan":
    """`after` is a state to plan from in place of the present. A unit that is new in it is not sold."""
    from warchest.analysis.planner import best_plan

    if fee is not None and not 0 <= fee <= LARGEST_NUMBER:
        raise Impossible("The WP to keep in hand should be 0 or more, and of at most 15 digits.", field="fee")
    state, force, rules = _seen(campaign, name)
    kept = {pick("unit", unit, SYSTEM.names(state, "unit", force.id)) for unit in keep}
    if after:
        kept |= after.force(force.id).units.keys() - force.units.keys()
        state, force = after, after.force(force.id)
    ahead = _next_track(state, force, track)
    return best_plan(state, force, rules, ahead, (ahead.cost if ahead else 0) if fee is None else fee, kept)


def _next_track(state: Chaos, force: Force, name: str | None) -> Track | None:
    if name:
        return state.track(pick("track", name, SYSTEM.names(state, "track", force.id)))
    return state.track(force.sortie.track) if force.sortie else debt.cheapest_open(state, force)
