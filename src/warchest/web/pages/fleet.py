"""A fleet at the table: one tap for each deed, and its ships' cards."""

from itertools import groupby

from markupsafe import Markup
from starlette.responses import Response

from warchest.analysis.crews import expected_rolls
from warchest.gate.commands import command
from warchest.systems.fleet import SYSTEM
from warchest.systems.fleet.deeds import row_for, too_damaged
from warchest.systems.fleet.rules import HARMS, LEVELS, FleetRules, Row
from warchest.systems.fleet.state import Fleet
from warchest.web.forms.flow import carry_out
from warchest.web.routing import Page, fills
from warchest.web.visit import Visit

page = Page("Fleet", "/fleet", order=120, icon="fleet", game="fleet")


def _chosen(visit: Visit) -> Fleet | None:
    """The one in the address, or that this player runs, or else the first."""
    return visit.chosen("fleet", visit.state(SYSTEM).fleets, lambda it: visit.viewer.runs(*it.players))


@page.get()
def fleet(visit: Visit) -> Response:
    return visit.render(
        "fleet/page.html",
        fleet=_chosen(visit),
        rules=visit.campaign.rules(SYSTEM),
        harms=HARMS,
        row_for=row_for,
        too_damaged=too_damaged,
    )


def _enemy_sizes(own: int, rules: FleetRules) -> list[tuple[str, Row]]:
    """Each row of the table with the enemy DFs that fall on it, such as `3–5`."""
    largest = own * max(int(ratio.partition(":")[2]) for ratio in rules.earning)
    runs = [(row, [*run]) for row, run in groupby(range(1, largest + 1), lambda df: row_for(own, df, rules))]
    return [
        (
            f"{run[0]}+" if run[-1] == largest else "–".join(map(str, sorted({run[0], run[-1]}))),
            rules.earning[row],
        )
        for row, run in runs
    ]


@page.get("/cards")
def cards(visit: Visit) -> Response:
    return visit.render(
        "fleet/cards.html",
        fleet=_chosen(visit),
        enemy_sizes=_enemy_sizes,
        rules=visit.campaign.rules(SYSTEM),
        harms=HARMS,
    )


@page.post("/deed", who="player")
def deed(visit: Visit) -> Response:
    harm, _, enemy = visit.text("deed").partition(" ")
    done = command("fleet.deed", fleet=visit.text("fleet"), ship=visit.text("ship"), enemy=enemy, harm=harm)
    return carry_out(visit, [done], "A heroic deed")


@fills("odds.calculators", order=70)
def crew_odds(visit: Visit) -> Markup:
    rules = visit.campaign.rules(SYSTEM)
    rows = {
        start: [
            float(expected_rolls(start, goal, rules)) if at >= index else None
            for at, goal in enumerate(LEVELS[1:])
        ]
        for index, start in enumerate(LEVELS[:-1])
    }
    return visit.part("fleet/odds.html", rows=rows, goals=[f"To {goal}>" for goal in LEVELS[1:]])
