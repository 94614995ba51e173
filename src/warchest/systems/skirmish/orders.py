"""What the game's commands share."""

from typing import Annotated, ClassVar

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.dice import RollNeeded
from warchest.journal import Command, Decision, Line, Names, Right, Viewer
from warchest.systems.skirmish.offers import lapse
from warchest.systems.skirmish.scene import Ref, Scene
from warchest.systems.skirmish.state import Figure, Offer, Skirmish, Skirmishes
from warchest.systems.skirmish.turns import ending, settle

FigureName = Annotated[str, Names("figure"), Field(min_length=1)]


class SkirmishCommand(Command):
    in_play: ClassVar[bool] = True  # makes no sense once the skirmish is over
    keeps_offers: ClassVar[bool] = False

    skirmish: Annotated[str, Names("skirmish")] = Field("", description="Which, where there are several.")

    def decide(self, ref: Ref) -> Decision:
        """Warnings follow the first line, which is the summary, and come before a preview stops to roll."""
        scene = Scene(ref, self.skirmish)
        try:
            for item in self._decide(scene):
                yield item
                if type(item) is Line:
                    yield from scene.take_warnings()
        except RollNeeded:
            yield from scene.take_warnings()
            raise
        yield from scene.take_warnings()

    def _decide(self, scene: Scene) -> Decision:
        skirmish = scene.skirmish
        if self.in_play and skirmish.phase == "over":
            raise Impossible(f"{ending(skirmish)}.")
        if declined := [offer for offer in skirmish.offers if self.declines(offer, skirmish)]:
            yield from lapse(scene, declined)
            yield from settle(scene)
            if self.in_play and scene.skirmish.phase == "over":
                return
        yield from self.play(scene)
        yield from settle(scene)

    def declines(self, offer: Offer, skirmish: Skirmish) -> bool:
        """Whether this order plays on past an offer of Edge.

        The enemy cannot see a hidden figure's offer, so it waits for as long as play can go on without it.
        """
        if self.keeps_offers:
            return False
        is_secret = skirmish.figure(offer.figure).hidden and offer.check != "overwatch"
        can_wait = skirmish.up is not None and skirmish.up.active and not self._names(offer.figure)
        return not (is_secret and can_wait)

    def _names(self, figure: str) -> bool:
        return any(figure in value if isinstance(value, dict) else figure == value for _field, value in self)

    def play(self, scene: Scene) -> Decision:
        raise NotImplementedError


class FigureCommand(SkirmishCommand):
    """A command for one figure, which that figure's player may give."""

    positional: ClassVar[tuple[str, ...]] = ("figure",)

    figure: FigureName = Field(title="Trooper")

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
