"""Objectives that are tied to a battle of a war, or to a skirmish."""

from collections.abc import Mapping
from typing import NamedTuple

from warchest.gate.gate import Gate
from warchest.journal import Contest
from warchest.journal.world import World
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.battles import Sortie


class Tie(NamedTuple):
    objective: str
    contest: Contest


def contests(campaign: Gate) -> dict[str, Contest]:
    return contests_in(campaign.journal.world())


def contests_in(world: World) -> dict[str, Contest]:
    """By an id that is unique across the games."""
    games = (world.systems[game] for game in world.adopted if game != SYSTEM.name)
    return {
        f"{system.name}:{contest.id}": contest
        for system in games
        for contest in system.contests(world.state(system))
    }


def ties_of(campaign: Gate, track: str) -> list[Tie]:
    """A tie lapses while its objective or its battle does not exist."""
    state = campaign.state(SYSTEM)
    tied = {each.name: state.ties.get((track, each.name), "") for each in state.track(track).objectives}
    known = contests(campaign) if any(tied.values()) else {}
    return [Tie(objective, known[id_]) for objective, id_ in tied.items() if id_ in known]


def proposed_objectives(campaign: Gate, sortie: Sortie) -> dict[str, Contest]:
    """Those whose battles are won, unless an earlier battle of a mini-campaign has counted them."""
    won = (tie for tie in ties_of(campaign, sortie.track) if tie.contest.won)
    return {objective: contest for objective, contest in won if objective not in sortie.objectives}


def contest_names(found: Mapping[str, Contest]) -> dict[str, str]:
    return {id_: contest.name for id_, contest in found.items()}


def standing(contest: Contest) -> str:
    return "undecided" if contest.won is None else "won" if contest.won else "not won"
