"""The command that sets the date, for a face that orders it with others."""

from warchest.journal.calendar.setting import SetDate

__all__ = ["SetDate"]
