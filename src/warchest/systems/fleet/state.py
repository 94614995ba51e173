"""What the fleets are at one moment. Only effects change it."""

from dataclasses import dataclass, field
from typing import Literal

from warchest.base.errors import found
from warchest.base.records import Record
from warchest.systems.fleet.rules import Damage, Harm, Level


class Ship(Record):
    """All that is known of a ship between battles."""

    id: str
    name: str
    df: int
    crew: Level = "green"
    traits: tuple[str, ...] = ()
    player: str = ""

    @property
    def crew_told(self) -> str:
        traits = f" with {' and '.join(self.traits)}" if self.traits else ""
        return f"{'an' if self.crew == 'elite' else 'a'} {self.crew} crew{traits}"

    def with_crew_of(self, other: "Ship") -> "Ship":
        return self.but(crew=other.crew, traits=other.traits)


class Enemy(Record):
    id: str
    name: str
    df: int


class Part(Record):
    """A ship's part in the battle so far."""

    damage: Damage = "none"
    earned: bool = False  # a roll at the end
    heroic: Literal["no", "earned", "made"] = "no"


@dataclass
class Battle:
    name: str
    enemies: dict[str, Enemy] = field(default_factory=dict)
    parts: dict[str, Part] = field(default_factory=dict)
    deeds: dict[str, dict[str, Harm]] = field(default_factory=dict)  # the most done, by ship and enemy
    # So that a heroic roll can be taken back, and falls the same way if it is earned again:
    before_heroics: dict[str, Ship] = field(default_factory=dict)
    after_heroics: dict[str, Ship] = field(default_factory=dict)
    departed: tuple[str, ...] = ()  # the fleets that have ended a battle since this one began

    def deed(self, ship: Ship, enemy: Enemy) -> Harm | None:
        return self.deeds.get(ship.id, {}).get(enemy.id)

    def enemy(self, id_: str) -> Enemy:
        return found(self.enemies.get(id_), "That enemy is not in the battle.")


@dataclass
class Fleet:
    id: str
    name: str
    player: str = ""
    ships: dict[str, Ship] = field(default_factory=dict)
    battle: Battle | None = None

    def ship(self, id_: str) -> Ship:
        return found(self.ships.get(id_), "That ship is not in the fleet.")

    @property
    def players(self) -> set[str]:
        return {self.player, *(ship.player for ship in self.ships.values())}

    def under_way(self) -> Battle:
        return found(self.battle, f"{self.name} is not in a battle. Start one first.")

    def part_of(self, ship: Ship) -> Part:
        return self.battle.parts.get(ship.id, Part()) if self.battle else Part()


@dataclass
class Fleets:
    fleets: dict[str, Fleet] = field(default_factory=dict)

    def fleet(self, id_: str) -> Fleet:
        return found(self.fleets.get(id_), "That fleet is not in the campaign.")

    def challengers(self, fleet: Fleet) -> list[Fleet]:
        """The fleets that are in battle against this one's ships, while it has yet to join."""
        if fleet.battle:
            return []
        return [
            other
            for other in self.fleets.values()
            if other.battle
            and fleet.id not in other.battle.departed
            and fleet.ships.keys() & other.battle.enemies
        ]
