"""A finished track, told for the group's chat."""

from typing import Annotated

from cyclopts import Parameter

from warchest.cli import output
from warchest.cli.options import READING, ForceName, Reading


def recap(
    track: Annotated[str | None, Parameter(help="The last one played if left out.")] = None,
    /,
    *,
    force: ForceName = None,
    options: Reading = READING,
) -> None:
    """Print a track's recap as Markdown. It holds nothing that is secret from the players."""
    with options.open() as campaign:
        markdown = campaign.recap(track, force=force)
    if options.json:
        output.reply(True, {"markdown": markdown})
    else:
        print(markdown, end="")  # as it is: wrapping would put line breaks in the chat
