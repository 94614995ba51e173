"""A campaign, as one person sees it and may change it."""

import secrets
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

from warchest import systems
from warchest.base.errors import Impossible, Stale
from warchest.base.files import Document
from warchest.campaign import access
from warchest.campaign.deciding import EntryBuilder
from warchest.campaign.log import LogEntry, read_log
from warchest.campaign.orders import Order, Outcome
from warchest.campaign.retcons.request import Retcon
from warchest.journal import GM, Command, System, Viewer
from warchest.journal.drafts import Draft, Drafts
from warchest.journal.entries import Entry
from warchest.journal.journal import Journal
from warchest.journal.resolving import resolve_scope
from warchest.journal.store import Store
from warchest.journal.system import Rules, State, Systems

if TYPE_CHECKING:
    from warchest.analysis.forecast.outlook import Forecast
    from warchest.analysis.forecast.record import Assumption
    from warchest.analysis.planner import Plan
    from warchest.campaign.chaos.foresight import PackOrName
    from warchest.campaign.chaos.opfor import OpForDraft
    from warchest.campaign.conflict.war_table import WarTable
    from warchest.campaign.retcons.previews import RetconPreview
    from warchest.campaign.safekeeping import Checked

SYSTEMS = Systems(systems)
FORECAST_TRACKS = 6
FORECAST_RUNS = 10_000


