"""An enemy that nobody has seen, for someone who is their own GM."""

from typing import Annotated

from pydantic import Field

from warchest.base.errors import Impossible, WayOut
from warchest.base.records import Count
from warchest.battletech.designs import TechBase
from warchest.battletech.enemies import Fielded
from warchest.battletech.rules import ForceLevel
from warchest.journal import Decision, Unasked
from warchest.systems.chaos.contracts import limits
from warchest.systems.chaos.contracts.orders import CompanyOrder
from warchest.systems.chaos.contracts.rules import ContractRef
from warchest.systems.chaos.meetings import BattleCommand
from warchest.systems.chaos.opposition import AcceptOpFor, RevealOpFor
from warchest.systems.chaos.state import Force


class DrawOpFor(CompanyOrder, BattleCommand):
    """Once the track has started, draw its enemy and show it. Drawing again after an undo gives the same."""

    kind = "chaos.opfor-draw"
    words = "opfor draw"
    heading = "Meet the enemy"
    reveals = True

    skill: ForceLevel | None = Field(None, description="The enemy's level; the track's if left out.")
    tech_base: TechBase | None = None
    year: Count | None = Field(
        None, description="No design from after this year; the campaign's if left out."
    )
    miniatures: bool = Field(False, description="Only what is on your list of miniatures.")
    units: Annotated[tuple[Fielded, ...], Unasked()] = Field((), description="Drawn by Warchest.")

    def is_for_owners(self, force: Force) -> bool:
        return not (self.skill or self.tech_base or self.year or self.miniatures)

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        if not (force.battle and force.in_track):
            cause = "The enemy is drawn once your own deployment is fixed."
            raise Impossible(cause, WayOut("Start the track first.", command="track start"))
        if force.battle.sides[1] or force.opfor or not self.units:
            raise Impossible("This battle has its enemy already.")
        yield from AcceptOpFor(force=force.id, units=self.units).decide_for(force, ref)
        yield from RevealOpFor(force=force.id).decide_for(force, ref)
        yield from limits.announce_support_points(force, ref)
