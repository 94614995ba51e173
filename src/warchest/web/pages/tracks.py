"""The story arc as a map, each track's own page, and the ways to add to them."""

from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from starlette.responses import Response

from warchest.analysis import track_map
from warchest.base.exact import shown
from warchest.base.files import Document
from warchest.base.names import folded, pick
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.arc import Standing, awaited, standings
from warchest.systems.chaos.tracks import Track
from warchest.systems.chaos.warchest_points import debt, purse
from warchest.systems.chaos.warchest_points.rewards import prizes
from warchest.systems.chaos.warchest_points.rules import PointsRules
from warchest.web.errors import NotFound
from warchest.web.forms.flow import carry_out
from warchest.web.routing import Page
from warchest.web.visit import Visit
from warchest.workflows.tracks.importing import track_commands
from warchest.workflows.tracks.track_files import BUILT_IN_ARCS, built_in_arc, loose_ends, read_tracks

page = Page("Tracks", "/tracks", order=30, icon="tracks", game="chaos")


TRACKS_DRAWN = 30


class Fee(NamedTuple):
    """How a track would be paid for."""

    tone: str
    verdict: str
    text: str


def fee_for(visit: Visit, track: Track) -> Fee:
    state, force, rules = visit.state(SYSTEM), visit.force, visit.campaign.rules(SYSTEM)
    for refusal in debt.fee_refusals(state, force, track, rules.of_family(PointsRules)):
        return Fee("bad", "cannot pay", str(refusal))
    if not debt.can_pay(force, track.cost, rules.of_family(PointsRules)):
        return Fee(
            "warn",
            "on borrowed WP",
            f"{debt.debt_warning(force, track.cost, rules.of_family(PointsRules), 'must borrow').text}.",
        )
    return Fee(
        "good",
        "can pay",
        f"{shown(purse.left_after(track.cost, force, rules.of_family(PointsRules)))} WP would be left.",
    )


def arc_context(visit: Visit) -> dict[str, Any]:
    """What the macros in `chaos.html` need to offer the open tracks, and the ways out of debt."""
    state, force, rules = visit.state(SYSTEM), visit.force, visit.campaign.rules(SYSTEM)
    how = standings(state, force)
    return {
        "force": force,
        "rules": rules,
        "tracks": state.tracks,
        "standings": how,
        "fees": {id_: fee_for(visit, state.track(id_)) for id_ in how if how[id_] in ("open", "prepared")},
        "step": rules.schedule.next_step(state, force, rules),
        "prizes": prizes,
        "forfeitable": {
            id_: state.track(id_).name for id_ in debt.forfeitable(state, force, rules.of_family(PointsRules))
        },
    }


def find_track(visit: Visit, id_: str) -> Track:
    if id_ not in visit.state(SYSTEM).tracks:
        raise NotFound("That track is no longer in the campaign.")
    return visit.state(SYSTEM).track(id_)


@page.get()
def tracks(visit: Visit, whole: bool = False) -> Response:
    written, path = visit.state(SYSTEM).tracks, [result.sortie.track for result in visit.force.history]
    names, context = {folded(track.name) for track in written.values()}, arc_context(visit)
    return visit.render(
        "tracks/page.html",
        **context,
        drawn=track_map.lay_out(written if whole else _near_the_front(written, context["standings"], path)),
        sizes=track_map,
        awaited=awaited(visit.state(SYSTEM), visit.force),
        results={result.sortie.track: result for result in visit.force.history},
        travelled=set(pairwise(path)),
        loose_ends=loose_ends(written.values()) if visit.viewer.is_gm else [],
        arcs={
            key: title
            for key, title in BUILT_IN_ARCS.items()
            if visit.viewer.is_gm and not names & _names_in(key)
        },
    )


def _near_the_front(written: dict[str, Track], how: dict[str, Standing], path: list[str]) -> dict[str, Track]:
    """Of a long story: what is open, the latest played, and the tracks written nearest to those."""
    ids = list(written)
    front = [
        at for at, id_ in enumerate(ids) if id_ in path[-3:] or how[id_] in ("open", "prepared", "under way")
    ]
    front = front[-TRACKS_DRAWN:] or [0]
    nearest = sorted(range(len(ids)), key=lambda at: min(abs(at - other) for other in front))[:TRACKS_DRAWN]
    return {ids[at]: written[ids[at]] for at in sorted(nearest)}


@page.get("/track")
def track_page(visit: Visit, id: str) -> Response:
    return visit.render(
        "tracks/track.html",
        **arc_context(visit),
        id=id,
        track=find_track(visit, id),
        results=[result for result in visit.force.history if result.sortie.track == id],
    )


@page.post("/upload", again=tracks)
def upload(visit: Visit) -> Response:
    return _add(visit, visit.documents("file"), replace=bool(visit.text("replace")))


@page.post("/arc")
def add_arc(visit: Visit) -> Response:
    return _add(visit, [built_in_arc(pick("story arc", visit.text("arc"), BUILT_IN_ARCS))], replace=False)


def _add(visit: Visit, documents: list[Document], *, replace: bool) -> Response:
    commands, warnings = track_commands(visit.campaign, *documents, replace=replace)
    return carry_out(visit, commands, "Add tracks", warnings=warnings)


@cache
def _names_in(arc: str) -> frozenset[str]:
    return frozenset(folded(track.name) for track in read_tracks(built_in_arc(arc)))
