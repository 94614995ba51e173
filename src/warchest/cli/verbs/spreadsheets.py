"""Rosters and ledgers, to files."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from warchest.base.exact import shown, signed
from warchest.cli import output
from warchest.cli.exits import note_saved
from warchest.cli.options import READING, ForceName, Reading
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
        postings = ledger(campaign, force)
    rows = (
        (
            p.entry,
            p.reason,
            *(signed(n) if n else "" for n in (p.wp, p.sp, p.cbills)),
            shown(p.wp_balance),
            shown(p.sp_balance),
        )
        for p in postings
    )
    table = output.table("", ["Entry>", "For", "WP>", "SP>", "C-bills>", "WP left>", "SP left>"], rows)
    output.reply(options.json, {"postings": [posting._asdict() for posting in postings]}, table)


def export_ledger(to: Spreadsheet, /, *, force: ForceName = None, options: Reading = READING) -> None:
    """Write the ledger as a spreadsheet."""
    with options.open() as campaign:
        spreadsheets.export_ledger(campaign, to, force)
        note_saved()
    output.reply(options.json, {"file": str(to)}, f"Wrote {to}.")
