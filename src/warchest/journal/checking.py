"""Whether this release would decide each step as it was decided."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from warchest.base.errors import WarchestError
from warchest.journal.adoption import RULES
from warchest.journal.effects import Effect
from warchest.journal.entries import Step
from warchest.journal.journal import Journal
from warchest.journal.replaying import PendingStep, Replay
from warchest.journal.schema import StepRow
from warchest.journal.world import World


@dataclass(frozen=True)
class Notice:
    """Something for the GM to know. Nothing has been changed on its account."""

    entry: int | None
    text: str


def notices(journal: Journal, rows: Iterable[StepRow]) -> Iterator[Notice]:
    """Find the steps that would now come out otherwise. Each is decided on the state as recorded."""
    replay = Replay(World(journal.systems))
    for row in rows:
        was = journal.read_step(row)
        try:
            now = replay.decide(PendingStep(was.id, was.home, was.command, was.rolls, was.waiver))
        except WarchestError as error:
            yield Notice(was.home, f'"{was.summary}" would now be refused. {error}')
        else:
            if _results(now) == _results(was) or row.game == RULES:
                continue
            replay.take_back()
            contrast = now.contrasted_with(was) or f"{now.summary}, with other effects than those recorded"
            yield Notice(was.home, f"This would now be decided differently. {contrast}.")
        replay.follow(was)


def _results(step: Step) -> list[Effect]:
    return [effect.without_wording() for effect in step.effects if not effect.is_memo]
