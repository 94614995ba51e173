"""Trying the product without a campaign of one's own."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from warchest.campaign.demo import make_demo
from warchest.cli import output
from warchest.cli.exits import note_saved
from warchest.cli.options import Json
from warchest.cli.verbs.status import status_shown
from warchest.systems.chaos import SYSTEM


def demo(
    file: Annotated[Path, Parameter(help="The file to make; demo.warchest if left out.")] = Path(
        "demo.warchest"
    ),
    /,
    *,
    contracts: Annotated[
        bool, Parameter(help="Make the other demo: two rival companies in mid-contract.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Make the demo campaign as a file, to try the other commands on."""
    with make_demo(file, contracts=contracts) as campaign:
        note_saved()
        first = next(iter(campaign.state(SYSTEM).forces))
        hint = output.text(f"Made {file}. Try `warchest log`, `warchest status` or `warchest serve {file}`.")
        output.reply(as_json, campaign.status(first), *status_shown(campaign), hint)
