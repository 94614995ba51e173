"""The organiser's one page: who is ready, who has not reported, what is in dispute; and the set-up."""

from typing import get_args

from starlette.responses import Response

from warchest.base.errors import found
from warchest.base.names import folded
from warchest.base.records import validated
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.fixtures import fixtures, round_track
from warchest.systems.chaos.league.commands import ListTracks
from warchest.web.forms.flow import carry_out
from warchest.web.routing import Page
from warchest.web.visit import Visit
from warchest.workflows.league import variations
from warchest.workflows.league.duties import Stage, duties
from warchest.workflows.rulebooks import set_rules

page = Page("Organiser", "/league/organiser", who="gm")
ROUNDS_LISTED_AHEAD = 3


@page.get()
def organiser(visit: Visit) -> Response:
    visit.force  # noqa: B018 - with no force yet, the page offers to found one
    state, rules = visit.state(SYSTEM), visit.campaign.rules(SYSTEM)
    everyone = sorted(duties(visit.campaign), key=lambda it: folded(it.force.name))
    league, track = state.league, round_track(state)
    return visit.render(
        "league/organiser.html",
        state=state,
        rules=rules,
        league=league,
        stages={stage: [it for it in everyone if it.stage == stage] for stage in get_args(Stage)},
        games=fixtures(state),
        playing=[(it.force.id, it.force.name) for it in everyone if not it.force.retired],
        round_track=state.track(track).name if track else "",
        tracks={id_: it.name for id_, it in state.tracks.items()},
        rounds_listed=max(len(league.tracks), len(league.rounds)) + ROUNDS_LISTED_AHEAD,
        is_public=bool((listing := visit.site.seats.listing_of(visit.campaign)) and listing.is_public),
        variations=variations.choices(rules),
    )


@page.post("/tracks", again=organiser)
def list_tracks(visit: Visit) -> Response:
    listed = validated(ListTracks, {"tracks": visit.texts("track")}, "The form")
    return carry_out(visit, [listed], ListTracks.heading)


@page.post("/variation")
def vary(visit: Visit) -> Response:
    wanted = visit.text("variation"), not visit.text("on")
    choices = variations.choices(visit.campaign.rules(SYSTEM))
    change = next((it.change for it in choices if (it.variation.key, it.is_in_force) == wanted), None)
    figures = found(change or None, "The rules already say that.")
    return carry_out(visit, [set_rules(visit.campaign, figures)], "Change the rules from now on")
