"""What the game's commands share."""

from typing import Annotated, ClassVar

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.journal import Command, Decision, Names, Right, Viewer
from warchest.systems.skirmish.blows import land_unparried
from warchest.systems.skirmish.scene import Ref, Scene
from warchest.systems.skirmish.state import Figure, Skirmishes
from warchest.systems.skirmish.turns import ending, settle

FigureName = Annotated[str, Names("figure"), Field(min_length=1)]


class SkirmishCommand(Command):
    in_play: ClassVar[bool] = True  # makes no sense once the skirmish is over
    keeps_offers: ClassVar[bool] = False

    skirmish: Annotated[str, Names("skirmish")] = Field("", description="Which, where there are several.")

    def decide(self, ref: Ref) -> Decision:
        scene = Scene(ref, self.skirmish)
        if self.in_play and scene.skirmish.phase == "over":
            raise Impossible(f"{ending(scene.skirmish)}.")
        if (offers := scene.skirmish.offers) and not self.keeps_offers:
            yield scene.now(offers=())  # playing on declines any Edge on offer
            yield from land_unparried(scene, offers)
            yield from settle(scene)
            if self.in_play and scene.skirmish.phase == "over":
                return
        yield from self.play(scene)
        yield from settle(scene)

    def play(self, scene: Scene) -> Decision:
        raise NotImplementedError


class FigureCommand(SkirmishCommand):
    """A command for one figure, which that figure's player may give."""

    positional: ClassVar[tuple[str, ...]] = ("figure",)

    figure: FigureName

    def right(self, state: Skirmishes, player: Viewer) -> Right:
        runner = state.skirmish(self.skirmish).figure(self.figure).profile.player
        return Right.DO if player.runs(runner) else Right.NONE

    def play(self, scene: Scene) -> Decision:
        return self.play_as(scene.skirmish.figure(self.figure), scene)

    def play_as(self, figure: Figure, scene: Scene) -> Decision:
        raise NotImplementedError


def wait_for_blast(scene: Scene) -> None:
    if scene.skirmish.going_off:
        scene.refuse("Blast", "A grenade is going off.", "The GM says first who is caught in it.")
