"""The league for everyone: this force's game first, then the standings, their history and the round."""

from markupsafe import Markup
from starlette.responses import Response

from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.fixtures import fixture_of, playing, round_track
from warchest.systems.chaos.league.readiness import tracks_for
from warchest.systems.chaos.rounds import League
from warchest.systems.chaos.state import Force
from warchest.web.panels.league import overview
from warchest.web.routing import Page, fills
from warchest.web.visit import Visit
from warchest.workflows.league.duties import duty_of

FEWEST_FOR_A_LEAGUE = 3  # two rivals need no pairing, so their menu stays short


def _is_a_league(visit: Visit) -> bool:
    state = visit.state(SYSTEM)
    return len(state.forces) >= FEWEST_FOR_A_LEAGUE or state.league != League()


page = Page("League", "/league", order=15, icon="star", game="chaos", is_of_use=_is_a_league)


@page.get()
def league(visit: Visit, show: str = "") -> Response:
    force = visit.force
    return visit.render("league/page.html", **overview(visit.campaign, force.id, show), force=force)


@fills("league.game")
def own_game(visit: Visit, force: Force) -> Markup | None:
    state, rules = visit.state(SYSTEM), visit.campaign.rules(SYSTEM)
    if state.league == League() or visit.viewer.role == "spectator" or not visit.is_inside:
        return None
    duty, game = duty_of(visit.campaign, state, force, rules), fixture_of(state, force)
    free = (
        it for it in playing(state) if it is not force and not (it.battle or fixture_of(state, it).result)
    )
    return visit.part(
        "league/game.html",
        duty=duty,
        game=game,
        round_number=len(state.league.rounds),
        challenge=next(iter(state.challenges_to(force.id)), None),
        track=round_track(state),
        tracks={id_: state.track(id_).name for id_ in tracks_for(game, state)},
        opponents=sorted(((it.id, it.name) for it in free), key=lambda it: it[1])
        if duty.task == "find"
        else [],
    )


@fills("command-post.warning", order=1)
def game_on_the_command_post(visit: Visit, force: Force) -> Markup | None:
    """Once a battle is being arranged or fought, the Command post has cards of its own for it."""
    state = visit.state(SYSTEM)
    duty = (
        duty_of(visit.campaign, state, force, visit.campaign.rules(SYSTEM))
        if state.league.rounds and not force.battle
        else None
    )
    if duty is None or duty.task == "answer":
        return None
    lacks_a_track = (duty.stage, duty.task) == ("not ready", "wait")
    return own_game(visit, force) if duty.stage == "to play" or lacks_a_track else None
