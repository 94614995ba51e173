"""A shared battle as one force's Briefing has it: joined, waiting for its answer, or only being tried out."""

from collections.abc import Sequence
from typing import NamedTuple

from warchest.systems.chaos.battles import Battle
from warchest.systems.chaos.state import Chaos, Force


class Participant(NamedTuple):
    """`deployed` is empty while it is secret from the viewer."""

    force: Force
    standing: str
    deployed: list[str]


def battle_in_view(
    state: Chaos, force: Force, track: str, host: str, rivals: Sequence[str], allies: Sequence[str]
) -> Battle | None:
    """None where the force fights alone. A force that is named on both sides is a rival."""
    if force.battle and force.battle.track == track and (force.battle.is_shared or force.in_track):
        return force.battle if force.battle.is_shared else None
    for challenge in state.challenges_to(force.id):
        if challenge.track == track and host in ("", challenge.forces[0]):
            return challenge
    against = tuple(id_ for id_ in state.forces if id_ in rivals and id_ != force.id)
    beside = tuple(id_ for id_ in state.forces if id_ in allies and id_ not in (force.id, *against))
    return Battle(track, ((force.id, *beside), against)) if against or beside else None


def participants(battle: Battle, state: Chaos) -> list[list[Participant]]:
    """By side."""

    def one(force: Force) -> Participant:
        if not (sortie := battle.sorties.get(force.id)):
            return Participant(force, "not yet answered" if battle.sorties else "not yet asked", [])
        standing = "in the field" if sortie.started else "ready" if sortie.ready else "deploying"
        return Participant(force, standing, [force.unit(id_).name for id_ in sortie.deployed])

    return [[one(state.force(id_)) for id_ in side] for side in battle.sides if side]
