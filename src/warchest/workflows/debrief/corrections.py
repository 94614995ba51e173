"""An old battle's debrief, opened again as it was filled in, so that a retcon can correct it."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial, reduce
from typing import Any, Self

from warchest.base.errors import Impossible
from warchest.base.names import pick
from warchest.battletech.designs import looked_up
from warchest.gate import Gate
from warchest.gate.orders import Order
from warchest.journal import Command
from warchest.journal.world import World
from warchest.systems.chaos import SYSTEM, captures
from warchest.systems.chaos.debrief import FinishTrack, ReportBattle
from warchest.systems.chaos.reports import Report
from warchest.systems.chaos.state import Chaos, Force
from warchest.workflows.debrief import results
from warchest.workflows.debrief.debriefs import battle_key
from warchest.workflows.debrief.merging import SCORE
from warchest.workflows.debrief.past import RIVALS, PastDebrief
from warchest.workflows.debrief.reports import EnemyReport, GmSheet, UnitReport
from warchest.workflows.debrief.sides import side_of
from warchest.workflows.retcons.recalling import recalled
from warchest.workflows.retcons.request import Retcon
from warchest.workflows.retcons.stages import corrected, standing_order

CORRECTION = "correction|"
_OF_PILOTS = ("wounds", "kills", "fates")


def has_a_debrief(command: Command, world: World) -> bool:
    """Whether it reports a battle that the Debrief's form can hold: one that was under way."""
    return isinstance(command, Report) and world.state(SYSTEM).force(command.force).battle is not None


def new_correction(step: str) -> str:
    """A name for the drafts of one attempt, so that the next starts afresh from the record."""
    return f"{CORRECTION}{step}|{secrets.token_hex(4)}"


@dataclass(frozen=True, kw_only=True)
class Correction(PastDebrief):
    step: str
    was: Order  # as recorded, or as the retcon in hand has it

    @classmethod
    def named(cls, campaign: Gate, battle: str) -> Self:
        step = battle.removeprefix(CORRECTION).partition("|")[0]
        recorded, _command, world = recalled(campaign, step)
        was, state = standing_order(campaign, step), world.state(SYSTEM)
        if not (isinstance(report := was.command, Report) and has_a_debrief(report, world)):
            raise Impossible(f"Entry {recorded.home} is not the report of a battle.")
        force, forces, rivals = side_of(state, state.force(report.force), leads=True)
        if rivals:
            report = _with_endings_spelt_out(report, state)
        if rivals and battle.endswith(RIVALS):
            force, forces, rivals = side_of(state, rivals[0])
            report = _as_the_rivals_tell_it(report)
        assert force.sortie
        named = (id_ for id_ in report.units_named() if id_ in force.units)
        seats = (unit.id for unit in force.units.values() if unit.pilot in report.pilots_named())
        sortie = force.sortie.but(deployed=tuple(dict.fromkeys((*force.sortie.deployed, *named, *seats))))
        blank = cls(
            campaign=campaign,
            battle=battle,
            force=force,
            forces=forces,
            rivals=rivals,
            sortie=sortie,
            track=state.track(sortie.track).played_as(sortie.role),
            enemy_objectives=state.track(sortie.track).played_against(sortie.role).objectives,
            rules=world.rules(SYSTEM),
            settled_later=isinstance(report, ReportBattle),
            step=step,
            entry=recorded.home,
            was=was,
            world=world,
        )
        return blank._as_it_was(report).with_drafts(battle)

    def _as_it_was(self, report: Report) -> Self:
        """The drafts behind the entry know who disabled whom. Without them, the entry itself is read."""
        drafted = self.with_drafts(battle_key(self.force, self.sortie))
        is_usable = drafted.drafts and not drafted.sheet.questions and not self.rivals
        if not (is_usable and _is_behind(drafted.order.command, report)):
            drafted = self._read_from(report)
        answers = {question.key: question.choices[-1].label for question in drafted.doubts}
        sheet = drafted.sheet.but(
            answers=answers | drafted.sheet.answers,
            overrule=self.was.overrule if self.comes_first else "",
            private_note=self.was.private_note,
        )
        return replace(drafted, drafts={}, sheet=sheet)

    def _read_from(self, report: Report) -> Self:
        named = replace(self, sheet=self._sheet_of(report))
        credited, reports = named.merge.outcomes(), {}
        strangers = {enemy.name: enemy.key for enemy in named.sheet.enemies if not enemy.in_opfor}
        for unit in self.units:
            outcome = report.outcome(unit.id, unit.pilot)
            others = max(outcome.kills - credited[unit.id].kills, 0)
            by = report.downed.get(unit.id) or strangers.get(report.downed_by_strangers.get(unit.id, ""), "")
            reports[unit.id] = UnitReport(
                **dict(outcome.but(kills=others)), downed_by="" if self.rivals else by
            )
        return replace(named, reports=reports)

    def _sheet_of(self, report: Report) -> GmSheet:
        finish = report if isinstance(report, FinishTrack) else None
        listed = {objective.name: objective.name for objective in self.track.objectives}
        assert isinstance(report, FinishTrack | ReportBattle)
        return GmSheet(
            victory=None if finish and finish.suggested == finish.victory else report.victory,
            objectives={pick("objective", name, listed): count for name, count in report.objectives.items()},
            **{name: getattr(report, name) for name in SCORE} | self._enemy_objectives(report),
            enemies=tuple(_enemies_in(report, self.force)),
            notes=report.cautions,
            files=report.files,
            last_battle=bool(finish) and self.sortie.battles + 1 < self.track.battles,
        )

    def _enemy_objectives(self, report: Report) -> dict[str, Any]:
        """As the track spells them, since they may have been typed on the command line."""
        listed = {objective.name: objective.name for objective in self.enemy_objectives}
        met = report.enemy_objectives.items() if listed else ()
        return {"enemy_objectives": {pick("objective", name, listed): count for name, count in met}}

    def order_for(self, report: Report, sheet: GmSheet) -> Order:
        """With what the form has no place for: the track, and pilots who had no seat in this battle."""
        order, was = super().order_for(report, sheet), self.was.command
        assert isinstance(was, Report)
        seated = {unit.pilot for unit in (*self.units, *(self.opposite().units if self.rivals else ()))}
        columns = {
            name: getattr(order.command, name)
            | {k: v for k, v in getattr(was, name).items() if k not in seated}
            for name in _OF_PILOTS
        }
        return replace(
            self.was,
            command=order.command.but(track=was.track, **columns),
            overrule=order.overrule,
            private_note=order.private_note,
        )

    def retcon_with(self, order: Order) -> Retcon:
        return corrected(self.campaign, self.step, order)


