"""What the journal tells of each battle, pilot and machine. It is shared, so only its reader changes it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from warchest.battletech.designs import Design, Grade, worse
from warchest.battletech.enemies import EnemyFate
from warchest.battletech.rules import Skills
from warchest.battletech.units import PilotStatus
from warchest.systems.chaos.branches import Victory

Arrival = Literal[
    "mustered", "bought", "hired", "salvaged", "captured", "traded", "ransomed", "freed", "turned"
]
Departure = Literal["sold", "lost", "captured", "traded", "left"]


@dataclass(eq=False, slots=True)
class FoughtBattle:
    """One battle of a track. `results` are by force, and only a track's last battle has them."""

    step: str
    entry: int  # at which it was reported
    track: str
    name: str  # "Recon", or "Last Stand, battle 2"
    began: str  # the step that started its track
    parts: list["Part"] = field(default_factory=list)
    downings: list["Downing"] = field(default_factory=list)
    results: dict[str, Victory] = field(default_factory=dict)
    honours: list["HeldHonour"] = field(default_factory=list)  # earned in it, and not taken back

    @property
    def forces(self) -> list[str]:
        return list(dict.fromkeys((*(part.force for part in self.parts if part.force), *self.results)))

    def losses(self, force: str | None = None) -> list["Part"]:
        """Of this force or of all: each machine wrecked or lost, or whose pilot did not come back."""
        own = (part for part in self.parts if part.force and force in (None, part.force))
        return [part for part in own if part.is_wrecked or part.is_lost or part.fate]


@dataclass(eq=False, slots=True)
class Part:
    """What one machine and its pilot did in one battle. `force` is empty for the GM's enemy."""

    battle: FoughtBattle = field(repr=False)
    force: str
    machine: "MachineRecord" = field(repr=False)
    pilot: "PilotRecord | None" = field(repr=False)
    grade: Grade = "intact"  # at the end
    is_harmed: bool = False  # it came out worse than it went in
    is_lost: bool = False  # it left the roster
    enemy: str = ""  # their id, if they are the GM's
    is_leader: bool = False  # of the OpFor
    kills: int = 0
    wounds: int = 0
    fate: PilotStatus | None = None  # the pilot's, if they did not come back
    enemy_fate: EnemyFate | None = None
    victims: list["Downing"] = field(default_factory=list, repr=False)
    downed_by: "Part | None" = field(default=None, repr=False)
    downer: str = ""  # what that machine was called, even if it was in no OpFor

    @property
    def is_wrecked(self) -> bool:
        """A crippled machine that limps home is no wreck, unless someone is credited with it."""
        is_left = self.is_lost or self.enemy_fate in ("destroyed", "salvaged")
        is_ruined = self.is_harmed and worse(self.grade, "heavy" if is_left else "crippled")
        return is_ruined or bool(self.downer)

    @property
    def result(self) -> Victory | None:
        return self.battle.results.get(self.force)


class Downing(NamedTuple):
    """`victim` is None for an enemy who was in no OpFor, and has only a name."""

    by: Part
    victim: Part | None
    name: str  # of the machine that fell, at the time


class HeldHonour(NamedTuple):
    """`battle` is None for one that the GM gave."""

    pilot: "PilotRecord"
    name: str
    citation: str
    entry: int
    battle: FoughtBattle | None


class Tenure(NamedTuple):
    """A stretch with one force."""

    force: str
    entry: int
    arrival: Arrival
    battle: FoughtBattle | None = None  # in which it changed hands
    departure: Departure | None = None


@dataclass(eq=False, slots=True)
class _ServiceRecord:
    id: str
    name: str  # the latest
    parts: list[Part] = field(default_factory=list, repr=False)
    tenures: list[Tenure] = field(default_factory=list, repr=False)

    @property
    def force(self) -> str:
        """Whose roster it is on now, if anybody's."""
        return self.tenures[-1].force if self.tenures and not self.tenures[-1].departure else ""

    @property
    def victims(self) -> list[Downing]:
        return [downing for part in self.parts for downing in part.victims]

    @property
    def wrecks(self) -> list[Part]:
        return [part for part in self.parts if part.is_wrecked]


