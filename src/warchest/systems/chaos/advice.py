"""The one next thing for a force to do."""

from typing import Literal, NamedTuple

from warchest.base.exact import shown
from warchest.battletech.condition import fieldable
from warchest.systems.chaos import debt
from warchest.systems.chaos.arc import open_tracks
from warchest.systems.chaos.rules import ChaosRules
from warchest.systems.chaos.state import Chaos, Force

Action = Literal[
    "muster",
    "write-track",
    "choose-track",
    "start",
    "battle",
    "finish",
    "mend",
    "sell",
    "refit",
    "retire",
    "none",
]


class NextStep(NamedTuple):
    action: Action
    text: str


def next_step(state: Chaos, force: Force, rules: ChaosRules) -> NextStep:
    if force.retired:
        return NextStep("none", "The force is retired for this story arc.")
    if force.sortie and force.sortie.started:
        track, battle = state.track(force.sortie.track), force.sortie.battles + 1
        if battle < track.battles:
            return NextStep(
                "battle", f"Fight battle {battle} of {track.battles} in {track.name}, then report it."
            )
        if battle > track.battles:
            return NextStep("finish", f"Every battle of {track.name} is reported. Finish the track.")
        return NextStep("finish", f"Fight {track.name}, then report how it went.")
    can_fight = bool(fieldable(force, rules))
    if force.setting_up and not can_fight:
        return NextStep("muster", "Muster the starting roster: add units and pilots, and seat them.")
    if (cheapest := debt.cheapest_open(state, force)) is None:
        return NextStep("write-track", f"{'The arc is complete. ' if force.closed else ''}Add a track.")
    if debt.must_sell(state, force, rules):
        text = (
            f"The force cannot pay {shown(cheapest.cost)} WP for {cheapest.name}, and may not borrow again."
        )
        return NextStep(
            _way_out(state, force, cheapest.cost, rules),
            f"{text} {debt.ways_out(state, force, cheapest.cost, rules)}",
        )
    if not can_fight:
        return NextStep(
            "mend", "No unit can fight. Repair, heal or recruit; or the GM has the force refit or retire."
        )
    return _choose(state, force, borrowing=not debt.can_pay(force, cheapest.cost, rules))


def _way_out(state: Chaos, force: Force, fee: int, rules: ChaosRules) -> Action:
    if debt.sales_would_pay(force, fee, rules):
        return "sell"
    return "refit" if debt.forfeitable(state, force, rules) else "retire"


def _choose(state: Chaos, force: Force, *, borrowing: bool) -> NextStep:
    warning = " The force can afford none, so it will have to borrow." if borrowing else ""
    if force.sortie:
        return NextStep("start", f"Start {state.track(force.sortie.track).name}.{warning}")
    *others, last = (
        f"{track.name} ({shown(track.cost)} WP)" for track in map(state.track, open_tracks(state, force))
    )
    choices = f"{', '.join(others)} or {last}" if others else last
    return NextStep("choose-track", f"Choose the next track: {choices}.{warning}")
