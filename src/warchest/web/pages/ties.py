"""Tying objectives to battles, and showing how those stand."""

from markupsafe import Markup

from warchest.campaign.chaos.ties import contest_names, standing, ties_of
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.state import Force
from warchest.web.routing import fills
from warchest.web.visit import Visit


@fills("track.ties")
def track_ties(visit: Visit, track: str) -> Markup | None:
    state, world = visit.state(SYSTEM), visit.campaign.journal.world()
    ties = ties_of(track, state, world)
    battles = contest_names(world) if visit.viewer.is_gm else {}
    tieable = {it.name: it.name for it in state.track(track).objectives if battles}
    if not ties and not tieable:
        return None
    return visit.part(
        "ties/track.html", track=track, ties=ties, tieable=tieable, battles=battles, standing=standing
    )


@fills("debrief.objectives")
def proposed(visit: Visit, force: Force) -> Markup | None:
    world = visit.campaign.journal.world()
    ties = ties_of(force.sortie.track, visit.state(SYSTEM), world) if force.sortie else []
    return visit.part("ties/proposed.html", ties=ties, standing=standing) if ties else None
