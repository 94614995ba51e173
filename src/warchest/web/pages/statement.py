"""A contract force's statement, half a year at a time, and as a spreadsheet."""

from typing import Literal

from starlette.responses import Response

from warchest.systems.chaos.contracts.statements import Statement
from warchest.systems.chaos.editions import CONTRACTS
from warchest.web.downloads import download
from warchest.web.routing import Page
from warchest.web.visit import Visit
from warchest.workflows.records.statements import statement, statement_sheet

page = Page("Statement", "/statement", order=65, icon="journal", game="chaos", family=CONTRACTS)

MONTHS_ON_A_LEAF = 7  # as many as paper has room for


@page.get()
def statement_page(visit: Visit, leaf: int = 1) -> Response:
    """The first leaf has the latest months."""
    months = statement(visit.campaign, visit.force.id).months
    leaves = [
        months[max(end - MONTHS_ON_A_LEAF, 0) : end] for end in range(len(months), 0, -MONTHS_ON_A_LEAF)
    ]
    leaf = min(max(leaf, 1), len(leaves))
    return visit.render(
        "contracts/statement.html",
        force=visit.force,
        statement=Statement(leaves[leaf - 1]),
        leaf=leaf,
        leaves=[
            (f"/statement?leaf={at}", it[0].title + (f" to {it[-1].title.lower()}" if it[1:] else ""))
            for at, it in enumerate(leaves, 1)
        ],
    )


@page.get("/statement.{kind}")
def export(visit: Visit, kind: Literal["csv", "xlsx"]) -> Response:
    name = f"{visit.force.name} statement.{kind}"
    return download(name, statement_sheet(visit.campaign, visit.force.id).saved_as(name))
