"""A machine on a roster, and the person who rides it."""

from copy import copy
from dataclasses import dataclass
from typing import Any, Literal, Self

from warchest.battletech.designs import Design, Grade
from warchest.battletech.games import card_skill
from warchest.battletech.record_sheets import BLANK, RecordSheet

PilotStatus = Literal["active", "missing", "captured", "dead", "dismissed"]


class _Flat:
    """Every field is immutable, so a shallow copy is a whole one."""

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return copy(self)


@dataclass
class Unit(_Flat):
    id: str
    name: str
    design: Design
    grade: Grade = "intact"
    pilot: str = ""
    troopers_lost: int = 0
    suits_damaged: int = 0
    experimental_parts: int = 0  # damaged pieces of experimental equipment
    ammo_spent: bool = False
    supplemental: bool = False
    lance: str = ""
    player: str = ""
    keep: bool = False  # the planner never sells it
    laid_up: bool = False  # being repaired, or waiting for its pilot to heal
    days_out: int = 0  # until its repairs are done, where they take time
    stored: bool = False  # it counts in no total, and cannot be fielded
    sheet: RecordSheet = BLANK
    megamek_id: str = ""  # that of the file it came from, so that the file's battles are recognised


@dataclass
class Pilot(_Flat):
    """A vehicle's whole crew is one pilot."""

    id: str
    name: str
    gunnery: int
    piloting: int
    xp: int = 0  # unspent
    kills: int = 0
    wounds: int = 0
    edge: int = 0
    command: int = 0
    abilities: tuple[str, ...] = ()
    status: PilotStatus = "active"
    player: str = ""
    megamek_id: str = ""
    days_out: int = 0  # until they have recovered, where healing takes time
    home: str = ""  # of a prisoner, the force that they were taken from

    @property
    def skills(self) -> str:
        return f"{self.gunnery}/{self.piloting}"

    @property
    def skill(self) -> int:
        return card_skill(self.gunnery, self.piloting)
