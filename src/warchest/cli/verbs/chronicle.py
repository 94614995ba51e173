"""The chronicle, and players' reports of their tracks."""

from itertools import zip_longest
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from rich.console import RenderableType

from warchest.base.errors import BadInput
from warchest.base.files import Document, write_whole
from warchest.cli import output
from warchest.cli.exits import note_saved
from warchest.cli.options import READING, WRITING, Encoding, ForceName, Reading, Writing, WrongUsage
from warchest.workflows.chronicle.reports import ReportDesk

Which = Annotated[
    str | None, Parameter(help="Its name, or its number in the force's story. The last if left out.")
]
Author = Annotated[str, Parameter(help="The seat whose report it is. The GM's if left out.")]


def chronicle(
    to: Annotated[Path, Parameter(help="The page to write, such as chronicle.html.")],
    /,
    *,
    options: Reading = READING,
) -> None:
    """Write the whole campaign as one page, which needs no other file and holds no secret."""
    if to.suffix.lower() not in (".html", ".htm"):
        raise BadInput(to, "should end in .html, since the chronicle is a web page")
    with options.open() as campaign:
        write_whole(to, campaign.chronicle().encode())
    note_saved()
    output.reply(
        options.json, {"file": str(to)}, output.text(f"Wrote {to}. Open it in a browser to read or print it.")
    )


def write_report(
    track: Which = None,
    /,
    *,
    text: Annotated[str | None, Parameter(help="The report, in Markdown.")] = None,
    text_file: Annotated[Path | None, Parameter(help="A file that holds it.")] = None,
    signed: Annotated[str | None, Parameter(help="The name under it, such as a pilot's.")] = None,
    photo: Annotated[tuple[Path, ...], Parameter(help="A photograph to add.")] = (),
    caption: Annotated[tuple[str, ...], Parameter(help="One for each --photo, in order.")] = (),
    remove_photo: Annotated[tuple[int, ...], Parameter(help="The number of one to take out.")] = (),
    by: Author = "",
    force: ForceName = None,
    encoding: Encoding = None,
    options: Writing = WRITING,
) -> None:
    """Write or change a report of a track. What is left out stays as it was."""
    if text is not None and text_file:
        raise WrongUsage("Give either --text or --text-file.")
    if len(caption) > len(photo):
        raise WrongUsage("Each --caption needs a --photo.")
    document = Document.read(text_file, encoding) if text_file else None
    with options.open() as campaign:
        desk = ReportDesk.of(campaign, track, force, by)
        keys = dict(enumerate((it.picture for it in desk.published.photographs), 1))
        if unknown := [number for number in remove_photo if number not in keys]:
            raise WrongUsage(f"The report has no photograph {unknown[0]}.")
        uploads = [(file, words or "") for file, words in zip_longest(photo, caption)]
        without = map(keys.__getitem__, remove_photo)
        options.carry_out(
            campaign, desk.command(document.text() if document else text, signed, uploads, without)
        )
    for warning in document.code_page_warnings() if document else ():
        output.warn(warning)


def remove_report(
    track: Which = None, /, *, by: Author = "", force: ForceName = None, options: Writing = WRITING
) -> None:
    """Remove a report of a track, with its photographs."""
    with options.open() as campaign:
        options.carry_out(campaign, ReportDesk.of(campaign, track, force, by).removal())


def list_reports(*, force: ForceName = None, options: Reading = READING) -> None:
    """Show the reports that have been written."""
    with options.open() as campaign:
        reports = campaign.reports(force)
    shown: list[RenderableType] = []
    for it in reports:
        signed = f", signed {it['signed']}" if it["signed"] else ""
        photographs = (f"Photograph {at}. {one['caption']}" for at, one in enumerate(it["photographs"], 1))
        shown.append(
            output.text(
                f"{it['force']}, track {it['number']}, {it['track']}: by {it['author']}{signed}", "bold"
            )
        )
        shown += [output.indented(line, 1) for line in (it["text"], *photographs) if line]
    output.reply(options.json, {"reports": reports}, *(shown or ["Nobody has written a report yet."]))
