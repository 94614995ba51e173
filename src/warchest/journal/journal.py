"""A campaign file together with the world that its live steps lead to."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime

from warchest.base.errors import Impossible, WarchestError
from warchest.base.garbage import uncollected
from warchest.journal.adoption import RULES
from warchest.journal.codec import Codec, StepRow, as_row
from warchest.journal.entries import Entry, EntryKind, Step
from warchest.journal.store import Store
from warchest.journal.system import Systems
from warchest.journal.timeline import Timeline
from warchest.journal.world import World
from warchest.release import RELEASE

UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, WarchestError)


class Journal:
    """Other processes may write to the file too, so every read first catches up with it.

    With `until`, it is the journal as it stood when that entry was the newest, and cannot be written to.
    With `only` as well, its world holds just that game, and the others' code is never loaded.
    """

    def __init__(self, store: Store, systems: Systems, until: int | None = None, only: str = "") -> None:
        self.until = until
        self._only = only
        self.store = store
        self.systems = systems
        self.codec = Codec(systems)
        self._forget()

    def _forget(self) -> None:
        self._entries_lost = self.store.entries_lost
        self._head = 0
        self._world = World(self.systems)
        self._timeline = Timeline()
        self._entries: list[Entry] = []

    def head(self) -> int:
        with self.store.reading():
            head = self.store.head() if self.until is None else self.until
            if head < self._head or self._entries_lost != self.store.entries_lost:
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

    def world_at(self, entry: int) -> World:
        """The campaign as it stood when this entry was the newest."""
        return Journal(self.store, self.systems, entry).world()

    def world_after(self, rows: Iterable[StepRow]) -> World:
        """Where these steps lead, from the very start."""
        return self._apply(World(self.systems), ((r.entry, r.game, r.effects, r.rolls) for r in rows))

    def _replay(self, world: World, timeline: Timeline, first: int, last: int) -> World:
        steps = self.store.effects(first, last)
        if self._only:
            steps = (step for step in steps if step[2] in (RULES, self._only))
        return self._apply(world, (step[1:] for step in steps if timeline.is_live(step[1], step[0])))

    def _apply(self, world: World, steps: Iterable[tuple[int, str, str, str]]) -> World:
        with uncollected():
            for entry, game, effects, rolls in steps:
                try:
                    world.apply(game, self.codec.effects(effects), self.codec.rolls(rolls))
                except UNREADABLE as error:
                    raise self.store.damaged(entry) from error
        return world

    @contextmanager
    def decoding(self, entry: int) -> Iterator[None]:
        """Whatever goes wrong in reading this entry's text is the file's fault."""
        try:
            yield
        except UNREADABLE as error:
            raise self.store.damaged(entry) from error

    def verify(self) -> None:
        """Every page is sound, and every entry can be read, whether it is live or not."""
        with self.store.reading(), uncollected():
            self.store.verify()
            entries, rows = self.entries(), self.store.steps(1, self.head())
            holding_steps = {row.entry for row in rows}
            for entry in entries:
                if entry.kind == "do" and entry.id not in holding_steps:
                    raise self.store.damaged(entry.id)
                with self.decoding(entry.id):
                    datetime.fromisoformat(entry.at)
            for row in rows:
                self.read_step(row)
            world = self.world()
            for game in world.adopted:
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
            scratch = self.world().fork()
            writer = EntryWriter(self.store, self._head + 1, scratch)
            yield writer
        with self.store.reading():
            if writer.kind == "do" and self._head == writer.id - 1:
                self._head, self._world = writer.id, writer.world
                self._timeline = self._timeline.grown_to(writer.id)


class EntryWriter:
    """The entry being written. For a `do`, `world` must end as its steps leave it."""

    def __init__(self, store: Store, id_: int, world: World) -> None:
        self._store = store
        self.id = id_
        self.world = world
        self.kind: EntryKind | None = None

    def write(
        self,
        kind: EntryKind,
        seat: str,
        scopes: Iterable[str],
        *,
        steps: Iterable[Step] = (),
        target: int | None = None,
        note: str = "",
        once: str | None = None,
    ) -> None:
        now = datetime.now(UTC).isoformat(timespec="seconds")
        entry = Entry(self.id, kind, target, now, seat, RELEASE, frozenset(scopes), note)
        self._store.append(entry, (as_row(self.id, step) for step in steps), once)
        self.kind = kind
