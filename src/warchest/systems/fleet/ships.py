"""Fleets and their ships, between battles."""

from typing import Annotated

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.base.names import pick, require_unused
from warchest.base.records import Label, Name
from warchest.journal import Command, Decision, Flag, Line, Typed
from warchest.systems.fleet.corrections import judged_again
from warchest.systems.fleet.effects import FleetNamed, ShipLeft, ShipSet
from warchest.systems.fleet.orders import DefenceFactor, FleetCommand, Ref, ShipName
from warchest.systems.fleet.rules import FleetRules, Level
from warchest.systems.fleet.state import Fleet, Ship
from warchest.systems.fleet.stored import StoredShip


def described(ship: Ship) -> str:
    return ", ".join((f"DF {ship.df}", f"{ship.crew} crew", *ship.traits))


def _traits(typed: tuple[str, ...], rules: FleetRules) -> tuple[str, ...]:
    """The traits that were typed, as the pack spells them, and each only once."""
    known = {name: name for name in rules.traits}
    return tuple(dict.fromkeys(pick("trait", name, known) for name in typed if name))


class AddFleet(Command):
    """Add a fleet."""

    kind = "fleet.add"
    words = "fleet add"
    heading = "Add a fleet"
    positional = ("name",)
    founds = True

    name: Name
    player: Label = Field("", description="Who runs its ships.")

    def decide(self, ref: Ref) -> Decision:
        require_unused("fleet", self.name, ref.state.fleets)
        yield Line(text=f"{self.name} is commissioned")
        yield FleetNamed(fleet=ref.new_id(), name=self.name, player=self.player)


class EditFleet(FleetCommand):
    """Rename a fleet, or hand it to another player."""

    kind = "fleet.edit"
    words = "fleet edit"
    heading = "Rename or hand over a fleet"

    name: Name | None = None
    player: Label | None = Field(None, description="Who runs its ships.")

    def decide_for(self, fleet: Fleet, ref: Ref) -> Decision:
        name, player = self.name or fleet.name, fleet.player if self.player is None else self.player
        if (name, player) == (fleet.name, fleet.player):
            raise Impossible("Say what to change.")
        require_unused("fleet", name, ref.state.fleets, fleet.id)
        yield Line(text=f"{fleet.name} is now {name}, run by {player or 'the GM'}")
        yield FleetNamed(fleet=fleet.id, name=name, player=player)


class AddShip(FleetCommand):
    """Add a ship to a fleet."""

    kind = "fleet.ship-add"
    words = "fleet ship add"
    heading = "Add a ship"
    positional = ("name",)

    name: Name
    df: DefenceFactor = Field(title="Defence Factor", description="Its size.")
    crew: Level = "green"
    traits: Annotated[tuple[Name, ...], Flag("trait")] = ()
    player: Label = Field("", description="Who runs it, if not the fleet's player.")

    def decide_for(self, fleet: Fleet, ref: Ref) -> Decision:
        require_unused("ship", self.name, fleet.ships)
        traits = _traits(self.traits, ref.rules)
        ship = Ship(
            id=ref.new_id("ship"),
            name=self.name,
            df=self.df,
            crew=self.crew,
            traits=traits,
            player=self.player,
        )
        yield Line(text=f"{ship.name} ({described(ship)}) joins {fleet.name}")
        yield ShipSet(fleet=fleet.id, ship=StoredShip.of(ship))


class EditShip(FleetCommand):
    """The GM changes a ship directly."""

    kind = "fleet.ship-edit"
    words = "fleet ship edit"
    heading = "Change a ship"
    positional = ("ship",)

    ship: ShipName
    name: Name | None = None
    df: DefenceFactor | None = Field(None, title="Defence Factor")
    crew: Level | None = None
    traits: Annotated[tuple[Label, ...] | None, Flag("trait"), Typed('NAME, or "" for none')] = Field(
        None, description="Each that it has."
    )
    player: Label | None = Field(None, description="Who runs it, if not the fleet's player.")

    def decide_for(self, fleet: Fleet, ref: Ref) -> Decision:
        return judged_again(fleet, ref, self._edit(fleet, ref))

    def _edit(self, fleet: Fleet, ref: Ref) -> Decision:
        before = fleet.ship(self.ship)
        edits = {key: value for key, value in self if value is not None and key not in ("fleet", "ship")}
        if not edits:
            raise Impossible("Say what to change.")
        after = before.but(**edits)
        after = after if self.traits is None else after.but(traits=_traits(self.traits, ref.rules))
        require_unused("ship", after.name, fleet.ships, after.id)
        now = f"now {after.name} ({described(after)}), run by {after.player or fleet.player or 'the GM'}"
        yield Line(text=f"Changed {before.name}", working=(f"was {described(before)}", now))
        yield ShipSet(fleet=fleet.id, ship=StoredShip.of(after))


class RemoveShip(FleetCommand):
    """Strike a ship off."""

    kind = "fleet.ship-remove"
    words = "fleet ship remove"
    heading = "Strike a ship off"
    positional = ("ship",)

    ship: ShipName

    def decide_for(self, fleet: Fleet, ref: Ref) -> Decision:
        yield Line(text=f"{fleet.ship(self.ship).name} is struck off")
        yield ShipLeft(fleet=fleet.id, ship=self.ship)
