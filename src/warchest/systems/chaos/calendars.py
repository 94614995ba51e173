"""Each force's own calendar. Forces go on apart, so that none rests on another, until they meet in battle."""

from collections.abc import Sequence

from warchest.base.dates import date_told, days_after, days_between, days_to_next_month
from warchest.base.exact import counted
from warchest.base.prose import possessive
from warchest.battletech.designs import Design
from warchest.journal import Decision, Line
from warchest.systems.chaos.editions import AnyRef
from warchest.systems.chaos.effects import TimePassed
from warchest.systems.chaos.rules import ChaosRules
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.tracks import Track

DAYS_IN_A_MONTH = 30  # in a campaign with no date


def date_after(force: Force, days: int) -> str:
    return force.date and days_after(force.date, days)


def rest_of_the_month(force: Force) -> int:
    """The days until the next begins."""
    return days_to_next_month(force.date) if force.date else DAYS_IN_A_MONTH


def pass_days(force: Force, days: int) -> Decision:
    """Nothing is recorded where there is no date and nobody is waiting."""
    if days and (force.date or force.out):
        yield TimePassed(scope=force.id, days=days, date_reached=date_after(force, days))


def see_out_the_month(force: Force) -> Decision:
    return pass_days(force, rest_of_the_month(force))


def days_ahead(state: Chaos) -> int:
    """How far the furthest force has gone since the GM set the date."""
    furthest = max((it.date for it in state.forces.values()), default="")
    return days_between(state.date, furthest) if furthest else 0


def meet(forces: Sequence[Force]) -> Decision:
    """Those that are behind wait for the one that is furthest on."""
    date = max(it.date for it in forces)
    for force in forces:
        if force.date < date:
            yield Line(
                text=f"{possessive(force.name)} calendar moves on to {date_told(date)}, for the battle"
            )
            yield from pass_days(force, days_between(force.date, date))


def track_days(track: Track, rules: ChaosRules) -> int:
    return rules.time.track_days if track.days is None else track.days


def end_track(forces: Sequence[Force], track: Track, rules: ChaosRules) -> Decision:
    days = track_days(track, rules)
    for force in forces:
        yield from pass_days(force, days)
    if date := forces[0].date:
        took = f"{track.name} took {counted(days, 'day')}"
        working = rules.marked("time.track_days", took) if track.days is None else took
        yield Line(text=f"The date is {date_told(date)}", working=(working,))


def begin_month(force: Force) -> Decision:
    yield from see_out_the_month(force)
    if force.date:
        yield Line(text=f"The date is {date_told(force.date)}")


def require_built(force: Force, design: Design, ref: AnyRef, field: str = "design") -> None:
    if not design.is_built_by(force.year):
        cause = f"The {design.name} is not built until {design.year}, and it is {force.year}."
        ref.refuse("Not built yet", cause, "Choose an older design.", field=field)
