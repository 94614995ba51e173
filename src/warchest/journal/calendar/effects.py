"""The one fact that the calendar records."""

from dataclasses import dataclass

from warchest.journal.effects import Dated


@dataclass
class Calendar:
    date: str = ""  # as the GM last set it


class DateSet(Dated):
    kind = "calendar.date-set"

    def apply(self, state: Calendar) -> None:
        state.date = self.date_reached
