"""The enemies whom a track names. Each is the same person whenever they are met, for as long as they live."""

from warchest.base.names import folded
from warchest.battletech.enemies import Enemy
from warchest.systems.chaos.state import Chaos, Force


def last_seen(force: Force, name: str) -> Enemy | None:
    """As they left the last battle that they fought against this force."""
    met = (enemy for opfor in reversed(force.faced) for enemy in opfor.enemies)
    return next((enemy for enemy in met if folded(enemy.pilot.name) == folded(name)), None)


def why_absent(name: str, force: Force, state: Chaos) -> str:
    """Empty unless they cannot take the field. One who was let go or ransomed can [ruling]."""
    if not (enemy := last_seen(force, name)):
        return ""
    if enemy.pilot.status == "dead":
        return f"{name} is dead"
    for holder in state.forces.values() if enemy.pilot.status == "captured" else ():
        for held, what in (holder.prisoners, "is a prisoner of"), (holder.pilots, "has gone over to"):
            if any(folded(pilot.name) == folded(name) for pilot in held.values()):
                return f"{name} {what} {holder.name}"
    return ""
