"""The library's `Campaign`: the gate, with a method for each workflow. Each is imported when it is used."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from warchest.analysis.forecast import FORECAST_TRACKS
from warchest.base.files import Document
from warchest.gate import SYSTEMS
from warchest.gate.access import require_gm
from warchest.gate.gate import Gate
from warchest.gate.orders import Order, Outcome
from warchest.journal import Command, Line, Viewer
from warchest.workflows.supplies import CampaignSupplier

if TYPE_CHECKING:
    from warchest.analysis.contracts.outlook import Advice, ContractForecast
    from warchest.analysis.forecast.outlook import Forecast
    from warchest.analysis.forecast.record import Assumption
    from warchest.analysis.planner import Plan
    from warchest.base.files import Document
    from warchest.workflows.debrief.shared import SharedDebrief
    from warchest.workflows.foresight import PackOrName
    from warchest.workflows.opfor_draft import OpForDraft
    from warchest.workflows.retcons.previews import RetconPreview
    from warchest.workflows.retcons.request import Retcon
    from warchest.workflows.seating import Seating
    from warchest.workflows.war.war_table import WarTable

FORECAST_RUNS = 10_000

_ENTERING = ("chaos.track-prepare", "chaos.track-start", "chaos.track-ready")


class Campaign(Gate):
    """One `.warchest` file. Threads may share it, and so may other processes."""

    supplier = CampaignSupplier()

    def _cautions(self, orders: Iterable[Command | Order]) -> tuple[Line, ...]:
        commands = (it.command if isinstance(it, Order) else it for it in orders)
        if not (entering := [it for it in commands if it.kind in _ENTERING]):
            return ()
        from warchest.workflows.opfor_draft import cautions_on_entering

        return tuple(Line(text=it, warning=True) for it in cautions_on_entering(self, entering))

    def status(self, name: str | None = None, *, game: str = "chaos") -> dict[str, Any]:
        """A force, war, fleet or skirmish as plain data: what `warchest status --json` prints."""
        system = SYSTEMS[game]
        with self.reading():
            scope = self.scope(system, name)
            status = system.report(self.state(system), self.rules(system), scope) | {"date": self.date()}
            if game != "chaos":
                return status
            from warchest.workflows.records.service.data import with_records

            return with_records(status, self, scope)

    def pilot_record(self, pilot: str, *, force: str | None = None) -> dict[str, Any]:
        """A pilot's battles, victims, wounds and honours, as plain data and in sentences."""
        from warchest.workflows.records.service import data

        with self.reading():
            return data.pilot_record(self, pilot, force)

    def unit_record(self, unit: str, *, force: str | None = None) -> dict[str, Any]:
        """A machine's battles, riders, owners and wrecks."""
        from warchest.workflows.records.service import data

        with self.reading():
            return data.unit_record(self, unit, force)

    def records(self, name: str | None = None, *, game: str) -> list[dict[str, Any]]:
        """Those of a war's commanders, a fleet's ships or a skirmish's troopers."""
        from warchest.workflows.records.accounts import accounts

        return [account.as_data() for account in accounts(self, game, name)]

    def memorial(self, force: str | None = None) -> dict[str, Any]:
        """The records of the dead, the missing and the lost machines, of one force or of all."""
        from warchest.workflows.records.service import data

        return data.memorial(self, force)

    def enemies(self, force: str | None = None) -> list[dict[str, Any]]:
        """The records of the enemies who have come back, or are still at large."""
        from warchest.workflows.records.service import data

        return data.enemies(self, force)

    def recap(self, track: str | None = None, *, force: str | None = None) -> str:
        """The last track played, or the one named, as Markdown that holds no secret."""
        from warchest.workflows.records.recaps import recap

        return recap(self, track, force=force)

    def standings(self) -> list[dict[str, Any]]:
        """The forces that are not retired, from the top: each one's `force`, `rating` and `reputation`."""
        from warchest.workflows.league.table import standings

        return standings(self)

    def league(self) -> dict[str, Any]:
        """The round, its pairs, who has what to do, and the standings' history: `league status --json`."""
        from warchest.workflows.league.table import report

        return report(self)

    def chronicle(self) -> str:
        """The whole campaign as one HTML page that needs no other file. It holds no secret, whoever asks."""
        from warchest.workflows.chronicle.writing import chronicle

        return chronicle(self)

    def reports(self, force: str | None = None) -> list[dict[str, Any]]:
        """What people have written of one force's tracks, or of all."""
        from warchest.workflows.chronicle.reports import reports_as_data

        return reports_as_data(self, force)

    def write_report(
        self,
        text: str | None = None,
        *,
        track: str | int | None = None,
        signed: str | None = None,
        photographs: Iterable[tuple["str | Path | Document", str]] = (),
        without: Iterable[str] = (),
        author: str = "",
        force: str | None = None,
    ) -> Outcome:
        """Write or change a report of a track, by default the last. Each photograph has its caption."""
        from warchest.workflows.chronicle.reports import ReportDesk

        return self.do(ReportDesk.of(self, track, force, author).command(text, signed, photographs, without))

    def remove_report(
        self, track: str | int | None = None, *, author: str = "", force: str | None = None
    ) -> Outcome:
        from warchest.workflows.chronicle.reports import ReportDesk

        return self.do(ReportDesk.of(self, track, force, author).removal())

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
        contract: str | None = None,
        steps: Mapping[str, int] = {},
    ) -> "Forecast | ContractForecast":
        """Where each open track leads, or what a contract is worth. `assume` is for this forecast alone."""
        from warchest.workflows import foresight
        from warchest.workflows.foresight.questions import Question

        asked = Question(runs, seed, tracks, contract, steps)
        return foresight.forecaster(self, force, asked, (rules, compare), assume)()

    def advise(
        self,
        contract: str,
        *,
        force: str | None = None,
        runs: int = FORECAST_RUNS,
        seed: str = "",
        assume: Mapping[str, float | str | None] = {},
    ) -> "Advice":
        """The negotiations of a contract on offer that are worth making, best first."""
        from warchest.workflows import foresight
        from warchest.workflows.foresight.questions import Question

        return foresight.adviser(self, force, Question(runs, seed, contract=contract), assume)()

    def assume(self, force: str | None = None, /, **edits: float | str | None) -> tuple["Assumption", ...]:
        """The forecast's assumptions, after these edits by the GM, which are remembered. None forgets one."""
        from warchest.workflows import foresight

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
        from warchest.workflows import foresight

        return foresight.plan(self, force, track, keep, fee)

    def war(self, name: str | None = None) -> "WarTable":
        """The named war, or the only one: where bids are sealed, votes cast and odds asked for."""
        from warchest.workflows.war.war_table import WarTable

        return WarTable(self, name)

    def shot_odds(self, figure: str, target: str, **shot: Any) -> dict[str, Any]:
        """A skirmish shot's number needed and exact chances. `shot` is the rest of `skirmish.shoot`."""
        from warchest.workflows.skirmishes import shot_odds

        return shot_odds(self, figure=figure, target=target, **shot).as_data()

    def compare_weapons(
        self, weapons: Iterable[str] = (), armour: Iterable[str] = (), *, piercing: bool = False
    ) -> list[dict[str, Any]]:
        """A bare hit of each skirmish weapon on each armour, by the book and by the house rule."""
        from warchest.analysis.armoury import compare

        matches = compare(self.rules(SYSTEMS["skirmish"]), weapons, armour, piercing=piercing)
        return [match.as_data() for match in matches]

    def import_figures(self, path: str | Path, *, skirmish: str | None = None) -> Outcome:
        """Add the figures in a TOML file to a skirmish, as one entry."""
        from warchest.workflows.skirmishes import figures_in

        return self.do(*figures_in(self, Document.read(path), skirmish))

    def opfor(self, force: str | None = None) -> "OpForDraft":
        """The GM's draft of the OpFor for the coming battle, to roll, adjust and accept."""
        from warchest.workflows.opfor_draft import OpForDraft

        return OpForDraft(self, force)

    def shared_debrief(self, force: str | None = None, *, owner: str = "") -> "SharedDebrief":
        """This force's side of the debrief of a battle against others. The GM may act as one `owner`."""
        from warchest.workflows.debrief.shared import SharedDebrief

        if owner:
            require_gm(self.viewer, "act for an owner")
        return SharedDebrief.open(self.seen_by(Viewer("player", owner)) if owner else self, force)

    def seats(self) -> "Seating":
        """Who may join this campaign's pages, and by which links."""
        from warchest.workflows.seating import Seating

        return Seating(self)

    def waiting(self, player: str = "") -> list[dict[str, str]]:
        """The `kind` and `text` of each thing that waits for this person. The GM may ask it of a `player`."""
        from warchest.workflows.waiting import waiting_for

        if player:
            require_gm(self.viewer, "see what waits for someone else")
        matters = waiting_for(self.seen_by(Viewer("player", player)) if player else self)
        return [{"kind": it.kind, "text": it.text} for it in matters]

    def undo(
        self,
        name: str | None = None,
        *,
        game: str = "chaos",
        once: str | None = None,
        entry: int | None = None,
    ) -> Outcome:
        """Undo the latest entry, or the named force's, war's, fleet's or skirmish's, if that is `entry`."""
        return self.undo_or_redo("undo", name, game, once, entry)

    def redo(
        self,
        name: str | None = None,
        *,
        game: str = "chaos",
        once: str | None = None,
        entry: int | None = None,
    ) -> Outcome:
        return self.undo_or_redo("redo", name, game, once, entry)

    def preview_retcon(self, retcon: "Retcon") -> "RetconPreview":
        """All that would end up different, and each command that would now be refused. Saves nothing."""
        from warchest.workflows.retcons.retconning import preview

        return preview(self, retcon)

    def retcon(
        self,
        retcon: "Retcon | RetconPreview",
        *,
        why: str = "",
        head: int | None = None,
        once: str | None = None,
    ) -> Outcome:
        """Accept a retcon as one entry, unless the journal has moved since its preview, or since `head`."""
        from warchest.workflows.retcons.accepting import accept

        return accept(self, retcon, why, head, once)
