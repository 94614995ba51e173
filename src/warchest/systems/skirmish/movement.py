"""Moving, changing stance and leaving the table."""

from typing import Literal

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.journal import Decision
from warchest.systems.skirmish.activations import Action
from warchest.systems.skirmish.rules import RUNNING, ActionName, Pace, Points, SkirmishRules, whole
from warchest.systems.skirmish.scene import Scene
from warchest.systems.skirmish.state import Figure, Stance

_STANCES: dict[str, tuple[ActionName, Stance, str]] = {
    "stand": ("stand", "standing", "stands"),
    "crouch": ("crouch", "crouched", "crouches"),
    "prone": ("go-prone", "prone", "goes prone"),
}


def allowances(figure: Figure, rules: SkirmishRules) -> dict[Pace, int]:
    """Metres in one activation, at each pace."""
    values = figure.scores | {"running": figure.profile.skills.get(RUNNING, 0)}
    metres: dict[Pace, int] = {}
    for pace in ("walk", "run", "sprint", "crawl", "evade"):
        metres[pace] = values[pace] = whole(getattr(rules.movement, pace), **values)
    return metres


class Move(Action):
    """Walk, run, crawl, sprint or evade."""

    kind = "skirmish.move"
    words = "skirmish move"
    heading = "Move"
    positional = ("figure", "pace")
    spoils_aim = True

    pace: Pace
    metres: Points | None = Field(None, description="As far as the pace allows, if left out.")

    def action_name(self) -> ActionName:
        return self.pace

    def act(self, figure: Figure, scene: Scene) -> Decision:
        if figure.stance == "prone" and self.pace != "crawl":
            scene.refuse("Movement", f"{figure.name} is prone.", "Stand first, or crawl.", field="pace")
        # A move may come in several legs, which together go no further than the fastest pace [ruling].
        allowed, paces = allowances(figure, scene.rules), (*figure.paces, self.pace)
        left = max(0, min(allowed[self.pace], max(allowed[pace] for pace in paces) - figure.metres))
        metres = left if self.metres is None else self.metres
        if metres > left or not left:
            cause = f"{figure.name} can {self.pace} {left} m more in this activation."
            scene.refuse("Movement", cause, field="metres")
        yield scene.say(f"{figure.name} {self.pace}s {metres} m", figure)
        yield scene.set(
            figure,
            paces=paces,
            metres=figure.metres + metres,
            evading="evade" in paces,
            stance="prone" if self.pace == "crawl" else "standing",
            aim=0,
        )


class TakeStance(Action):
    """Stand, crouch or go prone."""

    kind = "skirmish.stance"
    words = "skirmish stance"
    heading = "Stand, crouch or go prone"
    positional = ("figure", "stance")

    stance: Literal["stand", "crouch", "prone"]

    def action_name(self) -> ActionName:
        return _STANCES[self.stance][0]

    def act(self, figure: Figure, scene: Scene) -> Decision:
        _action, stance, verb = _STANCES[self.stance]
        if figure.stance == stance:
            raise Impossible(f"{figure.name} is already {stance}.", field="stance")
        yield scene.say(f"{figure.name} {verb}", figure)
        yield scene.set(figure, stance=stance)


class Withdraw(Action):
    """A trooper at the table's edge leaves the skirmish."""

    kind = "skirmish.withdraw"
    words = "skirmish withdraw"
    heading = "Leave the table"
    action = "withdraw"

    def act(self, figure: Figure, scene: Scene) -> Decision:
        yield scene.say(f"{figure.name} leaves the table", figure)
        yield scene.set(figure, status="withdrawn")
