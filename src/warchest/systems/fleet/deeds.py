"""Earning a roll: what a ship did, measured against the size of its enemy."""

from fractions import Fraction

from pydantic import Field

from warchest.journal import Decision, Line
from warchest.systems.fleet.advancement import advancement_roll
from warchest.systems.fleet.effects import DeedNoted, PartSet, ShipSet
from warchest.systems.fleet.orders import EnemyName, Ref, ShipCommand
from warchest.systems.fleet.rules import HARMS, FleetRules, Harm, at_least, harm_told
from warchest.systems.fleet.state import Enemy, Fleet, Part, Ship
from warchest.systems.fleet.stored import StoredPart, StoredShip

_ONE_ROLL = "A ship makes at most one heroic roll and one end roll in a battle [ruling]"


def row_for(own: int, enemy: int, rules: FleetRules) -> str:
    """The row for two sizes: the nearest on a doubling scale, and beyond the ends the end row [ruling]."""

    def distance(row: str) -> Fraction:
        apart = Fraction(own, enemy) / Fraction(row.replace(":", "/"))
        return max(apart, 1 / apart)

    return min(rules.earning, key=distance)


def too_damaged(part: Part, rules: FleetRules) -> bool:
    return at_least(part.damage, rules.damage.stops_advancement)


def no_roll(ship: Ship, part: Part) -> str:
    harmed = f"has {part.damage} damage" if part.damage in ("light", "heavy") else f"is {part.damage}"
    return f"{ship.name} {harmed}, so it makes no advancement roll"


def worth_of(ship: Ship, enemy: Enemy, harm: Harm, rules: FleetRules) -> str:
    return rules.earning[row_for(ship.df, enemy.df, rules)].worth(harm)


def heroic_roll_is_due(part: Part, rules: FleetRules) -> bool:
    return part.heroic == "earned" and not too_damaged(part, rules)


def heroic_roll(fleet: Fleet, ship: Ship, ref: Ref) -> Decision:
    """Make a ship's heroic roll. One that a correction took back stands, or correcting would buy another."""
    part = fleet.part_of(ship)
    yield PartSet(fleet=fleet.id, ship=ship.id, part=StoredPart.of(part.but(heroic="made")))
    if part.heroic == "earned" and (rolled := fleet.under_way().after_heroics.get(ship.id)):
        yield Line(text=f"{ship.name}'s earlier heroic roll stands, which leaves it {rolled.crew_told}")
        yield ShipSet(fleet=fleet.id, ship=StoredShip.of(ship.with_crew_of(rolled)))
    else:
        yield from advancement_roll(fleet, ship, ref, "heroic")


class RecordDeed(ShipCommand):
    """Record what a ship did to an enemy. A heroic deed rolls at once."""

    kind = "fleet.deed"
    words = "fleet deed"
    heading = "Record a deed"
    positional = ("ship", "enemy", "harm")

    enemy: EnemyName
    harm: Harm = Field(description="The most that it did.")

    def decide_for(self, fleet: Fleet, ref: Ref) -> Decision:
        ship, enemy = fleet.ship(self.ship), fleet.under_way().enemy(self.enemy)
        part, ratio = fleet.part_of(ship), row_for(ship.df, enemy.df, ref.rules)
        row = ref.rules.earning[ratio]
        heroic, earns = row.worth(self.harm) == "heroic", bool(row.worth(self.harm))
        nearest = (
            ""
            if Fraction(ratio.replace(":", "/")) == Fraction(ship.df, enemy.df)
            else ", the nearest [ruling]"
        )
        working = (
            f"DF {ship.df} against DF {enemy.df} is the {ratio} row{nearest}",
            f"a roll takes {HARMS[row.roll]}; "
            + (f"heroic takes {HARMS[row.heroic]}" if row.heroic else "nothing is heroic"),
        )
        worth = "heroic" if heroic else "worth a roll at the end" if earns else "not enough for a roll"
        done = harm_told(self.harm)
        yield Line(text=f"{ship.name} against {enemy.name}: {done}, which is {worth}", working=working)
        if not at_least(fleet.under_way().deed(ship, enemy) or "none", self.harm):
            yield DeedNoted(fleet=fleet.id, ship=ship.id, enemy=enemy.id, harm=self.harm)
        part = part.but(
            earned=part.earned or earns, heroic="earned" if heroic and part.heroic == "no" else part.heroic
        )
        yield PartSet(fleet=fleet.id, ship=ship.id, part=StoredPart.of(part))
        if earns and too_damaged(part, ref.rules):
            yield Line(text=f"Heavy damage: {no_roll(ship, part)}", warning=True)
        elif heroic and part.heroic == "made":
            yield Line(text=f"{ship.name} has had its one heroic roll of this battle", working=(_ONE_ROLL,))
        elif heroic:
            yield from heroic_roll(fleet, ship, ref)


class RollNow(ShipCommand):
    """Make a heroic roll that a ship is still owed. With an overrule, the GM awards one."""

    kind = "fleet.roll"
    words = "fleet roll"
    heading = "Make a heroic roll"
    positional = ("ship",)

    def decide_for(self, fleet: Fleet, ref: Ref) -> Decision:
        fleet.under_way()
        ship = fleet.ship(self.ship)
        part = fleet.part_of(ship)
        if too_damaged(part, ref.rules):
            ref.refuse("Heavy damage", f"{no_roll(ship, part)}, even one that it earned.")
        if part.heroic == "made":
            ref.refuse("One heroic roll", f"{ship.name} has had its one heroic roll of this battle.")
        if part.heroic == "no":
            ref.refuse("Earning a roll", f"{ship.name} has done nothing heroic in this battle.")
        yield from heroic_roll(fleet, ship, ref)
