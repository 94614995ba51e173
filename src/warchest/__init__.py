"""Warchest: the game master's companion for tabletop war campaigns.

The names in `__all__` are the library, which docs/library.md describes. Everything else may change.
"""

from importlib import import_module
from typing import Any

from warchest.base.errors import BadDice, BadInput, Forbidden, Impossible, Refused, Stale, WarchestError
from warchest.campaign import Campaign, LogEntry, Order, Outcome, Retcon
from warchest.campaign.library import command, command_models, roll_opfor, use_rules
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
    "battle_report",
    "command",
    "command_models",
    "conflict_odds",
    "export_mul",
    "inspect_file",
    "remember_unit_files",
    "roll_opfor",
    "use_rules",
]

# Loaded when first used, so that no command pays for another game's code.
_LAZY = {
    "battle_report": "warchest.campaign.megamek.typed_answers",
    "export_mul": "warchest.campaign.megamek.sending",
    "inspect_file": "warchest.campaign.inspection.files",
    "remember_unit_files": "warchest.campaign.megamek.sending",
    "conflict_odds": "warchest.analysis.conflict.calculator",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)
