"""The campaign's tracks, each one's own page, and the ways to add to them."""

from typing import Any

from starlette.responses import Response

from warchest.base.files import Document
from warchest.base.names import pick
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.arc import standings
from warchest.systems.chaos.tracks import Track
from warchest.web.errors import NotFound
from warchest.web.forms.flow import carry_out
from warchest.web.routing import Page
from warchest.web.visit import Visit
from warchest.workflows.tracks.importing import track_commands
from warchest.workflows.tracks.track_files import arc_under, built_in_arcs

page = Page("Tracks", "/tracks", order=30, icon="tracks", game="chaos")


def track_context(visit: Visit) -> dict[str, Any]:
    """What the macros in each edition's `briefing.html` need."""
    state, force, rules = visit.state(SYSTEM), visit.force, visit.campaign.rules(SYSTEM)
    how = standings(state, force)
    return {
        "state": state,
        "force": force,
        "rules": rules,
        "tracks": state.tracks,
        "standings": how,
        "playable": [id_ for id_ in how if how[id_] in ("open", "prepared")],
        "step": rules.schedule.next_step(state, force, rules),
    }


def find_track(visit: Visit, id_: str) -> Track:
    if id_ not in visit.state(SYSTEM).tracks:
        raise NotFound("That track is no longer in the campaign.")
    return visit.state(SYSTEM).track(id_)


@page.get()
def tracks(visit: Visit, whole: bool = False) -> Response:
    return visit.render(f"{visit.edition}/tracks.html", **track_context(visit), whole=whole)


@page.get("/track")
def track_page(visit: Visit, id: str) -> Response:
    return visit.render(
        "tracks/track.html",
        **track_context(visit),
        id=id,
        track=find_track(visit, id),
        results=[result for result in visit.force.history if result.sortie.track == id],
    )


@page.post("/upload", again=tracks)
def upload(visit: Visit) -> Response:
    return _add(visit, visit.documents("file"), replace=bool(visit.text("replace")))


@page.post("/arc")
def add_arc(visit: Visit) -> Response:
    name = pick("story arc", visit.text("arc"), built_in_arcs())
    return _add(visit, [arc_under(visit.campaign.rules(SYSTEM), name)], replace=False)


def _add(visit: Visit, documents: list[Document], *, replace: bool) -> Response:
    commands, warnings = track_commands(visit.campaign, *documents, replace=replace)
    return carry_out(visit, commands, "Add tracks", warnings=warnings)
