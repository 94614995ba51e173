"""Battles that wait for a force's answer or its deployment, on the Command post and the Briefing."""

from markupsafe import Markup

from warchest.systems.chaos import SYSTEM, meetings
from warchest.systems.chaos.state import Force
from warchest.web.routing import fills
from warchest.web.visit import Visit


@fills("command-post.warning", order=10)
@fills("briefing.challenges")
def challenges(visit: Visit, force: Force, but: object = None) -> Markup | None:
    """The force's own; and for the GM, those that wait on a force with no owner."""
    state = visit.state(SYSTEM)
    answering = (it for it in state.forces.values() if it is force or (visit.viewer.is_gm and not it.owners))
    waiting = [(it, battle) for it in answering for battle in state.challenges_to(it.id)]
    if force.battle and force.battle.is_shared and not force.in_track:
        waiting.insert(0, (force, force.battle))
    rows = [
        {
            "force": whose,
            "battle": battle,
            "track": state.track(battle.track).name,
            "host": state.force(battle.forces[0]),
            "sides": meetings.sides_told(battle.sides, state),
            "awaited": [state.force(id_).name for id_ in battle.waits_for],
        }
        for whose, battle in waiting
        if not (whose is force and battle == but)
    ]
    return visit.part("rivals/challenges.html", rows=rows) if rows else None
