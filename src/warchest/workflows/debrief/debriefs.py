"""A battle's debrief: everyone's drafts, merged into the one command that closes its books."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from warchest.base.errors import Forbidden, Impossible, Stale
from warchest.base.memo import cached_property
from warchest.base.names import folded, pick
from warchest.base.records import Model, validated
from warchest.battletech.card_damage import grade_by_card
from warchest.battletech.designs import Grade
from warchest.battletech.units import Unit
from warchest.dice import parse_typed
from warchest.gate import Gate, access
from warchest.gate.drafts import Draft, DraftVersion
from warchest.gate.orders import Order, Outcome
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.battles import Sortie
from warchest.systems.chaos.reports import Report
from warchest.systems.chaos.rules import ChaosRules
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.tracks import Objective, Track
from warchest.workflows.debrief.doubts import doubts
from warchest.workflows.debrief.merging import MergedReports
from warchest.workflows.debrief.reports import EnemyReport, GmSheet, Question, UnitReport
from warchest.workflows.debrief.sides import side_of
from warchest.workflows.tracks.ties import proposed_objectives

SHEET = "sheet"  # the name of the GM's draft; a report's is its unit's id


@dataclass(frozen=True, kw_only=True)
class Debrief:
    """As one person saw it at one moment. Each unit's report is a draft of its own, so all can write at once.

    `with_report`, `with_sheet` and `answered` give changed copies, and `save` writes what they changed.
    """

    campaign: Gate
    battle: str  # names its drafts, so that a form from the last battle cannot report on the next
    force: Force
    forces: tuple[Force, ...]  # those that `force` stands for: itself, or a side's allies
    rivals: tuple[Force, ...]
    sortie: Sortie
    track: Track
    enemy_objectives: tuple[Objective, ...] = ()
    rules: ChaosRules
    drafts: Mapping[str, Draft[Any]] = field(default_factory=dict)
    reports: Mapping[str, UnitReport] = field(default_factory=dict)  # by unit, for those that have one
    sheet: GmSheet = field(default_factory=GmSheet)
    proposed: frozenset[str] = frozenset()  # objectives ticked only by a tie's win, and so never saved
    unrecorded: tuple[str, ...] = ()  # sentences on what was drafted, and no longer has a place
    settled_later: bool = False
    changed: frozenset[str] = frozenset()

    @classmethod
    def open(cls, campaign: Gate, force: str | None = None) -> "Debrief":
        with campaign.reading():
            state, rules = campaign.state(SYSTEM), campaign.rules(SYSTEM)
            whose, forces, rivals = side_of(state, state.force(campaign.scope(SYSTEM, force)))
            if not (sortie := whose.sortie) or not sortie.started:
                raise Impossible("No track is under way. Start one first.")
            battle, track = battle_key(whose, sortie), state.track(sortie.track).played_as(sortie.role)
            blank = Debrief(
                campaign=campaign,
                battle=battle,
                force=whose,
                forces=forces,
                rivals=rivals,
                sortie=sortie,
                track=track,
                enemy_objectives=state.track(sortie.track).played_against(sortie.role).objectives,
                rules=rules,
            )
            debrief = blank.with_drafts(battle)
        # A tie's win cannot say which of two rivals has won it, unless the objective is for one side.
        own = {it.name for it in track.objectives if it.side or not rivals} - debrief.sheet.objectives.keys()
        won = [name for name in proposed_objectives(campaign, sortie) if name in own]
        sheet = debrief.sheet.but(objectives=dict.fromkeys(won, 1) | debrief.sheet.objectives)
        return replace(debrief, sheet=sheet, proposed=frozenset(won))

    def with_drafts(self, battle: str) -> Self:
        """What is saved under this name, laid over what this holds."""
        reported = self.campaign.drafts.under(UnitReport, battle, among=self.force.units)
        written = self.campaign.drafts.get(GmSheet, battle)
        said = {**self.reports, **{id_: draft.body for id_, draft in reported.items()}}
        reports = {id_: said[id_] for id_ in self.sortie.deployed if id_ in said}
        sheet = written.body if written else self.sheet
        # The track, the deployment or the OpFor may have changed since.
        listed = {folded(objective.name): objective.name for objective in self.track.objectives}
        met = {listed[folded(name)]: n for name, n in sheet.objectives.items() if folded(name) in listed}
        gone = [
            *(name for name, count in sheet.objectives.items() if count and folded(name) not in listed),
            *(self.force.unit(id_).name for id_ in said if id_ not in reports and said[id_] != UnitReport()),
            *(
                it.name
                for it in sheet.enemies
                if it.in_opfor and it.fate and it.key not in self.force.enemies
            ),
        ]
        return replace(
            self,
            drafts={**reported, **({SHEET: written} if written else {})},
            reports=reports,
            sheet=sheet.but(objectives=met, enemies=_enemies(self.force, sheet)),
            unrecorded=tuple(
                f"{name} is no longer in this battle, so what was said of it is left out." for name in gone
            ),
        )

    def reopened(self) -> "Debrief":
        """As it stands now, which may be the force's next battle."""
        return self.open(self.campaign, self.force.id)

    def opposite(self) -> "Debrief":
        """The rivals' part of the same battle."""
        return self.open(self.campaign, self.rivals[0].id)

    @property
    def comes_first(self) -> bool:
        """Of two rival sides, whether the report is made out for this one."""
        return self.force.battle is not None and self.force.id in self.force.battle.sides[0]

    @property
    def keeps_sheet(self) -> bool:
        """Whether this person states the result and the enemy's fates: the GM, or an owner."""
        return self.campaign.viewer.runs(*(it for force in self.forces for it in force.owners))

    @property
    def runs_the_side(self) -> bool:
        """Whether this person reports allies' units and reads battle files. Against an OpFor, the GM does."""
        return self.campaign.viewer.is_gm or (bool(self.rivals) and self.keeps_sheet)

    def require_sheet(self, what: str) -> None:
        if not self.keeps_sheet:
            is_owned = self.rivals or any(force.owners for force in self.forces)
            raise Forbidden(
                f"Only {f'the owners of {self.force.name} or ' if is_owned else ''}the GM can {what}."
            )

    def require_files(self, what: str) -> None:
        if not self.rivals:
            access.require_gm(self.campaign.viewer, what)
        self.require_sheet(what)

    @cached_property
    def units(self) -> list[Unit]:
        return [self.force.unit(id_) for id_ in self.sortie.deployed]

    @cached_property
    def merge(self) -> MergedReports:
        return MergedReports(
            self.force,
            self.sortie,
            self.track,
            self.rules,
            self.reports,
            self.sheet,
            self.settled_later,
            bool(self.rivals),
        )

    @cached_property
    def doubts(self) -> list[Question]:
        return doubts(self.merge) if self.campaign.viewer.is_gm or self.rivals else []

    @property
    def questions(self) -> list[Question]:
        """A file's goes once it is answered. A doubt stays, so that its answer can be changed."""
        return [*self.sheet.questions, *self.doubts]

    def unsettled(self) -> list[str]:
        """All that stands in the way of confirming."""
        waiting = (it for it in self.doubts if it.key not in self.sheet.answers)
        return [*(it.text for it in (*self.sheet.questions, *waiting)), *self.merge.unsettled()]

    def require_settled(self) -> None:
        if unsettled := self.unsettled():
            raise Impossible(" ".join(unsettled))

    @property
    def order(self) -> Order:
        return self.order_for(self.merge.command(), self.sheet)

    def order_for(self, report: Report, sheet: GmSheet) -> Order:
        """With this side's real dice, and the overrule on that sheet."""
        return Order(
            report, parse_typed(self.sheet.dice), overrule=sheet.overrule, private_note=sheet.private_note
        )

    def grade_of(self, unit: Unit) -> Grade:
        """As its report has it, by its losses where it has troopers."""
        report = self.reports.get(unit.id, UnitReport())
        try:
            if self.rules.cards and not report.grade:
                report = report.but(grade=grade_by_card(unit, report, self.rules.cards))
            return report.condition_after(unit, self.rules).grade
        except Impossible:  # the GM's summary says what is wrong with the report
            return report.grade or unit.grade

    def version(self, name: str) -> int:
        return self.drafts[name].version if name in self.drafts else 0

    def may_report(self, unit: Unit) -> bool:
        pilot = self.force.pilots.get(unit.pilot)
        owners = (owner for force in self.forces if unit.id in force.units for owner in force.owners)
        return self.runs_the_side or self.campaign.viewer.runs(
            unit.player, pilot.player if pilot else "", *owners
        )

    def with_report(self, unit: str, report: UnitReport) -> Self:
        """`unit` is a deployed unit's name or id."""
        own = self.force.unit(pick("deployed unit", unit, {each.id: each.name for each in self.units}))
        if not self.may_report(own):
            raise Forbidden(f"{own.name} is reported by the player who runs it, or by the GM.")
        before = self.reports.get(own.id, UnitReport())
        if report.ruling != before.ruling or report.pilot_fate == "active" != before.pilot_fate:
            self.require_sheet("rule a unit lost or recovered, or its crew safe")
        if set(report.claims) - {enemy.key for enemy in self.sheet.enemies} - set(before.claims):
            raise Impossible(f"{own.name} claims an enemy that is no longer on the GM's sheet.")
        if report.downed_by not in ("", before.downed_by):
            if self.rivals:
                raise Impossible(f"The other side says which of its units disabled {own.name}.")
            if all(enemy.key != report.downed_by for enemy in self.sheet.enemies):
                raise Impossible(f"The enemy that disabled {own.name} is no longer on the GM's sheet.")
        if self.reports.get(own.id) == report:
            return self
        return replace(self, reports={**self.reports, own.id: report}, changed=self.changed | {own.id})

    def with_sheet(self, sheet: GmSheet) -> Self:
        self.require_sheet("state its result" if self.rivals else "fill in the GM's sheet")
        if sheet.overrule != self.sheet.overrule:
            access.require_gm(self.campaign.viewer, "overrule a rule")
        enemies = (
            each.but(in_opfor=each.in_opfor or each.key in self.force.enemies) for each in sheet.enemies
        )
        sheet = sheet.but(enemies=_enemies(self.force, sheet.but(enemies=tuple(enemies))))
        # An objective that the GM takes off is kept at 0, so that its tie does not propose it again.
        sheet = sheet.but(objectives=dict.fromkeys(self.sheet.objectives, 0) | sheet.objectives)
        if sheet == self.sheet:
            return self
        proposed = frozenset(name for name in self.proposed if sheet.objectives.get(name) == 1)
        return replace(self, sheet=sheet, proposed=proposed, changed=self.changed | {SHEET})

    def with_enemies(self, enemies: Iterable[EnemyReport]) -> Self:
        """Each replaces the enemy with its key, or is added."""
        listed = {enemy.key: enemy for enemy in (*self.sheet.enemies, *enemies)}
        return self.with_sheet(self.sheet.but(enemies=tuple(listed.values())))

    def answered(self, question: str, answer: str) -> Self:
        """`question` is its key, and `answer` a choice's label."""
        asked = {each.key: each for each in self.questions}
        if question not in asked:
            raise Stale("That question has been answered already.")
        choices = {choice.label: choice for choice in asked[question].choices}
        choice = choices[pick("answer", answer, {label: label for label in choices})]
        waiting = tuple(each for each in self.sheet.questions if each.key != question)
        if waiting == self.sheet.questions:
            return self.with_sheet(self.sheet.but(answers=self.sheet.answers | {question: choice.label}))
        debrief = self.with_sheet(self.sheet.but(questions=waiting)).with_enemies(
            _amended(enemy, choice.enemies[enemy.key])
            for enemy in self.sheet.enemies
            if enemy.key in choice.enemies
        )
        for unit, fields in choice.units.items():
            debrief = debrief.with_report(unit, _amended(self.reports.get(unit, UnitReport()), fields))
        return debrief

    def save(self) -> "Debrief":
        """Write what was changed, all of it or none. Raises Stale where someone else got there first."""
        with self.campaign.writing():
            if self.reopened().battle != self.battle:
                raise Stale("That battle's books have been closed since this was shown.")
            for name in sorted(self.changed):
                if name == SHEET:
                    stated = {it: n for it, n in self.sheet.objectives.items() if it not in self.proposed}
                    sheet = self._with_the_gms_part(self.sheet.but(objectives=stated))
                    self.campaign.drafts.put(sheet, self.battle, seen=self.version(name))
                else:
                    self.campaign.drafts.put(self.reports[name], self.battle, name, seen=self.version(name))
            return self.reopened()

    def _with_the_gms_part(self, sheet: GmSheet) -> GmSheet:
        """An owner is not shown it, and must not wipe it."""
        kept = None if self.campaign.viewer.is_gm else self.campaign.drafts.unfiltered(GmSheet, self.battle)
        if not kept:
            return sheet
        whole = kept.body
        sheet = sheet.but(overrule=whole.overrule, private_note=whole.private_note)
        if self.rivals:
            return sheet
        unseen = tuple(it for it in whole.enemies if it.in_opfor and it.key not in self.force.enemies)
        asked = {"questions": whole.questions, "answers": whole.answers, "notes": whole.notes}
        return sheet.but(enemies=unseen + sheet.enemies, **asked)

    def handed_in(self) -> Self:
        """This person's units as reported, changed or not. An owner's goes to the GM for closing."""
        debrief = self
        for unit in filter(self.may_report, self.units):
            debrief = debrief.with_report(unit.id, self.reports.get(unit.id, UnitReport()))
        if self.keeps_sheet and not self.rivals and not self.campaign.viewer.is_gm:
            return debrief.with_sheet(self.sheet.but(handed_in_by=self.campaign.viewer.seat))
        return debrief

    def tried(self, order: Order) -> tuple[Outcome, Chaos]:
        """What a report of this battle would do, with the GM's sight, and the state that it would leave."""
        outcome, states = self.campaign.on_behalf_of(self.campaign.viewer.seat).rehearse(order)
        return outcome, states[SYSTEM.name]

    def rehearse(self) -> tuple[Outcome, Chaos]:
        """The summary as things stand, however much is still unsettled, and the state that it would leave."""
        access.require_gm(self.campaign.viewer, "do that")
        return self.tried(self.order)

    def preview(self) -> Outcome:
        return self.rehearse()[0]

    def confirm(self, *, once: str | None = None, shown: str | None = None) -> Outcome:
        """Close the battle's books as one entry. Raises Stale if a draft has changed since this was read."""
        access.require_gm(self.campaign.viewer, "confirm a debrief")
        if self.rivals:
            raise Impossible("A battle between forces is closed for both sides at once.")
        self.require_settled()
        return self.campaign.do(self.order, once=once, shown=shown, drafts=self.as_read())

    def as_read(self) -> list[DraftVersion]:
        """A report that did not exist when this was read must not exist when it is confirmed."""
        drafts = [
            DraftVersion(UnitReport, (self.battle, id_), self.version(id_)) for id_ in self.sortie.deployed
        ]
        return [*drafts, DraftVersion(GmSheet, (self.battle,), self.version(SHEET))]


def battle_key(force: Force, sortie: Sortie) -> str:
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
