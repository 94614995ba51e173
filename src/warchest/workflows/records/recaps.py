"""A finished track as Markdown to paste in the group's chat. It holds nothing that is secret from anyone."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from warchest.base.dates import date_told
from warchest.base.errors import Impossible
from warchest.base.exact import counted, shown, signed
from warchest.base.names import pick
from warchest.battletech.designs import GRADE_NAMES
from warchest.gate import Gate
from warchest.journal import SPECTATOR, Effect
from warchest.journal.entries import Step
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.battles import Result
from warchest.systems.chaos.debrief import FinishTrack, ReportBattle
from warchest.systems.chaos.deployment import CancelTrack, PrepareTrack, StartTrack
from warchest.systems.chaos.effects import PilotChanged, TrackClosed, UnitJoined, UnitLeft
from warchest.systems.chaos.forces import EditForce
from warchest.systems.chaos.marking import MarkTrack
from warchest.systems.chaos.pilots import EditPilot
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.units import EditUnit
from warchest.workflows.records.histories import last_name
from warchest.workflows.records.shared_steps import as_told_to

_HOUSEKEEPING = PrepareTrack, CancelTrack, MarkTrack, EditForce, EditUnit, EditPilot
# What Markdown or a chat would take for formatting, a list or a mention.
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&@]|^[#+=-]|(?<=^\d)[.)]|(?<=^\d\d)[.)]", re.MULTILINE)


class Recap(NamedTuple):
    """Its parts as plain text. `next` is empty for any track but the force's latest."""

    title: str
    number: int
    verdict: str
    earned: str
    beside_and_against: str
    aftermath: str
    sections: dict[str, list[str]]
    balance: str
    next: str
    ended: str  # "ended on 15 March 3050", where the campaign has a date

    @property
    def markdown(self) -> str:
        ending = f"Track {self.number} {self.ended} in **{self.verdict}**, for {self.earned}."
        parts = [
            f"# {_text(self.title)}",
            f"{ending} {_text(self.beside_and_against)}".strip(),
            _text(self.aftermath),
            *(_section(heading, items) for heading, items in self.sections.items()),
            f"**Warchest:** {self.balance}",
            self.next and f"**Next:** {_text(self.next)}",
        ]
        return "\n\n".join(filter(None, parts)) + "\n"


def recap(campaign: Gate, track: str | None = None, *, force: str | None = None) -> str:
    """Of the track of this name, or of the last one played, with what was bought and mended after it."""
    public = campaign.seen_by(SPECTATOR)
    with public.reading():
        state = public.state(SYSTEM)
        whose = state.force(public.scope(SYSTEM, force))
        played = {result.sortie.track: number for number, result in enumerate(whose.history, 1)}
        if not played:
            raise Impossible(f"{whose.name} has not finished a track yet.")
        names = {id_: state.track(id_).name for id_ in played}
        number = played[pick("played track", track, names)] if track else len(whose.history)
        return recap_of(campaign, whose.id, number).markdown


def recap_of(campaign: Gate, force: str, number: int) -> Recap:
    """Of the force with this id, and the track that it finished with this number, from 1."""
    public = campaign.seen_by(SPECTATOR)
    with public.reading():
        state, rules = public.state(SYSTEM), public.rules(SYSTEM)
        whose = state.force(force)
        battles, downtime = _steps(public, whose, number)
        result, is_latest = whose.history[number - 1], number == len(whose.history)
        aftermath = result.aftermath(campaign.state(SYSTEM).track(result.sortie.track))
    effects = [
        effect for step in battles for effect in step.effects if getattr(effect, "force", "") == whose.id
    ]
    company = (
        f"It was fought {word} {' and '.join(state.force(it).name for it in ids)}."
        for word, ids in (("beside", result.allies), ("against", result.against))
        if ids
    )
    after = (
        f"{shown(getattr(result, key))} {it}" for key, it in rules.currencies.items() if hasattr(result, key)
    )
    return Recap(
        title=f"{whose.name}: {result.name}",
        number=number + whose.tracks_played - len(whose.history),
        verdict=rules.victories[result.victory],
        earned=f"{signed(result.earned)} {rules.money}",
        beside_and_against=" ".join(company),
        aftermath=aftermath,
        sections={
            "Rewards": list(as_told_to(whose.id, battles[-1], state)[0].working),
            "Pilots": list(_pilots(public, whose, result, effects)),
            "Machines": list(_machines(public, whose, result, effects)),
            "Afterwards": [step.lines[0].text for step in downtime],
        },
        balance=rules.purse.balances(whose) if is_latest else f"{', '.join(after)} after the debrief",
        next=rules.schedule.next_step(state, whose, rules).text if is_latest else "",
        ended=f"ended on {date_told(result.date)}" if result.date else "ended",
    )


