"""The live steps in their order, and the changes that a retcon makes to them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from pydantic_core import from_json

from warchest.base.errors import Impossible
from warchest.base.memo import cached_property
from warchest.base.records import Record
from warchest.dice import Roll
from warchest.journal.adoption import RULES, AdoptRules
from warchest.journal.commands import Command
from warchest.journal.effects import Effect
from warchest.journal.entries import EVERYTHING, Overrule
from warchest.journal.journal import UNREADABLE, Journal
from warchest.journal.replaying import PendingStep
from warchest.journal.schema import StepRow
from warchest.journal.system import CALENDAR, System
from warchest.packs import amended, saved_pack


class RevisedStep(NamedTuple):
    """One step of the story. An inserted one has no `row`, and a removed one no `pending`."""

    row: StepRow | None
    pending: PendingStep | None
    changed: bool = False


class Story:
    """Gathers a retcon's changes over the live steps, and gives the steps to decide again."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        with journal.store.reading():
            self.head, self.present = journal.head(), journal.world()
            self.digest = journal.store.digest(self.head)
            timeline, versions = journal.timeline(), journal.store.steps(1, self.head)
        self.rows = [row for row in versions if timeline.is_live(row.entry, row.home)]
        # An earlier retcon may have had no use for a step's dice. They fell all the same.
        self._rolls = {row.id: row for row in versions if row.rolls != "[]"}
        self._command = cache(lambda text: journal.codec.command(from_json(text)))
        self._prices = cache(from_json)
        self._changed: dict[int, PendingStep | None] = {}
        self._inserted: dict[int, list[PendingStep]] = defaultdict(list)  # after the step at this index
        self._insertions = 0
        self._first = len(self.rows)
        self._is_told: Callable[[StepRow], bool] = lambda row: True

    def pending(self, row: StepRow) -> PendingStep:
        """The step as it was ordered."""
        try:
            pending = PendingStep(row.id, row.home, self._command(row.command), self._dice_of(row))
            if row.prices != "{}":
                pending.prices = self._prices(row.prices)
            if row.overrule != "null":
                pending.waiver = Overrule.model_validate_json(row.overrule).waiver
        except UNREADABLE as error:
            raise self.journal.store.damaged(row.entry) from error
        return pending

    def _dice_of(self, row: StepRow) -> Sequence[Roll]:
        rolled = self._rolls.get(row.id) if row.rolls == "[]" else row
        return self.journal.codec.rolls(rolled.rolls) if rolled else ()

    def effects(self, row: StepRow) -> Sequence[Effect]:
        return self.journal.codec.effects(row.effects)

    def names(self) -> set[str]:
        """Every name that a step answers to: its id, and the number of the entry that made it."""
        ids = [row.id for row in self.rows] + [
            pending.id for steps in self._inserted.values() for pending in steps
        ]
        return {*ids, *(id_.partition(".")[0] for id_ in ids)}

    def summary(self, row: StepRow) -> str:
        with self.journal.decoding(row.entry):
            return next((line.text for line in self.journal.codec.lines(row.lines)), "")

    def find(self, name: str) -> list[int]:
        """The places of an entry's steps, or of one step. A game's first rules came of no one's order."""
        found = [index for index, row in enumerate(self.rows) if name in (row.id, row.id.partition(".")[0])]
        if not found:
            raise Impossible(f"There is no entry {name} in force that holds a command.")
        if not (ordered := [index for index in found if self.rows[index].id not in self.first_rules]):
            raise Impossible(f"Entry {name} holds a game's first rules. Change the rules from there instead.")
        return ordered

    @cached_property
    def first_rules(self) -> set[str]:
        """The ids of the steps at which each game began."""
        return {self.rows[self.adoptions(game)[0]].id for game in self.present.adopted}

    def find_one(self, name: str) -> int:
        found = self.find(name)
        if len(found) > 1:
            steps = "".join(f"\n  {self.rows[i].id}  {self.summary(self.rows[i])}" for i in found)
            raise Impossible(f"Entry {name} has {len(found)} steps. Name one of them:{steps}")
        return found[0]

    def check_entry(self, entry: int) -> None:
        if not 1 <= entry <= self.head:
            raise Impossible(f"There is no entry {entry}: the journal runs from 1 to {self.head}.")

    def adoptions(self, game: str) -> list[int]:
        rows = enumerate(self.rows)
        return [i for i, row in rows if row.game == RULES and self._adoption(row).game == game]

    def _adoption(self, row: StepRow) -> AdoptRules:
        command = self.pending(row).command
        assert isinstance(command, AdoptRules)
        return command

    def reopen(self, entry: int) -> None:
        """Have every step from this entry on decided again, changed or not."""
        self.check_entry(entry)
        later = (index for index, row in enumerate(self.rows) if row.home >= entry)
        self._first = min(self._first, next(later, self._first))

    def replace(self, index: int, pending: PendingStep | None) -> None:
        self._changed[index] = pending
        self.reopen(self.rows[index].home)

    def insert(self, entry: int, command: Command) -> PendingStep:
        """Add a step after this entry's. It stands with the last live entry so far."""
        self.check_entry(entry)
        if not (earlier := sum(row.home <= entry for row in self.rows)):
            raise Impossible(f"No entry up to {entry} is in force, so there is nothing to insert it after.")
        return self._insert(earlier - 1, command)

    def _insert(self, index: int, command: Command) -> PendingStep:
        self._inserted[index].append(PendingStep(self.new_id(), self.rows[index].home, command, fresh=True))
        self.reopen(self.rows[index].home)
        return self._inserted[index][-1]

    def new_id(self) -> str:
        """An id for an inserted step, which is in the entry that the retcon will be."""
        self._insertions += 1
        return f"{self.head + 1}.{self._insertions}"

    def change_rules(self, entry: int, adoption: AdoptRules) -> int | None:
        """Play by a pack from this entry to the next change of rules, whose entry is returned."""
        index, later = self._in_force_at(entry, adoption.game)
        system = self.journal.systems[adoption.game]
        new, old = (
            saved_pack(system.rules, it.pack, "The rules")
            for it in (adoption, self._adoption(self.rows[index]))
        )
        self._adopt(entry, index, AdoptRules.of(system, new.following(old)))
        return self.rows[later[0]].home if later else None

    def change_figures(self, entry: int, system: System[Any, Any], figures: dict[str, Any]) -> None:
        """Change figures from this entry to the present, through any later change of rules."""
        index, later = self._in_force_at(entry, system.name)
        for at in index, *later:
            pack = saved_pack(system.rules, self._adoption(self.rows[at]).pack)
            self._adopt(entry, at, AdoptRules.of(system, amended(pack, figures)))

    def _in_force_at(self, entry: int, game: str) -> tuple[int, list[int]]:
        """The place of the rules in force at this entry, or else the game's first; and of later ones."""
        self.check_entry(entry)
        if not (adoptions := self.adoptions(game)):
            raise Impossible(f"{self.journal.systems[game].title} has no past in this campaign.")
        adoptions = [i for i in adoptions if self._changed.get(i, True) is not None]
        earlier = max(sum(self.rows[index].home <= entry for index in adoptions), 1)
        return adoptions[earlier - 1], adoptions[earlier:]

    def _adopt(self, entry: int, in_force: int, adoption: AdoptRules) -> None:
        row = self.rows[in_force]
        if row.home >= entry:
            self.replace(in_force, PendingStep(row.id, row.home, adoption, fresh=True))
        else:
            self.insert(entry - 1, adoption)

    def changes(self) -> Iterator[RevisedStep]:
        yield from (RevisedStep(self.rows[index], pending, True) for index, pending in self._changed.items())
        yield from (
            RevisedStep(None, pending, True) for steps in self._inserted.values() for pending in steps
        )

    def narrow_to(self, game: str, scopes: Collection[str] | None) -> None:
        """Tell only this game's steps, and of those only what belongs to all or to these scopes."""
        self._is_told = lambda row: (
            row.game in (RULES, CALENDAR, game)
            and (scopes is None or row.scope == EVERYTHING or row.scope in scopes)
        )

    @property
    def length_reopened(self) -> int:
        """With the steps that are not told."""
        return len(self.rows) - self._first

    @property
    def settled(self) -> list[StepRow]:
        """The steps before the first that is decided again."""
        return list(filter(self._is_told, self.rows[: self._first]))

    @property
    def reopened(self) -> list[StepRow]:
        return list(filter(self._is_told, self.rows[self._first :]))

    def places(self) -> Iterator[RevisedStep]:
        """The rest of the story, with its changes."""
        for index, row in enumerate(self.rows[self._first :], self._first):
            if index in self._changed:
                yield RevisedStep(row, self._changed[index], True)
            elif self._is_told(row):
                yield RevisedStep(row, self.pending(row))
            yield from (RevisedStep(None, pending, True) for pending in self._inserted.get(index, ()))


