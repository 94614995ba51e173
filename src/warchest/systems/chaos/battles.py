"""A battle and its sides, from when a track is prepared until it is settled."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from warchest.base.exact import Exact
from warchest.base.values import Value
from warchest.battletech.designs import Grade
from warchest.battletech.enemies import OpFor
from warchest.battletech.rules import ForceLevel, Measure
from warchest.battletech.units import Unit
from warchest.systems.chaos.branches import Branch, Victory
from warchest.systems.chaos.tracks import Role, Track


@dataclass(frozen=True, kw_only=True)
class Sortie(Value):
    """One force's part in a battle."""

    track: str
    measure: Measure
    deployed: tuple[str, ...] = ()
    squads: dict[str, int] = field(default_factory=dict)  # of each barracks that fields more than one
    options: tuple[str, ...] = ()
    imposed: str = ""  # the option that pays nothing after a refit
    role: Role = "attacker"
    scale: int = 0  # that it plays at, where that is stated
    ready: bool = False  # it waits for the other forces
    started: bool = False
    # What the battles of a mini-campaign have come to so far:
    battles: int = 0
    fought: dict[str, Grade] = field(default_factory=dict)  # each unit's grade at the end
    pilots: tuple[str, ...] = ()
    objectives: dict[str, int] = field(default_factory=dict)
    kills: dict[str, int] = field(default_factory=dict)
    wounds: dict[str, int] = field(default_factory=dict)
    wrecks: tuple[Unit, ...] = ()
    files: tuple[str, ...] = ()  # the fingerprints of the battle files that reported them

    @property
    def on_the_table(self) -> list[str]:
        """Each deployed unit's id, once for each squad that it fields."""
        return [id_ for id_ in self.deployed for _ in range(self.squads.get(id_, 1))]


Sides = tuple[tuple[str, ...], tuple[str, ...]]  # forces; the very first is the host, which named the rest


@dataclass(frozen=True)
class Battle(Value):
    """Every force that has joined it holds the same one. A mini-campaign's lasts for all its fights.

    Its second side is other forces, the GM's OpFor, or an enemy that is not written down.
    """

    track: str
    sides: Sides
    sorties: Mapping[str, Sortie] = field(default_factory=dict)  # of the forces that have joined
    opfor: OpFor | None = None

    @property
    def forces(self) -> tuple[str, ...]:
        return self.sides[0] + self.sides[1]

    @property
    def is_shared(self) -> bool:
        return len(self.forces) > 1

    @property
    def waits_for(self) -> list[str]:
        """The forces that have not joined, or are not ready."""
        return [
            id_ for id_ in self.forces if not ((it := self.sorties.get(id_)) and (it.ready or it.started))
        ]

    def side_of(self, force: str) -> tuple[str, ...]:
        return self.sides[force in self.sides[1]]

    def allies_of(self, force: str) -> tuple[str, ...]:
        return tuple(id_ for id_ in self.side_of(force) if id_ != force)

    def rivals_of(self, force: str) -> tuple[str, ...]:
        return self.sides[force not in self.sides[1]]

    def with_sortie(self, force: str, sortie: Sortie) -> "Battle":
        return Battle(self.track, self.sides, {**self.sorties, force: sortie}, self.opfor)


@dataclass(frozen=True, kw_only=True)
class Combatant(Value):
    """A unit and its pilot as they were in a battle. `force` is empty for the GM's enemy."""

    name: str
    force: str = ""
    unit: str = ""
    design: str = ""
    pilot: str = ""
    pilot_name: str = ""


class Takedown(NamedTuple):
    track: str
    victim: Combatant
    by: Combatant


@dataclass(frozen=True, kw_only=True)
class Result(Value):
    """A finished track. `sortie` holds its battles; the balances are those just after it was settled."""

    name: str
    victory: Victory
    sortie: Sortie
    opfor_percent: Exact
    opfor_skill: ForceLevel
    earned: int
    wp: int
    sp: int
    against: tuple[str, ...] = ()  # other forces
    allies: tuple[str, ...] = ()
    date: str = ""  # on which it ended, once the campaign has one

    def branches(self, track: Track) -> list[Branch]:
        """Those that it earned. They are never stored, so that they follow a retcon or a rewritten track."""
        return track.earned(self.victory, self.sortie.objectives)

    def aftermath(self, track: Track) -> str:
        return track.aftermath_of(self.branches(track))
