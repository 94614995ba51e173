"""Answering those who ask to join by the invitation. These work while the campaign is being served."""

from typing import Annotated

from cyclopts import Parameter

from warchest.base.files import Document
from warchest.cli import output
from warchest.cli.exits import note_saved
from warchest.cli.options import READING, Reading, WrongUsage
from warchest.cli.verbs.seats import Who, reply_with_link
from warchest.exchange.mekbay.links import pasted

Word = Annotated[str, Parameter(help="What to tell them.")]


def list_applicants(*, options: Reading = READING) -> None:
    """List those who ask to join, with their forces."""
    with options.open() as campaign:
        applicants = campaign.seats().applicants()
    tables = [
        output.table(
            f"{it['force']}, asked for by {it['name']}: {it['stage']}",
            ["Design", "Name", "Pilot", "Skills>"],
            ([row["design"] or "", row["name"], row["pilot"], row["skills"]] for row in it["roster"]),
        )
        for it in applicants
    ]
    output.reply(options.json, {"applicants": applicants}, *(tables or ["Nobody is asking to join."]))


def apply(
    name: Who,
    force: Annotated[str, Parameter(help="The new force's name.")],
    roster: Annotated[str, Parameter(help="A spreadsheet, a .mul file or a MekBay link.")],
    /,
    *,
    options: Reading = READING,
) -> None:
    """Ask to join for someone who has sent you a roster, and print their link."""
    with options.open() as campaign:
        applied = campaign.seats().apply(name, force, pasted(roster) or Document.read(roster))
        note_saved()
    reply_with_link(options, applied, f"{force} waits for your approval. This is {name}'s link:")
    for warning in applied["warnings"]:
        output.warn(warning)


def approve(name: Who, /, *, options: Reading = READING) -> None:
    """Found an applicant's force, and make their link a seat."""
    with options.open() as campaign:
        outcome = campaign.seats().approve(name)
        note_saved()
    output.report(options.json, outcome)


def send_back(name: Who, word: Word, /, *, options: Reading = READING) -> None:
    """Ask an applicant to change their force."""
    with options.open() as campaign:
        campaign.seats().send_back(name, word)
        note_saved()
    output.reply(options.json, {"name": name}, f"{name}'s application is sent back.")


def decline(name: Who, word: Word = "", /, *, options: Reading = READING) -> None:
    """Turn an applicant away. Their names are free again."""
    with options.open() as campaign:
        campaign.seats().decline(name, word)
        note_saved()
    output.reply(options.json, {"name": name}, f"{name}'s application is declined.")


def terms(
    *changes: Annotated[
        str, Parameter(help="Such as most_value=6000. With no value, it is the pack's again.")
    ],
    options: Reading = READING,
) -> None:
    """Show or change what a force that joins by invitation starts with."""
    if loose := [it for it in changes if "=" not in it]:
        raise WrongUsage(f'"{loose[0]}" should be written as TERM=VALUE.')
    typed = {name.strip(): value.strip() or None for name, _, value in (it.partition("=") for it in changes)}
    with options.open() as campaign:
        now = campaign.seats().terms(**typed)
        if typed:
            note_saved()
    rows = ([name, "not set" if value in (None, "") else value] for name, value in now.items())
    output.reply(options.json, {"terms": now}, output.table("", ["Term", "Value"], rows))
