"""Dates in a campaign's own world. One is held as `3050-03-01`, which sorts; empty is no date."""

from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import Annotated

from pydantic import BeforeValidator

from warchest.base.errors import Impossible


def _read(typed: object) -> str:
    for pattern in "%Y-%m-%d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y":
        with suppress(ValueError):
            return datetime.strptime(str(typed).replace(",", " ").strip(), pattern).date().isoformat()
    raise ValueError("should be a real date, written as 3050-03-01 or 1 March 3050")


Day = Annotated[str, BeforeValidator(_read)]


def date_told(day: str) -> str:
    """`1 March 3050`."""
    it = date.fromisoformat(day)
    return f"{it.day} {it:%B} {it.year}"


def year_of(day: str) -> int | None:
    return date.fromisoformat(day).year if day else None


def days_after(day: str, days: int) -> str:
    try:
        return (date.fromisoformat(day) + timedelta(days)).isoformat()
    except OverflowError:
        raise Impossible(f"The calendar ends with the year {date.max.year}. Set an earlier date.") from None


def days_between(earlier: str, later: str) -> int:
    return (date.fromisoformat(later) - date.fromisoformat(earlier)).days


def days_to_next_month(day: str) -> int:
    within_it = days_after(date.fromisoformat(day).replace(day=1).isoformat(), 31)
    return days_between(day, date.fromisoformat(within_it).replace(day=1).isoformat())
