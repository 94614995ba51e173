"""The order of the forces: by rating, then Reputation, then name [default]."""

from typing import NamedTuple

from warchest.base.names import folded
from warchest.systems.chaos.editions import Edition, Ranking
from warchest.systems.chaos.fixtures import playing
from warchest.systems.chaos.state import Chaos, Force


class Placing(NamedTuple):
    place: int
    force: Force
    ranking: Ranking


def placings(state: Chaos, rules: Edition) -> list[Placing]:
    """Of the forces that are not retired, from the top."""
    ranked = [(force, rules.leagues.ranking(force, rules)) for force in playing(state)]
    ranked.sort(key=lambda it: (-it[1].score, -it[1].reputation, folded(it[0].name)))
    return [Placing(place, *it) for place, it in enumerate(ranked, 1)]
