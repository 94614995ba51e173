"""Rosters and ledgers, to files."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from warchest.base.exact import shown, signed
from warchest.cli import output
from warchest.cli.exits import note_saved
from warchest.cli.options import READING, ForceName, Reading
from warchest.systems.chaos import SYSTEM
from warchest.workflows.records.ledger import ledger
from warchest.workflows.rosters import spreadsheets

Spreadsheet = Annotated[Path, Parameter(help="The .csv or .xlsx file to write.")]


def export_roster(
    to: Annotated[Path, Parameter(help="The .csv, .xlsx or .mul file to write.")],
    /,
    *,
    force: ForceName = None,
    options: Reading = READING,
) -> None:
    """Write the roster as a file that `roster import` reads back."""
    with options.open() as campaign:
        warnings = spreadsheets.export_roster(campaign, to, force)
        note_saved()
    output.reply(options.json, {"file": str(to)}, f"Wrote {to}.")
    for warning in warnings:
        output.warn(warning)


def show_ledger(*, force: ForceName = None, options: Reading = READING) -> None:
    """List every posting, with the balances after it."""
    with options.open() as campaign:
        postings, currencies = ledger(campaign, force), campaign.rules(SYSTEM).currencies
    spendable = list(currencies)[:2]  # a terminal has no room for every balance
    rows = (
        (
            posting.entry,
            posting.reason,
            *(signed(amount) if (amount := getattr(posting, key)) else "" for key in currencies),
            *(shown(getattr(posting, f"{key}_balance")) for key in spendable),
        )
        for posting in postings
    )
    columns = [*(f"{it}>" for it in currencies.values()), *(f"{currencies[key]} left>" for key in spendable)]
    table = output.table("", ["Entry>", "For", *columns], rows)
    output.reply(options.json, {"postings": [posting._asdict() for posting in postings]}, table)


def export_ledger(to: Spreadsheet, /, *, force: ForceName = None, options: Reading = READING) -> None:
    """Write the ledger as a spreadsheet."""
    with options.open() as campaign:
        spreadsheets.export_ledger(campaign, to, force)
        note_saved()
    output.reply(options.json, {"file": str(to)}, f"Wrote {to}.")
