"""What a force keeps besides its roster: its pilots' careers, its formations, and what is on offer to it."""

from typing import Literal

from warchest.base.records import Count, Label, Name, Prose, Record
from warchest.battletech.designs import Design, Grade
from warchest.battletech.units import Unit

Column = Literal["gunnery", "piloting", "skill", "tokens", "abilities"]


class Career(Record):
    """A named pilot's own SP."""

    columns: dict[Column, Count] = {}
    unplaced: Count = 0

    @property
    def earned(self) -> int:
        return sum(self.columns.values()) + self.unplaced


class Sharing(Record):
    """The last track's combat pay, until its named pilots have had their shares."""

    pay: Count = 0
    scale: Count = 0
    pilots: tuple[str, ...] = ()


class TrainedFormation(Record):
    name: Name
    type: Name
    bonus: Prose = ""
    units: tuple[str, ...] = ()
    commander: str = ""


class Ware(Record):
    """A unit that is for sale this month."""

    name: Name
    design: Design
    grade: Grade = "intact"  # any other is from the scrapyard
    percent: Count = 100  # of its price
    is_doubtful: bool = False  # it may prove truly destroyed
    lot: Label = ""  # only one of a lot can be bought

    def as_unit(self, id_: str) -> Unit:
        return Unit(id_, self.name, self.design, self.grade)


class Hire(Record):
    """A pilot and unit that fight for a fee. While they serve, the unit has the hire's own id."""

    name: Name  # the pilot's
    design: Design
    gunnery: Count
    piloting: Count
    fee: Count
    success_bonus: Count = 0
    kill_bonus: Count = 0
    kills: Count = 0
    has_succeeded: bool = False
    stage: Literal["offered", "serving", "leaving"] = "offered"


def pilot_of(hire: str) -> str:
    return f"{hire}/pilot"
