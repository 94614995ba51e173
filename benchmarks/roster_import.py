"""Does the preview of a roster's import grow no faster than the sheet?"""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import Result, best_of
from warchest import Campaign, command, use_rules
from warchest.base.files import Document
from warchest.catalog import starter_catalog
from warchest.exchange.sheet_writing import Table, Value
from warchest.workflows.rosters.importing import Answers, RosterImport

HEADER = ("Played by", "MechWarrior", "'Mech", "Tons", "BV", "Cost", "Skills (G/P)", "Status", "Exp", "Notes")
SMALL, LARGE = 40, 400


def run() -> list[Result]:
    with TemporaryDirectory() as folder:
        founding = use_rules("taharqa"), command("chaos.force-found", name="Regiment")
        with Campaign.create(Path(folder, "a.warchest"), *founding) as campaign:
            previews = [partial(_preview, campaign, _sheet(rows)) for rows in (SMALL, LARGE)]
            # In turns, so that a busy spell of the machine falls on both alike.
            turns = [[best_of(1, preview) for preview in previews] for _ in range(9)]
    small, large = map(min, zip(*turns, strict=True))
    return [
        Result(
            f"Previewing the import of a sheet of {LARGE} rows, against one of {SMALL}",
            large / small,
            at_most=12,
            detail=f"{1000 * large:.0f} ms against {1000 * small:.0f} ms",
        )
    ]


def _sheet(rows: int) -> Document:
    """As a group keeps it: headings to guess, a row above each lance, and one loose name in every three."""
    designs = [design for design in starter_catalog().designs() if design.type == "mech"]
    table: list[list[Value]] = []
    for number in range(rows):
        design = designs[number % len(designs)]
        name = design.name if number % 3 else design.chassis
        figures = int(design.tons), design.bv, design.cost
        who = f"Player {number // 20}", f"Pilot {number}"
        unit: list[Value] = [*who, name, *figures, "3/4", "Armor damage", number, "CO"]
        table.append(unit if number % 5 else ["", f"Lance {number // 5 + 1}"])
    return Document("roster.xlsx", Table("Roster", HEADER, table).saved_as("roster.xlsx"))


def _preview(campaign: Campaign, sheet: Document) -> None:
    """From the file's bytes to every value that would be saved."""
    found = RosterImport(campaign, sheet, None, Answers())
    assert len(found.saved_rows()) * 2 == len(found.commands)
