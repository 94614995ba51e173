"""Warchest: the game master's companion for tabletop war campaigns.

The names in `__all__` are the library, which docs/library.md describes. Everything else may change.
"""

from warchest.base.errors import BadDice, BadInput, Forbidden, Impossible, Refused, Stale, WarchestError
from warchest.campaign import Campaign, LogEntry, Order, Outcome, Retcon
from warchest.campaign.library import command, command_models, use_rules
from warchest.release import RELEASE

__version__ = RELEASE
__all__ = [
    "BadDice",
    "BadInput",
    "Campaign",
    "Forbidden",
    "Impossible",
    "LogEntry",
    "Order",
    "Outcome",
    "Refused",
    "Retcon",
    "Stale",
    "WarchestError",
    "command",
    "command_models",
    "use_rules",
]
