"""The journal as people read it, without what is secret from them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from warchest.dice import Roll
from warchest.gate.orders import told_as_data
from warchest.journal import Line, Viewer
from warchest.journal.entries import Entry, EntryKind
from warchest.journal.journal import Journal
from warchest.journal.schema import StepRow

_CORRECTIONS = {"undo": "Undid", "redo": "Redid"}


@dataclass(frozen=True)
class LogEntry:
    """`live` is false once undone or removed; `retconned` where a later retcon decided it again."""

    id: int
    kind: EntryKind
    at: str
    seat: str
    lines: tuple[Line, ...]
    rolls: tuple[Roll, ...] = ()
    live: bool = True
    retconned: bool = False
    steps: int = 1
    date: str | None = None  # in the campaign's own world

    @property
    def summary(self) -> str:
        return self.lines[0].text + (f" (and {self.steps - 1} more)" if self.steps > 1 else "")

    def as_data(self) -> dict[str, Any]:
        who = {"id": self.id, "kind": self.kind, "at": self.at, "seat": self.seat, "summary": self.summary}
        return (
            who
            | {"date": self.date, "live": self.live, "retconned": self.retconned}
            | told_as_data(self.lines, self.rolls)
        )


def seen(
    viewer: Viewer, told: Iterable[tuple[Sequence[Line], Sequence[Roll]]]
) -> tuple[tuple[Line, ...], tuple[Roll, ...]]:
    """The lines and rolls of some steps. A step with any secret line keeps its rolls secret too."""
    all_lines: list[Line] = []
    all_rolls: list[Roll] = []
    for lines, rolls in told:
        visible = [line for line in lines if line.is_seen_by(viewer)]
        all_lines += visible
        all_rolls += rolls if len(visible) == len(lines) else ()
    return tuple(all_lines), tuple(all_rolls)


def read_log(journal: Journal, viewer: Viewer, first: int, last: int) -> list[LogEntry]:
    with journal.store.reading():
        entries, timeline = journal.entries(), journal.timeline()
        written: dict[int, list[StepRow]] = defaultdict(list)
        live: dict[int, list[StepRow]] = defaultdict(list)
        for row in journal.store.steps(first, last):
            if row.entry == row.home:
                written[row.home].append(row)
            if timeline.is_live(row.entry, row.home):
                live[row.home].append(row)
        log, dates = [], journal.dates()
        for entry in entries[first - 1 : last]:
            rows = live[entry.id] or written[entry.id]
            with journal.decoding(entry.id):
                told = [(journal.codec.lines(row.lines), journal.codec.rolls(row.rolls)) for row in rows]
            lines, rolls = seen(viewer, told)
            if lines and not (live[entry.id] or viewer.is_gm):
                lines, rolls = (_taken_back(journal, rows, lines[0]),), ()
            elif lines and entry.kind == "do":
                lines += tuple(Line(text=note) for note in entry.note.splitlines())
            lines = _heading(journal, viewer, entry) + lines
            is_live = bool(live[entry.id]) if entry.kind == "do" else entry.id not in timeline.undone
            retconned = [row.lines for row in rows] != [row.lines for row in written[entry.id]]
            if lines:
                who = entry.id, entry.kind, entry.at, entry.seat
                log.append(LogEntry(*who, lines, rolls, is_live, retconned, len(rows), dates.of(entry.id)))
        return log


def _taken_back(journal: Journal, rows: Sequence[StepRow], first: Line) -> Line:
    """What it revealed is secret again, and so are its dice, which will fall the same way next time."""
    is_telling = any(journal.read_step(row).command.reveals for row in rows)
    return Line(text="Something that is now for the GM alone" if is_telling else first.text)


def _heading(journal: Journal, viewer: Viewer, entry: Entry) -> tuple[Line, ...]:
    if entry.kind == "retcon":
        summary, *working = entry.note.split("\n")
        told = Line(text=f"Retcon: {summary}", working=tuple(working))
        return (told if viewer.is_gm else Line(text="The GM corrected the past"),)
    if entry.kind == "do" or entry.target is None:
        return ()
    targets = read_log(journal, viewer, entry.target, entry.target)
    return tuple(
        Line(text=f"{_CORRECTIONS[entry.kind]} entry {target.id}: {target.summary}") for target in targets
    )
