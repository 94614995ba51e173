"""Best play as pages show it: finished, under way, or out of reach."""

from typing import TYPE_CHECKING, Any, NamedTuple

from warchest.analysis.conflict import advice
from warchest.analysis.conflict.calculator import gap_told, likely, some_of
from warchest.analysis.conflict.rounds import LEFT_OUT, Matchup, Pair
from warchest.base.errors import Impossible
from warchest.systems.conflict import SYSTEM
from warchest.systems.conflict.state import War
from warchest.web.panels.bid_picture import shades
from warchest.web.visit import Visit

if TYPE_CHECKING:
    from warchest.analysis.conflict.best_play import BestPlay


class Solving(NamedTuple):
    play: "BestPlay | None" = None
    share: float = 0
    trouble: str = ""


def solve_for(visit: Visit, matchup: Matchup, forces: Pair) -> Solving:
    """Never waits long: open pages are refreshed as the solve goes on."""
    from warchest.analysis.conflict.background import SOLVES

    asked = SOLVES.ask(matchup, forces, visit.place.campaign, visit.refresh_pages, visit.site.workers.run)
    return Solving(asked.play, asked.share)


def solve(visit: Visit, war: War, side: str = "") -> Solving:
    """From this side's point of view, or the first's."""
    try:
        solving = solve_for(visit, *advice.position(war, visit.campaign.rules(SYSTEM)))
    except Impossible as error:
        return Solving(trouble=str(error))
    return Solving(solving.play.for_enemy()) if solving.play and side == [*war.sides][1] else solving


def picture(play: "BestPlay") -> dict[str, Any]:
    grid = play.grid()
    return {
        "grid": grid,
        "shades": {key: shades(grid[key]) for key in ("battle", "round")},
        "some_rows": some_of(len(play.rows)),
        "some_columns": some_of(len(play.columns)),
        "bids": likely(play.bids),
        "enemy_bids": likely(play.enemy_bids),
        "small_print": f"{gap_told(play.gap)} {LEFT_OUT}",
    }
