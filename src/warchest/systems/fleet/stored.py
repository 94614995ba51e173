"""The forms in which effects store a fleet's things. Their fields and defaults are kept for ever."""

from typing import Literal

from warchest.journal.snapshots import Snapshot
from warchest.systems.fleet.rules import Damage, Level
from warchest.systems.fleet.state import Enemy, Part, Ship


class StoredShip(Snapshot[Ship]):
    live = Ship

    id: str
    name: str
    df: int
    crew: Level = "green"
    traits: tuple[str, ...] = ()
    player: str = ""


class StoredEnemy(Snapshot[Enemy]):
    live = Enemy

    id: str
    name: str
    df: int


class StoredPart(Snapshot[Part]):
    live = Part

    damage: Damage = "none"
    earned: bool = False
    heroic: Literal["no", "earned", "made"] = "no"
