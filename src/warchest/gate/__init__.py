"""The one way to a campaign's journal and drafts, and the judge of who may see and do what. Knows no game.

The names here are what the faces need of the journal, besides those in `warchest.journal` itself.
"""

from warchest.gate.campaign_file import SYSTEMS
from warchest.gate.gate import Gate
from warchest.gate.log import LogEntry
from warchest.gate.orders import Order, Outcome
from warchest.journal.adoption import RULES, AdoptRules
from warchest.journal.codec import as_data
from warchest.journal.differences import Difference
from warchest.journal.entries import EVERYTHING
from warchest.journal.resolving import resolve, resolve_scope
from warchest.journal.system import CALENDAR, Rules, State
from warchest.journal.viewers import Role
from warchest.journal.world import World

__all__ = [
    "CALENDAR",
    "EVERYTHING",
    "RULES",
    "SYSTEMS",
    "AdoptRules",
    "Difference",
    "Gate",
    "LogEntry",
    "Order",
    "Outcome",
    "Role",
    "Rules",
    "State",
    "World",
    "as_data",
    "resolve",
    "resolve_scope",
]
