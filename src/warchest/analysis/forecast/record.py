"""Moving the default assumptions towards a force's own record, and laying the GM's edits over them."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from warchest.analysis.forecast.assumptions import CHANCES, DAMAGE, Assumptions, Fight
from warchest.base.errors import Impossible
from warchest.base.records import validated
from warchest.battletech.designs import GRADES, worse
from warchest.systems.chaos.battles import Result
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.tracks import Track
from warchest.systems.chaos.warchest_points.rules import PointsRules

DEFAULT_WEIGHT = 4  # a default counts for as much as this many tracks of the record


class Assumption(NamedTuple):
    """`learnt` is the default once the record has moved it. It is the `value` unless the GM edits it."""

    key: str
    text: str
    value: float
    source: Literal["default", "record", "edited"]
    default: float
    learnt: float
    happened: int
    of: int

    @property
    def is_chance(self) -> bool:
        return self.key in CHANCES

    def shown(self, figure: float) -> str:
        return f"{round(100 * figure, 1):g}%" if self.is_chance else f"{figure:,}"


class _Seen(NamedTuple):
    fight: Fight
    happened: int
    of: int


def checked_edits(edits: Mapping[str, Any]) -> dict[str, float]:
    checked = validated(Assumptions, edits, "The assumptions").model_dump(exclude_unset=True)
    for milder, graver in pairwise(key for key in DAMAGE if key in checked):
        if checked[graver] > checked[milder]:
            raise Impossible(f'"{milder}" includes "{graver}", so it cannot be less likely.', field=graver)
    return checked


def assumptions_for(
    state: Chaos, force: Force, rules: PointsRules, edits: Mapping[str, float]
) -> tuple[Assumption, ...]:
    fields, seen = Assumptions.model_fields, _record(state, force, rules)
    learnt = {key: _learnt(key, field.default, seen[key]) for key, field in fields.items()}
    values = learnt | _damage_in_order(learnt, edits) | dict(edits)
    return tuple(
        Assumption(
            key=key,
            text=field.description or key,
            value=values[key],
            source="edited" if key in edits else "record" if seen[key] else "default",
            default=field.default,
            learnt=learnt[key],
            happened=sum(track.happened for track in seen[key]),
            of=sum(track.of for track in seen[key]),
        )
        for key, field in fields.items()
    )


def _damage_in_order(learnt: Mapping[str, float], edits: Mapping[str, float]) -> dict[str, float]:
    """What was not edited gives way, so that graver damage is never the likelier."""
    ordered = {}
    for place, key in enumerate(DAMAGE):
        most = min((edits[milder] for milder in DAMAGE[:place] if milder in edits), default=1)
        least = max((edits[graver] for graver in DAMAGE[place:] if graver in edits), default=0)
        ordered[key] = min(max(learnt[key], least), most)
    return ordered


def _learnt(key: str, default: float, seen: list[_Seen]) -> float:
    """The even-fight chance that would, against the oppositions met, give what happened on average."""
    if not seen:
        return default
    happened = DEFAULT_WEIGHT * default + sum(track.happened / track.of for track in seen)
    low, high = 0.0, 1.0
    while high - low > 1e-7:
        even = (low + high) / 2
        expected = DEFAULT_WEIGHT * even + sum(track.fight.chance(key, even) for track in seen)
        low, high = (even, high) if expected < happened else (low, even)
    return round((low + high) / 2, 4)


def _record(state: Chaos, force: Force, rules: PointsRules) -> dict[str, list[_Seen]]:
    seen: dict[str, list[_Seen]] = {key: [] for key in Assumptions.model_fields}
    for result in force.history:
        fight = Fight.of(float(result.opfor_percent), result.opfor_skill, result.sortie.battles, rules)
        for key, (happened, of) in _counts(
            result, state.track(result.sortie.track).played_as(result.sortie.role)
        ).items():
            if of > 0:
                seen[key].append(_Seen(fight, min(max(happened, 0), of), of))
    return seen


def _counts(result: Result, track: Track) -> dict[str, tuple[int, int]]:
    """How often each thing happened in one track, and how often it could have."""
    sortie, won = result.sortie, result.victory != "none"
    gains = [goal.name in sortie.objectives for goal in track.objectives if goal.wp > 0]
    penalties = [goal.name in sortie.objectives for goal in track.objectives if goal.wp < 0]
    options = [option.name in sortie.options for option in track.options if option.name != sortie.imposed]
    units, pilots = len(sortie.fought), len(sortie.pilots)
    return {
        "victory": (won, 1),
        "objective": (sum(gains) - 1, len(gains) - 1 if won else 0),
        "penalty": (sum(penalties), len(penalties)),
        "option": (sum(options), len(options)),
        "wounded": (len(sortie.wounds), pilots),
        "kill": (len(sortie.kills), pilots),
        "salvage": (len(sortie.wrecks), units if won and track.salvage else 0),
    } | {
        key: (sum(worse(grade, better) for grade in sortie.fought.values()), units)
        for key, better in zip(DAMAGE, GRADES, strict=False)
    }
