"""What a league asks of a force that is entering a battle."""

from itertools import islice

from warchest.journal import Decision, Line
from warchest.systems.chaos.battles import Battle
from warchest.systems.chaos.fixtures import fixture_of, round_track
from warchest.systems.chaos.orders import Ref
from warchest.systems.chaos.state import Force


def within_the_round(
    force: Force, track: str, battle: Battle | None, entering: Decision, ref: Ref
) -> Decision:
    """`entering`, with the league's warnings after its summary and before a preview stops at any roll."""
    warnings = list(_warnings(force, track, battle, ref))
    yield from islice(entering, 1)
    yield from warnings
    yield from entering


def _warnings(force: Force, track: str, battle: Battle | None, ref: Ref) -> Decision:
    """Another game than its fixture is only warned of, since it may be left over from an earlier round."""
    state, game = ref.state, fixture_of(ref.state, force)
    if (now := state.league.round) is None or game.result:
        return
    rivals = battle.rivals_of(force.id) if battle else ()
    for rival in rivals if battle and not battle.sorties else ():
        if now.chooser(force.id, rival) == rival:
            name = state.force(rival).name
            cause = f"{name} rolled higher, so it chooses to attack or defend."
            ref.refuse_a_player("The higher roll chooses", cause, f"Wait for {name} to send the challenge.")
    if game.is_paired and (game.rival.id not in rivals if game.rival else rivals):
        yield Line(text=f"This is not the league's game for this round, which is {game.told}", warning=True)
    elif (listed := round_track(state)) not in ("", track):
        yield Line(text=f"The league's track for this round is {state.track(listed).name}", warning=True)
