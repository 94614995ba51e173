"""A campaign file together with the world that its live steps lead to."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime

from warchest.base.errors import BadInput, WarchestError
from warchest.journal.codec import Codec, StepRow, as_row
from warchest.journal.entries import Entry, EntryKind, Step
from warchest.journal.store import Store
from warchest.journal.system import Systems
from warchest.journal.timeline import Timeline
from warchest.journal.world import World
from warchest.release import RELEASE


class Journal:
    """Other processes may write to the file too, so every read first catches up with it."""

    def __init__(self, store: Store, systems: Systems) -> None:
        self.store = store
        self.systems = systems
        self.codec = Codec(systems)
        self._head = 0
        self._world = World(systems)
        self._timeline = Timeline()
        self._entries: list[Entry] = []

    def world(self) -> World:
        """The present. It never changes once returned."""
        with self.store.reading():
            if (head := self.store.head()) != self._head:
                corrections = self.store.corrections()
                timeline = Timeline(corrections)
                if corrections and corrections[-1].id > self._head:
                    world = self._replay(World(self.systems), timeline, 1, head)
                else:
                    world = self._replay(self._world.fork(), timeline, self._head + 1, head)
                self._head, self._world, self._timeline = head, world, timeline
            return self._world

    def world_at(self, entry: int) -> World:
        """The campaign as it stood when this entry was the newest."""
        with self.store.reading():
            timeline = Timeline(other for other in self.store.corrections() if other.id <= entry)
            return self._replay(World(self.systems), timeline, 1, entry)

    def _replay(self, world: World, timeline: Timeline, first: int, last: int) -> World:
        for entry, home, game, effects, rolls in self.store.effects(first, last):
            if timeline.is_live(entry, home):
                try:
                    world.apply(game, self.codec.effects(effects), self.codec.rolls(rolls))
                except (ValueError, LookupError, TypeError, AttributeError, WarchestError) as error:
                    raise self._damaged(entry) from error
        return world

    def _damaged(self, entry: int) -> BadInput:
        cause = f"entry {entry} cannot be read: the file is damaged, or comes from a newer Warchest"
        return BadInput(self.store.path, cause)

    def timeline(self) -> Timeline:
        with self.store.reading():
            self.world()
            return self._timeline

    def entries(self) -> Sequence[Entry]:
        """Every entry, live or not; entry N is at index N − 1."""
        with self.store.reading():
            if newer := self.store.entries(after=len(self._entries)):
                self._entries = self._entries + newer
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
        except (ValueError, LookupError, TypeError, AttributeError, WarchestError) as error:
            raise self._damaged(row.entry) from error

    @contextmanager
    def writing(self) -> Iterator["Page"]:
        """The write lock, and the next entry. What is decided inside is decided against the newest state."""
        with self.store.writing():
            scratch = self.world().fork()
            page = Page(self.store, self._head + 1, scratch)
            yield page
        with self.store.reading():
            if page.kind == "do" and self._head == page.id - 1:
                self._head, self._world = page.id, page.world


class Page:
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
