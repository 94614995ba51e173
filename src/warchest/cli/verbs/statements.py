"""A contract force's books by month and category."""

from collections.abc import Mapping

from warchest.base.exact import shown, signed
from warchest.cli import output
from warchest.cli.exits import note_saved
from warchest.cli.options import READING, ForceName, Reading
from warchest.cli.verbs.spreadsheets import Spreadsheet
from warchest.systems.chaos.effects import Category
from warchest.workflows.records import statements


def show(*, force: ForceName = None, options: Reading = READING) -> None:
    """Show what came in and went out in each month, by category."""
    with options.open() as campaign:
        books = statements.statement(campaign, force)
    rows: list[tuple[str, ...]] = []
    for month in books.months:
        rows += [(month.title, month.contract, signed(month.net), shown(month.sp), shown(month.debt))]
        rows += [("", category, signed(sp), "", "") for category, sp in month.sums.items()]
    rows += [("In all", "", signed(books.net), "", "")]
    rows += [("", category, signed(sp), "", "") for category, sp in books.totals.items()]
    months = [
        {
            "month": it.number,
            "contract": it.contract,
            "sums": _listed(it.sums),
            "net": it.net,
            "sp": it.sp,
            "debt": it.debt,
        }
        for it in books.months
    ]
    table = output.table("", ["Month", "For", "SP>", "In hand>", "Owed>"], rows)
    output.reply(options.json, {"months": months, "totals": _listed(books.totals)}, table)


def _listed(sums: Mapping[Category, int]) -> list[dict[str, object]]:
    return [{"category": category, "sp": sp} for category, sp in sums.items()]


def export(to: Spreadsheet, /, *, force: ForceName = None, options: Reading = READING) -> None:
    """Write the statement as a spreadsheet."""
    with options.open() as campaign:
        statements.export_statement(campaign, to, force)
        note_saved()
    output.reply(options.json, {"file": str(to)}, f"Wrote {to}.")
