"""The forecast and the planner, as one person may see them. numpy and HiGHS load only when they are used."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from warchest.analysis.forecast.record import Assumption, checked_edits, weighed
from warchest.base.errors import Impossible
from warchest.base.limits import LARGEST_NUMBER
from warchest.base.names import pick
from warchest.gate import Gate, access
from warchest.gate.drafts import DraftBody, Sight
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.editions import Edition
from warchest.systems.chaos.state import Chaos
from warchest.workflows.foresight.questions import Question, Standpoint, analyst_for

if TYPE_CHECKING:
    from warchest.analysis.contracts.outlook import Advice, ContractForecast
    from warchest.analysis.forecast.outlook import Forecast
    from warchest.analysis.planner.plan import Plan

PackOrName = Edition | str | Path


class AssumptionEdits(DraftBody):
    filed_as = "assumptions|{}"  # the force
    upgrades = (lambda edits: {"edits": edits},)

    edits: dict[str, float] = {}

    def seen_by(self, sight: Sight) -> Self:
        return self


def standpoint(campaign: Gate, name: str | None) -> Standpoint:
    with campaign.reading():
        state = campaign.state(SYSTEM)
        return Standpoint(
            state, state.force(campaign.scope(SYSTEM, name)), campaign.rules(SYSTEM), campaign.viewer
        )


def edits_of(campaign: Gate, at: Standpoint, changes: Mapping[str, Any] = {}) -> dict[str, float]:
    """The GM's, with these changes. None forgets one."""
    draft, model = campaign.drafts.get(AssumptionEdits, at.force.id), analyst_for(at.rules).assumed(at)
    checked_edits(
        model, {key: 1 for key, value in changes.items() if value is None}
    )  # a misspelt key is told
    edits = {**(draft.body.edits if draft else {}), **changes}
    return checked_edits(model, {key: value for key, value in edits.items() if value is not None})


def _assumptions(campaign: Gate, at: Standpoint, changes: Mapping[str, Any]) -> tuple[Assumption, ...]:
    analyst = analyst_for(at.rules)
    return weighed(analyst.assumed(at), analyst.record(at), edits_of(campaign, at, changes))


def assume(campaign: Gate, name: str | None, changes: Mapping[str, Any]) -> tuple[Assumption, ...]:
    at = standpoint(campaign, name)
    if changes:
        access.require_gm(campaign.viewer, "change the forecast's assumptions")
        with campaign.writing():
            campaign.drafts.put(
                AssumptionEdits(edits=edits_of(campaign, at, changes)), at.force.id, seen=None
            )
    return _assumptions(campaign, at, {})


def forecaster(
    campaign: Gate,
    name: str | None,
    asked: Question,
    packs: tuple[PackOrName | None, PackOrName | None] = (None, None),
    changes: Mapping[str, Any] = {},
) -> Callable[[], "Forecast | ContractForecast"]:
    """Reads the campaign now. What it returns does the slow part, and needs the file no more."""
    at = standpoint(campaign, name)
    loaded = [pack_beside(at.rules, pack) for pack in (packs[0] or at.rules, packs[1]) if pack]
    return partial(analyst_for(at.rules).forecast, at, loaded, _assumptions(campaign, at, changes), asked)


def adviser(
    campaign: Gate, name: str | None, asked: Question, changes: Mapping[str, Any] = {}
) -> Callable[[], "Advice"]:
    """As `forecaster`, for the negotiations of a contract."""
    from warchest.workflows.foresight import contracts

    at = standpoint(campaign, name)
    return partial(contracts.advise, at, _assumptions(campaign, at, changes), asked)


def pack_beside(in_force: Edition, pack: PackOrName) -> Edition:
    """One to forecast by, in place of the campaign's."""
    loaded = pack if isinstance(pack, Edition) else SYSTEM.load_pack(pack)
    if loaded.family != in_force.family:
        raise Impossible(
            f"The {loaded.name} rules are {loaded.family}, and this campaign plays {in_force.family}."
        )
    return loaded.played_as(in_force.game.play)


def plan(
    campaign: Gate,
    name: str | None,
    track: str | None,
    keep: Iterable[str] = (),
    fee: int | None = None,
    after: Chaos | None = None,
) -> "Plan":
    """`after` is a state to plan from in place of the present. A unit that is new in it is not sold."""
    if fee is not None and not 0 <= fee <= LARGEST_NUMBER:
        raise Impossible(
            "The sum to keep in hand should be 0 or more, and of at most 15 digits.", field="fee"
        )
    at = standpoint(campaign, name)
    kept = {pick("unit", unit, SYSTEM.names(at.state, "unit", at.force.id)) for unit in keep}
    if after:
        kept |= after.force(at.force.id).units.keys() - at.force.units.keys()
        at = at._replace(state=after, force=after.force(at.force.id))
    return analyst_for(at.rules).plan(at, track, fee, kept)
