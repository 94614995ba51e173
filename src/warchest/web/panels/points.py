"""What the 2009 edition's templates, in `templates/points/`, work out. They have this module as `points`."""

from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from warchest.analysis import track_map
from warchest.base.exact import shown
from warchest.base.names import folded
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.arc import Standing, awaited, open_tracks, standings
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.tracks import Track
from warchest.systems.chaos.warchest_points import debt, purse
from warchest.systems.chaos.warchest_points.accounts import fortunes
from warchest.systems.chaos.warchest_points.rewards import prizes
from warchest.systems.chaos.warchest_points.rules import PointsRules
from warchest.web.visit import Visit
from warchest.workflows.records.ledger import opening_wp
from warchest.workflows.tracks.track_files import built_in_arc, loose_ends, read_tracks

__all__ = ["arc_map", "balances", "debt", "fee_for", "forfeitable", "next_tracks", "prizes", "purse"]

TRACKS_CHARTED = 12
TRACKS_DRAWN = 30


class Fee(NamedTuple):
    """How a track would be paid for."""

    tone: str
    verdict: str
    text: str


def fee_for(track: Track, state: Chaos, force: Force, rules: PointsRules) -> Fee:
    for refusal in debt.fee_refusals(state, force, track, rules):
        return Fee("bad", "cannot pay", str(refusal))
    if not debt.can_pay(force, track.cost, rules):
        return Fee(
            "warn", "on borrowed WP", f"{debt.debt_warning(force, track.cost, rules, 'must borrow').text}."
        )
    return Fee("good", "can pay", f"{shown(purse.left_after(track.cost, force, rules))} WP would be left.")


def forfeitable(state: Chaos, force: Force, rules: PointsRules) -> dict[str, str]:
    return {id_: state.track(id_).name for id_ in debt.forfeitable(state, force, rules)}


def next_tracks(state: Chaos, force: Force) -> list[Track]:
    return list(map(state.track, [force.sortie.track] if force.sortie else open_tracks(state, force)))


def balances(visit: Visit, force: Force, rules: PointsRules) -> list[tuple[str, int]]:
    return fortunes(force, rules, opening_wp(visit.campaign, force.id), TRACKS_CHARTED)


def arc_map(visit: Visit, rules: PointsRules, whole: bool) -> dict[str, Any]:
    """The story arc as the Tracks page draws it."""
    state, force, is_gm = visit.state(SYSTEM), visit.force, visit.viewer.is_gm
    written, path = state.tracks, [result.sortie.track for result in force.history]
    names = {folded(track.name) for track in written.values()}
    return {
        "drawn": track_map.lay_out(
            written if whole else _near_the_front(written, standings(state, force), path)
        ),
        "sizes": track_map,
        "awaited": awaited(state, force),
        "results": {result.sortie.track: result for result in force.history},
        "conditions": _conditions(written),
        "travelled": set(pairwise(path)),
        "loose_ends": loose_ends(written.values()) if is_gm else [],
        "arcs": {key: title for key, title in rules.arcs.items() if is_gm and not names & _names_in(key)},
    }


def _conditions(written: dict[str, Track]) -> dict[tuple[str, str], str]:
    """What earns each road that only a branch takes."""
    ids = {folded(track.name): id_ for id_, track in written.items()}
    return {
        (id_, ids[name]): "; or ".join(it.condition for it in track.branches if name in map(folded, it.next))
        for id_, track in written.items()
        for name in set(map(folded, track.every_next)) - set(map(folded, track.next))
        if name in ids
    }


def _near_the_front(written: dict[str, Track], how: dict[str, Standing], path: list[str]) -> dict[str, Track]:
    """Of a long story: what is open, the latest played, and the tracks written nearest to those."""
    ids = list(written)
    front = [
        at for at, id_ in enumerate(ids) if id_ in path[-3:] or how[id_] in ("open", "prepared", "under way")
    ]
    front = front[-TRACKS_DRAWN:] or [0]
    nearest = sorted(range(len(ids)), key=lambda at: min(abs(at - other) for other in front))[:TRACKS_DRAWN]
    return {ids[at]: written[ids[at]] for at in sorted(nearest)}


@cache
def _names_in(arc: str) -> frozenset[str]:
    return frozenset(folded(track.name) for track in read_tracks(built_in_arc(arc)))