def with_keys_of(old: Command, new: Command) -> Command:
    """`new` with each row under the key of the same row in `old`, so that what it made keeps its id."""
    lists = {name: rows for name, rows in new if _is_keyed(rows) and _is_keyed(getattr(old, name, None))}
    return new.but(**{name: _rekeyed(getattr(old, name), rows) for name, rows in lists.items()})


def _is_keyed(rows: object) -> bool:
    return isinstance(rows, tuple) and bool(rows) and all(hasattr(row, "key") for row in rows)


def _rekeyed(old: Sequence[Any], new: Sequence[Any]) -> tuple[Record, ...]:
    """Match rows that are equal; else those whose first field is; else those in the same position."""
    tests: tuple[Callable[[Any, Any], bool], ...] = (
        lambda was, now: was == now,
        lambda was, now: was.but(key="") == now.but(key=""),
        lambda was, now: next(iter(was)) == next(iter(now)),
        lambda was, now: was.key == now.key,
    )
    keys: dict[int, str] = {}
    for is_same in tests:
        for index, now in enumerate(new):
            free = (was.key for was in old if was.key not in keys.values() and is_same(was, now))
            if index not in keys and (key := next(free, None)) is not None:
                keys[index] = key
    taken = {row.key for row in old}
    unused = (str(number) for number in range(1, len(old) + len(new) + 1) if str(number) not in taken)
    return tuple(row.but(key=keys[index] if index in keys else next(unused)) for index, row in enumerate(new))
