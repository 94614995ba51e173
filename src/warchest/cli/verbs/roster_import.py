"""Bringing a roster in from a file or a link."""

from collections.abc import Iterable, Iterator
from typing import Annotated, cast, get_args

from cyclopts import Parameter

from warchest.base.files import Document
from warchest.cli import output
from warchest.cli.options import WRITING, Encoding, ForceName, Writing, WrongUsage
from warchest.exchange.mekbay.links import pasted
from warchest.exchange.roster_columns import FIELDS
from warchest.exchange.roster_layout import RowUse, Steering
from warchest.exchange.roster_table import keys_for
from warchest.gate.orders import Outcome
from warchest.journal import Line
from warchest.workflows.rosters.importing import Answers, RosterImport, SavedRow

Several = list[str] | None


def import_roster(
    roster: Annotated[str, Parameter(help="A CSV, xlsx or .mul file, a zip of one, or a MekBay link.")],
    /,
    *,
    column: Annotated[
        Several, Parameter(help='What a column means: "Played by=Player". "Notes=" passes it over.')
    ] = None,
    row: Annotated[Several, Parameter(help="How to take a row: 7=skip, 3=heading or 9=read.")] = None,
    cell: Annotated[Several, Parameter(help='A value in place of a row\'s own: "5:Condition=heavy".')] = None,
    design: Annotated[
        Several, Parameter(help='Which design a name in the file means: "Cyrano=Cyrano Gunship".')
    ] = None,
    custom: Annotated[
        Several, Parameter(help='A design of your own, with a stat that it lacks: "Zed Z-1:Cost=4000000".')
    ] = None,
    leave_out: Annotated[Several, Parameter(help="A design to leave out. Its pilot still joins.")] = None,
    skip_unknown: Annotated[
        bool, Parameter(help="Leave out units whose designs are not known. Their pilots still join.")
    ] = False,
    worksheet: Annotated[str, Parameter(help="Which of a workbook's sheets to read.")] = "",
    header_row: Annotated[int | None, Parameter(help="The row with the headings, or 0 for none.")] = None,
    update: Annotated[
        bool, Parameter(help="Change the units and pilots that the force has, and add only the others.")
    ] = False,
    force: ForceName = None,
    encoding: Encoding = None,
    options: Writing = WRITING,
) -> None:
    """Add a file's units and pilots to the starting roster, or update the force from it."""
    columns = dict(_pairs(column, "--column", "HEADING=FIELD", last=True))
    cells = {_row_number(it, "--cell"): typed for it, typed in _figures(cell, "--cell", "ROW").items()}
    steering = Steering(columns, _row_uses(row), cells, worksheet, header_row)
    designs = dict(_pairs(design, "--design", "NAME=DESIGN"))
    if not all(designs.values()):
        raise WrongUsage("--design should be written as NAME=DESIGN.")
    own = _figures([text for text in custom or () if "=" in text], "--custom", "NAME")
    own |= {name: {} for name in custom or () if "=" not in name and name not in own}
    answers = Answers(steering, designs | dict.fromkeys(leave_out or (), ""), own, skip_unknown, update)
    with options.open() as campaign:
        document = pasted(roster) or Document.read(roster, encoding)
        found = RosterImport(campaign, document, force, answers)
        if commands := found.commands:
            options.carry_out(campaign, *commands)
        else:
            said = f"{found.force.name} already agrees with the file."
            output.reply(options.json, Outcome((Line(text=said),)).as_data(), said)
        if commands and options.dry_run and not options.json:
            shown = keys_for(found.rules.game)
            output.reply(False, {}, "It would save:", *(_described(it, shown) for it in found.saved_rows()))
    for warning in found.warnings:
        output.warn(warning)
    if found.reading and found.reading.sheet.delimiter and document.code_page_warnings():
        output.warn("Another code page is named with --encoding, such as --encoding cp1250.")


def _pairs(texts: Several, flag: str, form: str, *, last: bool = False) -> Iterator[tuple[str, str]]:
    for text in texts or ():
        name, equals, value = text.rpartition("=") if last else text.partition("=")
        if not (equals and name.strip()):
            raise WrongUsage(f"{flag} should be written as {form}.")
        yield name.strip(), value.strip()


def _figures(texts: Several, flag: str, owner: str) -> dict[str, dict[str, str]]:
    figures: dict[str, dict[str, str]] = {}
    for place, value in _pairs(texts, flag, f"{owner}:FIELD=VALUE"):
        name, _, field = place.rpartition(":")
        if not name.strip():
            raise WrongUsage(f"{flag} should be written as {owner}:FIELD=VALUE.")
        figures.setdefault(name.strip(), {})[field] = value
    return figures


def _row_number(text: str, flag: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise WrongUsage(f'{flag} should begin with the number of a row, not "{text}".')
    return int(text)


def _row_uses(texts: Several) -> dict[int, RowUse]:
    form = "ROW=skip, ROW=heading or ROW=read"
    uses = {_row_number(number, "--row"): use.lower() for number, use in _pairs(texts, "--row", form)}
    if not set(uses.values()) <= set(get_args(RowUse)):
        raise WrongUsage(f"--row should be written as {form}.")
    return cast(dict[int, RowUse], uses)


def _described(row: SavedRow, shown: list[str]) -> str:
    keys: Iterable[str] = row.values if row.is_new else ("unit_name", "pilot", *row.was)
    values = {key: row.values.get(key) for key in shown if key in keys}
    return "  " + "; ".join(
        f"{FIELDS[key].heading} {f'{_or_none(row.was[key])} → ' if key in row.was else ''}{_or_none(value)}"
        for key, value in values.items()
        if key in row.was or value not in (None, "")
    )


def _or_none(value: object) -> object:
    return "none" if value in (None, "") else value
