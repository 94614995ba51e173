"""Setting a skirmish up, and the GM's calling it."""

from typing import Annotated

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.base.names import folded, require_unused
from warchest.base.records import Name
from warchest.journal import Command, Decision, Flag, Line, Names
from warchest.systems.skirmish.effects import SkirmishBegun, SkirmishChanged
from warchest.systems.skirmish.orders import SkirmishCommand
from warchest.systems.skirmish.scene import Ref, Scene
from warchest.systems.skirmish.state import Grouping, Offer, Skirmish

GROUPINGS: dict[Grouping, str] = {"figure": "trooper", "squad": "squad", "team": "team"}


class NewSkirmish(Command):
    """Set up a skirmish."""

    kind = "skirmish.new"
    words = "skirmish new"
    heading = "Set up a skirmish"
    positional = ("name",)
    founds = True

    name: Name
    sides: Annotated[tuple[Name, ...], Flag("side")] = Field((), description="More can be added later.")
    initiative: Grouping = Field("figure", description="Rolled for each trooper, each squad or each team.")

    def decide(self, ref: Ref) -> Decision:
        require_unused("skirmish", self.name, ref.state.skirmishes)
        if len(set(map(folded, self.sides))) < len(self.sides):
            raise Impossible("Two sides have the same name.", field="sides")
        yield Line(text=f"{self.name} is set up, with initiative by {GROUPINGS[self.initiative]}")
        yield SkirmishBegun(skirmish=ref.new_id(), name=self.name)
        yield SkirmishChanged(skirmish=ref.new_id(), grouping=self.initiative, sides=self.sides)


class CallSkirmish(SkirmishCommand):
    """The GM ends the skirmish. Live fuses resolve first."""

    kind = "skirmish.call"
    words = "skirmish call"
    heading = "Call the skirmish"

    winner: Annotated[str, Names("side")] = Field("", description="A side; a draw if left out.")

    def declines(self, offer: Offer, skirmish: Skirmish) -> bool:
        return True

    def play(self, scene: Scene) -> Decision:
        skirmish = scene.skirmish
        if self.winner and self.winner not in skirmish.sides:
            raise Impossible(f"{self.winner} is not a side in {skirmish.name}.", field="winner")
        yield Line(
            text=f"The GM calls {skirmish.name} " + (f"for {self.winner}" if self.winner else "a draw")
        )
        yield scene.now(called=True, winner=self.winner, phase="between-turns", queue=(), holding=())
