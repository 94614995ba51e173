"""An open campaign, as one person sees it and may change it."""

import json
import secrets
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar, Literal, Self, cast

from warchest.base.errors import Impossible, Stale
from warchest.base.files import Document
from warchest.gate import access
from warchest.gate.campaign_file import SYSTEMS, CampaignFile
from warchest.gate.deciding import EntryBuilder, Supplier
from warchest.gate.drafts import Drafts, DraftVersion
from warchest.gate.log import LogEntry, read_log
from warchest.gate.orders import Order, Outcome
from warchest.journal import Command, Line, System, Viewer
from warchest.journal.dating import Dates
from warchest.journal.drafts import DraftTable
from warchest.journal.entries import Entry
from warchest.journal.journal import Journal
from warchest.journal.resolving import resolve_scope
from warchest.journal.store import Store
from warchest.journal.system import Rules, State
from warchest.journal.world import World


def _command_of(order: Command | Order) -> Command:
    return order.command if isinstance(order, Order) else order


class Gate(CampaignFile):
    """One `.warchest` file. Threads may share it, and so may other processes.

    `journal` is for workflows. The faces ask the gate, which keeps its secrets.
    """

    supplier: ClassVar[Supplier] = Supplier()

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._views: dict[str, tuple[object, object]] = {}  # by game: a state, and the view of it
        self._draft_table = DraftTable(store)

    @classmethod
    def create(cls, path: str | Path, *orders: Command | Order, seed: str | None = None) -> Self:
        """A new file with these orders as its first entry. If one is refused, no file is left."""
        campaign = cls(Store.create(Path(path), {"seed": seed or secrets.token_hex(16)}))
        try:
            if orders:
                campaign.do(*orders)
        except BaseException:
            campaign.close()
            campaign.path.unlink()
            raise
        return campaign

    def seen_by(self, viewer: Viewer) -> Self:
        """The same open campaign, with this person's sight and rights."""
        other = copy(self)
        other.viewer, other._views = viewer, {}
        return other

    def on_behalf_of(self, seat: str) -> Self:
        """The GM's sight and rights under another name, for a workflow that has checked the right itself."""
        return self.seen_by(Viewer("gm", seat))

    def as_of(self, entry: int) -> Self:
        """The same open campaign as it stood when this entry was the newest. It cannot be changed."""
        access.require_gm(self.viewer, "look at the past, which holds whatever was undone")
        head = self.journal.head()
        if not 1 <= entry <= head:
            raise Impossible(f"There is no entry {entry}: the journal runs from 1 to {head}.")
        then = copy(self)
        then.journal = Journal(self.journal.store, SYSTEMS, until=entry)
        return then

    def only(self, system: System[Any, Any]) -> Self:
        """The same open campaign for reading one game, which is quicker than opening them all."""
        narrow = copy(self)
        narrow.journal = Journal(self.journal.store, SYSTEMS, self.head(), system.name)
        return narrow

    @property
    def drafts(self) -> Drafts:
        return Drafts(self._draft_table, self.viewer, self.state)

    def head(self) -> int:
        """The number of the newest entry."""
        return self.journal.head()

    def games(self) -> list[str]:
        """The names of the games that have begun."""
        return list(self.journal.world().adopted)

    def date(self) -> str | None:
        """The date in the campaign's own world, as `3050-03-01`: the furthest that any force has reached."""
        return self.dates().today

    def dates(self) -> Dates:
        """The entries' dates in that world."""
        return self.journal.dates()

    def made_once(self, once: str | None) -> int | None:
        """The entry that was made under this one-time key, if any was."""
        return self.journal.store.entry_made_once(once)

    @property
    def revision(self) -> str:
        """Changes whenever the journal, a draft or the warnings do."""
        store = self.journal.store
        with store.reading():
            swaps = len(store.swaps()) + self.journal.swaps_acknowledged
            revision = f"{store.head()}.{self._draft_table.revision()}"
        return f"{revision}.{swaps}" if swaps else revision

    @property
    def seed(self) -> str:
        """The secret behind the product's rolls."""
        return self.journal.store.about().get("seed", "")

    def state(self, system: System[State, Any]) -> State:
        """A game's present state without this viewer's secrets. It is shared, so never change it."""
        whole, (last, view) = self.journal.world().state(system), self._views.get(system.name, (None, None))
        if whole is not last:
            self._views[system.name] = whole, (view := self._view(system, whole))
        return cast(State, view)

    def _view(self, system: System[State, Any], state: State) -> State:
        return state if self.viewer.is_gm else system.view(state, self.viewer)

    def rules(self, system: System[Any, Rules]) -> Rules:
        return self.journal.world().rules(system)

    def scope(self, system: System[Any, Any], name: str | None = None) -> str:
        """The id of the force, war, fleet or skirmish of this name, or of the only one."""
        return resolve_scope(system, self.state(system), name)

    def log(self, first: int = 1, last: int | None = None) -> list[LogEntry]:
        head = self.journal.head()
        first, last = min(max(first, 1), head + 1), head if last is None else min(max(last, 0), head)
        return read_log(self.journal, self.viewer, first, last)

    def entries_about(self, *scopes: str) -> list[int]:
        """The numbers of the entries that belong to any of these, oldest first."""
        return [entry.id for entry in self.journal.entries() if not entry.scopes.isdisjoint(scopes)]

    def entries_naming(self, fields: Mapping[str, object], first: int, kind: str = "") -> list[LogEntry]:
        """Live entries from `first` on, newest first, with a command that has these fields and any `kind`."""
        wanted = {**fields, "kind": kind} if kind else fields
        homes = []
        rows, entries = self.journal.live_rows(first), self.journal.entries()
        for row in reversed(rows):
            command = json.loads(row.command)
            if not entries[row.home - 1].is_aside and all(
                command.get(name) == value for name, value in wanted.items()
            ):
                homes.append(row.home)
        return [entry for home in dict.fromkeys(homes) for entry in self.log(home, home)]

    def scopes_of(self, entry: int) -> set[tuple[str, str]]:
        """Each game and scope that an entry's live steps belong to."""
        return {(row.game, it) for row in self.journal.live_rows(entry, entry) for it in row.scopes if it}

    def add_picture(self, file: str | Path | Document) -> str:
        """Shrink and strip a picture, and give its key. It is saved with the first entry that names it."""
        from warchest.base import images

        access.require_player(self.viewer)
        return self.journal.pictures.stage(images.shrunk(Document.of(file)), images.MEDIA_TYPE)

    def picture(self, key: str) -> bytes | None:
        """A saved picture as WebP, if this viewer can see what it belongs to."""
        with self.reading():
            shown = (it for game in self.games() for it in SYSTEMS[game].pictures(self.state(SYSTEMS[game])))
            picture = self.journal.pictures.get(key) if self.viewer.is_gm or key in shown else None
        return picture.data if picture else None

    def entry_builder(self, world: World, entry: int, *, previewing: bool = True) -> EntryBuilder:
        return EntryBuilder(world, entry, self.viewer, self.seed, self.supplier, previewing)

    def preview(self, *orders: Command | Order) -> Outcome:
        """What `do` would do, as far as the first roll that is not typed in. Saves nothing."""
        return self.rehearse(*orders)[0]

    def rehearse(self, *orders: Command | Order) -> tuple[Outcome, dict[str, Any]]:
        """A preview, and the viewer's view of each game that it would change."""
        with self.journal.store.reading():
            scratch, entry = self.journal.world().fork(), self.journal.store.head() + 1
        outcome = self.entry_builder(scratch, entry).decide(orders)
        self.journal.pictures.require(key for order in orders for key in _command_of(order).pictures)
        outcome = replace(outcome, lines=outcome.lines + (() if outcome.needs else self._cautions(orders)))
        games = {_command_of(order).system for order in orders}
        touched = [SYSTEMS[game] for game in games if game in SYSTEMS.names]
        return outcome, {system.name: self._view(system, scratch.state(system)) for system in touched}

    def _cautions(self, orders: Iterable[Command | Order]) -> tuple[Line, ...]:
        """Warnings of drafts that these orders would pass over. They are shown, and never saved."""
        return ()

    def do(
        self,
        *orders: Command | Order,
        once: str | None = None,
        shown: str | None = None,
        drafts: Iterable[DraftVersion] = (),
        notes: Iterable[str] = (),
    ) -> Outcome:
        """Carry out the orders as one entry: all of them or none.

        A second call with the same `once` key changes nothing. `shown` is a preview's token. `drafts` are
        used up with the entry, and must not have changed. `notes` follow its lines in the log.
        """
        with self.journal.writing() as writer:
            if (earlier := self.made_once(once)) is not None:
                return self.outcome_of(earlier)
            self.drafts.use_up(drafts)
            builder = self.entry_builder(writer.world, writer.id, previewing=False)
            self.journal.pictures.require(key for order in orders for key in _command_of(order).pictures)
            cautions, outcome = self._cautions(orders), builder.decide(orders)
            outcome = replace(outcome, lines=outcome.lines + cautions)
            # Judged short of Warchest's own rolls, or a refusal would tell how they are going to fall.
            is_rolled = any(step.used_the_seed for step in builder.steps)
            if shown and not (self.preview(*orders) if is_rolled else outcome).bears_out(shown):
                raise Stale("The numbers have changed since they were shown. Check them, and confirm again.")
            writer.do(self.viewer.seat, builder.steps, once, "\n".join(notes))
        if occasions := [step.command.backed_up for step in builder.steps if step.command.backed_up]:
            from warchest.gate.safekeeping import backed_up

            outcome = replace(outcome, lines=outcome.lines + backed_up(self.journal, occasions[0]))
        return replace(outcome, entry=writer.id)

    def next_to(
        self,
        kind: Literal["undo", "redo"],
        name: str | None = None,
        *,
        game: str = "",
        wanted: int | None = None,
    ) -> Entry:
        """The entry that this viewer's undo or redo would act on, if it asked for the entry `wanted`."""
        from warchest.gate.undoing import target_of

        with self.reading():
            scope = self.scope(SYSTEMS[game], name) if name else None
            return target_of(self.journal, self.viewer, kind, scope, wanted)

    def has_undone_entries(self) -> bool:
        return bool(self.journal.timeline().undone)

    def undo_or_redo(
        self, kind: Literal["undo", "redo"], name: str | None, game: str, once: str | None, entry: int | None
    ) -> Outcome:
        from warchest.gate.undoing import require_later_steps_stand, require_no_new_namesakes

        with self.journal.writing() as writer:
            if (earlier := self.made_once(once)) is not None:
                return self.outcome_of(earlier)
            target = self.next_to(kind, name, game=game, wanted=entry)
            if entry not in (None, target.id):
                raise Stale(f"Entry {entry} is no longer the one to {kind}. Check the journal.")
            writer.correct(kind, self.viewer.seat, target, once)
            if kind == "undo":
                require_later_steps_stand(self.journal, target)
            require_no_new_namesakes(self.journal, writer.world, target)
            return self.outcome_of(writer.id)  # before the commit, after which nothing may fail

    def commands(self, entry: int) -> dict[str, Command]:
        """The commands in force at an entry, by their steps' ids. They hold ids in place of names."""
        access.require_gm(self.viewer, "read an entry's commands")
        return {row.id: self.journal.read_step(row).command for row in self.journal.live_rows(entry, entry)}

    def outcome_of(self, entry: int) -> Outcome:
        logged = self.log(entry, entry)
        return Outcome(logged[0].lines, logged[0].rolls, entry) if logged else Outcome((), (), entry)
