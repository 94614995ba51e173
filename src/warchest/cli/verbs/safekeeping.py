"""Keeping a campaign safe."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from warchest.base.exact import counted
from warchest.campaign import Campaign
from warchest.cli import output
from warchest.cli.exits import note_saved
from warchest.cli.options import READING, Json, Reading
from warchest.gate.backups import backups_of, folder_of


def check(*, options: Reading = READING) -> None:
    """Verify the file and its backups, and decide every command again under its own rules."""
    with options.open() as campaign:
        checked = campaign.check()
    counts = f"{counted(checked.entries, 'entry', 'entries')} and {counted(checked.backups, 'good backup')}"
    notices = [
        output.text(f"Notice{f', entry {notice.entry}' if notice.entry else ''}: {notice.text}", "yellow")
        for notice in checked.notices
    ]
    first = next((notice.entry for notice in checked.notices if notice.entry), None)
    verdict = (
        f"What was recorded stands. To see it by this release's reckoning: warchest retcon --from {first}"
        if first
        else "Every command is decided again just as it was recorded."
    )
    output.reply(options.json, checked.as_data(), f"{campaign.path} is sound: {counts}.", *notices, verdict)


def export(to: Annotated[Path, Parameter(help="A .jsonl file.")], /, *, options: Reading = READING) -> None:
    """Write the whole campaign, secrets and all, as readable JSON Lines."""
    with options.open() as campaign:
        campaign.export(to)
        note_saved()
        entries = campaign.head()
    told = f"Exported {counted(entries, 'entry', 'entries')} to {to}. It holds the GM's secrets."
    output.reply(options.json, {"file": str(to), "entries": entries}, told)


def restore(
    source: Annotated[Path, Parameter(help="An export, a backup, or a damaged campaign.")],
    new: Annotated[Path, Parameter(help="The new campaign, such as restored.warchest.")],
    /,
    *,
    as_json: Json = False,
) -> None:
    """Make a new campaign from an export, a backup or all that is sound in a damaged one."""
    with Campaign.restore(source, new) as campaign:
        note_saved()
        entries, left_out = campaign.head(), campaign.salvaged.left_out if campaign.salvaged else ()
    told = f"Restored {counted(entries, 'entry', 'entries')} to {new}."
    output.reply(as_json, {"file": str(new), "entries": entries, "left_out": left_out}, told)


def backups(*, options: Reading = READING) -> None:
    """List the automatic backups, even of a campaign that no longer opens."""
    path = options.path()
    found = [backup.as_data() for backup in backups_of(path)]
    rows = (
        [each["entry"], each["at"][:16].replace("T", " "), each["occasion"], each["trouble"] or each["file"]]
        for each in found
    )
    shown = (
        (
            output.table("", ["Entry>", "When (UTC)", "Occasion", "File"], rows),
            "To use one: warchest restore FILE NEW.warchest",
        )
        if found
        else (
            f"There is none in {folder_of(path)} yet. One is made at each track's end and before a retcon.",
        )
    )
    output.reply(options.json, {"backups": found}, *shown)
