"""Deciding old steps again, with the dice as they fell."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from warchest.base.errors import BadDice, Impossible, Refused, WarchestError
from warchest.dice import DiceSource, RecordedDice, Roll, RollNeeded, Typed, TypedDice, Wanted
from warchest.journal.commands import Command
from warchest.journal.effects import Effect, Line
from warchest.journal.entries import Step
from warchest.journal.referee import NO_WAIVER, Waiver
from warchest.journal.resolving import without_the_missing
from warchest.journal.world import World

KEPT = "kept in a retcon"
_NO_DICE = TypedDice(())


@dataclass(slots=True)
class PendingStep:
    """A step as it is to be decided again. A `fresh` one is the GM's correction or insertion."""

    id: str
    home: int
    command: Command
    rolls: Sequence[Roll] = ()
    waiver: Waiver = NO_WAIVER
    prices: Mapping[str, int] = field(default_factory=dict)  # what it cost at the time
    fresh: bool = False
    dice: Sequence[Typed] = ()  # in place of `rolls`
    roll_rest: bool = False


class Resolution(NamedTuple):
    """The GM's word on a conflict. `dice` are for the rolls that it lacks; with none, the product rolls."""

    what: Literal["keep", "drop", "keep-or-drop"]
    dice: Sequence[Typed] = ()


class Clash(NamedTuple):
    """Why a step can no longer be carried out, and what came of it."""

    pending: PendingStep
    error: WarchestError
    kept: Step | None  # the step that keeping it makes
    needs: Wanted | None  # the roll without which it cannot be kept
    settled: Literal["keep", "drop"] | None
    summary: str  # its first line, if it got as far as that
    without: frozenset[str] = frozenset()  # the ids of things that are gone, which keeping it leaves out
    follows: str = ""  # an earlier step that lacks the same things, and whose choice serves for this one too


class LaterDice:
    """The product's rolls for the past, keyed after all of the present's so that none repeats one of them."""

    def __init__(self, dice_source: DiceSource, present: World) -> None:
        self._dice_source = dice_source
        self._present = present

    def roll(self, wanted: Wanted) -> Roll:
        unused = self._present.last_occurrence(wanted.subject, wanted.purpose) + 1
        return self._dice_source.roll(replace(wanted, occurrence=max(wanted.occurrence, unused)))


class Replay:
    """A world moving on step by step, which can take a step back."""

    def __init__(self, start: World, product: DiceSource | None = None) -> None:
        self.world = start.fork()
        self.steps: list[Step] = []
        self.clashes: list[Clash] = []
        self._lines: list[Line] = []  # of the last step that was tried
        self._first_to_lack: dict[str, PendingStep] = {}  # by the missing thing's id
        self._product = product
        self._saved, self._steps_saved = start, 0

    def follow(self, step: Step) -> None:
        """Go on by a step as it was recorded."""
        self.world.apply(step.command.system, step.effects, step.rolls)
        self.steps.append(step)

    def take_back(self) -> None:
        self.steps.pop()
        self._rewind()

    def _rewind(self) -> None:
        """Rebuild the world from the last copy, since copying it before every step would be slow."""
        if self._steps_saved < len(self.steps):
            self._saved = self._saved.fork()
            for step in self.steps[self._steps_saved :]:
                self._saved.apply(step.command.system, step.effects, step.rolls)
            self._steps_saved = len(self.steps)
        self.world = self._saved.fork()

    def decide(
        self, pending: PendingStep, waiver: Waiver | None = None, lacking: Resolution | None = None
    ) -> Step:
        """Go on by a step. After an error, the world is as it was."""
        dice_source = added = _NO_DICE
        if pending.rolls or pending.fresh or lacking:
            rolls_the_rest = pending.roll_rest or (lacking is not None and not lacking.dice)
            added = TypedDice(lacking.dice if lacking else (), self._product if rolls_the_rest else None)
            dice_source = TypedDice(pending.dice, RecordedDice(pending.rolls, added))
        effects: list[Effect] = []
        self._lines = []
        try:
            step = self.world.decide(
                pending.id,
                pending.home,
                pending.command,
                dice_source,
                waiver or pending.waiver,
                self._lines,
                effects,
            )
            dice_source.check_empty()
            added.check_empty()
        except (WarchestError, LookupError) as error:
            if effects:
                self._rewind()
            if isinstance(error, LookupError):  # a game may trust that the ids in a command were looked up
                raise Impossible("It names something that is no longer there.") from error
            raise
        self.steps.append(step)
        return step

    def settle(self, pending: PendingStep, choose: Callable[[PendingStep], Resolution | None]) -> Step | None:
        """Go on by a step, or by the GM's choice where it clashes.

        Until there is a choice it counts as kept, if it can be, so that it brings no others down with it.
        """
        try:
            return self.decide(pending)
        except WarchestError as error:
            if pending.fresh and not isinstance(error, Refused | RollNeeded):
                raise
            self.clashes.append(clash := self._clash(pending, error, choose))
            if clash.settled != "drop" and clash.kept:
                self._first_to_lack = dict.fromkeys(clash.without, pending) | self._first_to_lack
            return None if clash.settled == "drop" else clash.kept

    def _clash(
        self, pending: PendingStep, error: WarchestError, choose: Callable[[PendingStep], Resolution | None]
    ) -> Clash:
        """A step that lists something that is gone, as a battle lists a unit, can be kept without it."""
        whole, (command, without) = pending, self._without_the_missing(pending.command)
        pending, choice = replace(pending, command=command), choose(pending)
        firsts = [self._first_to_lack.get(id_) for id_ in sorted(without)]
        first = firsts[0] if firsts and all(firsts) else None
        follows = first.id if first and choice in (None, choose(first)) else ""
        if first and follows and (theirs := choose(first)):
            choice = Resolution(theirs.what)
        clash = self._tried(pending, error, choice)
        is_kept = clash.kept and clash.settled != "drop"
        return clash._replace(pending=whole, without=frozenset(without), follows=follows if is_kept else "")

    def _without_the_missing(self, command: Command) -> tuple[Command, set[str]]:
        if command.system not in self.world.adopted:
            return command, set()
        system = self.world.systems[command.system]
        try:
            return without_the_missing(command, system, self.world.state(system))
        except (WarchestError, LookupError):  # its whole force is gone, or nothing of it would be left
            return command, set()

    def _tried(self, pending: PendingStep, error: WarchestError, choice: Resolution | None) -> Clash:
        keeping = choice if choice and choice.what != "drop" else None
        kept, needs = None, None
        try:
            kept = self._keep(pending, error, keeping)
        except RollNeeded as stop:
            needs = stop.wanted
        except BadDice:
            raise
        except WarchestError as stop:
            error = stop  # no waiver gets round this one, so it is the cause to give
        summary = self._lines[0].text if self._lines else "The new command"
        if choice is None or (keeping and needs) or (choice.what == "keep" and not kept):
            return Clash(pending, error, kept, needs, None, summary)
        if kept and not keeping:
            self.take_back()
        return Clash(pending, error, kept, needs, "keep" if kept and keeping else "drop", summary)

    def _keep(self, pending: PendingStep, error: WarchestError, choice: Resolution | None) -> Step:
        if isinstance(error, RollNeeded):
            try:
                return self.decide(pending, None, choice)
            except Refused:
                pass
        note = pending.waiver.note
        note = note if note.endswith(KEPT) else f"{note}; {KEPT}" if note else KEPT
        prices = {**pending.prices, **pending.waiver.prices}
        return self.decide(pending, Waiver(note, None, prices, pending.waiver.private), choice)
