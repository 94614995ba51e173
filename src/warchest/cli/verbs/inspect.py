"""Looking into a file before it is used."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter
from rich.console import RenderableType

from warchest.base.exact import counted
from warchest.cli import output
from warchest.cli.options import READING, Encoding, Reading
from warchest.cli.registry import verb
from warchest.systems.chaos import SYSTEM

_FOR_SCRIPTS = ("id", "warnings")


@verb("inspect")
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
    from warchest.campaign.inspecting import inspect_file

    pack = options.rules(SYSTEM, rules) if rules or options.file else None
    found = inspect_file(path, units=units, encoding=encoding, rules=pack)
    warnings = (output.text(f"Warning: {warning}", "yellow") for warning in found["warnings"])
    output.reply(options.json, found, *_told(found), *warnings)


def _told(found: Mapping[str, Any]) -> Iterator[RenderableType]:
    """Each list is a table, under the lone figures. A column that is blank throughout is left out."""
    shown = {
        key.replace("_", " ").capitalize(): value for key, value in found.items() if key not in _FOR_SCRIPTS
    }
    for heading, value in shown.items():
        if value and not isinstance(value, list):
            yield f"{heading}: {_cell(value)}"
    for heading, rows in shown.items():
        if rows and isinstance(rows, list):
            keys = [key for key in rows[0] if key not in _FOR_SCRIPTS and any(row[key] for row in rows)]
            columns = [key.replace("_", " ").capitalize() for key in keys]
            yield output.table(f"\n{heading}", columns, ([_cell(row[key]) for key in keys] for row in rows))


def _cell(value: Any) -> str:
    if isinstance(value, dict) and "gunnery" in value:
        state = ["dead"] if value["dead"] else [counted(value["wounds"], "wound")] * bool(value["wounds"])
        skills = "/".join(
            "?" if value[skill] is None else str(value[skill]) for skill in ("gunnery", "piloting")
        )
        return ", ".join([f"{value['name']} {skills}", *state, *["ejected"] * bool(value.get("ejected"))])
    if isinstance(value, list):
        return "; ".join(map(str, value))
    return "yes" if value is True else "" if value is None or value is False else str(value)
