"""A fleet at the table: one tap for each deed, and its ships' cards."""

from collections.abc import Mapping
from itertools import groupby

from markupsafe import Markup
from starlette.responses import Response

from warchest.analysis.crews import expected_rolls
from warchest.gate.commands import command
from warchest.systems.fleet import SYSTEM
from warchest.systems.fleet.deeds import heroic_roll_is_due, row_for, too_damaged
from warchest.systems.fleet.orders import is_admiral
from warchest.systems.fleet.rules import HARMS, LEVELS, FleetRules, Row, at_least
from warchest.systems.fleet.state import Fleet, Fleets
from warchest.web.forms.flow import carry_out
from warchest.web.panels.latest import latest_entries
from warchest.web.routing import Page, fills
from warchest.web.versions import version_of
from warchest.web.visit import Visit
from warchest.workflows.records.accounts import accounts


def _version(state: Fleets, ids: Mapping[str, str]) -> object:
    """Which battle the fleet is in, if any. Taps within a battle add up in any order."""
    fleet = state.fleets.get(ids["fleet"])
    return fleet and fleet.battle and fleet.battle.name


page = Page("Fleet", "/fleet", order=120, icon="fleet", game="fleet", version=_version)


def _chosen(visit: Visit) -> Fleet | None:
    """The one in the address, or that this player runs, or else the first."""
    return visit.chosen("fleet", visit.state(SYSTEM).fleets, lambda it: visit.viewer.runs(*it.players))


@page.get()
def fleet(visit: Visit) -> Response:
    fleet, rules = _chosen(visit), visit.campaign.rules(SYSTEM)
    if fleet is None:
        return visit.render("fleet/page.html", fleet=None)
    state = visit.state(SYSTEM)
    own_ships = [ship for ship in fleet.ships.values() if visit.viewer.runs(ship.player or fleet.player)]
    return visit.render(
        "fleet/page.html",
        fleet=fleet,
        rules=rules,
        own_ships=own_ships,
        ship=max(own_ships, key=lambda ship: ship.id == visit.text("ship"), default=None),
        is_admiral=is_admiral(visit.viewer, fleet),
        rivals={it.id: it.name for it in state.fleets.values() if it is not fleet and it.ships},
        challengers=state.challengers(fleet),
        latest=latest_entries(visit, fleet.id),
        version=version_of(visit, SYSTEM.name, {"fleet": fleet.id}),
        harms=HARMS,
        at_least=at_least,
        heroic_roll_is_due=heroic_roll_is_due,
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


@page.get("/records")
def records(visit: Visit) -> Response:
    fleet = _chosen(visit)
    known = accounts(visit.campaign, SYSTEM.name, fleet.id) if fleet else []
    return visit.render("fleet/records.html", fleet=fleet, accounts=known)


@page.get("/cards")
def cards(visit: Visit) -> Response:
    return visit.render(
        "fleet/cards.html",
        fleet=_chosen(visit),
        enemy_sizes=_enemy_sizes,
        rules=visit.campaign.rules(SYSTEM),
        harms=HARMS,
    )


@page.post("/start", who="player")
def start(visit: Visit) -> Response:
    """Begin a battle. A rival that is free goes into it too, in the same entry."""
    own, rival = visit.text("fleet"), visit.state(SYSTEM).fleets.get(visit.text("against"))
    named = {"name": name} if (name := visit.text("name").strip()) else {}
    starts = [command("fleet.start", fleet=own, against=visit.text("against") or None, **named)]
    warnings = []
    if rival and not rival.battle:
        starts.append(command("fleet.start", fleet=rival.id, against=own, **named))
    elif rival and rival.battle:
        warnings.append(f"{rival.name} is already in {rival.battle.name}, and stays in that battle.")
    return carry_out(visit, starts, "Start a battle", warnings=warnings)


@page.post("/deed", who="player")
def deed(visit: Visit) -> Response:
    correction = visit.text("correction")
    harm, _, enemy = (correction or visit.text("deed")).partition(" ")
    kind, title = ("fleet.deed-correct", "Correct a deed") if correction else ("fleet.deed", "Record a deed")
    done = command(kind, fleet=visit.text("fleet"), ship=visit.text("ship"), enemy=enemy, harm=harm)
    return carry_out(visit, [done], title)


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
