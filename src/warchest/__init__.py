"""Warchest: the game master's companion for tabletop war campaigns.

The library is the names in `__all__`, as docs/library.md describes them. Everything else may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from warchest.base.errors import BadDice, BadInput, Forbidden, Impossible, Refused, Stale, WarchestError
from warchest.campaign import Campaign, LogEntry, Order, Outcome, Retcon
from warchest.campaign.library import command, command_models, roll_opfor, set_rules, use_rules
from warchest.release import RELEASE

if TYPE_CHECKING:
    from warchest.analysis.conflict.calculator import conflict_odds
    from warchest.campaign.chaos.histories import pilot_history, unit_history
    from warchest.campaign.chaos.ledger import ledger
    from warchest.campaign.chaos.spreadsheets import export_ledger, export_roster, roster_commands
    from warchest.campaign.chaos.track_files import track_commands
    from warchest.campaign.inspection.files import inspect_file
    from warchest.campaign.look_ups import crew_odds, import_catalog, price, search_catalog
    from warchest.campaign.megamek.sending import export_mul, remember_unit_files
    from warchest.campaign.megamek.typed_answers import battle_report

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
    "crew_odds",
    "export_ledger",
    "export_mul",
    "export_roster",
    "import_catalog",
    "inspect_file",
    "ledger",
    "pilot_history",
    "price",
    "remember_unit_files",
    "roll_opfor",
    "roster_commands",
    "search_catalog",
    "set_rules",
    "track_commands",
    "unit_history",
    "use_rules",
]

# Loaded when first used, so that no command pays for code that it does not run.
_LAZY = {
    "analysis.conflict.calculator": ("conflict_odds",),
    "campaign.chaos.histories": ("pilot_history", "unit_history"),
    "campaign.chaos.ledger": ("ledger",),
    "campaign.chaos.spreadsheets": ("export_ledger", "export_roster", "roster_commands"),
    "campaign.chaos.track_files": ("track_commands",),
    "campaign.inspection.files": ("inspect_file",),
    "campaign.look_ups": ("crew_odds", "import_catalog", "price", "search_catalog"),
    "campaign.megamek.sending": ("export_mul", "remember_unit_files"),
    "campaign.megamek.typed_answers": ("battle_report",),
}


def __getattr__(name: str) -> object:
    for module, names in _LAZY.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
