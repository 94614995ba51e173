"""The forms in which effects store a war's things. Their fields and defaults are kept for ever."""

from typing import Literal

from warchest.journal.snapshots import Snapshot
from warchest.systems.conflict.state import Clue, Commander, Ending, Result, Skill, Stand


class StoredSkill(Snapshot[Skill]):
    live = Skill

    characteristic: int
    training: int = 0


class StoredCommander(Snapshot[Commander]):
    live = Commander

    id: str
    name: str
    side: str
    pool: str
    intelligence: int
    resource: str
    reserve: int = 0
    tactics: dict[str, int] = {}
    skills: dict[str, StoredSkill] = {}
    player: str = ""
    slain: bool = False


class StoredClue(Snapshot[Clue]):
    live = Clue

    side: str
    text: str
    false: bool = False
    round: str = ""


class StoredStand(Snapshot[Stand]):
    live = Stand

    bid: int
    commander: str
    initiative: int
    tactic: str = ""
    manoeuvre: str | None = None


class StoredResult(Snapshot[Result]):
    live = Result

    target: int
    roll: int
    degrees: int | None
    forfeit: int = 0
    damage: int = 0
    lost: int = 0


class StoredEnding(Snapshot[Ending]):
    live = Ending

    how: Literal["destroyed", "withdrew", "slain", "exhausted"]
    winner: str = ""
