"""Warchest: the game master's companion for tabletop war campaigns.

The library is the names in `__all__`, as docs/library.md describes them. Everything else may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from warchest.base.errors import BadDice, BadInput, Forbidden, Impossible, Refused, Stale, WarchestError
from warchest.release import RELEASE

if TYPE_CHECKING:
    from warchest.analysis.conflict.calculator import conflict_odds
    from warchest.campaign import Campaign, LogEntry, Order, Outcome
    from warchest.campaign.look_ups import crew_odds, import_catalog, price, roll_opfor, search_catalog
    from warchest.gate.commands import command, command_models
    from warchest.workflows.battle_files.sending import export_mul, mekbay_link, remember_unit_files
    from warchest.workflows.battle_files.typed_answers import battle_report
    from warchest.workflows.inspection.files import inspect_file
    from warchest.workflows.records.histories import pilot_history, unit_history
    from warchest.workflows.records.ledger import ledger
    from warchest.workflows.records.statements import export_statement, statement
    from warchest.workflows.retcons.request import Retcon
    from warchest.workflows.rosters.spreadsheets import export_ledger, export_roster, roster_commands
    from warchest.workflows.rulebooks import change_game, set_rules, use_rules
    from warchest.workflows.tracks.importing import track_commands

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
    "change_game",
    "command",
    "command_models",
    "conflict_odds",
    "crew_odds",
    "export_ledger",
    "export_mul",
    "export_roster",
    "export_statement",
    "import_catalog",
    "inspect_file",
    "ledger",
    "mekbay_link",
    "pilot_history",
    "price",
    "remember_unit_files",
    "roll_opfor",
    "roster_commands",
    "search_catalog",
    "set_rules",
    "statement",
    "track_commands",
    "unit_history",
    "use_rules",
]

# Loaded when first used, so that no command pays for code that it does not run.
_LAZY = {
    "campaign": ("Campaign", "LogEntry", "Order", "Outcome"),
    "gate.commands": ("command", "command_models"),
    "workflows.rulebooks": ("change_game", "set_rules", "use_rules"),
    "workflows.retcons.request": ("Retcon",),
    "analysis.conflict.calculator": ("conflict_odds",),
    "workflows.records.histories": ("pilot_history", "unit_history"),
    "workflows.records.ledger": ("ledger",),
    "workflows.records.statements": ("export_statement", "statement"),
    "workflows.rosters.spreadsheets": ("export_ledger", "export_roster", "roster_commands"),
    "workflows.tracks.importing": ("track_commands",),
    "workflows.inspection.files": ("inspect_file",),
    "campaign.look_ups": ("crew_odds", "import_catalog", "price", "roll_opfor", "search_catalog"),
    "workflows.battle_files.sending": ("export_mul", "mekbay_link", "remember_unit_files"),
    "workflows.battle_files.typed_answers": ("battle_report",),
}


def __getattr__(name: str) -> object:
    for module, names in _LAZY.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
