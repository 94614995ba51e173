"""An activation: two simple actions or one complex, and up to five incidental."""

from typing import ClassVar

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.base.exact import counted
from warchest.journal import Decision
from warchest.systems.skirmish import fuses
from warchest.systems.skirmish.checks import Term, edge_before
from warchest.systems.skirmish.orders import FigureCommand, wait_for_blast
from warchest.systems.skirmish.rules import ActionName, Cost, Modifier, Points, SkirmishRules
from warchest.systems.skirmish.scene import Deciding, Scene
from warchest.systems.skirmish.state import Figure
from warchest.systems.skirmish.turns import begin, complete, may_go_next
from warchest.systems.skirmish.wounds import STATUSES


def actions_left(figure: Figure, rules: SkirmishRules) -> tuple[int, int]:
    """The simple and the incidental actions that a figure has left."""
    allowed = rules.activation
    return max(0, allowed.simple - figure.simple), max(0, allowed.incidental - figure.incidental)


def check_able(scene: Scene, figure: Figure) -> None:
    if scene.skirmish.phase == "setup":
        raise Impossible(f"{scene.skirmish.name} has not started. The GM rolls initiative first.")
    wait_for_blast(scene)
    if not figure.active:
        scene.refuse("The fallen", f"{figure.name} is {STATUSES[figure.status]}.", field="figure")
    if figure.searches:
        cause = f"An enemy has looked for {figure.name}."
        scene.refuse("Stealth", cause, "Give the range and cover first, to see whether it is spotted.")


def is_its_go(scene: Scene, figure: Figure) -> bool:
    """Check that it is this figure's go. False only where the GM lets it act out of turn."""
    skirmish, up = scene.skirmish, scene.skirmish.up
    if figure in may_go_next(skirmish):
        return True
    if figure.id in skirmish.holding:
        cause = f"{figure.name} is holding, and must interrupt in order to act."
    elif up is None:
        cause = f"Turn {skirmish.turn} is over, and initiative comes next."
    else:
        cause = f"It is not {figure.name}'s activation" + ("." if up.hidden else f", but {up.name}'s.")
    scene.refuse("Initiative order", cause, field="figure")
    return False


def take_the_floor(scene: Scene, figure: Figure) -> Deciding[bool]:
    check_able(scene, figure)
    for sweep in figure.sweeps:
        scene.warn(f"Nobody said whether {figure.name} was in {sweep.place}, so that fire passes by", figure)
    if figure.sweeps:
        yield scene.ask(figure, ())
    if in_turn := is_its_go(scene, figure):
        yield from begin(scene, figure)
    return in_turn


def spend_edge(scene: Scene, figure: Figure, points: int) -> Decision:
    if points > figure.edge:
        scene.refuse("Edge", f"{figure.name} has {figure.edge} Edge left, not {points}.", field="edge")
    if points:
        yield scene.set(figure, edge=max(0, figure.edge - points))


class Action(FigureCommand):
    """What a figure spends part of its activation on. One that the GM allows out of turn is free."""

    action: ClassVar[ActionName]
    spoils_aim: ClassVar[bool] = False

    anyway: bool = Field(
        False, title="Go on anyway", description="Go on, though a cooked grenade will then explode."
    )

    def action_name(self) -> ActionName:
        return self.action

    def play_as(self, figure: Figure, scene: Scene) -> Decision:
        action = self.action_name()
        cost = scene.rules.actions[action]
        in_turn = yield from take_the_floor(scene, figure)
        if figure.stunned and cost != "incidental" and action != "clear-stun":
            scene.refuse("Stun", f"{figure.name} is stunned.", "Clear the stun first.")
        if in_turn:
            yield from _pay(scene, figure, cost)
        cooking = scene.skirmish.cooking(figure) if cost != "incidental" else None
        if cooking and not (action == "throw" and cooking.in_hand):
            warning = f"The {cooking.name} that {figure.name} has cooked will explode after this action."
            if not self.anyway:
                scene.refuse("Cooking off", warning, "Throw it, or go on anyway.", field="anyway")
            yield scene.say(warning, figure, warning=True)
        if figure.aim and self.spoils_aim:
            scene.warn(f"{figure.name}'s careful aim is lost", figure)
        yield from self.act(figure, scene)
        if cooking and scene.skirmish.grenades[cooking.id].fuse is None:
            yield from fuses.go_off(
                scene, scene.skirmish.grenades[cooking.id], "it was cooked and not thrown"
            )

    def act(self, figure: Figure, scene: Scene) -> Decision:
        raise NotImplementedError


def _pay(scene: Scene, figure: Figure, cost: Cost) -> Decision:
    simple, incidental = actions_left(figure, scene.rules)
    price = scene.rules.activation.simple if cost == "complex" else 1
    left = incidental if cost == "incidental" else simple
    if price > left:
        has = counted(left, "incidental action" if cost == "incidental" else "simple action")
        cause = f"That action is {cost}, and {figure.name} has {has} left."
        scene.refuse("Actions", cause, "It can wait for the next activation.")
    if cost == "incidental":
        yield scene.set(figure, incidental=figure.incidental + price)
    else:
        yield scene.set(figure, simple=figure.simple + price)


class Checked(FigureCommand):
    """A command that rolls one check for its figure."""

    modifier: Modifier = Field(0, description="Anything else that the GM adds to the number needed.")
    edge: Points = Field(0, title="Edge before the roll", description="Points of Edge spent before the roll.")
    edge_after: Points = Field(
        0,
        title="Edge after the roll",
        description="Points spent after it, with real dice already on the table.",
    )

    def stated(self, rules: SkirmishRules) -> list[Term]:
        return [Term(self.modifier, "from the GM"), edge_before(self.edge, rules)]

    def pay_edge(self, figure: Figure, scene: Scene) -> Decision:
        return spend_edge(scene, figure, self.edge + self.edge_after)


class EndActivation(FigureCommand):
    """End a trooper's activation. Fuses burn down, and the turn ends after the last."""

    kind = "skirmish.done"
    words = "skirmish done"
    heading = "End an activation"

    def play_as(self, figure: Figure, scene: Scene) -> Decision:
        skirmish = scene.skirmish
        if figure.id not in (*skirmish.queue, *skirmish.holding) and skirmish.phase != "setup":
            raise Impossible(f"{figure.name} has no activation left in turn {skirmish.turn}.", field="figure")
        yield from take_the_floor(scene, figure)
        yield scene.say(f"{figure.name}'s activation ends", figure)
        yield from complete(scene, figure)
