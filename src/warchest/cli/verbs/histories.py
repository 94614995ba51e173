"""A unit's or a pilot's history."""

from collections.abc import Iterator

from rich.console import RenderableType

from warchest.cli import output
from warchest.cli.options import READING, ForceName, Reading
from warchest.workflows.records.histories import Episode, pilot_history, unit_history


def of_unit(unit: str, /, *, force: ForceName = None, options: Reading = READING) -> None:
    """Show what has happened to a unit."""
    with options.open() as campaign:
        _reply(options, unit_history(campaign, unit, force))


def of_pilot(pilot: str, /, *, force: ForceName = None, options: Reading = READING) -> None:
    """Show what has happened to a pilot."""
    with options.open() as campaign:
        _reply(options, pilot_history(campaign, pilot, force))


def _reply(options: Reading, episodes: list[Episode]) -> None:
    output.reply(options.json, {"history": [episode._asdict() for episode in episodes]}, *_shown(episodes))


def _shown(episodes: list[Episode]) -> Iterator[RenderableType]:
    for episode in episodes:
        yield f"{episode.entry:>4}  {episode.date or episode.at[:10]}  {episode.summary}"
        yield from (output.indented(detail, 10, "dim") for detail in episode.details)
