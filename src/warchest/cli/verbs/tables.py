"""Importing and looking through random assignment tables. None of this needs a campaign."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from warchest.base.exact import counted
from warchest.catalog import load_catalog
from warchest.cli import output
from warchest.cli.exits import note_saved
from warchest.cli.options import READING, Reading
from warchest.opfor.tables import import_tables, load_tables


def import_files(
    sources: Annotated[list[Path], Parameter(help="A folder, zip or .txt file, such as MegaMek's data/rat.")],
    /,
    *,
    options: Reading = READING,
) -> None:
    """Add random assignment tables, which all your campaigns share."""
    report = import_tables(sources)
    note_saved()
    output.reply(
        options.json,
        asdict(report),
        *(output.text(f"Warning: {warning}", "yellow") for warning in report.warnings),
        f"Imported {counted(report.imported, 'table')}. There are {report.total:,} in all.",
    )


def list_tables(
    *words: Annotated[str, Parameter(help="Words of a table's path or title, as --table takes them.")],
    options: Reading = READING,
) -> None:
    """List the imported tables, and how many of their rows the catalogue lacks."""
    catalog = load_catalog()
    tables: list[dict[str, Any]] = [
        {
            "title": table.title,
            "path": table.path,
            "rows": len(table.rows),
            "unknown": [row.name for row in table.rows if not (row.reference or catalog.get(row.name))],
        }
        for table in load_tables().find(" ".join(words))
    ]
    rows = ([it["title"], it["rows"], len(it["unknown"]), it["path"]] for it in tables)
    output.reply(
        options.json, {"tables": tables}, output.table("", ["Title", "Rows>", "Unknown>", "Path"], rows)
    )
