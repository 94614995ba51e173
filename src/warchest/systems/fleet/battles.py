"""A battle from its start to its end rolls, after which it is forgotten."""

from typing import Annotated

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.base.exact import counted
from warchest.base.names import unused
from warchest.base.records import Name
from warchest.journal import Decision, Flag, Line, Names, Right, Typed, Viewer
from warchest.systems.fleet.advancement import advancement_roll, crippled_check
from warchest.systems.fleet.deeds import heroic_roll, heroic_roll_is_due, no_roll, too_damaged
from warchest.systems.fleet.effects import BattleForgotten, BattleStarted, EnemySighted, PartSet, ShipLeft
from warchest.systems.fleet.orders import DefenceFactor, FleetCommand, Ref, ShipCommand, is_admiral
from warchest.systems.fleet.rules import Damage
from warchest.systems.fleet.state import Enemy, Fleet, Fleets
from warchest.systems.fleet.stored import StoredEnemy, StoredPart

_LOST = "A destroyed ship does not come back for the next battle [ruling]"


def _sight(fleet: Fleet, id_: str, name: str, df: int) -> Decision:
    enemies = fleet.under_way().enemies.values()
    enemy = Enemy(id=id_, name=unused(name, (other.name for other in enemies)), df=df)
    yield Line(text=f"Sighted {enemy.name} (DF {df})")
    yield EnemySighted(fleet=fleet.id, enemy=StoredEnemy.of(enemy))


class StartBattle(FleetCommand):
    """Begin a battle."""

    kind = "fleet.start"
    words = "fleet start"
    heading = "Start a battle"
    positional = ("name",)

    name: Name = Field("the battle", description="What the battle is called.")
    enemies: Annotated[dict[Name, DefenceFactor], Flag("enemy"), Typed("NAME=DF")] = Field(
        {}, description="An enemy ship, and its Defence Factor."
    )
    against: Annotated[str, Names("fleet")] | None = Field(
        None, description="Another fleet, whose ships are the enemy."
    )

    def right(self, state: Fleets, player: Viewer) -> Right:
        """For the fleet's own player; and once a rival has engaged it, for any player in either."""
        fleet = state.fleet(self.fleet)
        rivals = [
            other for other in state.challengers(fleet) if other.id == self.against and not self.enemies
        ]
        is_engaged = any(player.runs(*fleet.players, *rival.players) for rival in rivals)
        return Right.DO if is_admiral(player, fleet) or is_engaged else Right.NONE

    def decide_for(self, fleet: Fleet, ref: Ref) -> Decision:
        if fleet.battle:
            raise Impossible(f"{fleet.name} is still in {fleet.battle.name}. Finish that first.")
        if self.against == fleet.id:
            raise Impossible(f"{fleet.name} cannot fight itself.", field="against")
        yield Line(text=f"{fleet.name} goes into {self.name}")
        yield BattleStarted(fleet=fleet.id, name=self.name)
        for ship in ref.state.fleet(self.against).ships.values() if self.against else ():
            yield from _sight(fleet, ship.id, ship.name, ship.df)
        for name, df in self.enemies.items():
            yield from _sight(fleet, ref.new_id(f"enemy-{name}"), name, df)


class SightEnemy(FleetCommand):
    """Add an enemy ship to the battle."""

    kind = "fleet.enemy"
    words = "fleet enemy"
    heading = "Add an enemy"
    positional = ("name",)

    name: Name
    df: DefenceFactor = Field(title="Defence Factor", description="Its size.")

    def right(self, state: Fleets, player: Viewer) -> Right:
        return Right.DO if player.runs(*state.fleet(self.fleet).players) else Right.NONE

    def decide_for(self, fleet: Fleet, ref: Ref) -> Decision:
        return _sight(fleet, ref.new_id("enemy"), self.name, self.df)


class RecordDamage(ShipCommand):
    """Record a ship's own damage, or its loss."""

    kind = "fleet.damage"
    words = "fleet damage"
    heading = "Record a ship's damage"
    positional = ("ship", "damage")

    damage: Damage

    def decide_for(self, fleet: Fleet, ref: Ref) -> Decision:
        fleet.under_way()
        ship = fleet.ship(self.ship)
        part = fleet.part_of(ship).but(damage=self.damage)
        yield Line(
            text=no_roll(ship, part)
            if too_damaged(part, ref.rules)
            else f"{ship.name}'s damage: {self.damage}"
        )
        yield PartSet(fleet=fleet.id, ship=ship.id, part=StoredPart.of(part))
        if heroic_roll_is_due(part, ref.rules):
            yield Line(text=f"{ship.name}'s heroic roll is due. It can be made now, or at the battle's end")


class FinishBattle(FleetCommand):
    """Make every roll that is due, in the fleet's order, and forget the battle."""

    kind = "fleet.finish"
    words = "fleet finish"
    heading = "End the battle"

    def right(self, state: Fleets, player: Viewer) -> Right:
        return Right.DO if is_admiral(player, state.fleet(self.fleet)) else Right.NONE

    def decide_for(self, fleet: Fleet, ref: Ref) -> Decision:
        parts = [(ship, fleet.part_of(ship)) for ship in fleet.ships.values()]
        rolls = sum(part.earned and not too_damaged(part, ref.rules) for _ship, part in parts)
        rolls += sum(heroic_roll_is_due(part, ref.rules) for _ship, part in parts)
        yield Line(
            text=f"{fleet.name} comes out of {fleet.under_way().name}, "
            f"with {counted(rolls, 'advancement roll')}"
        )
        for ship, part in parts:
            if heroic_roll_is_due(part, ref.rules):
                yield Line(text=f"{ship.name} makes the heroic roll that it was still owed")
                yield from heroic_roll(fleet, ship, ref)
            if part.earned and too_damaged(part, ref.rules):
                yield Line(text=f"Heavy damage: {no_roll(ship, part)}")
            elif part.earned:
                yield from advancement_roll(fleet, fleet.ship(ship.id), ref, "end")
            if part.damage == "crippled" and ref.rules.damage.crippled_crews_suffer:
                yield from crippled_check(fleet, fleet.ship(ship.id), ref)
            if part.damage == "destroyed" and ref.rules.damage.lost_ships_are_struck_off:
                yield Line(text=f"{ship.name} is lost, and struck off", working=(_LOST,), warning=True)
                yield ShipLeft(fleet=fleet.id, ship=ship.id)
        yield BattleForgotten(fleet=fleet.id)
