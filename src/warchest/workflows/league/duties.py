"""What each force has still to do in the league's present round."""

from typing import Literal, NamedTuple

from warchest.base.errors import WarchestError
from warchest.gate import Gate
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.editions import Edition
from warchest.systems.chaos.fixtures import Fixture, fixture_of, is_left_over, round_track
from warchest.systems.chaos.league.readiness import why_no_track
from warchest.systems.chaos.meetings import battle_told
from warchest.systems.chaos.state import Chaos, Force
from warchest.workflows.debrief.shared import SharedDebrief, handed_in_by

Stage = Literal["disputed", "unreported", "not ready", "to play", "ready", "played", "retired"]
# What it is to do next. "wait" is for another force or the organiser to move.
Task = Literal[
    "muster",
    "sign",
    "month",
    "mend",
    "find",
    "roll",
    "challenge",
    "answer",
    "deploy",
    "report",
    "wait",
    "none",
]


class Duty(NamedTuple):
    force: Force
    stage: Stage
    task: Task
    text: str

    @property
    def is_its_move(self) -> bool:
        return self.task not in ("wait", "none")


def duties(campaign: Gate) -> list[Duty]:
    """Every force's, as far as this viewer may know it."""
    with campaign.reading():
        state, rules = campaign.state(SYSTEM), campaign.rules(SYSTEM)
        return [duty_of(campaign, state, force, rules) for force in state.forces.values()]


def duty_of(campaign: Gate, state: Chaos, force: Force, rules: Edition) -> Duty:
    """`state` is the campaign's, as its viewer sees it."""
    if force.retired:
        return Duty(force, "retired", "none", f"{force.name} has dropped out.")
    if force.in_track:
        return _reporting(campaign, state, force)
    if arranging := _arranging(state, force):
        return arranging
    game, step = fixture_of(state, force), rules.schedule.next_step(state, force, rules)
    if step.action == "muster":
        return Duty(force, "not ready", "muster", step.text)
    if hindrance := rules.leagues.hindrance(state, force, rules):
        tasks: dict[str, Task] = {"sign": "sign", "end-contract": "sign", "month": "month"}
        task = tasks.get(hindrance.action, "wait")
        return Duty(force, "ready" if task == "wait" else "not ready", task, hindrance.text)
    if game.result:
        return Duty(force, "played", "none", f"{force.name} has played its game for this round.")
    if step.action in ("mend", "sell", "refit", "retire"):
        return Duty(force, "not ready", "mend", step.text)
    return _to_play(game, state, rules)


def _to_play(game: Fixture, state: Chaos, rules: Edition) -> Duty:
    force, rival, now = game.force, game.rival, state.league.round
    track = f" in {state.track(id_).name}" if (id_ := round_track(state)) else ""
    if now is None or not game.is_paired:
        if now and not now.is_over and rules.league.pairing == "challenges":
            return Duty(force, "to play", "find", f"{force.name} is to find an opponent{track}.")
        return Duty(force, "ready", "wait", f"{force.name} waits for the organiser to pair it.")
    if why := why_no_track(game, state):
        return Duty(force, "not ready", "wait", why)
    if rival is None:
        return Duty(force, "to play", "deploy", f"{force.name} fights the GM{track}.")
    fights = f"{force.name} fights {rival.name}{track}."
    if (chooser := now.chooser(force.id, rival.id)) is None:
        return Duty(force, "to play", "roll", f"{fights} The higher roll of 2d6 chooses to attack or defend.")
    if chooser == force.id:
        return Duty(
            force, "to play", "challenge", f"{fights} It rolled higher, and chooses to attack or defend."
        )
    return Duty(
        force, "to play", "wait", f"{fights} {rival.name} rolled higher, and will send the challenge."
    )


def _arranging(state: Chaos, force: Force) -> Duty | None:
    if (battle := force.battle) and battle.is_shared:
        track = state.track(battle.track).name
        if force.id in battle.waits_for:
            return Duty(force, "to play", "deploy", f"{force.name} has still to say it is ready for {track}.")
        others = " and ".join(state.force(id_).name for id_ in battle.waits_for)
        return Duty(force, "to play", "wait", f"{force.name} is ready for {track}, and waits for {others}.")
    for challenge in state.challenges_to(force.id):
        host = state.force(challenge.forces[0]).name
        return Duty(force, "to play", "answer", f"{force.name} has a challenge from {host} to answer.")
    return None


def _reporting(campaign: Gate, state: Chaos, force: Force) -> Duty:
    """How far the reports have got is for the GM and the force's own people."""
    assert force.battle
    rivals = " and ".join(state.force(id_).name for id_ in force.battle.rivals_of(force.id))
    track = f"{state.track(force.battle.track).name} against {rivals or 'the GM'}"
    done: Stage = "unreported" if is_left_over(state, force) else "played"
    unreported = Duty(force, "unreported", "report", f"{force.name} has still to report {track}.")
    if not force.battle.sides[1] and handed_in_by(campaign, state, force):
        return Duty(force, done, "wait", f"{force.name} has reported {track}, who is to close the books.")
    if not force.battle.sides[1] or not state.admits(campaign.viewer, force):
        return unreported
    try:
        shared = SharedDebrief.open(campaign, force.id)
        standings = shared.standings
    except WarchestError:  # its Debrief says what is wrong, and the other forces' duties are still wanted
        return unreported
    if call := next((it for it in standings if it.dispute is not None), None):
        why = f": {call.dispute}" if call.dispute else "."
        battle = battle_told(force.battle, state)
        if shared.is_ruled_on:
            text = f"The GM has ruled on {battle}. Both sides can now agree, or the GM can close the books."
            return Duty(force, "disputed", "report", text)
        return Duty(force, "disputed", "wait", f"{call.force.name} has called for a ruling on {battle}{why}")
    if any(it.has_agreed for it in standings if it.force.id == force.id):
        others = " and ".join(
            it.force.name if it.force.owners else "the GM" for it in standings if not it.has_agreed
        )
        return Duty(force, done, "wait", f"{force.name} has agreed to the result, and waits for {others}.")
    if not any(it.version for it in shared.own.as_read()):
        return unreported
    if any(it.version for it in shared.other.as_read()) and shared.disagreements:
        return Duty(force, "disputed", "report", f"The reports differ. {shared.disagreements[0].text}")
    return Duty(force, "unreported", "report", f"{force.name} has begun to report {track}, and not agreed.")