def finishing_step(campaign: Gate, force: Force, back: int = 0) -> Step:
    """The step that finished the force's last track, or the one this many before it."""
    journal = campaign.journal
    with journal.store.reading():
        closings = (row for row in journal.live_rows_holding(TrackClosed.kind) if force.id in row.scopes)
        finishes = (
            step for step in map(journal.read_step, closings) if isinstance(step.command, FinishTrack)
        )
        return next(islice(finishes, back, None))


def _steps(campaign: Gate, force: Force, number: int) -> tuple[list[Step], list[Step]]:
    """The battles of the force's track of this number, and the steps from then until its next began."""
    journal, back = campaign.journal, len(force.history) - number
    finish = finishing_step(campaign, force, back)
    first = finishing_step(campaign, force, back + 1).home if number > 1 else 1
    rows = journal.live_rows(first, finishing_step(campaign, force, back - 1).home if back else None)
    end, battles, downtime = [row.id for row in rows].index(finish.id), [finish], []
    for step in (journal.read_step(row) for row in reversed(rows[:end]) if force.id in row.scopes):
        if isinstance(step.command, FinishTrack) or len(battles) > force.history[number - 1].sortie.battles:
            break
        if isinstance(step.command, ReportBattle):
            battles.insert(0, step)
    for row in rows[end + 1 :]:
        if force.id in row.scopes:
            step = journal.read_step(row)
            if isinstance(step.command, StartTrack | ReportBattle | FinishTrack):
                break
            if step.lines and step.lines[0].seen_by is None and not isinstance(step.command, _HOUSEKEEPING):
                downtime.append(step)
    return battles, downtime


def _pilots(campaign: Gate, force: Force, result: Result, effects: Sequence[Effect]) -> Iterator[str]:
    fates = {it.pilot: it.status for it in effects if isinstance(it, PilotChanged) and it.status}
    for id_ in result.sortie.pilots:
        tallies = {"kill": result.sortie.kills, "wound": result.sortie.wounds}
        news = [counted(tally[id_], noun) for noun, tally in tallies.items() if tally.get(id_)]
        if fates.get(id_, "active") != "active":
            news.append(f"now {fates[id_]}")
        if news:
            name = force.pilots[id_].name if id_ in force.pilots else last_name(campaign, id_)
            yield f"{name}: {', '.join(news)}"


def _machines(campaign: Gate, force: Force, result: Result, effects: Sequence[Effect]) -> Iterator[str]:
    for id_, grade in result.sortie.fought.items():
        is_lost = UnitLeft(force=force.id, unit=id_) in effects
        if is_lost or grade != "intact":
            name = force.units[id_].name if id_ in force.units else last_name(campaign, id_)
            yield f"{name}: {GRADE_NAMES[grade]}{', and lost' if is_lost else ''}"
    for effect in effects:
        if isinstance(effect, UnitJoined):
            yield f"Salvaged: {effect.unit.name} ({GRADE_NAMES[effect.unit.grade]})"


def _section(heading: str, items: Iterable[str]) -> str:
    listed = "".join(f"\n- {_text(item)}" for item in items)
    return listed and f"## {heading}{listed}"


def _text(words: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", words)
