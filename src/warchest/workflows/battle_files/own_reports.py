"""One person's part of a debrief from MekBay's files: only the units that they run, and only once shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from warchest.base.errors import BadInput, Impossible
from warchest.base.records import validated
from warchest.battletech.pips import UNMARKED
from warchest.battletech.rosters import Deployment
from warchest.catalog import load_catalog
from warchest.exchange.megamek.battles import RecordedBattle
from warchest.exchange.megamek.blueprints import remembered
from warchest.exchange.megamek.entities import Mul
from warchest.exchange.megamek.judging import Judge
from warchest.exchange.mekbay.force_sheets import joined
from warchest.systems.chaos import SYSTEM
from warchest.workflows.battle_files.battle_findings import report_unit
from warchest.workflows.battle_files.findings import Findings, subject_of, topic_of
from warchest.workflows.battle_files.uploads import NOT_IN_MEKBAY
from warchest.workflows.debrief.debriefs import Debrief
from warchest.workflows.debrief.reports import Answer, Question, UnitReport

_OF_THE_MACHINE = ("grade", "troopers_lost", "suits_damaged")


@dataclass(frozen=True)
class OwnReports:
    debrief: Debrief
    findings: Findings

    @classmethod
    def read(cls, debrief: Debrief, muls: Sequence[Mul]) -> Self:
        for mul in muls:
            if not mul.is_mekbays:
                raise BadInput(
                    mul.name, "is not from MekBay. The GM reads MegaMek's files, for everyone at once."
                )
        own = list(filter(debrief.may_report, debrief.units))
        if not own:
            raise Impossible("You run none of the units in this battle, so there is nothing to fill in.")
        campaign, findings = debrief.campaign, Findings()
        judge = Judge(campaign.rules(SYSTEM), load_catalog(), remembered())
        files = joined(list({mul.fingerprint: mul for mul in muls}.values()))
        battle = RecordedBattle(files, Deployment(debrief.force, own), {}, campaign.seed, judge)
        found = [
            unit
            for unit in own
            if battle.matches.sighting_of(unit)
            or battle.unplaced.intersection(battle.matches.candidates(unit))
        ]
        if not found:
            raise BadInput(muls[0].name, "holds none of the units that you run in this battle")
        for unit in found:
            report_unit(battle, findings, unit)
        others = (
            it for it in battle.sightings if it not in battle.unplaced and battle.unit_of(it) not in own
        )
        lists = {
            "These are not in the files, so their reports stay as they are": [
                unit.name for unit in own if unit not in found
            ],
            "These are in the files but are not yours to report": [it.entity.label for it in others],
        }
        findings.notes += [f"{why}: {', '.join(names)}." for why, names in lists.items() if names]
        findings.notes.append(f"{NOT_IN_MEKBAY} Add those on the Debrief.")
        return cls(debrief, findings)

    @property
    def units(self) -> list[str]:
        """The ids of those that the files speak of, or may."""
        spoken_of = self.findings.reports.keys() | set(map(subject_of, self.findings.questions))
        return [id_ for id_ in self.debrief.sortie.deployed if id_ in spoken_of]

    def questions(self, unit: str) -> list[Question]:
        return [it for it in self.findings.questions if subject_of(it) == unit]

    def report(self, unit: str) -> UnitReport:
        """What the files show, laid over what has been entered already. Its questions come on top."""
        said = self.debrief.reports.get(unit, UnitReport())
        if (read := self.findings.reports.get(unit)) is None:
            return said
        asked = {key for it in self.questions(unit) for one in it.choices for key in one.units.get(unit, ())}
        shown = {key: value for key, value in read if value and key not in asked.difference(_OF_THE_MACHINE)}
        if said.pips:  # no file shows its critical hits
            counted = (read.pips or UNMARKED).on_top_of(said.pips.but(armor=0, structure=0))
            shown["pips"] = said.pips.but(armor=counted.armor, structure=counted.structure, hits=counted.hits)
        return said.but(**{key: getattr(read, key) for key in _OF_THE_MACHINE} | shown)

    def likely(self, question: Question) -> Answer | None:
        """The choice that agrees with the report as it stands. Which unit is which is never guessed."""
        unit = subject_of(question)
        if topic_of(question) == "unit":
            return None
        said = self.debrief.reports.get(unit)
        agreeing = (it for it in question.choices if said and _with(said, it.units.get(unit, {})) == said)
        return next(agreeing, question.choices[0])

    def answered(self, answers: Mapping[str, str]) -> Debrief:
        """Ready to be saved. `answers` holds a choice's label under each question's key."""
        debrief, chosen = self.debrief, []
        for unit in self.units:
            report = self.report(unit)
            for question in self.questions(unit):
                answer = next((it for it in question.choices if it.label == answers.get(question.key)), None)
                if answer is None:
                    raise Impossible(f"Nothing has been saved, since this needs an answer. {question.text}")
                if topic_of(question) == "hits" and report.pilot_fate == "dead":
                    report = report.but(pilot_fate=None)  # the answer says whether they live
                report = _with(report, answer.units.get(unit, {}))
                if topic_of(question) == "unit" and answer.units.get(unit):
                    chosen.append((debrief.force.unit(unit).design.name, answer.label))
            if report != debrief.reports.get(unit, UnitReport()) or unit in self.findings.reports:
                debrief = debrief.with_report(unit, report)
        if twice := next((name for name, label in chosen if chosen.count((name, label)) > 1), None):
            raise Impossible(f"Nothing has been saved: the same {twice} in the file is chosen for two units.")
        return debrief


def _with(report: UnitReport, fields: Mapping[str, object]) -> UnitReport:
    return validated(UnitReport, {**dict(report), **fields}, "The answer")
