"""A battle and its sides, from when a track is prepared until it is settled."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from warchest.base.exact import Exact
from warchest.base.values import Value
from warchest.battletech.designs import Grade
from warchest.battletech.enemies import OpFor
from warchest.battletech.rules import ForceLevel, Measure
from warchest.battletech.units import Unit
from warchest.systems.chaos.tracks import Victory


@dataclass(frozen=True, kw_only=True)
class Sortie(Value):
    """One force's part in a battle."""

    track: str
    measure: Measure
    deployed: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    imposed: str = ""  # the option that pays nothing after a refit
    started: bool = False
    # What the battles of a mini-campaign have come to so far:
    battles: int = 0
    fought: dict[str, Grade] = field(
        default_factory=dict
    )  # each unit that took part, and the grade that it ended at
    pilots: tuple[str, ...] = ()
    objectives: dict[str, int] = field(default_factory=dict)
    kills: dict[str, int] = field(default_factory=dict)
    wounds: dict[str, int] = field(default_factory=dict)
    wrecks: tuple[Unit, ...] = ()
    files: tuple[str, ...] = ()  # the fingerprints of the battle files that reported them


@dataclass(frozen=True)
class Side(Value):
    """Forces that fight together, each with its sortie; or the GM's OpFor."""

    sorties: Mapping[str, Sortie] = field(default_factory=dict)
    opfor: OpFor | None = None


@dataclass(frozen=True)
class Battle(Value):
    """Every force in it holds the same one. A mini-campaign's goes on from one fight to the next."""

    track: str
    sides: tuple[Side, Side] = (Side(), Side())

    @property
    def forces(self) -> list[str]:
        return [force for side in self.sides for force in side.sorties]

    @property
    def opfor(self) -> OpFor | None:
        return self.sides[1].opfor

    def sortie_of(self, force: str) -> Sortie:
        first, second = self.sides
        return first.sorties.get(force) or second.sorties[force]

    def with_sortie(self, force: str, sortie: Sortie) -> "Battle":
        """A force that is not yet in it joins the first side."""
        first, second = self.sides
        if force in second.sorties:
            return Battle(self.track, (first, Side({**second.sorties, force: sortie})))
        return Battle(self.track, (Side({**first.sorties, force: sortie}), second))

    def against(self, opfor: OpFor | None) -> "Battle":
        return Battle(self.track, (self.sides[0], Side(opfor=opfor)))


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
