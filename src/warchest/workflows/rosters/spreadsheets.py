"""A force's roster from a file, and its roster and ledger to spreadsheets."""

from collections.abc import Mapping
from pathlib import Path

from warchest.base.files import Document, write_whole
from warchest.catalog import load_catalog
from warchest.exchange.design_names import DesignNames
from warchest.exchange.megamek.blueprints import remembered
from warchest.exchange.megamek.judging import Judge
from warchest.exchange.megamek.reading import is_mul, read_mul
from warchest.exchange.megamek.rosters import roster_of
from warchest.exchange.roster_sheets import read_roster_sheet
from warchest.exchange.roster_table import roster_table
from warchest.exchange.rosters import RosterFile
from warchest.exchange.sheet_writing import Table
from warchest.gate import Gate
from warchest.journal import Command
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.rules import ChaosRules
from warchest.systems.chaos.state import Force
from warchest.workflows.battle_files.sending import export_mul
from warchest.workflows.records.ledger import ledger
from warchest.workflows.rosters.mustering import muster

_LEDGER_HEADER = ("Entry", "Date", "For", "WP", "SP", "C-bills", "WP balance", "SP balance", "C-bill balance")


def read_roster(document: Document, rules: ChaosRules, names: DesignNames | None = None) -> RosterFile:
    names = names or DesignNames(load_catalog())
    if is_mul(document):
        return roster_of(read_mul(document), Judge(rules, names.catalog, remembered()), names)
    return read_roster_sheet(document, names, rules)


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
) -> tuple[list[Command], list[str]]:
    """The commands that would add a file's units and pilots to a force, and warnings about the file.

    `designs` says which design a name in the file means. With `skip_unknown`, any other that the catalogue
    lacks is left out, and its pilot is a spare.
    """
    document = Document.of(file, encoding)
    names = DesignNames(load_catalog(), designs or {}, skip_unknown)
    roster = read_roster(document, campaign.rules(SYSTEM), names)
    return list(muster(roster, _force(campaign, force))), list(roster.warnings)


def roster_sheet(campaign: Gate, force: str | None = None) -> Table:
    return roster_table(_force(campaign, force))


def ledger_sheet(campaign: Gate, force: str | None = None) -> Table:
    return Table("Ledger", _LEDGER_HEADER, ledger(campaign, force))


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
