"""Putting a battle right: a deed that was tapped by mistake, or a ship of the wrong size."""

from typing import Annotated, Literal

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.base.names import require_unused
from warchest.base.records import Name
from warchest.journal import Decision, Line, Right, Viewer
from warchest.systems.fleet.deeds import worth_of
from warchest.systems.fleet.effects import (
    DeedNoted,
    EnemyLeft,
    EnemySighted,
    HeroicRollSetAside,
    PartSet,
    ShipSet,
)
from warchest.systems.fleet.orders import DefenceFactor, EnemyName, FleetCommand, Ref, ShipCommand
from warchest.systems.fleet.rules import Harm, harm_told
from warchest.systems.fleet.state import Fleet, Fleets
from warchest.systems.fleet.stored import StoredEnemy, StoredPart, StoredShip


def judged_again(fleet: Fleet, ref: Ref, change: Decision) -> Decision:
    """Make a change, then give or take away whatever each ship's deeds now earn."""
    before = {id_: _worths(fleet, id_, ref) for id_ in fleet.ships}
    yield from change
    for id_, was in before.items():
        if (now := _worths(fleet, id_, ref)) != was:
            yield from _amend_rolls(fleet, id_, was, now)


def _worths(fleet: Fleet, ship: str, ref: Ref) -> set[str]:
    if not (battle := fleet.battle):
        return set()
    deeds = battle.deeds.get(ship, {}).items()
    return {worth_of(fleet.ships[ship], battle.enemies[id_], harm, ref.rules) for id_, harm in deeds} - {""}


def _amend_rolls(fleet: Fleet, id_: str, was: set[str], now: set[str]) -> Decision:
    ship = fleet.ships[id_]
    part = fleet.part_of(ship)
    if bool(now) != bool(was):
        part = part.but(earned=bool(now))
        yield Line(text=f"{ship.name} {'earns a' if now else 'loses its'} roll at the end", warning=not now)
    if "heroic" in now - was and part.heroic == "no":
        part = part.but(heroic="earned")
        yield Line(text=f"{ship.name} earns a heroic roll")
    elif "heroic" in was - now:
        yield Line(text=f"{ship.name} loses its heroic roll", warning=True)
        if part.heroic == "made":
            earlier = fleet.under_way().before_heroics[id_]
            yield HeroicRollSetAside(fleet=fleet.id, ship=id_)
            if (restored := ship.with_crew_of(earlier)) != ship:
                yield Line(text=f"{ship.name} goes back to {restored.crew_told}", warning=True)
                yield ShipSet(fleet=fleet.id, ship=StoredShip.of(restored))
        part = part.but(heroic="no")
    yield PartSet(fleet=fleet.id, ship=id_, part=StoredPart.of(part))


class CorrectDeed(ShipCommand):
    """Put right what a ship did to an enemy. Its rolls follow."""

    kind = "fleet.deed-correct"
    words = "fleet correct"
    heading = "Correct a deed"
    positional = ("ship", "enemy", "harm")

    enemy: EnemyName
    harm: Annotated[Literal["none", Harm], Field(description="The most that it really did.")]

    def decide_for(self, fleet: Fleet, ref: Ref) -> Decision:
        return judged_again(fleet, ref, self._correct(fleet))

    def _correct(self, fleet: Fleet) -> Decision:
        ship, enemy = fleet.ship(self.ship), fleet.under_way().enemy(self.enemy)
        was, now = fleet.under_way().deed(ship, enemy), None if self.harm == "none" else self.harm
        if was == now:
            raise Impossible("That is what is recorded already.", field="harm")
        yield Line(text=f"{ship.name} against {enemy.name}: {harm_told(now)}, in place of {harm_told(was)}")
        yield DeedNoted(fleet=fleet.id, ship=ship.id, enemy=enemy.id, harm=now)


class EnemyCommand(FleetCommand):
    """A command about one enemy, which any of the fleet's players may give."""

    positional = ("enemy",)

    enemy: EnemyName

    def right(self, state: Fleets, player: Viewer) -> Right:
        return Right.DO if player.runs(*state.fleet(self.fleet).players) else Right.NONE


class EditEnemy(EnemyCommand):
    """Put right an enemy's name or size. Deeds against it are judged again."""

    kind = "fleet.enemy-edit"
    words = "fleet correct-enemy"
    heading = "Correct an enemy"

    name: Name | None = None
    df: DefenceFactor | None = Field(None, title="Defence Factor")

    def decide_for(self, fleet: Fleet, ref: Ref) -> Decision:
        return judged_again(fleet, ref, self._edit(fleet))

    def _edit(self, fleet: Fleet) -> Decision:
        was = fleet.under_way().enemy(self.enemy)
        now = was.but(name=self.name or was.name, df=self.df or was.df)
        if now == was:
            raise Impossible("Say what to change.")
        require_unused("ship", now.name, fleet.under_way().enemies, was.id)
        yield Line(text=f"{was.name} (DF {was.df}) is now {now.name} (DF {now.df})")
        yield EnemySighted(fleet=fleet.id, enemy=StoredEnemy.of(now))


class RemoveEnemy(EnemyCommand):
    """Remove an enemy that was added by mistake, and any deeds against it."""

    kind = "fleet.enemy-remove"
    words = "fleet remove-enemy"
    heading = "Remove an enemy"

    def decide_for(self, fleet: Fleet, ref: Ref) -> Decision:
        return judged_again(fleet, ref, self._remove(fleet))

    def _remove(self, fleet: Fleet) -> Decision:
        enemy = fleet.under_way().enemy(self.enemy)
        yield Line(text=f"{enemy.name} is taken out of the battle")
        for ship in fleet.ships.values():
            if harm := fleet.under_way().deed(ship, enemy):
                yield Line(text=f"{ship.name}'s deed against it goes too: {harm_told(harm)}", warning=True)
        yield EnemyLeft(fleet=fleet.id, enemy=enemy.id)
