"""A force's roster from a file, and its roster and ledger to spreadsheets."""

from collections.abc import Mapping
from pathlib import Path

from warchest.base.files import Document, write_whole
from warchest.exchange.mekbay.links import pasted
from warchest.exchange.roster_layout import RowUse, Steering
from warchest.exchange.roster_table import roster_table
from warchest.exchange.sheet_writing import Table
from warchest.gate import Gate
from warchest.journal import Command
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.state import Force
from warchest.workflows.battle_files.sending import export_mul
from warchest.workflows.records.ledger import ledger
from warchest.workflows.rosters.importing import Answers, RosterImport


def _force(campaign: Gate, name: str | None) -> Force:
    return campaign.state(SYSTEM).force(campaign.scope(SYSTEM, name))


def roster_commands(
    campaign: Gate,
    file: str | Path | Document,
    force: str | None = None,
    *,
    encoding: str | None = None,
    designs: Mapping[str, str] | None = None,
    skip_unknown: bool = False,
    custom: Mapping[str, Mapping[str, str]] | None = None,
    columns: Mapping[str, str] | None = None,
    rows: Mapping[int, RowUse] | None = None,
    cells: Mapping[int, Mapping[str, str]] | None = None,
    worksheet: str = "",
    header_row: int | None = None,
    update: bool = False,
) -> tuple[list[Command], list[str]]:
    """The commands that would add a file's units and pilots to a force, and warnings about the file.

    `designs` says which design a name in the file means. With `skip_unknown`, any other that the catalogue
    lacks is left out, and its pilot is a spare. docs/spreadsheets.md has the rest.
    """
    steering = Steering(columns or {}, rows or {}, cells or {}, worksheet, header_row)
    answers = Answers(steering, designs or {}, custom or {}, skip_unknown, update)
    found = RosterImport(
        campaign, (isinstance(file, str) and pasted(file)) or Document.of(file, encoding), force, answers
    )
    return found.commands, found.warnings


def roster_sheet(campaign: Gate, force: str | None = None) -> Table:
    return roster_table(_force(campaign, force), campaign.state(SYSTEM).profile, campaign.rules(SYSTEM).game)


def ledger_sheet(campaign: Gate, force: str | None = None) -> Table:
    currencies = campaign.rules(SYSTEM).currencies
    balances = {f"{key}_balance": f"{name.removesuffix('s')} balance" for key, name in currencies.items()}
    columns = {"entry": "Entry", "date": "Date", "reason": "For", **currencies, **balances}
    rows = [tuple(getattr(posting, key) for key in columns) for posting in ledger(campaign, force)]
    return Table("Ledger", tuple(columns.values()), rows)


def export_roster(campaign: Gate, path: str | Path, force: str | None = None) -> tuple[str, ...]:
    """As CSV, xlsx or `.mul`, by the file's name. Gives what to know before MegaMek loads it."""
    if Path(path).suffix.lower() == ".mul":
        data, warnings = export_mul(campaign, "roster", force)
    else:
        data, warnings = roster_sheet(campaign, force).saved_as(str(path)), ()
    write_whole(Path(path), data)
    return warnings


def export_ledger(campaign: Gate, path: str | Path, force: str | None = None) -> None:
    """As CSV or xlsx, by the file's name."""
    write_whole(Path(path), ledger_sheet(campaign, force).saved_as(str(path)))
