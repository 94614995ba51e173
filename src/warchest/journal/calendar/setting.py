"""Setting the date."""

from typing import Any

from pydantic import Field

from warchest.base.dates import Day, date_told
from warchest.journal.calendar.effects import DateSet
from warchest.journal.commands import Command
from warchest.journal.effects import Decision, Line
from warchest.journal.referee import Referee


class SetDate(Command):
    """Set the date in the campaign's own world, for every force."""

    kind = "calendar.set-date"
    words = "date set"
    heading = "Set the date"
    positional = ("date",)

    date: Day = Field(description="Written as 3050-03-01, or 1 March 3050.")

    def decide(self, ref: Referee[Any, Any]) -> Decision:
        yield Line(text=f"The date is {date_told(self.date)}")
        yield DateSet(date_reached=self.date)
