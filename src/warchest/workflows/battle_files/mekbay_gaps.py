"""What MekBay's files cannot say of a unit. A question's first choice is what the report takes meanwhile."""

import re
from dataclasses import dataclass

from warchest.base.exact import counted
from warchest.battletech.designs import Grade, worse
from warchest.battletech.record_sheets import Location
from warchest.battletech.rules import BattleTechRules
from warchest.battletech.units import Pilot, Unit
from warchest.catalog import load_catalog
from warchest.catalog.equipment import weapon_names
from warchest.exchange.megamek.entities import Entity, Tally
from warchest.exchange.megamek.mekbay_sheets import stripped_suits
from warchest.workflows.battle_files.findings import Findings, choice
from warchest.workflows.debrief.reports import UnitReport

# Each topic, with the typed fields of a report that settle it.
GAPS = {
    "state": ("damage", "immobilised", "lost"),
    "troopers": ("troopers_lost", "damage", "lost"),
    "suits": ("suits_damaged", "damage", "lost"),
    "ammunition": ("ammo_spent",),
    "hits": ("wounds", "fates"),
}
_STATES: dict[Grade, str] = {
    "intact": "It is undamaged",
    "minor": "It has lost only armour",
    "heavy": "It has structure, critical or motive damage",
    "crippled": "It is crippled",
    "destroyed": "It is destroyed, but could be salvaged",
    "obliterated": "Nothing is left of it",
}
_NEEDS_NO_AMMUNITION = re.compile(r"(?<!chemical )laser|ppc|^(er )?flamer$|tag$|hatchet|sword", re.IGNORECASE)


@dataclass(frozen=True)
class Gaps:
    findings: Findings
    unit: Unit
    entity: Entity
    rules: BattleTechRules

    def of_the_machine(self, report: UnitReport) -> UnitReport:
        """`report` is what the record sheet showed, which is nothing where there is only a force sheet."""
        tally = None if self.entity.from_mekbay else self.entity.tally
        if tally:
            report = report.but(sheet=None)
        if self.unit.design.has_troopers:
            report = self._troopers_by_tally(report, tally) if tally else self._stripped_suits(report)
        else:
            report = self._state(self._graded_by(tally, report) if tally else report, by_tally=bool(tally))
        return self._ammunition(report)

    def ask_hits(self, pilot: Pilot) -> None:
        if self.entity.shows_hits or self.unit.design.has_troopers:
            return
        deadly = max(self.rules.force.deadly_wounds - pilot.wounds, 1)
        wounded = (choice(counted(hits, "hit"), self.unit, wounds=hits) for hits in range(1, deadly))
        self.findings.ask(
            "hits",
            self.unit.id,
            f"How many hits did {pilot.name} take in this battle?",
            choice("None", self.unit, wounds=0),
            *wounded,
            choice("Killed", self.unit, wounds=deadly, pilot_fate="dead"),
        )

    def _graded_by(self, tally: Tally, report: UnitReport) -> UnitReport:
        grade = "heavy" if tally.structure else "minor" if tally.armor else "intact"
        return report.but(grade="destroyed" if tally.destroyed else grade, immobilised=False)

    def _state(self, report: UnitReport, *, by_tally: bool) -> UnitReport:
        """Only a 'Mech's critical hits are in the `.mul`, and no file says whether a wreck can be mended."""
        least = report.grade or "intact"
        has_all_its_hits = self.unit.design.type == "mech" and not by_tally
        if least == "intact" or (has_all_its_hits and least != "destroyed"):
            return report
        # MekBay also calls a unit destroyed when only its engine, its cockpit or its crew is.
        lowest: Grade = "heavy" if by_tally and least == "destroyed" else least
        grades = [least, *(it for it in _STATES if it != least and not worse(lowest, it))]
        choices = []
        for grade in grades:
            stuck = report.immobilised and not worse(grade, "crippled")
            choices.append(choice(_STATES[grade], self.unit, grade=grade, immobilised=stuck))
            if grade in ("heavy", "crippled") and not stuck:
                choices.append(
                    choice(f"{_STATES[grade]}, and cannot move", self.unit, grade=grade, immobilised=True)
                )
        self.findings.ask("state", self.unit.id, f"What state is {self.unit.name} in?", *choices)
        return report

    def _stripped_suits(self, report: UnitReport) -> UnitReport:
        sheet = report.sheet
        if self.unit.design.type != "battle-armor" or sheet is None or not (bare := stripped_suits(sheet)):
            return report
        choices = []
        for dead in range(len(bare) + 1):
            marks = (
                Location(number=it.number, destroyed=True) if it.number in bare[:dead] else it
                for it in sheet.locations
            )
            label = "All of them live" if not dead else f"{dead} {'is' if dead == 1 else 'are'} dead"
            fields = {
                "troopers_lost": report.troopers_lost + dead,
                "suits_damaged": max(report.suits_damaged - dead, 0),
                "sheet": sheet.but(locations=tuple(marks)).model_dump(mode="json", exclude_defaults=True),
            }
            choices.append(choice(label, self.unit, **fields))
        text = f"The armour of {counted(len(bare), 'trooper')} of {self.unit.name} is gone. Do they live?"
        self.findings.ask("troopers", self.unit.id, text, *choices)
        return report

    def _troopers_by_tally(self, report: UnitReport, tally: Tally) -> UnitReport:
        if tally.destroyed or not (tally.armor or tally.structure):
            return report
        unit, is_suited = self.unit, self.unit.design.type == "battle-armor"
        standing = unit.design.troopers - unit.troopers_lost
        fallen = tally.structure + (0 if is_suited else tally.armor)  # a point is a trooper
        report = report.but(troopers_lost=min(max(fallen - unit.troopers_lost, 0), standing))
        self._ask_count("troopers", "troopers did {} lose", "troopers_lost", report.troopers_lost, standing)
        if is_suited:
            self._ask_count(
                "suits", "living troopers of {} had their suits damaged", "suits_damaged", 0, standing
            )
        return report

    def _ask_count(self, topic: str, what: str, field: str, likely: int, most: int) -> None:
        counts = dict.fromkeys([likely, *range(most + 1)])
        choices = (choice(str(count or "None"), self.unit, **{field: count}) for count in counts)
        self.findings.ask(
            topic, self.unit.id, f"How many {what.format(self.unit.name)} in this battle?", *choices
        )

    def _ammunition(self, report: UnitReport) -> UnitReport:
        """The `.mul` lists only a 'Mech's bins, and only those that were drawn on or hit."""
        unit = self.unit
        slots = (slot for location in self.entity.sheet.locations for slot in location.slots)
        if any(slot.shots is not None and not slot.damaged for slot in slots):
            return report.but(ammo_spent=True)
        is_told = self.entity.from_mekbay and unit.design.type == "mech"
        if not (is_told or unit.ammo_spent or report.grade == "obliterated") and self._may_carry_ammunition():
            no, yes = choice("No", unit, ammo_spent=False), choice("Yes", unit, ammo_spent=True)
            self.findings.ask("ammunition", unit.id, f"Did {unit.name} use ammunition?", no, yes)
        return report

    def _may_carry_ammunition(self) -> bool:
        design = load_catalog().with_particulars(self.unit.design)
        weapons = weapon_names(design.weapons)
        return design.type != "infantry" and not (weapons and all(map(_NEEDS_NO_AMMUNITION.search, weapons)))
