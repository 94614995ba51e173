"""The date that the GM sets. It plugs in as a game does, but has no rules, and every game is told of it."""

from warchest.base.dates import date_told
from warchest.journal.calendar.effects import Calendar
from warchest.journal.system import Fact, System
from warchest.packs import Pack

SYSTEM = System(
    package=__name__,
    title="The calendar",
    scope="calendar",
    new_state=Calendar,
    rules=Pack,
    default_pack="",
    names=lambda state, kind, scope: {},
    view=lambda state, viewer: state,
    report=lambda state, rules, scope: {},
    facts=lambda state: [
        Fact("calendar", "The calendar", "last set to", date_told(state.date) if state.date else "no date")
    ],
)
