"""The Debrief's buttons for a battle between forces, and its card on the Command post."""

from markupsafe import Markup
from starlette.responses import Response

from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.state import Force
from warchest.web.routing import fills
from warchest.web.visit import Visit
from warchest.workflows.debrief.debriefs import Debrief
from warchest.workflows.debrief.shared import SharedDebrief, calls_for_the_gm


def between_rivals(visit: Visit, debrief: Debrief) -> Response | None:
    """The answer to whichever of those buttons was pressed."""
    if key := visit.text("concede"):
        SharedDebrief.of(debrief).concede(key)
    elif key := visit.text("uphold"):
        SharedDebrief.of(debrief.opposite()).concede(key)
    elif visit.text("then") == "agree":
        done = SharedDebrief.of(debrief).agree(visit.text("_agreed"), once=visit.once)
        # The page shows who has agreed. A message would stay on after a change had made it untrue.
        return visit.back(done if done.entry else "")
    elif visit.text("then") == "withdraw":
        SharedDebrief.of(debrief).withdraw()
    else:
        return None
    return visit.back()


@fills("command-post.warning", order=5)
def battles_to_close(visit: Visit) -> Markup | None:
    """For the GM, each that is disputed or has a side with no owner; for an owner, their own."""
    viewer, forces = visit.viewer, visit.state(SYSTEM).forces
    hosts = (it for it in forces.values() if it.in_track and it.battle and it.battle.forces[0] == it.id)
    if viewer.is_gm:  # who has every battle of a league, most of which need no opening
        hosts = (it for it in hosts if _may_need_the_gm(visit, it))
    battles = (it.battle for it in hosts if it.battle and it.battle.sides[1])
    own = (next((id_ for id_ in it.forces if viewer.runs(*forces[id_].owners)), None) for it in battles)
    shared = [SharedDebrief.open(visit.campaign, id_) for id_ in own if id_]
    waiting = [
        it
        for it in shared
        if (viewer.is_gm and it.unowned)
        or any(one.dispute is not None or (not viewer.is_gm and one.has_agreed) for one in it.standings)
    ]
    return visit.part("rivals/to_close.html", battles=waiting) if waiting else None


def _may_need_the_gm(visit: Visit, host: Force) -> bool:
    state = visit.state(SYSTEM)
    is_unowned = host.battle and not all(state.force(id_).owners for id_ in host.battle.forces)
    return bool(is_unowned or calls_for_the_gm(visit.campaign, state, host))
