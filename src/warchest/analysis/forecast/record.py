"""Moving the default assumptions towards a force's own record, and laying the GM's edits over them."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from warchest.analysis.forecast.assumptions import DAMAGE, HARM, Assumptions, Fight
from warchest.base.errors import Impossible
from warchest.base.records import Record, validated
from warchest.battletech.designs import GRADES, worse
from warchest.systems.chaos.battles import Result, Sortie
from warchest.systems.chaos.rules import ChaosRules
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.tracks import Track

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
        return isinstance(self.default, float)

    def shown(self, figure: float) -> str:
        return f"{round(100 * figure, 1):g}%" if self.is_chance else f"{figure:,}"


class Seen(NamedTuple):
    fight: Fight
    happened: int
    of: int


def checked_edits(model: type[Record], edits: Mapping[str, Any]) -> dict[str, float]:
    checked = validated(model, edits, "The assumptions").model_dump(exclude_unset=True)
    for milder, graver in pairwise(key for key in HARM if key in checked):
        if checked[graver] > checked[milder]:
            raise Impossible(f'"{milder}" includes "{graver}", so it cannot be less likely.', field=graver)
    return checked


def weighed(
    model: type[Record], seen: Mapping[str, list[Seen]], edits: Mapping[str, float]
) -> tuple[Assumption, ...]:
    fields = model.model_fields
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
    ordered, keys = {}, [key for key in HARM if key in learnt]
    for place, key in enumerate(keys):
        most = min((edits[milder] for milder in keys[:place] if milder in edits), default=1)
        least = max((edits[graver] for graver in keys[place:] if graver in edits), default=0)
        ordered[key] = min(max(learnt[key], least), most)
    return ordered


def _learnt(key: str, default: float, seen: list[Seen]) -> float:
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


def tallied(
    model: type[Record], tracks: Iterable[tuple[Fight, Mapping[str, tuple[int, int]]]]
) -> dict[str, list[Seen]]:
    """From how often each thing happened in each track, and how often it could have."""
    seen: dict[str, list[Seen]] = {key: [] for key in model.model_fields}
    for fight, counts in tracks:
        for key, (happened, of) in counts.items():
            if of > 0:
                seen[key].append(Seen(fight, min(max(happened, 0), of), of))
    return seen


def harm_in(sortie: Sortie, keys: Sequence[str]) -> dict[str, tuple[int, int]]:
    return {
        key: (sum(worse(grade, better) for grade in sortie.fought.values()), len(sortie.fought))
        for key, better in zip(keys, GRADES, strict=False)
    }


def record_of(state: Chaos, force: Force, rules: ChaosRules) -> dict[str, list[Seen]]:
    """Under the 2009 edition."""
    tracks = (
        (
            Fight.of(float(it.opfor_percent), it.opfor_skill, it.sortie.battles, rules),
            _counts(it, state.track(it.sortie.track).played_as(it.sortie.role)),
        )
        for it in force.history
    )
    return tallied(Assumptions, tracks)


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
    } | harm_in(sortie, DAMAGE)
