"""The track map as tables, with what each track costs, risks and pays."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from warchest.analysis.forecast.assumptions import CHANCES, Assumptions, Fight
from warchest.analysis.forecast.billets import MEASURES, wreck_grade
from warchest.analysis.forecast.draws import CERTAIN, Flags, Ints, threshold
from warchest.base.names import folded
from warchest.systems.chaos.arc import next_arc, open_tracks, opened_by
from warchest.systems.chaos.battles import Sortie
from warchest.systems.chaos.branches import Branch, Victory
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.tracks import Track
from warchest.systems.chaos.warchest_points.rewards import total_of
from warchest.systems.chaos.warchest_points.rules import PointsRules

_PARTS = 10**6  # a cap is kept in millionths of the force, or exactly where its fraction is simpler


class Stake(NamedTuple):
    """An objective or an option: how likely it is to be met or taken, and what it then pays."""

    threshold: int = 0
    in_victory: int = 0
    in_defeat: int = 0
    imposed: bool = False  # on a force that has just had a refit, which it then pays nothing


class Terms(NamedTuple):
    """The last axis has a column for each track, and one more for the sortie as the force has prepared it."""

    chances: dict[str, Ints]
    stakes: Ints  # by Stake's fields, and a row for each stake
    met_in_defeat: Flags  # a row for each stake: the penalties, and whatever the sortie has met already
    measure: Ints
    cap: Ints  # the numerator, and the denominator


class Condition(NamedTuple):
    """What earns a branch. Objectives are numbered as the track's stakes are."""

    victories: tuple[Victory, ...]
    met: list[int]
    missed: list[int]


class Fork(NamedTuple):
    """A track whose branches open others. Those earned, as the bits of a number, count on from `column`."""

    column: int
    conditions: list[Condition]
    goals: list[int]  # the objectives that a total victory meets


class Route(NamedTuple):
    """Tracks are numbered in the order written. The number after the last pads short lists, and is closed."""

    ids: list[str]
    cost: Ints
    opens: Ints  # a column for each track, listing those that it opens unless they are closed
    forks: dict[int, Fork]  # by track. Their columns of `opens` follow the padding's
    closed: Flags
    repeatable: Flags
    open_now: Ints
    new_arc: list[str]
    terms: Terms


def route_of(
    state: Chaos, force: Force, rules: PointsRules, assumed: Assumptions, fights: Mapping[str, Fight]
) -> Route:
    ids, tracks = list(state.tracks), list(state.tracks.values())
    number, nowhere = {id_: place for place, id_ in enumerate(ids)}, len(ids)
    opens = [[number[id_] for id_ in opened_by(state, track, ())] for track in tracks] + [[]]
    forks = {}
    for place, track in enumerate(tracks):
        if branches := [branch for branch in track.branches if branch.next]:
            forks[place] = _fork(track, branches, len(opens))
            for bits in range(1 << len(branches)):
                earned = [branch for bit, branch in enumerate(branches) if bits >> bit & 1]
                opens.append([number[id_] for id_ in opened_by(state, track, (), earned)])
    widest = max(1, *map(len, opens))
    sortie = force.sortie or Sortie(track=ids[0], measure="bv")
    columns = [*((id_, None) for id_ in ids), (sortie.track, sortie)]
    return Route(
        ids=ids,
        cost=np.array([*(track.cost for track in tracks), 0]),
        opens=np.array([row + [nowhere] * (widest - len(row)) for row in opens]).T.copy(),
        forks=forks,
        closed=np.array([*(id_ in force.closed and not state.tracks[id_].repeatable for id_ in ids), True]),
        repeatable=np.array([*(track.repeatable for track in tracks), False]),
        open_now=np.array([number[id_] for id_ in open_tracks(state, force)], np.intp),
        new_arc=next_arc(state, force),
        terms=_terms([(state.tracks[id_], own, fights[id_]) for id_, own in columns], rules, assumed),
    )


def _fork(track: Track, branches: list[Branch], column: int) -> Fork:
    stake = {folded(goal.name): place for place, goal in enumerate(track.objectives)}

    def stakes(names: tuple[str, ...]) -> list[int]:
        return [stake[name] for name in map(folded, names) if name in stake]

    conditions = [  # an objective that has since been removed is never met
        Condition(
            it.victories if len(stakes(it.met)) == len(it.met) else (), stakes(it.met), stakes(it.missed)
        )
        for it in branches
    ]
    return Fork(column, conditions, [place for place, goal in enumerate(track.objectives) if goal.wp > 0])


def _terms(
    columns: list[tuple[Track, Sortie | None, Fight]], rules: PointsRules, assumed: Assumptions
) -> Terms:
    chances, stakes, measures, caps = [], [], [], []
    for track, sortie, fight in columns:
        no_salvage = {} if track.salvage and wreck_grade(rules) else {"salvage": 0.0}
        chances.append({key: threshold(p) for key, p in (assumed.against(fight) | no_salvage).items()})
        stakes.append(_stakes(track, sortie, chances[-1], assumed.items))
        measures.append(MEASURES.index(sortie.measure if sortie else track.measure_under(rules)))
        caps.append(min(Fraction(track.deploy_percent, 100), Fraction(1)).limit_denominator(_PARTS))
    most = max(1, *map(len, stakes))
    anyway = [
        [goal.wp <= 0 or bool(sortie and goal.name in sortie.objectives) for goal in track.objectives]
        for track, sortie, _fight in columns
    ]
    return Terms(
        chances={key: np.array([column[key] for column in chances], np.uint16) for key in CHANCES},
        stakes=np.array([column + [Stake()] * (most - len(column)) for column in stakes]).T.copy(),
        met_in_defeat=np.array([row + [False] * (most - len(row)) for row in anyway]).T.copy(),
        measure=np.array(measures),
        cap=np.array([cap.as_integer_ratio() for cap in caps]).T.copy(),
    )


def _stakes(track: Track, sortie: Sortie | None, chances: Mapping[str, int], items: int) -> list[Stake]:
    """Objectives in the order listed, then options. What a sortie has already met or chosen is certain."""
    blank = Sortie(track="", measure="bv", imposed=sortie.imposed if sortie else "")

    def pays(**what: object) -> tuple[int, int]:
        return total_of(track, blank.but(**what), "partial"), total_of(track, blank.but(**what), "none")

    stakes, first = [], next((goal for goal in track.objectives if goal.wp > 0), None)
    for goal in track.objectives:
        met = sortie.objectives.get(goal.name, 0) if sortie else 0
        won, lost = pays(objectives={goal.name: met or (items if goal.each else 1)})
        if met:
            stakes.append(Stake(CERTAIN, won, lost))
        elif goal.wp > 0:
            stakes.append(Stake(CERTAIN if goal is first else chances["objective"], won))
        else:
            stakes.append(Stake(chances["penalty"], won, lost))
    for place, option in enumerate(track.options):
        taken = CERTAIN * (option.name in sortie.options) if sortie else chances["option"]
        stakes.append(Stake(taken, *pays(options=(option.name,)), imposed=not place and not sortie))
    return stakes
