"""Who may join a campaign's pages. These work while it is being served."""

from typing import Annotated, Any

from cyclopts import Parameter

from warchest.cli import output
from warchest.cli.exits import note_saved
from warchest.cli.options import READING, Reading
from warchest.gate import Role

Who = Annotated[str, Parameter(help="The person's name or call sign.")]


def add(name: Who, /, *, role: Role = "player", options: Reading = READING) -> None:
    """Seat a GM, a player or a spectator, and print their link."""
    with options.open() as campaign:
        seat = campaign.seats().add(name, role)
        note_saved()
    reply_with_link(options, seat, f"{seat['name']} has a seat. This is their link:")


def renew(name: Who, /, *, options: Reading = READING) -> None:
    """Give a seat a new link. The old one stops working."""
    with options.open() as campaign:
        seat = campaign.seats().renew(name)
        note_saved()
    reply_with_link(options, seat, f"The old link no longer works. This is {seat['name']}'s new one:")


def revoke(name: Who, /, *, options: Reading = READING) -> None:
    """Take a seat away. Its units and entries are unchanged."""
    with options.open() as campaign:
        revoked = campaign.seats().revoke(name)
        note_saved()
    output.reply(options.json, {"name": revoked}, f"{revoked} is no longer seated.")


def list_seats(*, options: Reading = READING) -> None:
    """List the seats, with their links."""
    with options.open() as campaign:
        seats = campaign.seats().all()
    output.reply(options.json, {"seats": seats}, *([] if seats else ["Nobody is seated yet."]))
    for seat in () if options.json else seats:
        reply_with_link(options, seat, f"{seat['name']}, {'GM' if seat['role'] == 'gm' else seat['role']}:")


def invite(*, close: bool = False, options: Reading = READING) -> None:
    """Make a new link by which anyone may ask to join, or with --close have none."""
    with options.open() as campaign:
        invitation = campaign.seats().invite(is_open=not close)
        note_saved()
    told = (
        "Nobody can ask to join now." if close else "Any earlier invitation no longer works. Hand out this:"
    )
    reply_with_link(options, invitation, told)


def publish(*, close: bool = False, options: Reading = READING) -> None:
    """Let anyone read the standings and recaps, or with --close stop that."""
    with options.open() as campaign:
        page = campaign.seats().publish(is_public=not close)
        note_saved()
    reply_with_link(
        options, page, "The public page is closed." if close else "Anyone can read the public page at:"
    )


def reply_with_link(options: Reading, data: dict[str, Any], told: str) -> None:
    output.reply(options.json, data, told)
    if data["link"] and not options.json:
        print(data["link"])  # never wrapped, so that it can be copied
