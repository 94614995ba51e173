"""A battle's debrief: everyone's drafts, merged into the one command that closes its books."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from warchest.base.errors import Forbidden, Impossible, Stale
from warchest.base.names import folded, pick
from warchest.base.records import Model, validated
from warchest.battletech.units import Unit
from warchest.gate import Gate, access
from warchest.gate.drafts import Draft, DraftVersion
from warchest.gate.orders import Order, Outcome
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.battles import Sortie
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.tracks import Track
from warchest.workflows.debrief.merging import MergedReports
from warchest.workflows.debrief.reports import EnemyReport, GmSheet, UnitReport
from warchest.workflows.tracks.ties import proposed_objectives

SHEET = "sheet"  # the name of the GM's draft; a report's is its unit's id


@dataclass(frozen=True)
class Debrief:
    """As one person saw it at one moment. Each unit's report is a draft of its own, so all can write at once.

    `with_report`, `with_sheet` and `answered` give changed copies, and `save` writes what they changed.
    """

    campaign: Gate
    force: Force
    sortie: Sortie
    track: Track
    drafts: Mapping[str, Draft[Any]]
    reports: Mapping[str, UnitReport]  # by unit; one that nobody has reported is left out
    sheet: GmSheet
    changed: frozenset[str] = frozenset()

    @classmethod
    def open(cls, campaign: Gate, force: str | None = None) -> Self:
        with campaign.reading():
            state = campaign.state(SYSTEM)
            whose = state.force(campaign.scope(SYSTEM, force))
            if not (sortie := whose.sortie) or not sortie.started:
                raise Impossible("No track is under way. Start one first.")
            battle = _battle(whose, sortie)
            reported = campaign.drafts.under(UnitReport, battle, among=set(sortie.deployed))
            written = campaign.drafts.get(GmSheet, battle)
        drafts: dict[str, Draft[Any]] = {**reported, **({SHEET: written} if written else {})}
        reports = {id_: reported[id_].body for id_ in sortie.deployed if id_ in reported}
        sheet = written.body if written else GmSheet()
        track = state.track(sortie.track)
        # The track may have been rewritten since its objectives were ticked.
        listed = {folded(objective.name): objective.name for objective in track.objectives}
        met = {listed[folded(name)]: n for name, n in sheet.objectives.items() if folded(name) in listed}
        won = proposed_objectives(campaign, sortie)
        sheet = sheet.but(objectives=dict.fromkeys(won, 1) | met, enemies=_enemies(whose, sheet))
        return cls(campaign, whose, sortie, track, drafts, reports, sheet)

    @property
    def battle(self) -> str:
        """Names this battle, so that a form from the last one cannot report on the next."""
        return _battle(self.force, self.sortie)

    @property
    def units(self) -> list[Unit]:
        return [self.force.unit(id_) for id_ in self.sortie.deployed]

    @property
    def merge(self) -> MergedReports:
        return MergedReports(
            self.force, self.sortie, self.track, self.campaign.rules(SYSTEM), self.reports, self.sheet
        )

    @property
    def order(self) -> Order:
        return Order(self.merge.command(), overrule=self.sheet.overrule, private_note=self.sheet.private_note)

    def version(self, name: str) -> int:
        return self.drafts[name].version if name in self.drafts else 0

    def may_report(self, unit: Unit) -> bool:
        pilot = self.force.pilots.get(unit.pilot)
        return self.campaign.viewer.runs(unit.player, pilot.player if pilot else "")

    def with_report(self, unit: str, report: UnitReport) -> Self:
        """`unit` is a deployed unit's name or id."""
        own = self.force.unit(pick("deployed unit", unit, {each.id: each.name for each in self.units}))
        if not self.may_report(own):
            raise Forbidden(f"{own.name} is reported by the player who runs it, or by the GM.")
        before = self.reports.get(own.id, UnitReport())
        if report.ruling != before.ruling or report.pilot_fate == "active" != before.pilot_fate:
            access.require_gm(self.campaign.viewer, "rule a unit lost or recovered, or its crew safe")
        if set(report.claims) - {enemy.key for enemy in self.sheet.enemies} - set(before.claims):
            raise Impossible(f"{own.name} claims an enemy that is no longer on the GM's sheet.")
        if self.reports.get(own.id) == report:
            return self
        return replace(self, reports={**self.reports, own.id: report}, changed=self.changed | {own.id})

    def with_sheet(self, sheet: GmSheet) -> Self:
        access.require_gm(self.campaign.viewer, "fill in the GM's sheet")
        enemies = (
            each.but(in_opfor=each.in_opfor or each.key in self.force.enemies) for each in sheet.enemies
        )
        sheet = sheet.but(enemies=_enemies(self.force, sheet.but(enemies=tuple(enemies))))
        # An objective that the GM takes off is kept at 0, so that its tie does not propose it again.
        sheet = sheet.but(objectives=dict.fromkeys(self.sheet.objectives, 0) | sheet.objectives)
        return self if sheet == self.sheet else replace(self, sheet=sheet, changed=self.changed | {SHEET})

    def with_enemies(self, enemies: Iterable[EnemyReport]) -> Self:
        """Each replaces the enemy with its key, or is added."""
        listed = {enemy.key: enemy for enemy in (*self.sheet.enemies, *enemies)}
        return self.with_sheet(self.sheet.but(enemies=tuple(listed.values())))

    def answered(self, question: str, answer: str) -> Self:
        """`question` is its key, and `answer` a choice's label."""
        asked = {each.key: each for each in self.sheet.questions}
        if question not in asked:
            raise Stale("That question has been answered already.")
        choices = {choice.label: choice for choice in asked.pop(question).choices}
        choice = choices[pick("answer", answer, {label: label for label in choices})]
        debrief = self.with_sheet(self.sheet.but(questions=tuple(asked.values()))).with_enemies(
            _amended(enemy, choice.enemies[enemy.key])
            for enemy in self.sheet.enemies
            if enemy.key in choice.enemies
        )
        for unit, fields in choice.units.items():
            debrief = debrief.with_report(unit, _amended(self.reports.get(unit, UnitReport()), fields))
        return debrief

    def save(self) -> Self:
        """Write what was changed, all of it or none. Raises Stale where someone else got there first."""
        with self.campaign.writing():
            if self.open(self.campaign, self.force.id).battle != self.battle:
                raise Stale("That battle's books have been closed since this was shown.")
            for name in sorted(self.changed):
                if name == SHEET:
                    self.campaign.drafts.put(self.sheet, self.battle, seen=self.version(name))
                else:
                    self.campaign.drafts.put(self.reports[name], self.battle, name, seen=self.version(name))
            return self.open(self.campaign, self.force.id)

    def preview(self) -> Outcome:
        """The summary as things stand, however much is still unsettled."""
        return self.campaign.preview(self.order)

    def confirm(self, *, once: str | None = None, shown: str | None = None) -> Outcome:
        """Close the battle's books as one entry. Raises Stale if a draft has changed since this was read."""
        access.require_gm(self.campaign.viewer, "confirm a debrief")
        if unsettled := self.merge.unsettled():
            raise Impossible(" ".join(unsettled))
        # A report that did not exist when this was read must not exist now.
        drafts = [
            DraftVersion(UnitReport, (self.battle, id_), self.version(id_)) for id_ in self.sortie.deployed
        ]
        drafts.append(DraftVersion(GmSheet, (self.battle,), self.version(SHEET)))
        return self.campaign.do(self.order, once=once, shown=shown, drafts=drafts)


def _battle(force: Force, sortie: Sortie) -> str:
    return f"{force.id}|{sortie.track}|{len(force.history)}.{sortie.battles}"


def _enemies(force: Force, sheet: GmSheet) -> tuple[EnemyReport, ...]:
    """The OpFor as far as this viewer sees it, then those named at the debrief."""
    said = {enemy.key: enemy for enemy in sheet.enemies}
    of_the_opfor = (
        said.get(id_, EnemyReport(key=id_, name=enemy.name)).but(
            in_opfor=True, name=enemy.name, design=enemy.unit.design, pilot=enemy.pilot.name
        )
        for id_, enemy in force.enemies.items()
    )
    return *of_the_opfor, *(e for e in sheet.enemies if not e.in_opfor and e.key not in force.enemies)


def _amended(record: Model, fields: Mapping[str, Any]) -> Model:
    return validated(type(record), {**dict(record), **fields}, "The answer")
