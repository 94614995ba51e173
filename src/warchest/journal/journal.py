"""A campaign file together with the world that its live steps lead to."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from typing import Literal

from warchest.base.errors import Impossible, Stale, WarchestError
from warchest.base.garbage import uncollected
from warchest.journal.adoption import RULES
from warchest.journal.codec import Codec, as_row
from warchest.journal.dating import DATE_REACHED, Dates
from warchest.journal.entries import ASIDE, EVERYTHING, Entry, EntryKind, Reach, Step
from warchest.journal.pictures import Pictures
from warchest.journal.schema import StepRow
from warchest.journal.store import Store
from warchest.journal.system import CALENDAR, Systems
from warchest.journal.timeline import Timeline
from warchest.journal.world import World
from warchest.release import RELEASE

UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, WarchestError)


class Journal:
    """Keeps the present world in step with a file, to which other processes may write too.

    With `until`, it is the journal as it stood when that entry was the newest, and cannot be written to.
    With `only` as well, its world holds just that game, and the others' code is never loaded.
    """

    def __init__(self, store: Store, systems: Systems, until: int | None = None, only: str = "") -> None:
        self.until = until
        self._only = only
        self.store = store
        self.systems = systems
        self.codec = Codec(systems)
        self.pictures = Pictures(store)
        self.swaps_acknowledged = 0
        self._swaps_heeded = 0
        self._forget()

    def _forget(self) -> None:
        self._generation = self.store.generation
        self._head = 0
        self._world = World(self.systems)
        self._timeline = Timeline()
        self._entries: list[Entry] = []
        self._dates: tuple[World, Dates] | None = None

    def head(self) -> int:
        with self.store.reading():
            head = self.store.head() if self.until is None else self.until
            if self._generation != self.store.generation:
                self._forget()
            return head

    def world(self) -> World:
        """The present. It never changes once returned."""
        with self.store.reading():
            if (head := self.head()) != self._head:
                corrections = self.store.corrections()
                timeline = Timeline(corrections, head)
                if corrections and corrections[-1].id > self._head:
                    world = self._replay(World(self.systems), timeline, 1, head)
                else:
                    world = self._replay(self._world.fork(), timeline, self._head + 1, head)
                self._head, self._world, self._timeline = head, world, timeline
            return self._world

    def world_after(self, rows: Iterable[StepRow]) -> World:
        """Where these steps lead, from the very start."""
        return self._apply(World(self.systems), ((r.home, r.entry, r.game, r.effects, r.rolls) for r in rows))

    def _replay(self, world: World, timeline: Timeline, first: int, last: int) -> World:
        steps = self.store.effects(first, last)
        if self._only:
            steps = (step for step in steps if step[2] in (RULES, CALENDAR, self._only))
        if timeline.has_corrections or self.until is not None:  # a later retcon may hold steps of its time
            steps = (step for step in steps if timeline.is_live(step[1], step[0]))
        return self._apply(world, steps)

    def _apply(self, world: World, steps: Iterable[tuple[int, int, str, str, str]]) -> World:
        apply, read_effects, read_rolls = world.apply, self.codec.effects, self.codec.rolls
        with uncollected():
            for _home, entry, game, effects, rolls in steps:
                try:
                    apply(game, read_effects(effects), read_rolls(rolls))
                except UNREADABLE as error:
                    raise self.store.damaged(entry) from error
        return world

    @contextmanager
    def decoding(self, entry: int) -> Iterator[None]:
        """Blame the file for whatever goes wrong in reading this entry's text."""
        try:
            yield
        except UNREADABLE as error:
            raise self.store.damaged(entry) from error

    def verify(self) -> None:
        """Check that every page and picture is sound, and every entry, live or not, is as it was written."""
        with self.store.reading(), uncollected():
            entries, rows = self.entries(), self.store.steps(1, self.head())
            holding_steps = {row.entry for row in rows}
            for entry in entries:
                if entry.kind == "do" and entry.id not in holding_steps:
                    raise self.store.damaged(entry.id)
                with self.decoding(entry.id):
                    datetime.fromisoformat(entry.at)
            for row in rows:
                self.read_step(row)
            self.store.verify()
            self.pictures.every()
            world = self.world()
            for game, adopted in world.adopted.items():
                with self.decoding(next((row.entry for row in rows if row.rules == adopted.version), 1)):
                    world.rules(self.systems[game])

    def timeline(self) -> Timeline:
        with self.store.reading():
            self.world()
            return self._timeline

    def entries(self) -> Sequence[Entry]:
        """Every entry, live or not; entry N is at index N − 1."""
        with self.store.reading():
            if (head := self.head()) > len(self._entries):
                entries = (self._entries + self.store.entries(after=len(self._entries)))[:head]
                if len(entries) < head or entries[-1].id != head:
                    raise self.store.damaged(
                        next(at for at, entry in enumerate(entries, 1) if entry.id != at)
                    )
                self._entries = entries
            return self._entries

    def live_rows(self, first: int = 1, last: int | None = None) -> list[StepRow]:
        """The live steps that stand at these entries, in the story's order."""
        with self.store.reading():
            timeline = self.timeline()
            rows = self.store.steps(first, self._head if last is None else last)
            return [row for row in rows if timeline.is_live(row.entry, row.home)]

    def live_rows_holding(self, text: str) -> Iterator[StepRow]:
        """The live ones of `Store.steps_holding`."""
        timeline = self.timeline()
        return (row for row in self.store.steps_holding(text) if timeline.is_live(row.entry, row.home))

    def dates(self) -> Dates:
        with self.store.reading():
            world = self.world()
            if self._dates is None or self._dates[0] is not world:
                rows = list(self.live_rows_holding(DATE_REACHED))[::-1] if world.date else []
                self._dates = world, Dates(rows, self.entries() if rows else (), cache(self._keeps_time))
            return self._dates[1]

    def _keeps_time(self, scope: str) -> bool:
        is_of_a_game = scope not in (EVERYTHING, ASIDE)
        return is_of_a_game and self.systems[self.store.game_of(scope)].on_date is not None

    def read_step(self, row: StepRow) -> Step:
        try:
            return self.codec.step(row)
        except UNREADABLE as error:
            raise self.store.damaged(row.entry) from error

    @contextmanager
    def writing(self) -> Iterator["EntryWriter"]:
        """The write lock, and the next entry. What is decided inside is decided against the newest state."""
        if self.until is not None:
            raise Impossible(
                f"This is the campaign as it stood at entry {self.until}, which cannot be changed."
            )
        with self.store.writing():
            self._heed_swaps()
            scratch = self.world().fork()
            writer = EntryWriter(self.store, self._head + 1, scratch)
            yield writer
            self.pictures.save_staged(writer.pictures)
            # Kept before the commit, since nothing may fail after it. A rollback starts a new generation.
            if writer.kind == "do" and self._head == writer.id - 1:
                self._head, self._world = writer.id, writer.world
                self._timeline = self._timeline.grown_to(writer.id)

    def _heed_swaps(self) -> None:
        """Stop the first order after a swap: whoever gave it may have been looking at the other file."""
        swaps = self.store.swaps()
        unheeded, self._swaps_heeded = swaps[self._swaps_heeded :], len(swaps)
        if unheeded:
            told = " ".join(swap.text for swap in unheeded)
            raise Stale(f"{told} This order was not carried out. Check how things stand, and give it again.")

    def acknowledge_swaps(self, count: int) -> None:
        """Note that the GM has read of this many swaps of the file, which then stop no order."""
        with self.store.reading():
            count = min(count, len(self.store.swaps()))
            self.swaps_acknowledged = max(self.swaps_acknowledged, count)
            self._swaps_heeded = max(self._swaps_heeded, count)