def _with_endings_spelt_out(report: Report, state: Chaos) -> Report:
    """A fate such as `salvaged` implies a grade, which on the form is its own side's to report."""
    force = state.force(report.force)
    assert force.battle
    taken = captures.captures_in(report, force, force.battle, state)
    return reduce(partial(captures.as_reported, lost_crew=None), taken, report).but(
        recovered=report.recovered
    )


def _as_the_rivals_tell_it(report: Report) -> Report:
    own: dict[str, Any] = dict.fromkeys(("salvage", "surrendered", "prisoners", "cautions", "files"), ())
    own |= {"enemies": report.taken, "strangers_downed": {}} | results.for_the_rivals(report)
    return report.for_the_other_side().but(**own)


def _is_behind(drafted: Command, recorded: Report) -> bool:
    """But for what is filled in on carrying it out, or what an earlier release did not record."""
    unrecorded = [
        name for name in ("suggested", "downed", "strangers_downed") if not getattr(recorded, name, None)
    ]
    return all(
        it == getattr(drafted, name, None) for name, it in recorded if name not in ("track", *unrecorded)
    )


def _enemies_in(report: Report, force: Force) -> Iterator[EnemyReport]:
    for id_, enemy in force.enemies.items():
        ending = dict(report.enemies.get(id_, ()))
        yield EnemyReport(
            key=id_,
            name=enemy.name,
            in_opfor=True,
            design=enemy.unit.design,
            killer=report.downed.get(id_),
            pips=report.pips.get(id_),
            **ending,
        )
    strangers = dict(report.strangers_downed)
    for fate, wrecks in ("salvaged", report.salvage), ("surrendered", report.surrendered):
        for wreck in wrecks:
            design = looked_up(wreck.design)
            said: dict[str, Any] = dict(wreck) | {"key": f"{fate}-{wreck.key}", "fate": fate}
            yield EnemyReport(
                name=design.name, prisoner=False, killer=strangers.pop(design.name, None), **said
            )
    for number, (name, killer) in enumerate(strangers.items()):
        yield EnemyReport(key=f"downed-{number}", name=name, killer=killer)
    listed = {*strangers, *(looked_up(it.design).name for it in (*report.salvage, *report.surrendered))}
    for number, name in enumerate(dict.fromkeys(report.downed_by_strangers.values())):
        if name not in listed:
            yield EnemyReport(key=f"victor-{number}", name=name)
    for captive in report.prisoners:
        said = dict(captive) | {"key": f"prisoner-{captive.key}"}
        yield EnemyReport(pilot=captive.name, fate="captured", **said)
