"""Sending a side to MegaMek or MekBay, and naming MegaMek's unit files."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from rich.text import Text

from warchest.base.errors import BadInput
from warchest.base.exact import counted
from warchest.base.files import write_whole
from warchest.cli import output
from warchest.cli.exits import note_saved
from warchest.cli.options import READING, ForceName, Reading
from warchest.exchange.megamek.writing import VERSION
from warchest.workflows.battle_files.sending import Exported, export_mul, mekbay_link, remember_unit_files


def export(
    side: Annotated[Exported, Parameter(help="The whole roster, the units deployed, or the accepted OpFor.")],
    to: Annotated[Path, Parameter(help="The .mul file to write.")],
    /,
    *,
    player: Annotated[str | None, Parameter(help="Only the units that this player runs.")] = None,
    megamek_version: Annotated[
        str, Parameter(help="Yours, so that it loads the file without asking.")
    ] = VERSION,
    force: ForceName = None,
    options: Reading = READING,
) -> None:
    """Write a side as a .mul, with its pilots, wounds and carried damage."""
    if to.suffix.lower() != ".mul":
        raise BadInput(to, "should end in .mul, or MegaMek will not list it")
    with options.open() as campaign:
        data, warnings = export_mul(campaign, side, force, player=player, version=megamek_version)
    write_whole(to, data)
    note_saved()
    output.reply(options.json, {"file": str(to), "warnings": warnings}, *_warned(warnings), f"Wrote {to}.")


def link(
    side: Annotated[Exported, Parameter(help="The whole roster, the units deployed, or the accepted OpFor.")],
    /,
    *,
    player: Annotated[str | None, Parameter(help="Only the units that this player runs.")] = None,
    force: ForceName = None,
    options: Reading = READING,
) -> None:
    """Print a link that opens a side in MekBay, with its lances and skills."""
    with options.open() as campaign:
        url, warnings = mekbay_link(campaign, side, force, player=player)
    if options.json:
        output.reply(options.json, {"url": url, "warnings": warnings})
        return
    for warning in warnings:
        output.warn(warning)
    print(url)  # on one line however long it is, so that it can be copied


def units(
    folder: Annotated[Path, Parameter(help="MegaMek's folder, or a folder or zip of .mtf and .blk files.")],
    /,
    *,
    options: Reading = READING,
) -> None:
    """Remember MegaMek's unit files, by which damage is graded in full. All your campaigns share them."""
    count, skipped = remember_unit_files(folder)
    note_saved()
    data = {"imported": count, "warnings": skipped}
    output.reply(options.json, data, *_warned(skipped), f"Remembered {counted(count, 'design')}.")


def _warned(warnings: tuple[str, ...]) -> list[Text]:
    return [output.text(f"Warning: {warning}", "yellow") for warning in warnings]
