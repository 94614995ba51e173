"""How a warchest rose and fell with each track."""

from warchest.systems.chaos.state import Force
from warchest.systems.chaos.warchest_points import purse
from warchest.systems.chaos.warchest_points.rules import PointsRules


def fortunes(force: Force, rules: PointsRules, opening: int, tracks: int) -> list[tuple[str, int]]:
    """WP before and after each of the latest tracks, with SP counted at today's rate."""
    results = force.history[-tracks:]
    first = [("At the start", opening)] if results == force.history else []
    played = [
        (f"{when} {result.name}", result.wp + purse.wp_for(result.sp, force, rules) - unearned)
        for result in results
        for when, unearned in (("Going into", result.earned), ("After", 0))
    ]
    points, now = [*first, *played], purse.means(force, rules)
    return points if played and played[-1][1] == now else [*points, ("Now", now)]
