"""Several forces in one battle: naming the sides, joining them, and calling it off. The book has no rules
for this, so all of it is a [ruling]."""

from collections.abc import Generator, Sequence
from typing import TypeVar

from pydantic import Field

from warchest.base.errors import Impossible, WayOut
from warchest.base.prose import possessive
from warchest.journal import Decision, Effect, Line
from warchest.systems.chaos.battles import Battle, Sides
from warchest.systems.chaos.effects import SortieSet
from warchest.systems.chaos.orders import ForceCommand, ForceName, Ref, SharedSpending
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.tracks import Role

Told = TypeVar("Told")
_CALL_IT_OFF = WayOut("Call it off first.", command="track cancel")


def sides_told(sides: Sides, state: Chaos) -> str:
    """`Lancers and Hussars against Raiders`."""
    return " against ".join(" and ".join(state.force(id_).name for id_ in side) for side in sides if side)


def battle_told(battle: Battle, state: Chaos) -> str:
    """`Raid (Lancers against Raiders)`."""
    return f"{state.track(battle.track).name} ({sides_told(battle.sides, state)})"


def attributed(
    force: Force, told: Generator[Effect | Line, None, Told]
) -> Generator[Effect | Line, None, Told]:
    """In a shared battle each line says whose it is, since two forces' units may have the same name."""
    is_shared = force.battle is not None and force.battle.is_shared
    while True:
        try:
            it = next(told)
        except StopIteration as end:
            result: Told = end.value
            return result
        yield it.but(text=f"{force.name}: {it.text}") if is_shared and isinstance(it, Line) else it


def scopes_of(state: Chaos, *forces: str) -> tuple[str, ...]:
    """These forces, and all that are named in their battles."""
    battles = (it.battle for id_ in forces if (it := state.forces.get(id_)) and it.battle)
    return tuple(dict.fromkeys((*forces, *(id_ for battle in battles for id_ in battle.forces))))


class BattleCommand(ForceCommand):
    """It belongs to every force in the battle."""

    def scopes(self, state: Chaos, own: str) -> tuple[str, ...]:
        return scopes_of(state, own)


def battle_for(
    force: Force, track: str, rivals: Sequence[str], allies: Sequence[str], ref: Ref
) -> Battle | None:
    """The shared battle that the force is in, is answering, or is calling. None if it fights alone."""
    named = (force.id, *allies, *rivals)
    if len(set(named)) < len(named):
        raise Impossible("A force is on one side only, and is named once.", field="against")
    if force.battle and force.battle.is_shared:
        if force.battle.track != track or not _agrees(force.battle, force.id, rivals, allies):
            _refuse_a_second(force, force.battle, ref.state)
        return force.battle
    if not rivals and not allies:
        return None
    if force.battle and force.in_track:
        _refuse_a_second(force, force.battle, ref.state)
    for challenge in ref.state.challenges_to(force.id):
        if challenge.track == track and _agrees(challenge, force.id, rivals, allies):
            return challenge
    for other in map(ref.state.force, named[1:]):
        require_free(other, ref.state)
        ref.rules.schedule.require_open(other, track, ref)
    return Battle(track, ((force.id, *allies), tuple(rivals)))


def require_free(force: Force, state: Chaos) -> None:
    if force.battle and (force.battle.is_shared or force.in_track):
        _refuse_a_second(force, force.battle, state)


def require_no_shared_battle(force: Force) -> None:
    """For whatever gives up a prepared track, since the other forces would go on without this one."""
    if force.battle and force.battle.is_shared:
        raise Impossible(f"{force.name} is named in a battle with other forces. Call it off first.")


def _agrees(battle: Battle, force: str, rivals: Sequence[str], allies: Sequence[str]) -> bool:
    return {*rivals} <= {*battle.rivals_of(force)} and {*allies} <= {*battle.allies_of(force)}


def _refuse_a_second(force: Force, battle: Battle, state: Chaos) -> None:
    sides = f", {sides_told(battle.sides, state)}" if battle.is_shared else ""
    cause = f"{force.name} is already in a battle: {state.track(battle.track).name}{sides}."
    raise Impossible(cause, WayOut("Finish it first.") if force.in_track else _CALL_IT_OFF, field="against")


def role_in(battle: Battle, force: str, stated: Role | None, usual: Role) -> Role:
    """Whether the force attacks or defends, which the host chooses for all."""
    if not (hosts := battle.sorties.get(battle.forces[0])):
        return stated or usual
    is_attacker = (force in battle.sides[0]) == (hosts.role == "attacker")
    role: Role = "attacker" if is_attacker else "defender"
    if stated not in (None, role):
        raise Impossible(f"The sides are drawn, and this one is the {role}.", _CALL_IT_OFF, field="role")
    return role


def call_off(battle: Battle, by: str, state: Chaos) -> Decision:
    """Nobody has paid yet, so any force that is named may do so, for all."""
    yield Line(text=f"{by} called off {state.track(battle.track).name}: {sides_told(battle.sides, state)}")
    yield from (SortieSet(force=id_) for id_ in battle.sorties)


class DeclineBattle(SharedSpending):
    """Turn down a battle that another force has asked this one to fight."""

    kind = "chaos.track-decline"
    words = "track decline"
    heading = "Turn down a battle"
    positional = ("host",)

    host: ForceName = Field(title="Asked by", description="The force that asked.")

    def scopes(self, state: Chaos, own: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys((own, *scopes_of(state, self.host))))

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        host = ref.state.force(self.host)
        if host.battle is None or host.battle not in ref.state.challenges_to(force.id):
            raise Impossible(
                f"No battle of {possessive(host.name)} is waiting for {force.name} to join it.", field="host"
            )
        return call_off(host.battle, force.name, ref.state)
