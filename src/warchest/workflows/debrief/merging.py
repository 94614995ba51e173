"""From the units' reports and the GM's sheet to one `track finish` or `track battle`."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from warchest.base.records import validated
from warchest.battletech.designs import Design
from warchest.battletech.outcomes import UnitOutcome
from warchest.battletech.record_sheets import BLANK
from warchest.systems.chaos.battles import Sortie
from warchest.systems.chaos.debrief import FinishTrack, ReportBattle
from warchest.systems.chaos.reports import Captive, Ending, Report, Wreck
from warchest.systems.chaos.rules import ChaosRules
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.tracks import Track, Victory
from warchest.workflows.debrief.reports import EnemyReport, GmSheet, UnitReport


@dataclass(frozen=True)
class MergedReports:
    force: Force
    sortie: Sortie
    track: Track
    rules: ChaosRules
    reports: Mapping[str, UnitReport]
    sheet: GmSheet

    @property
    def finishes(self) -> bool:
        return self.sheet.last_battle or self.sortie.battles + 1 >= self.track.battles

    @property
    def proposed_victory(self) -> Victory:
        return self.track.proposed_victory(Counter(self.sortie.objectives) + Counter(self.sheet.objectives))

    @property
    def victory(self) -> Victory | None:
        """The GM's word; failing that, at a track's end, what the objectives suggest."""
        return self.sheet.victory or (self.proposed_victory if self.finishes else None)

    def claimants(self, enemy: EnemyReport) -> list[str]:
        return [unit for unit, report in self.reports.items() if enemy.key in report.claims]

    def is_disputed(self, enemy: EnemyReport) -> bool:
        return enemy.killer is None and len(self.claimants(enemy)) > 1

    def killer(self, enemy: EnemyReport) -> str:
        """The unit that is credited: by the GM's ruling, or as the only claimant."""
        claimants = self.claimants(enemy)
        if enemy.killer is not None:
            return enemy.killer if enemy.killer in self.sortie.deployed else ""
        return claimants[0] if len(claimants) == 1 else ""

    def counts_as_a_kill(self, enemy: EnemyReport) -> bool:
        type_ = enemy.design.type if enemy.design else enemy.type
        return type_ is None or type_ in self.rules.experience.kill_types

    def unsettled(self) -> list[str]:
        """What the GM must settle before confirming."""
        found = [question.text for question in self.sheet.questions]
        for enemy in self.sheet.enemies:
            if self.is_disputed(enemy):
                names = " and ".join(self.force.unit(id_).name for id_ in self.claimants(enemy))
                found.append(f"{names} claim the {enemy.name}: say who made the disabling shot.")
            elif self.killer(enemy) and enemy.fate == "escaped":
                found.append(f"The {enemy.name} escaped, yet it is claimed as a kill: say which is right.")
            if enemy.is_claimed and enemy.design is None:
                found.append(f"The {enemy.name} cannot be claimed until its design is known.")
        if self.finishes and not self.sheet.victory and not any(o.wp > 0 for o in self.track.objectives):
            found.append("State the result: this track has no objective to suggest one.")
        return found

    def outcomes(self) -> dict[str, UnitOutcome]:
        """Each deployed unit's, with the kills that it is credited with on the sheet."""
        kills = Counter(self.killer(enemy) for enemy in self.sheet.enemies if self.counts_as_a_kill(enemy))
        reports = {id_: self.reports.get(id_, UnitReport()) for id_ in self.sortie.deployed}
        return {id_: report.but(kills=report.kills + kills[id_]) for id_, report in reports.items()}

    def command(self) -> Report:
        fields: dict[str, Any] = {
            "force": self.force.id,
            "victory": self.victory,
            "objectives": self.sheet.objectives,
        }
        fields |= {"files": self.sheet.files, "cautions": self.sheet.notes}
        fields |= Report.stating(self.outcomes(), self.force) | self._of_the_enemy()
        model: type[Report] = FinishTrack if self.finishes else ReportBattle
        return validated(model, fields, "The debrief")

    def _of_the_enemy(self) -> dict[str, Any]:
        found: dict[str, Any] = {"enemies": {}, "salvage": [], "surrendered": [], "prisoners": []}
        for enemy in self.sheet.enemies:
            if enemy.fate is None:
                continue
            ending = Ending(**{field: getattr(enemy, field) for field in Ending.model_fields})
            if enemy.in_opfor:
                found["enemies"][enemy.key] = ending
                continue
            if enemy.is_claimed and enemy.design:
                found["salvage" if enemy.fate == "salvaged" else "surrendered"].append(
                    _wreck(enemy, enemy.design)
                )
            if ending.takes_prisoner:
                found["prisoners"].append(_captive(enemy))
        return found


def _wreck(enemy: EnemyReport, design: Design) -> Wreck:
    return Wreck(
        design=design,
        grade=enemy.grade or ("destroyed" if enemy.fate == "salvaged" else "intact"),
        troopers_lost=enemy.troopers_lost,
        suits_damaged=enemy.suits_damaged,
        sheet=enemy.sheet or BLANK,
        key=enemy.key,
    )


def _captive(enemy: EnemyReport) -> Captive:
    name = enemy.pilot or f"Pilot of the {enemy.name:.150}"
    return Captive(name=name, gunnery=enemy.gunnery, piloting=enemy.piloting, key=enemy.key)
