"""What one battle did to a unit and its crew, whoever reported it and whichever side it is on."""

from typing import Literal

from warchest.base.records import Count, Record
from warchest.battletech.condition import Condition, assessed
from warchest.battletech.designs import Grade, worse
from warchest.battletech.pips import Pips
from warchest.battletech.record_sheets import RecordSheet
from warchest.battletech.rules import BattleTechRules
from warchest.battletech.units import Pilot, PilotStatus, Unit


class UnitOutcome(Record):
    """The counts are this battle's own, and add to what the unit carried into it."""

    grade: Grade | None = None  # None: as it went in or, for troopers, as their losses make it
    troopers_lost: Count = 0
    suits_damaged: Count = 0
    experimental_parts: Count = 0
    pips: Pips | None = None  # under Alpha Strike, from which the grade follows unless it is given
    squads_lost: Count = 0  # of those that a barracks fielded
    ammo_spent: bool = False
    immobilised: bool = False
    sheet: RecordSheet | None = None  # from a file, to be carried into its next battle
    ruling: Literal["lost", "recovered"] | None = None  # the GM's, whoever held the field
    wounds: Count = 0
    pilot_fate: PilotStatus | None = None
    kills: Count = 0

    def condition_of(self, unit: Unit, rules: BattleTechRules) -> Condition:
        """As this outcome alone would have it, which may be better than the unit went in."""
        lost = unit.troopers_lost + self.troopers_lost
        # A sheet shows whether the troopers who fell were the damaged ones.
        standing = min(unit.design.troopers - lost, self.sheet.dented if self.sheet else unit.design.troopers)
        still_damaged = min(unit.suits_damaged, max(standing - self.suits_damaged, 0))
        return assessed(unit.design, self.grade, lost, still_damaged + self.suits_damaged, rules)

    def condition_after(self, unit: Unit, rules: BattleTechRules) -> Condition:
        """Damage carries over, so a battle never leaves a unit better than it found it."""
        reported = self.condition_of(unit, rules)
        return reported._replace(grade=unit.grade) if worse(unit.grade, reported.grade) else reported

    def wounds_after(self, pilot: Pilot, rules: BattleTechRules) -> int:
        return min(pilot.wounds + self.wounds, rules.force.deadly_wounds)
