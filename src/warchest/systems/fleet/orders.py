"""What the game's commands share."""

from typing import Annotated

from pydantic import Field

from warchest.journal import Command, Decision, Names, Referee, Right, Viewer
from warchest.systems.fleet.rules import FleetRules
from warchest.systems.fleet.state import Fleet, Fleets

Ref = Referee[Fleets, FleetRules]

DefenceFactor = Annotated[int, Field(ge=1, le=1000)]
ShipName = Annotated[str, Names("ship"), Field(min_length=1)]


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
