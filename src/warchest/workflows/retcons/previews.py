"""What a retcon would do, in the players' words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from warchest.base.errors import Refused
from warchest.dice import RollNeeded, Wanted
from warchest.journal.adoption import RULES
from warchest.journal.codec import as_data
from warchest.journal.differences import Difference as Difference
from warchest.journal.entries import Reach, Step
from warchest.journal.replaying import Clash
from warchest.journal.schema import StepRow
from warchest.journal.story import Story

_MAKER = re.compile(r"@(\d+\.\d+)")  # the step in an id


@dataclass(frozen=True)
class Conflict:
    """A command that would now be refused, or that lacks a die."""

    step: str
    entry: int
    summary: str  # what it did at the time
    cause: str
    can_keep: bool
    waives: tuple[str, ...] = ()  # the rules that keeping it overrules
    needs: Wanted | None = None
    choice: Literal["keep", "drop"] | None = None
    from_release: bool = False  # this release would refuse it with no retcon at all

    def as_data(self) -> dict[str, Any]:
        needs = self.needs and {"dice": self.needs.dice, "for": self.needs.label or self.needs.purpose}
        return vars(self) | {"waives": list(self.waives), "needs": needs}


class Rewrite(NamedTuple):
    """What accepting writes: `steps`, in place of all from an entry on, or of just those in a reach."""

    campaign: Path
    digest: str | None  # of the journal that was previewed
    replacing: int | Reach
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class RetconPreview:
    """`head` was the newest entry at the time. A conflict with no choice counts as kept, if it can be."""

    head: int
    changes: tuple[str, ...]  # what the GM asked for
    differences: tuple[Difference, ...]
    release_differences: tuple[Difference, ...]  # what this release would change with no retcon at all
    conflicts: tuple[Conflict, ...]
    _rewrite: Rewrite = field(repr=False, compare=False)

    @property
    def unsettled(self) -> tuple[Conflict, ...]:
        """The conflicts that await a choice. While there are any, it cannot be accepted."""
        return tuple(conflict for conflict in self.conflicts if conflict.choice is None)

    def as_data(self) -> dict[str, Any]:
        return {
            "head": self.head,
            "changes": list(self.changes),
            "differences": [each.as_data() for each in self.differences],
            "release_differences": [each.as_data() for each in self.release_differences],
            "conflicts": [conflict.as_data() for conflict in self.conflicts],
        }


class Retelling(NamedTuple):
    """One step as it was recorded and as it is told now. Either may be missing."""

    row: StepRow | None
    step: Step | None
    changed: bool = False  # by the GM
    parts: tuple[str, ...] = ()  # each thing that a correction changes


def figure_changed(key: str, figure: object) -> str:
    return f"{key.replace('_', ' ').replace('.', ' › ').capitalize()}: {figure}"


def changed_steps(
    story: Story, retellings: Iterable[Retelling], clashes: Iterable[Clash], *, rules_too: bool
) -> Iterator[str]:
    for row, step, changed, parts in retellings:
        if not changed or (step and step.command.system == RULES and not rules_too):
            continue
        if row and step:
            yield from (f"Entry {row.home} corrected: {it}" for it in parts or [told(story, row, step, "")])
        elif step:
            yield f"Inserted after entry {step.home}: {step.summary}"
        elif row:
            yield f"Entry {row.home} removed: {story.summary(row)}"
    for clash in clashes:
        if clash.pending.fresh and not clash.kept and not clash.settled:
            yield f"Waiting for dice at entry {clash.pending.home}: {clash.summary}"


def told(story: Story, row: StepRow | None, step: Step | None, name: str) -> str:
    """How a step's two tellings differ about the thing of this name, or else in their first lines."""
    if row and step:
        was = story.journal.read_step(row)
        headline = step.contrasted_with(was) if step.summary != was.summary else step.summary
        return step.contrasted_with(was, name) or headline
    return f"{story.summary(row)} (left out)" if row else f"{step.summary} (new)" if step else ""


def conflicts(
    story: Story, retellings: Sequence[Retelling], clashes: Sequence[Clash], anyway: Iterable[Clash]
) -> Iterator[Conflict]:
    rows = {row.id: row for row in story.reopened} if clashes else {}
    left_out = {row.id: row for row, step, *_ in retellings if row and not step}
    refused_anyway = {clash.pending.id for clash in anyway}
    followers: dict[str, list[Clash]] = {}
    for clash in clashes:
        followers.setdefault(clash.follows, []).append(clash)
    for clash in followers.get("", ()):
        pending, kept, row = clash.pending, clash.kept, rows.get(clash.pending.id)
        later = followers.get(pending.id, [])
        waived = dict.fromkeys(rule for each in (clash, *later) for rule in _newly_waived(each))
        yield Conflict(
            step=pending.id,
            entry=pending.home,
            summary=story.summary(row) if row and not pending.fresh else clash.summary,
            cause=_cause(story, clash, left_out) + _left_out_of(clash, later),
            can_keep=bool(kept or clash.needs),
            waives=tuple(waived),
            needs=clash.needs,
            choice=clash.settled,
            from_release=pending.id in refused_anyway,
        )


def _newly_waived(clash: Clash) -> list[str]:
    waived = clash.kept.overrule.rules if clash.kept and clash.kept.overrule else ()
    return [rule for rule in waived if rule not in (clash.pending.waiver.rules or ())]


def _left_out_of(clash: Clash, later: Sequence[Clash]) -> str:
    if not (clash.without and clash.kept):
        return ""
    entries = list(dict.fromkeys(str(each.pending.home) for each in later))
    others = f", and so can {'entries' if entries[1:] else 'entry'} {', '.join(entries)}" if entries else ""
    return f" This can be kept without {'them' if len(clash.without) > 1 else 'it'}{others}."


def _cause(story: Story, clash: Clash, left_out: dict[str, StepRow]) -> str:
    """A rule's way out is not given: it is advice for the present."""
    if isinstance(clash.error, RollNeeded):
        return f"It now takes a roll that was never made: {clash.error.wanted}."
    if isinstance(clash.error, Refused):
        return f"{clash.error.rule}: {clash.error.cause}"
    for maker in _MAKER.findall(str(sorted(clash.without) or as_data(clash.pending.command))):
        if row := left_out.get(maker):
            return f'{clash.error} It rests on entry {row.home}, "{story.summary(row)}", which is left out.'
    return str(clash.error)
