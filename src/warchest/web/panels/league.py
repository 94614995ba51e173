"""A league's standings, games and chart, as the League page and the public page both draw them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from warchest.campaign import Campaign
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.battles import Result
from warchest.systems.chaos.branches import beats
from warchest.systems.chaos.fixtures import Fixture, fixtures, round_track
from warchest.systems.chaos.league.standings import Placing, placings
from warchest.web.charts import Plot, Scale
from warchest.workflows.league.history import Moment, history

STEPS = 6  # of the axis, which is always tall enough for them to be whole numbers
LINES_PICKED_OUT = 4  # more than these cannot be told apart on a phone


class Trace(NamedTuple):
    """A force's line. It has a gap wherever the force was not playing."""

    placing: Placing
    points: list[tuple[float, float]]
    path: str


class Chart(NamedTuple):
    moments: Sequence[Moment]
    plot: Plot
    picked: list[Trace]
    others: list[Trace]


def overview(campaign: Campaign, *first: str) -> dict[str, Any]:
    """`first` are the forces whose lines the chart picks out, before the leaders'."""
    with campaign.reading():
        state, rules, moments = campaign.state(SYSTEM), campaign.rules(SYSTEM), history(campaign)
    table, track = placings(state, rules), round_track(state)
    before = next((it for it in reversed(moments[:-1]) if it.scores != moments[-1].scores), None)
    return {
        "state": state,
        "rules": rules,
        "measured": rules.leagues.measured(rules),
        "table": table,
        "places_before": before.places if before else {},
        "round_number": len(state.league.rounds),
        "round_track": state.track(track).name if track else "",
        "games": [(game, _outcome(game)) for game in fixtures(state)],
        "dropped_out": [force.name for force in state.forces.values() if force.retired],
        "chart": _chart(moments, table, first) if len(moments) > 1 and table else None,
    }


def _outcome(game: Fixture) -> str:
    if game.result is None:
        return "Under way" if game.force.in_track else ""
    own, theirs = game.result.victory, it.victory if (it := _result_against(game)) else "none"
    if beats(own, theirs):
        return f"{game.force.name} won"
    if game.rival is None:
        return f"{game.force.name} did not win"
    return f"{game.rival.name} won" if beats(theirs, own) else "Neither won"


def _result_against(game: Fixture) -> Result | None:
    """The rival's side of the same battle: as many meetings into its history as into this force's."""
    if not game.rival:
        return None
    own = [it for it in game.force.history if game.rival.id in it.against]
    theirs = [it for it in game.rival.history if game.force.id in it.against]
    return next((other for one, other in zip(own, theirs, strict=False) if one is game.result), None)


def _chart(moments: Sequence[Moment], table: Sequence[Placing], first: Sequence[str]) -> Chart:
    scores = [
        moment.scores[it.force.id] for moment in moments for it in table if it.force.id in moment.scores
    ]
    plot = Plot((), Scale.over([*scores, max(scores) + STEPS], STEPS, with_zero=False), len(moments))

    def trace(placing: Placing) -> Trace:
        id_, points, path = placing.force.id, [], []
        for at, moment in enumerate(moments):
            if id_ in moment.scores:
                points.append(point := (plot.x(at), plot.scale.y(moment.scores[id_])))
                path.append(f"{'L' if at and id_ in moments[at - 1].scores else 'M'}{point[0]},{point[1]}")
        return Trace(placing, points, "".join(path))

    traces = list(map(trace, sorted(table, key=lambda it: it.force.id not in first)))
    return Chart(moments, plot, traces[:LINES_PICKED_OUT], traces[LINES_PICKED_OUT:])
