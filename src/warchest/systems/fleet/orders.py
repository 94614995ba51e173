"""What the game's commands share."""

from typing import Annotated

from pydantic import Field

from warchest.journal import Command, Decision, Names, Referee, Right, Viewer
from warchest.systems.fleet.rules import FleetRules
from warchest.systems.fleet.state import Fleet, Fleets

Ref = Referee[Fleets, FleetRules]

DefenceFactor = Annotated[int, Field(ge=1, le=1000)]
ShipName = Annotated[str, Names("ship"), Field(min_length=1)]
EnemyName = Annotated[str, Names("enemy"), Field(min_length=1)]


def is_admiral(player: Viewer, fleet: Fleet) -> bool:
    """Whether this is the fleet's own player, or one who runs every ship in it."""
    runners = {ship.player or fleet.player for ship in fleet.ships.values()}
    return player.runs(fleet.player) or (bool(runners) and all(map(player.runs, runners)))


class FleetCommand(Command):
    fleet: Annotated[str, Names("fleet")] = Field("", description="Which fleet, where there are several.")

    def decide(self, ref: Ref) -> Decision:
        return self.decide_for(ref.state.fleet(self.fleet), ref)

    def decide_for(self, fleet: Fleet, ref: Ref) -> Decision:
        raise NotImplementedError


class ShipCommand(FleetCommand):
    """A command about one ship, which its player or the fleet's may give."""

    ship: ShipName

    def right(self, state: Fleets, player: Viewer) -> Right:
        fleet = state.fleet(self.fleet)
        return Right.DO if player.runs(fleet.ship(self.ship).player or fleet.player) else Right.NONE
