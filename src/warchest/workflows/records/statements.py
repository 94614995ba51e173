"""A contract force's statement by month and category, and the same as a spreadsheet."""

from collections.abc import Sequence
from pathlib import Path

from warchest.base.files import write_whole
from warchest.exchange.sheet_writing import Table
from warchest.gate import Gate
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.contracts.rules import ContractRules
from warchest.systems.chaos.contracts.statements import Statement, statement_from
from warchest.workflows.records.ledger import effects_on


def statement(campaign: Gate, force: str | None = None) -> Statement:
    """Money is no secret, so every viewer has the same one."""
    campaign.rules(SYSTEM).of_family(ContractRules)
    return statement_from(effect for _home, effect in effects_on(campaign, campaign.scope(SYSTEM, force)))


def statement_sheet(campaign: Gate, force: str | None = None) -> Table:
    """A row for each month, and one of totals."""
    books = statement(campaign, force)
    totals = books.totals
    header = ("Month", "Contract", *(category.capitalize() for category in totals), "Net", "In hand", "Owed")
    rows: list[Sequence[str | int]] = [
        (it.number, it.contract, *(it.sums.get(category, 0) for category in totals), it.net, it.sp, it.debt)
        for it in books.months
    ]
    last = books.months[-1]
    return Table(
        "Statement", header, [*rows, ("In all", "", *totals.values(), books.net, last.sp, last.debt)]
    )


def export_statement(campaign: Gate, path: str | Path, force: str | None = None) -> None:
    """As CSV or xlsx, by the file's name."""
    write_whole(Path(path), statement_sheet(campaign, force).saved_as(str(path)))
