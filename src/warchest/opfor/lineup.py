"""An OpFor in the making, as it is kept in the GM's draft."""

from collections.abc import Iterable
from typing import Self

from warchest.base.exact import Number
from warchest.base.records import Count, Label, Record
from warchest.battletech.designs import Design, Grade
from warchest.battletech.enemies import Enemy
from warchest.battletech.measures import size_of
from warchest.battletech.rules import BattleTechRules, Level, Measure, Skill
from warchest.opfor.wishes import Wishes


class Crew(Record):
    gunnery: Skill
    piloting: Skill
    command: Count = 0
    name: Label = ""
    level: Level | None = None
    rolled: int = 0  # their place in the order of rolling
    working: str = ""
    has_led: bool = False  # their command bonus already counts a leader's

    @property
    def skills(self) -> tuple[int, int]:
        return self.gunnery, self.piloting


class Slot(Record):
    """A kept one stays as it is when the rest are rolled again."""

    key: str
    design: Design
    crew: Crew
    megamek_id: str = ""
    kept: bool = False
    table: str = ""  # the path of the table that it was rolled on
    row: int = 0
    returning: str = ""
    grade: Grade | None = None

    @classmethod
    def of(cls, enemy: Enemy, *, has_led: bool) -> Self:
        pilot = enemy.pilot
        crew = Crew(
            gunnery=pilot.gunnery,
            piloting=pilot.piloting,
            command=pilot.command,
            name=pilot.name,
            has_led=has_led,
        )
        return cls(key=enemy.key, design=enemy.unit.design, crew=crew, megamek_id=enemy.unit.megamek_id)

    def size(self, measure: Measure, rules: BattleTechRules) -> Number:
        return size_of(self.design, measure, rules, self.crew.skills)


def size_of_slots(slots: Iterable[Slot], measure: Measure, rules: BattleTechRules) -> Number:
    return sum(slot.size(measure, rules) for slot in slots)


class Lineup(Record):
    wishes: Wishes
    seed: str = ""
    turn: int = 0  # changes since the roll, so that each has its own chance
    made: int = 0  # slots so far, so that each has its own key
    slots: tuple[Slot, ...] = ()
    leader: str = ""  # a slot's key, where the GM has chosen
    source: str = ""
    warnings: tuple[str, ...] = ()
    change: str = ""  # the latest, with the BV before and after
