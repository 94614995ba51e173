"""Tying objectives to battles, and showing how those stand."""

from markupsafe import Markup

from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.state import Force
from warchest.web.routing import fills
from warchest.web.visit import Visit
from warchest.workflows.tracks.ties import contest_names, contests, standing, ties_of


@fills("track.ties")
def track_ties(visit: Visit, track: str) -> Markup | None:
    state, ties = visit.state(SYSTEM), ties_of(visit.campaign, track)
    battles = contest_names(contests(visit.campaign)) if visit.viewer.is_gm else {}
    tieable = {it.name: it.name for it in state.track(track).objectives if battles}
    if not ties and not tieable:
        return None
    return visit.part(
        "ties/track.html", track=track, ties=ties, tieable=tieable, battles=battles, standing=standing
    )


@fills("debrief.objectives")
def proposed(visit: Visit, force: Force) -> Markup | None:
    ties = ties_of(visit.campaign, force.sortie.track) if force.sortie else []
    return visit.part("ties/proposed.html", ties=ties, standing=standing) if ties else None
