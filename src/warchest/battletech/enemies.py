"""The opposing force: its units as they are fielded, and as they stand on the table."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from warchest.base.exact import Number
from warchest.base.records import Count, Label, Record
from warchest.base.values import Value
from warchest.battletech.condition import assessed
from warchest.battletech.designs import DesignOrName, Grade, looked_up
from warchest.battletech.measures import size_of
from warchest.battletech.rules import BattleTechRules, Measure, Skill
from warchest.battletech.units import Pilot, Unit
from warchest.journal import Unasked

EnemyFate = Literal["destroyed", "salvaged", "surrendered", "captured", "escaped"]
Composition = Literal["any", "mechs", "conventional", "mixed"]
_CREWS = {"vehicle": "crew", "vtol": "crew", "battle-armor": "troopers", "infantry": "troopers"}


@dataclass(frozen=True, kw_only=True)
class Enemy(Value):
    """A unit of the OpFor with its pilot. It keeps its id from one battle to another."""

    key: str
    unit: Unit
    pilot: Pilot
    fate: EnemyFate | None = None

    @property
    def id(self) -> str:
        return self.unit.id

    @property
    def name(self) -> str:
        return self.unit.name


@dataclass(frozen=True, kw_only=True)
class OpFor(Value):
    """The opposing force in one battle of a track."""

    track: str
    battle: int = 1
    enemies: tuple[Enemy, ...]
    leader: str = ""
    revealed: bool = False


class Fielded(Record):
    """One enemy unit and its pilot."""

    design: DesignOrName
    gunnery: Skill
    piloting: Skill
    pilot: Label = Field("", description="The pilot's name, if they have one.")
    command: Count = Field(0, description="The command bonus, with the leader's own counted in.")
    leader: bool = False
    returning: Annotated[Label, Unasked()] = Field(
        "", description="The id of an enemy who escaped from an earlier battle."
    )
    grade: Grade | None = Field(None, description="If not intact, or not as it escaped.")
    megamek_id: Annotated[Label, Unasked()] = Field(
        "", description="Its id in a file that has already been exported."
    )
    key: Annotated[Label, Unasked()] = Field(
        "", description="Keeps the unit's identity if the OpFor is changed; filled in."
    )


def size_of_enemies(enemies: Iterable[Enemy], measure: Measure, rules: BattleTechRules) -> Number:
    return sum(size_of(e.unit.design, measure, rules, (e.pilot.gunnery, e.pilot.piloting)) for e in enemies)


def as_enemies(
    rows: Iterable[Fielded], ids: Iterable[str], at_large: Mapping[str, Enemy], rules: BattleTechRules
) -> tuple[Enemy, ...]:
    """One who returns brings their damage and wounds, unless their row gives a grade."""
    enemies, seen = [], Counter[str]()

    def numbered(name: str) -> str:
        seen[name] += 1
        return name if seen[name] == 1 else f"{name} #{seen[name]}"

    for row, id_ in zip(rows, ids, strict=True):
        design, escaped = looked_up(row.design), at_large.get(row.returning)
        condition = assessed(design, row.grade, 0, 0, rules)._asdict()
        unit = Unit(id_, design.name, design, megamek_id=row.megamek_id, **condition)
        known = row.pilot or (escaped.pilot.name if escaped else "")
        name = known or numbered(f"{design.chassis[:100]} {_CREWS.get(design.type, 'pilot')}")
        pilot = Pilot(f"{id_}/pilot", name, row.gunnery, row.piloting, command=row.command)
        if escaped and row.grade is None:
            unit, pilot.wounds = escaped.unit, escaped.pilot.wounds
        unit = replace(unit, id=id_, name=numbered(design.name), pilot=pilot.id)
        enemies.append(Enemy(key=row.key, unit=unit, pilot=pilot))
    return tuple(enemies)