@dataclass(eq=False, slots=True, kw_only=True)
class PilotRecord(_ServiceRecord):
    status: PilotStatus = "active"
    status_entry: int = 0  # at which they came to it
    captor: str = ""  # the force that holds them prisoner
    other_kills: int = 0  # brought to the campaign, or set by the GM
    honours: list[HeldHonour] = field(default_factory=list, repr=False)
    withdrawn: list[HeldHonour] = field(default_factory=list, repr=False)  # each with the GM's reason

    @property
    def kills(self) -> int:
        return self.other_kills + sum(part.kills for part in self.parts)

    @property
    def wounds(self) -> int:
        """All that they have taken in battle, healed or not."""
        return sum(part.wounds for part in self.parts)

    @property
    def last_stand(self) -> Part | None:
        """The battle that they did not come back from."""
        return self.parts[-1] if self.parts and self.parts[-1].fate and self.status != "active" else None


@dataclass(eq=False, slots=True, kw_only=True)
class MachineRecord(_ServiceRecord):
    design: Design

    @property
    def riders(self) -> dict[PilotRecord, list[Part]]:
        """Everyone who took it into battle, in order, with their battles."""
        riders: dict[PilotRecord, list[Part]] = {}
        for part in self.parts:
            if part.pilot:
                riders.setdefault(part.pilot, []).append(part)
        return riders


@dataclass(eq=False, slots=True)
class EnemyRecord:
    """One of the GM's, by the id that they keep from battle to battle."""

    id: str
    pilot: PilotRecord
    skills: Skills  # when last seen
    parts: list[Part] = field(default_factory=list, repr=False)  # as an enemy

    @property
    def name(self) -> str:
        return self.pilot.name

    @property
    def machine(self) -> MachineRecord:
        return self.parts[-1].machine

    @property
    def is_at_large(self) -> bool:
        fates = [part.enemy_fate for part in self.parts if part.enemy_fate]
        return fates[-1:] == ["escaped"]

    @property
    def is_nemesis(self) -> bool:
        """They have come back, or may yet."""
        return len(self.parts) > 1 or self.is_at_large


@dataclass
class ServiceRecords:
    """Everybody's. An enemy's pilot and machine are among them, and carry their records if they are taken."""

    forces: dict[str, str] = field(default_factory=dict)  # names by id
    battles: list[FoughtBattle] = field(default_factory=list)
    pilots: dict[str, PilotRecord] = field(default_factory=dict)  # by every id that they have had
    machines: dict[str, MachineRecord] = field(default_factory=dict)
    enemies: dict[str, EnemyRecord] = field(default_factory=dict)
    reported_at: dict[int, FoughtBattle] = field(default_factory=dict)  # by entry

    def enemy_in(self, part: Part) -> EnemyRecord | None:
        return self.enemies.get(part.enemy)

    def fallen(self, force: str | None = None) -> list[PilotRecord]:
        """The dead of this force or of all, in the order in which they fell."""
        return self._who_are(("dead",), force)

    def missing(self, force: str | None = None) -> list[PilotRecord]:
        """Those who are missing, or in the enemy's hands."""
        return self._who_are(("missing", "captured"), force)

    def _who_are(self, statuses: tuple[PilotStatus, ...], force: str | None) -> list[PilotRecord]:
        served = (it for it in dict.fromkeys(self.pilots.values()) if it.tenures and it.status in statuses)
        own = (it for it in served if force in (None, it.tenures[-1].force))
        return sorted(own, key=lambda pilot: pilot.status_entry)

    def lost_machines(self, force: str | None = None) -> list[Part]:
        """The last battle of each machine that this force, or any, lost and has not got back."""
        lost = (part for battle in self.battles for part in battle.losses(force) if part.is_lost)
        return [part for part in lost if part.machine.force != part.force]

    def nemeses(self, force: str | None = None) -> list[EnemyRecord]:
        """The enemies who have come back or may yet, the most often met first."""
        known = (it for it in self.enemies.values() if it.is_nemesis)
        met = (it for it in known if not force or any(force in part.battle.forces for part in it.parts))
        return sorted(met, key=lambda enemy: -len(enemy.parts))
