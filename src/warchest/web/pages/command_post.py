"""The first page: where the force stands, and the one next thing to do."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from markupsafe import Markup
from starlette.responses import Response

from warchest.battletech.condition import why_unfieldable
from warchest.campaign import SYSTEMS
from warchest.gate import approvals
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.editions import Action
from warchest.systems.chaos.state import Force
from warchest.web.routing import Page, fills, page_of
from warchest.web.visit import Visit

page = Page("Command post", "/", order=10, icon="flag")

UNITS_LISTED = 12
ENTRIES_LISTED = 5

# An edition has its own buttons for the other steps.
WHERE_TO: dict[Action, tuple[str, str]] = {
    "muster": ("/roster", "Muster the roster"),
    "league": ("/league", "Go to the league"),
    "start": ("/briefing", "Go to the briefing"),
    "battle": ("/debrief", "Report the battle"),
    "finish": ("/debrief", "Report the battle"),
    "mend": ("/downtime", "Go to downtime"),
    "wait": ("/downtime#waiting", "Go to downtime"),
    "sell": ("/downtime", "Go to downtime"),
}


class Elsewhere(NamedTuple):
    """A war, fleet or skirmish."""

    page: Page
    address: str
    name: str
    standing: str


@page.get()
def command_post(visit: Visit) -> Response:
    latest = visit.campaign.log(visit.head - ENTRIES_LISTED + 1)
    return visit.render(
        "command_post/page.html",
        requests=approvals.requests(visit.campaign),
        latest=[entry for entry in reversed(latest) if entry.live],
        elsewhere=list(_elsewhere(visit)),
        **(_of_the_force(visit, visit.force) if visit.scopes(SYSTEM.name) else {"force": None}),
    )


@fills("menu/")
def requests_waiting(visit: Visit) -> Markup | None:
    count = len(approvals.to_answer(visit.campaign)) if visit.viewer.is_gm or visit.owns_a_force else 0
    return visit.part("count.html", count=count, noun="request") if count else None


def _of_the_force(visit: Visit, force: Force) -> dict[str, Any]:
    state, rules = visit.state(SYSTEM), visit.campaign.rules(SYSTEM)
    step = rules.schedule.next_step(state, force, rules)
    units = [(unit, why_unfieldable(unit, force, rules)) for unit in force.units.values()]
    troubled_first = sorted(units, key=lambda it: (not it[1], it[0].grade == "intact"))
    return {
        "force": force,
        "rules": rules,
        "state": state,
        "step": step,
        "where_to": WHERE_TO.get(step.action),
        "fit": [unit for unit, why in units if not why],
        "listed": troubled_first[:UNITS_LISTED],
    }


def _elsewhere(visit: Visit) -> Iterator[Elsewhere]:
    for game in SYSTEMS.names:
        if game != SYSTEM.name and (its_page := page_of(game)):
            for id_, name in list(visit.scopes(game).items())[-3:]:
                system = SYSTEMS[game]
                report = system.report(visit.state(system), visit.campaign.rules(system), id_)
                # The card's heading has the name already.
                standing = report["standing"].removeprefix(name).lstrip(",:. ")
                yield Elsewhere(its_page, f"{its_page.path}?{system.scope}={id_}", name, standing)
