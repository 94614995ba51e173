"""Who succeeded in a track, and the rate of combat pay that each side has earned."""

from collections.abc import Mapping
from typing import NamedTuple

from warchest.base.errors import Impossible
from warchest.base.exact import shown
from warchest.systems.chaos.battles import Sortie
from warchest.systems.chaos.branches import Victory
from warchest.systems.chaos.contracts.company import TrackResult
from warchest.systems.chaos.fighting import objectives_met
from warchest.systems.chaos.reports import Report
from warchest.systems.chaos.tracks import Track


class Score(NamedTuple):
    points: int
    met_any: bool
    met_all: bool
    has_one_objective: bool

    def beats(self, other: "Score") -> bool:
        return self.met_any and self.points > other.points


def score_of(track: Track, met: Mapping[str, int], stated: int | None) -> Score:
    """`track` has one side's objectives. With points alone, all are met once the points would cover them."""
    goals = [goal for goal in track.objectives if goal.wp > 0]
    points = sum(goal.wp * met.get(goal.name, 0) for goal in track.objectives)
    if stated is None or (met and stated == points):
        return Score(
            points,
            any(met.get(it.name) for it in goals),
            all(met.get(it.name) for it in goals),
            len(goals) == 1,
        )
    if met:
        raise Impossible(
            f"The objectives that were met come to {shown(points)} points, not {shown(stated)}.",
            field="points",
        )
    return Score(
        stated, stated > 0, bool(goals) and stated >= sum(goal.wp for goal in goals), len(goals) == 1
    )


def scores_in(report: Report, sortie: Sortie, whole: Track) -> tuple[Score, Score]:
    """The reporting side's, and its enemy's."""
    own = whole.played_as(sortie.role)
    theirs = whole.played_as("defender" if sortie.role == "attacker" else "attacker")
    return (
        score_of(own, objectives_met(report, sortie, own), report.points),
        score_of(
            theirs,
            objectives_met(report.but(objectives=report.enemy_objectives), sortie, theirs),
            report.enemy_points,
        ),
    )


def victory_of(own: Score, enemy: Score) -> Victory:
    """Total where all its objectives were met. A side with only one also needs the enemy to have met none."""
    if not own.beats(enemy):
        return "none"
    return "total" if own.met_all and not (own.has_one_objective and enemy.met_any) else "partial"


def result_of(own: Score, enemy: Score) -> TrackResult:
    return "success" if own.beats(enemy) else "tie" if own.points == enemy.points else "failure"


def rate_for(victory: Victory, *, met_any: bool, was_hurt: bool) -> str:
    """The key of the best rate that applies, in the pack's `combat_pay`."""
    if victory != "none":
        return "all_objectives" if victory == "total" else "success"
    return "failure" if met_any else "nothing_met" if was_hurt else "nothing_met_and_unhurt"
