"""Every fact that the fleets record."""

from warchest.journal import Effect
from warchest.systems.fleet.rules import Harm
from warchest.systems.fleet.state import Battle, Fleet, Fleets
from warchest.systems.fleet.stored import StoredEnemy, StoredPart, StoredShip


class FleetEffect(Effect):
    fleet: str


class FleetNamed(FleetEffect):
    kind = "fleet.named"

    name: str
    player: str = ""

    def apply(self, state: Fleets) -> None:
        fleet = state.fleets.setdefault(self.fleet, Fleet(self.fleet, self.name))
        fleet.name, fleet.player = self.name, self.player


class ShipSet(FleetEffect):
    kind = "fleet.ship-set"

    ship: StoredShip

    def apply(self, state: Fleets) -> None:
        state.fleets[self.fleet].ships[self.ship.id] = self.ship.restored()


class ShipLeft(FleetEffect):
    kind = "fleet.ship-left"

    ship: str

    def apply(self, state: Fleets) -> None:
        del state.fleets[self.fleet].ships[self.ship]


class BattleStarted(FleetEffect):
    kind = "fleet.battle-started"

    name: str

    def apply(self, state: Fleets) -> None:
        state.fleets[self.fleet].battle = Battle(self.name)


class EnemySighted(FleetEffect):
    kind = "fleet.enemy-sighted"

    enemy: StoredEnemy

    def apply(self, state: Fleets) -> None:
        state.fleets[self.fleet].under_way().enemies[self.enemy.id] = self.enemy.restored()


class EnemyLeft(FleetEffect):
    kind = "fleet.enemy-left"

    enemy: str

    def apply(self, state: Fleets) -> None:
        battle = state.fleets[self.fleet].under_way()
        del battle.enemies[self.enemy]
        for deeds in battle.deeds.values():
            deeds.pop(self.enemy, None)


class PartSet(FleetEffect):
    kind = "fleet.part-set"

    ship: str
    part: StoredPart

    def apply(self, state: Fleets) -> None:
        fleet = state.fleets[self.fleet]
        fleet.under_way().parts[self.ship] = self.part.restored()
        if self.part.heroic == "made":  # the roll's gain is the next effect
            fleet.under_way().before_heroics.setdefault(self.ship, fleet.ships[self.ship])


class DeedNoted(FleetEffect):
    kind = "fleet.deed-noted"
    is_memo = True

    ship: str
    enemy: str
    harm: Harm | None

    def apply(self, state: Fleets) -> None:
        deeds = state.fleets[self.fleet].under_way().deeds.setdefault(self.ship, {})
        if self.harm:
            deeds[self.enemy] = self.harm
        else:
            del deeds[self.enemy]


class HeroicRollSetAside(FleetEffect):
    kind = "fleet.heroic-roll-set-aside"

    ship: str

    def apply(self, state: Fleets) -> None:
        fleet = state.fleets[self.fleet]
        fleet.under_way().after_heroics[self.ship] = fleet.ships[self.ship]


class BattleForgotten(FleetEffect):
    kind = "fleet.battle-forgotten"

    def apply(self, state: Fleets) -> None:
        state.fleets[self.fleet].battle = None
        for other in state.fleets.values():
            if other.battle:
                other.battle.departed += (self.fleet,)
