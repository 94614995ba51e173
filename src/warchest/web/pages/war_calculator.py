"""The Odds page's calculator for a Tactical Conflict battle."""

from typing import Any

from markupsafe import Markup

from warchest.analysis.conflict.calculator import Question
from warchest.analysis.conflict.rounds import LEFT_OUT
from warchest.analysis.conflict.steady import steady_odds
from warchest.base.errors import Impossible, WarchestError
from warchest.base.records import validated
from warchest.systems.conflict import SYSTEM
from warchest.web.panels.war_odds import picture, solve_for
from warchest.web.routing import fills
from warchest.web.visit import Visit

_AT_FIRST = {"skill_a": 65, "skill_b": 55, "forces_a": 40, "forces_b": 50}


@fills("odds.calculators", order=10)
def calculator(visit: Visit) -> Markup:
    names = (*_AT_FIRST, "bid_a", "bid_b", "bid_cap")
    typed = {name: visit.text(f"battle_{name}", str(_AT_FIRST.get(name, ""))) for name in names}
    try:
        answer = _answer(visit)
    except WarchestError as error:
        answer = {"error": error}
    return visit.part("war/calculator.html", typed=typed, answer=answer, picture=picture, left_out=LEFT_OUT)


def _answer(visit: Visit) -> dict[str, Any]:
    def pair(name: str) -> list[int | None]:
        return [visit.number(f"battle_{name}_{side}", _AT_FIRST.get(f"{name}_{side}")) for side in "ab"]

    bids = pair("bid")
    if bids.count(None) == 1:
        raise Impossible("Give both sides a steady bid, or neither for best play.")
    figures = {"skill": pair("skill"), "forces": pair("forces"), "bid_cap": visit.number("battle_bid_cap")}
    asked = validated(Question, figures | {"bids": None if None in bids else bids}, "The odds")
    matchup = asked.matchup(visit.campaign.rules(SYSTEM))
    if asked.bids:
        return {"steady": steady_odds(matchup, asked.forces, asked.bids)}
    return {"solver": solve_for(visit, matchup, asked.forces)}
