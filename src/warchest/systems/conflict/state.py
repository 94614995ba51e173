"""Wars as they stand. A pool goes by the id of the commander whose resource it is."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from warchest.base.errors import found
from warchest.base.records import Record


class Skill(Record):
    characteristic: int
    training: int = 0

    def __str__(self) -> str:
        return f"{self.characteristic}{self.training:+}"

    @property
    def total(self) -> int:
        return self.characteristic + self.training


@dataclass
class Commander:
    id: str
    name: str
    side: str
    pool: str  # their own id, unless they share another's
    intelligence: int
    resource: str
    reserve: int = 0
    tactics: dict[str, int] = field(default_factory=dict)  # training, by speciality
    skills: dict[str, Skill] = field(default_factory=dict)
    player: str = ""
    slain: bool = False

    @property
    def best_tactic(self) -> str:
        return max(self.tactics, key=self.tactics.__getitem__, default="")

    def tactics_skill(self, tactic: str = "") -> Skill:
        training = self.tactics.get(tactic or self.best_tactic, 0)
        return Skill(characteristic=self.intelligence, training=training)


@dataclass
class Side:
    id: str
    name: str
    triages: int = 0  # earned, and not yet rolled
    clues_owed: int = 0


class Clue(Record):
    side: str
    text: str
    false: bool = False
    round: str = ""  # the one at which the side was shown it


class Stand(Record):
    """One side's part in a round, up to the test."""

    bid: int
    commander: str
    initiative: int
    tactic: str = ""
    manoeuvre: str | None = None


class Result(Record):
    """How one side's test fell. `lost` is the forfeit and the damage, as far as there were Forces to lose."""

    target: int
    roll: int
    degrees: int | None
    forfeit: int = 0
    damage: int = 0
    lost: int = 0


class Incident(Record):
    """Anything in a battle's story that is not a round."""

    text: str
    note: str = ""
    decisive: bool = False
    after: tuple[int, ...] = ()  # each side's Forces


@dataclass
class Round:
    id: str
    number: int
    bids: dict[str, int]  # by pool
    stands: dict[str, Stand]  # by side, in initiative order
    better_plan: str = ""
    results: dict[str, Result] = field(default_factory=dict)
    winner: str = ""  # nobody, where both failed
    intercepted: bool = False
    after: tuple[int, ...] = ()


class Ending(Record):
    how: Literal["destroyed", "withdrew", "slain", "exhausted"]
    winner: str = ""  # nobody, in a draw


@dataclass
class Battle:
    id: str
    number: int
    name: str
    committed: dict[str, int]  # by pool
    forces: dict[str, int]  # once closed, those that went back to the reserve
    story: list[Round | Incident] = field(default_factory=list)
    feats: list[str] = field(default_factory=list)  # a commander for each one spent
    ending: Ending | None = None
    closed: bool = False
    recovered: dict[str, int] = field(default_factory=dict)  # by Triage, since it closed

    @property
    def title(self) -> str:
        return f"Battle {self.number}: {self.name}" if self.name else f"Battle {self.number}"

    @property
    def rounds(self) -> list[Round]:
        return [event for event in self.story if isinstance(event, Round)]

    @property
    def last_round(self) -> Round | None:
        return next((event for event in reversed(self.story) if isinstance(event, Round)), None)

    @property
    def open_round(self) -> Round | None:
        """The round whose bids are shown, and whose test is still to be rolled."""
        last = self.last_round
        return last if last and not last.results and not self.ending else None


@dataclass
class War:
    id: str
    name: str
    sides: dict[str, Side]
    solo: str = ""  # the side that the computer bids for
    commanders: dict[str, Commander] = field(default_factory=dict)
    battles: list[Battle] = field(default_factory=list)
    clues: list[Clue] = field(default_factory=list)
    ending: Ending | None = None
    automatic: bool = False  # the computer rolls for that side too

    @property
    def computer(self) -> str:
        """The side that the computer plays outright, if there is one."""
        return self.solo if self.automatic else ""

    def side(self, id_: str) -> Side:
        return found(self.sides.get(id_), "That side does not exist at this point.")

    def commander(self, id_: str) -> Commander:
        return found(self.commanders.get(id_), "That commander does not exist at this point.")

    def enemy(self, side: str) -> Side:
        return next(other for other in self.sides.values() if other.id != side)

    def commanders_of(self, side: str) -> list[Commander]:
        return [commander for commander in self.commanders.values() if commander.side == side]

    def players_of(self, side: str) -> tuple[str, ...]:
        return tuple(commander.player for commander in self.commanders_of(side) if commander.player)

    def sharers(self, pool: str) -> list[Commander]:
        return [commander for commander in self.commanders.values() if commander.pool == pool]

    def of_side(self, side: str, by_pool: Mapping[str, int]) -> dict[str, int]:
        """This side's part of some figures, in the order that its commanders are listed."""
        return {each.id: by_pool[each.id] for each in self.commanders_of(side) if each.id in by_pool}

    def totals(self, by_pool: Mapping[str, int]) -> tuple[int, ...]:
        return tuple(sum(self.of_side(side, by_pool).values()) for side in self.sides)

    @property
    def battle(self) -> Battle | None:
        """The one that has begun and is not closed."""
        return self.battles[-1] if self.battles and not self.battles[-1].closed else None

    @property
    def in_field(self) -> dict[str, int]:
        return self.battle.forces if self.battle else {}

    def forces(self, side: str) -> int:
        return sum(self.of_side(side, self.in_field).values())

    def reserve(self, side: str) -> int:
        return sum(commander.reserve for commander in self.commanders_of(side))


@dataclass
class Conflicts:
    wars: dict[str, War] = field(default_factory=dict)

    def war(self, id_: str) -> War:
        return found(self.wars.get(id_), "That war does not exist at this point.")

    def is_computers(self, side: str) -> bool:
        return any(war.computer == side for war in self.wars.values())
