"""Looking into a file before it is used."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from warchest.cli import output
from warchest.cli.options import READING, Encoding, Reading
from warchest.systems.chaos import SYSTEM
from warchest.workflows.inspection.tables import facts_of, tables_of


def inspect(
    path: Annotated[Path, Parameter(help="Any file that Warchest reads, or a folder or zip of MegaMek's.")],
    /,
    *,
    units: Annotated[
        Path | None, Parameter(help="A folder or zip of .mtf and .blk files to grade by.")
    ] = None,
    rules: Annotated[str | None, Parameter(help="The pack whose crippling rules apply.")] = None,
    encoding: Encoding = None,
    options: Reading = READING,
) -> None:
    """Show what Warchest reads in a file, changing nothing."""
    from warchest.workflows.inspection.files import inspect_file

    pack = options.rules(SYSTEM, rules) if rules or options.file else None
    found = inspect_file(path, units=units, encoding=encoding, rules=pack)
    output.reply(
        options.json,
        found,
        *(f"{label}: {value}" for label, value in facts_of(found).items()),
        *(output.table(f"\n{title}", columns, rows) for title, columns, rows in tables_of(found)),
        *(output.text(f"Warning: {warning}", "yellow") for warning in found["warnings"]),
    )
