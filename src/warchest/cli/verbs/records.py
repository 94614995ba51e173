"""Service records, the memorial, and the enemies who come back."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from cyclopts import Parameter
from rich.console import RenderableType

from warchest.base.dates import date_told
from warchest.cli import output
from warchest.cli.options import READING, ForceName, Reading
from warchest.systems.chaos import SYSTEM

_WHICH = Parameter(help="Which one, where there are several.")
_MEMORIAL = {"fallen": "The fallen", "missing": "Not yet home", "machines": "Machines lost"}


def of_pilot(pilot: str, /, *, force: ForceName = None, options: Reading = READING) -> None:
    """Show a pilot's service record: battles, victims, wounds and honours."""
    with options.open_game(SYSTEM) as campaign:
        record = campaign.pilot_record(pilot, force=force)
    output.reply(options.json, record, *_story(record), *_battles(record))


def of_unit(unit: str, /, *, force: ForceName = None, options: Reading = READING) -> None:
    """Show a machine's service record: battles, riders, owners and wrecks."""
    with options.open_game(SYSTEM) as campaign:
        record = campaign.unit_record(unit, force=force)
    output.reply(options.json, record, *_story(record), *_battles(record))


def memorial(*, force: ForceName = None, options: Reading = READING) -> None:
    """Remember the dead, the missing and the machines that were lost."""
    with options.open_game(SYSTEM) as campaign:
        found = campaign.memorial(force)
    shown: list[RenderableType] = []
    for key, heading in _MEMORIAL.items():
        if found[key]:
            shown += [
                output.text(heading, "bold underline"),
                *(it for one in found[key] for it in _story(one)),
            ]
    output.reply(options.json, found, *(shown or ["Everyone has come home so far."]))


def enemies(*, force: ForceName = None, options: Reading = READING) -> None:
    """Show the enemies who keep coming back, and those who got away."""
    with options.open_game(SYSTEM) as campaign:
        found = campaign.enemies(force)
    shown = [it for enemy in found for it in (*_story(enemy), *_battles(enemy))]
    output.reply(options.json, {"enemies": found}, *(shown or ["No enemy has got away yet."]))


def of_commanders(*, war: Annotated[str | None, _WHICH] = None, options: Reading = READING) -> None:
    """Show each commander's record."""
    _accounts(options, "conflict", war)


def of_ships(*, fleet: Annotated[str | None, _WHICH] = None, options: Reading = READING) -> None:
    """Show the record of each ship and her crew."""
    _accounts(options, "fleet", fleet)


def of_troopers(*, skirmish: Annotated[str | None, _WHICH] = None, options: Reading = READING) -> None:
    """Show each trooper's record."""
    _accounts(options, "skirmish", skirmish)


def _accounts(options: Reading, game: str, name: str | None) -> None:
    with options.open() as campaign:
        found = campaign.records(name, game=game)
    shown = [it for record in found for it in (*_story(record), *_battles(record))]
    output.reply(options.json, {"records": found}, *(shown or ["There are no records yet."]))


def _story(record: Mapping[str, Any]) -> Iterator[RenderableType]:
    yield output.text(record["name"], "bold")
    yield output.indented(" ".join(record["story"]), 1)
    for honour in record.get("honours", ()):
        where = f", at {honour['battle']}" if honour["battle"] else ", from the GM"
        yield output.indented(f"{honour['name']}{where}. {honour['citation']}".strip(), 1, "yellow")
    for honour in record.get("withdrawn", ()):
        yield output.indented(f"{honour['name']} was taken back. {honour['citation']}".strip(), 1, "dim")


def _battles(record: Mapping[str, Any]) -> Iterator[RenderableType]:
    for it in record["battles"]:
        when = f", {date_told(it['date'])}" if it.get("date") else ""
        yield output.indented(f"{it['battle']}{when}: {it['text']}", 2, "dim")
