"""What waits for someone."""

from typing import Annotated

from cyclopts import Parameter

from warchest.cli import output
from warchest.cli.options import READING, Reading


def waiting(
    *,
    seat: Annotated[str, Parameter(help="A player's name, in place of the GM.")] = "",
    options: Reading = READING,
) -> None:
    """List what waits for the GM or for a player: applicants, disputes, challenges, reports and the like."""
    with options.open() as campaign:
        matters = campaign.waiting(seat)
    told = [it["text"] for it in matters] or [f"Nothing waits for {seat or 'the GM'}."]
    output.reply(options.json, {"waiting": matters}, *told)
