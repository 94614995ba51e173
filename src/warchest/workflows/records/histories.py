"""The part of the journal that concerns one unit or pilot."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from warchest.base.names import pick
from warchest.gate import Gate
from warchest.journal import Line, Viewer
from warchest.journal.entries import Step
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.deployment import PrepareTrack, StartTrack
from warchest.systems.chaos.effects import PilotChanged, PilotJoined, UnitChanged, UnitJoined
from warchest.workflows.records.shared_steps import as_told_to, fought_for


class Episode(NamedTuple):
    """A step's summary, and whatever else it said of the unit or pilot."""

    entry: int
    at: str
    summary: str
    details: tuple[str, ...]
    date: str | None = None  # in the campaign's own world


def unit_history(campaign: Gate, unit: str, force: str | None = None) -> list[Episode]:
    """What has happened to a unit on the roster, in the story's order."""
    return _by_name(campaign, "unit", unit, force)


def pilot_history(campaign: Gate, pilot: str, force: str | None = None) -> list[Episode]:
    """What has happened to a pilot, in the story's order."""
    return _by_name(campaign, "pilot", pilot, force)


def _by_name(campaign: Gate, kind: str, name: str, force: str | None) -> list[Episode]:
    names = SYSTEM.names(campaign.state(SYSTEM), kind, campaign.scope(SYSTEM, force))
    id_ = pick(kind, name, names)
    return history(campaign, id_, names[id_])[::-1]


def history(campaign: Gate, id_: str, name: str, most: int | None = None) -> list[Episode]:
    """The latest first."""
    with campaign.reading():
        journal = campaign.journal
        steps, entries = map(journal.read_step, journal.live_rows_holding(id_)), journal.entries()
        latest = list(islice((step for step in steps if _is_news(step, campaign.viewer)), most))
    names = {name, *(earlier for step in latest for earlier in _names(step, id_))}
    named = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, names))})(?!\w| #\d)")
    episodes, state, dates = [], campaign.state(SYSTEM), campaign.dates()
    for step in latest:
        told = as_told_to(fought_for(id_, step), step, state)
        lines = [line for line in told if line.is_seen_by(campaign.viewer)]
        at, date = entries[step.home - 1].at, dates.of(step.home, step.scope)
        episodes.append(Episode(step.home, at, lines[0].text, _details(lines, named), date))
    return episodes


def _is_news(step: Step, viewer: Viewer) -> bool:
    """Whether a step is worth telling. A deployment is not, since the debrief tells who fought."""
    is_seen = bool(step.lines) and step.lines[0].is_seen_by(viewer)
    return is_seen and not step.command.is_aside and not isinstance(step.command, PrepareTrack | StartTrack)


def last_name(campaign: Gate, id_: str) -> str:
    """What a unit was called when it left the roster."""
    with campaign.reading():
        steps = map(campaign.journal.read_step, campaign.journal.live_rows_holding(id_))
        return next(name for step in steps for name in _names(step, id_))


def _names(step: Step, id_: str) -> Iterator[str]:
    for effect in step.effects:
        match effect:
            case UnitJoined(unit=joined) | PilotJoined(pilot=joined) if joined.id == id_:
                yield joined.name
            case UnitChanged(unit=changed, name=name) | PilotChanged(pilot=changed, name=name):
                yield from [name] if name and changed == id_ else []


def _details(lines: list[Line], named: re.Pattern[str]) -> tuple[str, ...]:
    summary, *rest = lines
    said = (text for line in rest for text in (line.text, *line.working) if named.search(text))
    return *(summary.working if named.search(summary.text) else ()), *said
