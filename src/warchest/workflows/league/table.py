"""The league as plain data, for programs: what `league standings` and `league status` print."""

from typing import Any

from warchest.gate import Gate
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.fixtures import fixtures, round_track
from warchest.systems.chaos.league.standings import placings
from warchest.systems.chaos.state import Chaos
from warchest.workflows.league.duties import duties
from warchest.workflows.league.history import history


def standings(campaign: Gate) -> list[dict[str, Any]]:
    with campaign.reading():
        table = placings(campaign.state(SYSTEM), campaign.rules(SYSTEM))
    return [
        {"force": it.force.name, "rating": it.ranking.rating, "reputation": it.ranking.reputation}
        for it in table
    ]


def pairs(state: Chaos) -> list[list[str | None]]:
    """The present round's, by name. None is the GM."""
    return [[it.force.name, it.rival.name if it.rival else None] for it in fixtures(state) if it.is_paired]


def report(campaign: Gate) -> dict[str, Any]:
    with campaign.reading():
        state = campaign.state(SYSTEM)
        league, track = state.league, round_track(state)
        return {
            "round": len(league.rounds),
            "month": league.month,
            "contract": offer.name if (offer := state.offers.get(league.contract)) else None,
            "track": state.track(track).name if track else None,
            "standings": standings(campaign),
            "pairs": pairs(state),
            "duties": [
                {"force": it.force.name, "stage": it.stage, "text": it.text} for it in duties(campaign)
            ],
            "history": [
                {
                    "when": moment.title,
                    "standings": [
                        {"force": state.force(id_).name, "score": score}
                        for id_, score in moment.scores.items()
                        if id_ in state.forces
                    ],
                }
                for moment in history(campaign)
            ],
        }
