"""The miniatures that the GM owns. None of this needs a campaign."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from warchest.base.exact import counted
from warchest.base.files import Document
from warchest.catalog import load_catalog
from warchest.cli import output
from warchest.cli.exits import note_saved
from warchest.cli.options import READING, Encoding, Reading
from warchest.exchange.miniature_lists import parse_miniatures, read_miniatures
from warchest.opfor.miniatures import Shelf, load_miniatures, save_miniatures

Lines = Annotated[list[str], Parameter(help='A chassis and how many: "2 Atlas" Locust.')]


def list_miniatures(*, options: Reading = READING) -> None:
    """List the miniatures, by chassis."""
    _show(options)


def _show(options: Reading, unread: tuple[str, ...] = ()) -> None:
    shelf = Shelf.of(load_miniatures(), load_catalog())
    warnings = (*unread, *shelf.warnings)
    rows = sorted(shelf.by_chassis.items())
    output.reply(
        options.json,
        {"miniatures": dict(rows), "warnings": warnings},
        *([output.table("", ["Chassis", "Owned>"], rows)] if rows else []),
        *(output.text(f"Warning: {warning}", "yellow") for warning in warnings),
        f"{counted(shelf.by_chassis.total(), 'miniature')}. Keep to them with `opfor roll --miniatures`.",
    )


def set_miniatures(lines: Lines, /, *, options: Reading = READING) -> None:
    """Replace the list."""
    save_miniatures(parse_miniatures(lines))
    note_saved()
    list_miniatures(options=options)


def add(lines: Lines, /, *, options: Reading = READING) -> None:
    """Add to the list."""
    save_miniatures(load_miniatures() + parse_miniatures(lines))
    note_saved()
    list_miniatures(options=options)


def import_file(
    source: Annotated[Path, Parameter(help="A text file with one to a line, a CSV file or a workbook.")],
    /,
    *,
    encoding: Encoding = None,
    options: Reading = READING,
) -> None:
    """Replace the list with a file's."""
    owned, unread = read_miniatures(Document.read(source, encoding))
    save_miniatures(owned)
    note_saved()
    _show(options, unread)
