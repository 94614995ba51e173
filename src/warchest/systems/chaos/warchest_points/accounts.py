"""A warchest over time: its running balances, and how it rose and fell with each track."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from warchest.systems.chaos.effects import Posted
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.warchest_points import purse
from warchest.systems.chaos.warchest_points.rules import PointsRules


class Posting(NamedTuple):
    entry: int
    date: str
    reason: str
    wp: int
    sp: int
    cbills: int
    wp_balance: int
    sp_balance: int
    cbills_balance: int


def with_balances(postings: Iterable[tuple[int, str, Posted]]) -> Iterator[Posting]:
    """Each is given with its entry and its date."""
    wp = sp = cbills = 0
    for entry, date, posted in postings:
        wp, sp, cbills = wp + posted.wp, sp + posted.sp, cbills + posted.cbills
        yield Posting(entry, date, posted.reason, posted.wp, posted.sp, posted.cbills, wp, sp, cbills)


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