class EntryWriter:
    """Writes the next entry, by one call. For a `do`, `world` must end as its steps leave it."""

    def __init__(self, store: Store, id_: int, world: World) -> None:
        self._store = store
        self.id = id_
        self.world = world
        self.kind: EntryKind | None = None
        self.pictures: list[str] = []  # that its commands name

    def do(self, seat: str, steps: Sequence[Step], once: str | None = None, note: str = "") -> None:
        scopes = frozenset(scope for step in steps for scope in step.scopes)
        if steps and all(step.command.is_aside for step in steps):
            scopes |= {ASIDE}
        self._write(self._entry("do", None, seat, scopes)._replace(note=note), steps, once)

    def correct(
        self, kind: Literal["undo", "redo"], seat: str, target: Entry, once: str | None = None
    ) -> None:
        self._write(self._entry(kind, target.id, seat, target.scopes), (), once)

    def retcon(
        self, seat: str, steps: Sequence[Step], replacing: int | Reach, note: str, once: str | None = None
    ) -> None:
        """Put `steps` in place of every step from the entry `replacing` on, or of just those in a reach."""
        if isinstance(replacing, int):
            entry = self._entry("retcon", replacing, seat, frozenset([EVERYTHING]))
        else:
            entry = self._entry("retcon", min(replacing.homes), seat, replacing.scopes)
            entry = entry._replace(reach=replacing.homes)
        homes = entry.homes_replaced
        if any(step.home not in homes for step in steps) or not 1 <= min(homes) <= max(homes) < self.id:
            raise ValueError(
                "A retcon's steps stand at the homes that it replaces, which are earlier entries"
            )
        self._write(entry._replace(note=note), steps, once)

    def _entry(self, kind: EntryKind, target: int | None, seat: str, scopes: frozenset[str]) -> Entry:
        now = datetime.now(UTC).isoformat(timespec="seconds")
        return Entry(self.id, kind, target, now, seat, RELEASE, scopes)

    def _write(self, entry: Entry, steps: Sequence[Step], once: str | None) -> None:
        self.pictures = [key for step in steps for key in step.command.pictures]
        self._store.append(entry, (as_row(self.id, step) for step in steps), once)
        self.kind = entry.kind
