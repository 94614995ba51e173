"""Clearing stun, recovering fatigue and stopping bleeding."""

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.journal import Decision
from warchest.systems.skirmish.activations import Action, Checked
from warchest.systems.skirmish.checks import attempt, offer_edge, skill_check
from warchest.systems.skirmish.orders import FigureName
from warchest.systems.skirmish.rules import whole
from warchest.systems.skirmish.scene import Scene
from warchest.systems.skirmish.state import Figure


class ClearStun(Action):
    """Shake off a stun."""

    kind = "skirmish.clear-stun"
    words = "skirmish clear-stun"
    heading = "Shake off a stun"
    action = "clear-stun"

    def act(self, figure: Figure, scene: Scene) -> Decision:
        if not figure.stunned:
            raise Impossible(f"{figure.name} is not stunned.")
        yield scene.say(f"{figure.name} shakes off the stun", figure)
        yield scene.set(figure, stunned=False)


class Recover(Action):
    """Rest, to remove fatigue."""

    kind = "skirmish.recover"
    words = "skirmish recover"
    heading = "Recover fatigue"
    action = "recover"

    def act(self, figure: Figure, scene: Scene) -> Decision:
        if not figure.fatigue:
            raise Impossible(f"{figure.name} has no fatigue.")
        left = max(0, figure.fatigue - whole(scene.rules.wounds.recovery, **figure.scores))
        yield scene.say(f"{figure.name} recovers: fatigue {figure.fatigue} → {left}", figure)
        yield scene.set(figure, fatigue=left)


def staunch(scene: Scene, patient: Figure) -> Decision:
    yield scene.say(f"{patient.name} is not bleeding now", patient)
    yield scene.set(patient, bleeding=False)


class StopBleeding(Checked, Action):
    """Give first aid, with a MedTech check."""

    kind = "skirmish.stop-bleeding"
    words = "skirmish stop-bleeding"
    heading = "Stop bleeding"
    action = "stop-bleeding"

    patient: FigureName | None = Field(None, description="The trooper itself, if left out.")

    def act(self, figure: Figure, scene: Scene) -> Decision:
        patient = scene.skirmish.figure(self.patient or figure.id)
        if not patient.bleeding or patient.status == "withdrawn":
            raise Impossible(f"{patient.name} is not bleeding on this table.", field="patient")
        check = skill_check(figure, "MedTech", scene.skirmish, scene.rules).plus(self.stated(scene.rules))
        yield from self.pay_edge(figure, scene)
        text = f"{figure.name} tends {patient.name}'s wound, and {check.headline(scene.rules)}"
        yield scene.say(text, figure, patient, working=[check.working(scene.rules)])
        result = yield from attempt(scene, figure, check, "MedTech check", self.edge_after)
        yield scene.say(result.verdict, figure, patient)
        if result.passed:
            yield from staunch(scene, patient)
        else:
            yield from offer_edge(scene, figure, "first-aid", result, about=patient.id)