class Campaign:
    """One `.warchest` file. Threads may share it, and so may other processes."""

    def __init__(self, store: Store) -> None:
        self.journal = Journal(store, SYSTEMS)
        self.drafts = Drafts(store)
        self.viewer = GM
        self.path = store.path
        self.seed = store.about().get("seed", "")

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

    @classmethod
    def open(cls, path: str | Path) -> Self:
        return cls(Store.open(Path(path)))

    @classmethod
    def restore(cls, source: str | Path, path: str | Path) -> Self:
        """A new campaign from an export or a backup. It writes over nothing, and if it fails leaves none."""
        from warchest.journal.exports import restore

        restore(Document.read(source), Path(path), SYSTEMS)
        return cls.open(path)

    def close(self) -> None:
        self.journal.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def seen_by(self, viewer: Viewer) -> Self:
        """The same open campaign, with this person's sight and rights."""
        other = copy(self)
        other.viewer = viewer
        return other

    def as_of(self, entry: int) -> Self:
        """The same open campaign as it stood when this entry was the newest. It cannot be changed."""
        access.require_gm(self.viewer, "look at the past, which holds whatever was undone")
        head = self.journal.head()
        if not 1 <= entry <= head:
            raise Impossible(f"There is no entry {entry}: the journal runs from 1 to {head}.")
        then = copy(self)
        then.journal = Journal(self.journal.store, SYSTEMS, until=entry)
        return then

    @property
    def revision(self) -> str:
        """Changes whenever the journal or a draft does."""
        return f"{self.journal.store.head()}.{self.drafts.revision()}"

    def state(self, system: System[State, Any]) -> State:
        """A game's present state without this viewer's secrets. It is shared, so never change it."""
        return self._view(system, self.journal.world().state(system))

    def _view(self, system: System[State, Any], state: State) -> State:
        return state if self.viewer.is_gm else system.view(state, self.viewer)

    def rules(self, system: System[Any, Rules]) -> Rules:
        return self.journal.world().rules(system)

    def scope(self, system: System[Any, Any], name: str | None = None) -> str:
        """The id of the force, war, fleet or skirmish of this name, or of the only one."""
        return resolve_scope(system, self.state(system), name)

    def status(self, name: str | None = None, *, game: str = "chaos") -> dict[str, Any]:
        """A force, war, fleet or skirmish as plain data: what `warchest status --json` prints."""
        system, world = SYSTEMS[game], self.journal.world()
        state = self._view(system, world.state(system))
        return system.report(state, world.rules(system), resolve_scope(system, state, name))

    def log(self, first: int = 1, last: int | None = None) -> list[LogEntry]:
        head = self.journal.head()
        first, last = min(max(first, 1), head + 1), head if last is None else min(max(last, 0), head)
        return read_log(self.journal, self.viewer, first, last)

    def recap(self, track: str | None = None, *, force: str | None = None) -> str:
        """The last track played, or the one named, as Markdown that holds no secret."""
        from warchest.campaign.chaos.recaps import recap

        return recap(self, track, force=force)

    def forecast(
        self,
        force: str | None = None,
        *,
        tracks: int = FORECAST_TRACKS,
        runs: int = FORECAST_RUNS,
        rules: "PackOrName | None" = None,
        compare: "PackOrName | None" = None,
        seed: str = "",
        assume: Mapping[str, float | str | None] = {},
    ) -> "Forecast":
        """Where each open track leads. `assume` changes assumptions for this forecast alone."""
        from warchest.campaign.chaos import foresight

        horizon = {"tracks": tracks, "runs": runs, "seed": seed}
        return foresight.forecaster(self, force, horizon, (rules, compare), assume)()

    def assume(self, force: str | None = None, /, **edits: float | str | None) -> tuple["Assumption", ...]:
        """The forecast's assumptions, after these edits by the GM, which are remembered. None forgets one."""
        from warchest.campaign.chaos import foresight

        return foresight.assume(self, force, edits)

    def plan(
        self,
        force: str | None = None,
        *,
        track: str | None = None,
        keep: Iterable[str] = (),
        fee: int | None = None,
    ) -> "Plan":
        """The spending that leaves the most strength and the fee for `track`. Changes nothing."""
        from warchest.campaign.chaos import foresight

        return foresight.plan(self, force, track, keep, fee)

    def war(self, name: str | None = None) -> "WarTable":
        """The named war, or the only one: where bids are sealed, votes cast and odds asked for."""
        from warchest.campaign.conflict.war_table import WarTable

        return WarTable(self, name)

    def shot_odds(self, figure: str, target: str, **shot: Any) -> dict[str, Any]:
        """A skirmish shot's number needed and exact chances. `shot` is the rest of `skirmish.shoot`."""
        from warchest.campaign.skirmishes import shot_odds

        return shot_odds(self, figure=figure, target=target, **shot).as_data()

    def compare_weapons(
        self, weapons: Iterable[str] = (), armour: Iterable[str] = ()
    ) -> list[dict[str, Any]]:
        """A bare hit of each skirmish weapon on each armour, by the book and by the house rule."""
        from warchest.analysis.armoury import compare

        return [match.as_data() for match in compare(self.rules(SYSTEMS["skirmish"]), weapons, armour)]

    def import_figures(self, path: str | Path, *, skirmish: str | None = None) -> Outcome:
        """Add the figures in a TOML file to a skirmish, as one entry."""
        from warchest.campaign.skirmishes import figures_in

        return self.do(*figures_in(self, Document.read(path), skirmish))

    def opfor(self, force: str | None = None) -> "OpForDraft":
        """The GM's draft of the OpFor for the coming battle, to roll, adjust and accept."""
        from warchest.campaign.chaos.opfor import OpForDraft

        return OpForDraft(self, force)

    def preview(self, *orders: Command | Order) -> Outcome:
        """What `do` would do, as far as the first roll that is not typed in. Saves nothing."""
        return self.rehearse(*orders)[0]

    def rehearse(self, *orders: Command | Order) -> tuple[Outcome, dict[str, Any]]:
        """A preview, and the viewer's view of each game that it would change."""
        with self.journal.store.reading():
            scratch, entry = self.journal.world().fork(), self.journal.store.head() + 1
        outcome = EntryBuilder(scratch, entry, self.viewer, self.seed, previewing=True).decide(orders)
        games = {(order.command if isinstance(order, Order) else order).system for order in orders}
        touched = [SYSTEMS[game] for game in games if game in SYSTEMS.names]
        return outcome, {system.name: self._view(system, scratch.state(system)) for system in touched}

    def do(
        self,
        *orders: Command | Order,
        once: str | None = None,
        shown: str | None = None,
        drafts: Iterable[Draft] = (),
    ) -> Outcome:
        """Carry out the orders as one entry: all of them or none.

        A second call with the same `once` key changes nothing. `shown` is a preview's token. `drafts` are
        used up with the entry, and must not have changed.
        """
        with self.journal.writing() as writer:
            if (earlier := self.journal.store.entry_made_once(once)) is not None:
                return self._outcome_of(earlier)
            for draft in drafts:
                self.drafts.discard(draft.key, seen=draft.version)
            builder = EntryBuilder(writer.world, writer.id, self.viewer, self.seed, previewing=False)
            outcome = builder.decide(orders)
            # Judged short of Warchest's own rolls, or a refusal would tell how they are going to fall.
            is_rolled = any(step.used_the_seed for step in builder.steps)
            if shown and not (self.preview(*orders) if is_rolled else outcome).bears_out(shown):
                raise Stale("The figures have changed since they were shown. Check them, and confirm again.")
            scopes = (step.scope for step in builder.steps)
            writer.write("do", self.viewer.seat, scopes, steps=builder.steps, once=once)
        if occasion := next((step.command.backed_up for step in builder.steps if step.command.backed_up), ""):
            from warchest.campaign.safekeeping import backed_up

            outcome = replace(outcome, lines=outcome.lines + backed_up(self.journal, occasion))
        return replace(outcome, entry=writer.id)

    def undo(
        self,
        name: str | None = None,
        *,
        game: str = "chaos",
        once: str | None = None,
        entry: int | None = None,
    ) -> Outcome:
        """Undo the latest entry, or the named force's, war's, fleet's or skirmish's, if that is `entry`."""
        return self._correct("undo", name, game, once, entry)

    def redo(
        self,
        name: str | None = None,
        *,
        game: str = "chaos",
        once: str | None = None,
        entry: int | None = None,
    ) -> Outcome:
        return self._correct("redo", name, game, once, entry)

    def next_to(
        self, kind: Literal["undo", "redo"], name: str | None = None, *, game: str = "chaos"
    ) -> Entry:
        """The entry that this viewer's undo or redo would act on."""
        with self.journal.store.reading():
            timeline, scope = self.journal.timeline(), self.scope(SYSTEMS[game], name) if name else None
            target = (timeline.to_undo if kind == "undo" else timeline.to_redo)(self.journal.entries(), scope)
            if not self.viewer.is_gm:
                rows = self.journal.store.steps(target.id, target.id)
                access.check_undo(self.viewer, target, [self.journal.read_step(row) for row in rows])
            if kind == "redo":
                access.require_gm(self.viewer, "redo an entry")
            return target

    def _correct(
        self, kind: Literal["undo", "redo"], name: str | None, game: str, once: str | None, entry: int | None
    ) -> Outcome:
        with self.journal.writing() as writer:
            if (earlier := self.journal.store.entry_made_once(once)) is not None:
                return self._outcome_of(earlier)
            target = self.next_to(kind, name, game=game)
            if entry not in (None, target.id):
                raise Stale(f"Entry {entry} is no longer the one to {kind}. Check the journal.")
            writer.write(kind, self.viewer.seat, target.scopes, target=target.id, once=once)
        return self._outcome_of(writer.id)

    def commands(self, entry: int) -> dict[str, Command]:
        """The commands in force at an entry, by their steps' ids. They hold ids in place of names."""
        access.require_gm(self.viewer, "read an entry's commands")
        return {row.id: self.journal.read_step(row).command for row in self.journal.live_rows(entry, entry)}

    def preview_retcon(self, retcon: Retcon) -> "RetconPreview":
        """All that would end up different, and each command that would now be refused. Saves nothing."""
        from warchest.campaign.retcons.retconning import preview

        access.require_gm(self.viewer, "change the past")
        return preview(self.journal, self.seed, retcon)

    def retcon(
        self,
        retcon: "Retcon | RetconPreview",
        *,
        why: str = "",
        head: int | None = None,
        once: str | None = None,
    ) -> Outcome:
        """Accept a retcon as one entry, unless the journal has moved since its preview, or since `head`."""
        from warchest.campaign.retcons.accepting import accept

        access.require_gm(self.viewer, "change the past")
        if (earlier := self.journal.store.entry_made_once(once)) is not None:
            return self._outcome_of(earlier)
        shown = self.preview_retcon(retcon) if isinstance(retcon, Retcon) else retcon
        entry, warnings = accept(self.journal, self.viewer.seat, shown, why, head, once)
        outcome = self._outcome_of(entry)
        return replace(outcome, lines=outcome.lines + warnings)

    def check(self) -> "Checked":
        """Verify the file and its backups, and decide every command again. A damaged file is an error."""
        from warchest.campaign.safekeeping import check

        access.require_gm(self.viewer, "check the campaign")
        return check(self.journal)

    def export(self, path: str | Path) -> None:
        """Write everything, secrets and drafts included, as JSON Lines that `restore` reads."""
        from warchest.campaign.safekeeping import export

        access.require_gm(self.viewer, "export the campaign")
        export(self.journal, Path(path))

    def backups(self) -> list[Path]:
        """The automatic backups, newest first."""
        from warchest.journal.backups import backups_of

        access.require_gm(self.viewer, "see the backups")
        return [backup.path for backup in backups_of(self.path)]

    def _outcome_of(self, entry: int) -> Outcome:
        logged = self.log(entry, entry)
        return Outcome(logged[0].lines, logged[0].rolls, entry) if logged else Outcome((), (), entry)
