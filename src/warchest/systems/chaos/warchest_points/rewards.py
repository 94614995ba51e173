"""What a track pays."""

from typing import NamedTuple

from warchest.base.exact import shown, signed
from warchest.journal import Decision, Line
from warchest.systems.chaos.battles import Sortie
from warchest.systems.chaos.editions import Earnings
from warchest.systems.chaos.effects import Posted
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.tracks import Track, Victory


def itemised(track: Track, sortie: Sortie, victory: Victory) -> list[tuple[str, int]]:
    """Objectives pay whatever the result; options only on a victory, and never an imposed one."""
    earned = []
    for objective in track.objectives:
        if count := sortie.objectives.get(objective.name):
            times = f" ({count} × {shown(objective.wp)})" if objective.each else ""
            earned.append((objective.name + times, count * objective.wp))
    for option in track.options:
        if option.name in sortie.options:
            unpaid = (
                ", imposed" if option.name == sortie.imposed else ", no victory" if victory == "none" else ""
            )
            earned.append((f"{option.name} (option{unpaid})", 0 if unpaid else option.wp))
    return earned


def earnings(force: Force, track: Track, sortie: Sortie, victory: Victory) -> Earnings:
    items = itemised(track, sortie, victory)
    total = total_of(track, sortie, victory)
    working = tuple(f"{what}: {signed(wp)}" for what, wp in items)
    postings = tuple(
        Posted(force=force.id, wp=wp, reason=f"{track.name}: {what}") for what, wp in items if wp
    )
    return Earnings(total, f"{signed(total)} WP", working, postings)


def total_of(track: Track, sortie: Sortie, victory: Victory) -> int:
    return sum(wp for _what, wp in itemised(track, sortie, victory))


def warnings(force: Force) -> Decision:
    if force.wp < 0:
        text = f"{force.name} owes {shown(-force.wp)} WP, and buys nothing until that is repaid"
        yield Line(text=text, warning=True)


class Prizes(NamedTuple):
    objectives: int
    options: int
    or_more: bool  # some objective pays for each item


def prizes(track: Track) -> Prizes:
    """The most that a track offers."""
    paying = [objective for objective in track.objectives if objective.wp > 0]
    options = sum(option.wp for option in track.options)
    return Prizes(sum(it.wp for it in paying), options, any(it.each for it in paying))
