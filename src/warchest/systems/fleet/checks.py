"""Crew Quality checks, with the one re-roll that a trait gives."""

from typing import Annotated

from pydantic import Field

from warchest.base.names import pick
from warchest.base.records import Label
from warchest.journal import Decision, Line
from warchest.systems.fleet.orders import Ref, ShipCommand
from warchest.systems.fleet.state import Fleet


class Check(ShipCommand):
    """Make a CQ check. A trait for its kind re-rolls a failure, once."""

    kind = "fleet.check"
    words = "fleet check"
    heading = "Make a Crew Quality check"
    positional = ("ship", "check")

    check: Annotated[
        Label, Field(description="damage, obstacle, evade, fire or initiative; or leave it out.")
    ] = ""

    def decide_for(self, fleet: Fleet, ref: Ref) -> Decision:
        ship, rules = fleet.ship(self.ship), ref.rules
        kind = pick("check", self.check, {name: name for name in rules.checks}) if self.check else ""
        what, die = rules.checks.get(kind, "CQ check"), rules.die(ship.crew)
        rolled = ref.roll(die, ship.id, "check", f"{ship.name}'s {what}")
        working = [f"{rolled} on the {ship.crew} crew's {die}, passing on {rules.quality.passes_on} or more"]
        trait = next((trait for trait in ship.traits if kind in rules.traits.get(trait, ())), None)
        if trait and not rules.passes(rolled):
            rolled = ref.roll(die, ship.id, "re-roll", f"{ship.name}'s re-roll for {trait}")
            working.append(f"{trait} re-rolls it: {rolled}")
        yield Line(
            text=f"{ship.name} {'passes' if rules.passes(rolled) else 'fails'} its {what}",
            working=tuple(working),
        )
