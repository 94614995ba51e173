"""Letting time pass between tracks."""

from typing import Annotated

from pydantic import Field

from warchest.base.dates import date_told
from warchest.base.errors import Impossible, WayOut
from warchest.base.exact import counted
from warchest.base.limits import MOST_DAYS
from warchest.journal import Decision, Line
from warchest.systems.chaos import calendars
from warchest.systems.chaos.orders import Ref, SharedSpending
from warchest.systems.chaos.state import Force


class Wait(SharedSpending):
    """Let days pass for a force between tracks, so that its repairs and healing are done."""

    kind = "chaos.wait"
    words = "wait"
    heading = "Let time pass"
    positional = ("days",)

    days: Annotated[int, Field(ge=1, le=MOST_DAYS)] | None = Field(
        None, description="Until everything is ready if left out."
    )

    def is_for_owners(self, force: Force) -> bool:
        """Waiting costs nothing, so whether there is time for it is the GM's word."""
        return False

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        if force.is_committed:
            raise Impossible(f"{force.name} has a track to fight first.")
        out, spare = force.out, ref.rules.days_to_spare(force)
        if not (out or force.date):
            way_out = WayOut("Set the date first.", command="date set")
            raise Impossible("Nothing is waiting to be ready, and the campaign has no date.", way_out)
        longest = max((it.days_out for it in out), default=0)
        if not (days := self.days or min(longest, spare or longest)):
            raise Impossible("Everything is ready. Say how many days pass.", field="days")
        if days > spare:
            way_out = WayOut("Begin the next month instead.", command="month")
            ref.refuse(
                "The month's end", f"This month has {counted(spare, 'day')} left.", way_out, field="days"
            )
        yield from calendars.pass_days(force, days)
        until = f", until {date_told(force.date)}" if force.date else ""
        yield Line(text=f"{force.name} waited {counted(days, 'day')}{until}")
        if ready := [it.name for it in out if not it.days_out]:
            yield Line(text=f"Ready again: {', '.join(ready)}")
        if force.out:
            yield Line(text=f"Still out: {', '.join(it.name for it in force.out)}")
