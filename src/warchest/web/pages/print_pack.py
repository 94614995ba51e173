"""The night's pack, to print; and a track's recap, to paste in a chat."""

from itertools import chain
from typing import Any

from starlette.responses import Response

from warchest.battletech.condition import condition_of
from warchest.battletech.designs import GRADES
from warchest.battletech.measures import UNITS_OF
from warchest.battletech.units import Pilot, Unit
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.arc import open_tracks
from warchest.systems.chaos.state import Force
from warchest.web.downloads import download
from warchest.web.pages.briefing import chosen_track, prepared_for
from warchest.web.pages.roster import by_lance
from warchest.web.pages.tracks import find_track, track_context
from warchest.web.routing import Page
from warchest.web.visit import Visit
from warchest.workflows.debrief.checklists import checklists
from warchest.workflows.opfor_draft import opfor_caution
from warchest.workflows.tracks.challenges import participants
from warchest.workflows.tracks.deploying import first_plan

page = Page("Print", "/print", order=70, icon="print", game="chaos")

_SHEETS = {"briefing": "Briefing", "gm": "GM's page", "rosters": "Rosters", "results": "Results form"}


@page.get()
def pack(visit: Visit) -> Response:
    force, rules, id_ = visit.force, visit.campaign.rules(SYSTEM), chosen_track(visit)
    offered = {
        key: title
        for key, title in _SHEETS.items()
        if (id_ or key == "rosters") and (visit.viewer.is_gm or key != "gm")
    }
    wanted = visit.texts("sheet") if visit.text("chosen") else offered
    context: dict[str, Any] = {"track": None, "prepared": None}
    designs = [unit.design for unit in force.units.values()]
    if id_:
        track, prepared = find_track(visit, id_), prepared_for(force, id_)
        plan = prepared or first_plan(force, id_, visit.state(SYSTEM), rules)
        units = list(map(force.unit, plan.deployed))
        shared = force.battle if prepared and force.battle and force.battle.is_shared else None
        everyone = chain(*participants(shared, visit.state(SYSTEM))) if shared else ()
        rivals = [it for it in everyone if shared and it.force.id in shared.rivals_of(force.id)]
        context |= {
            "track": track.played_as(plan.role),
            "sides": participants(shared, visit.state(SYSTEM)) if shared else [],
            "shared": shared,
            "rivals": [name for it in rivals for name in it.deployed] if rivals else None,
            "plan": plan,
            "prepared": prepared,
            "figures": rules.brief(force, plan, visit.state(SYSTEM)),
            "fielded": units if prepared else list(force.units.values()),
            "battle": f"battle {plan.battles + 1} of {track.battles}" if track.battles > 1 else "",
            "opfor_caution": opfor_caution(visit.campaign, force.id) if prepared else "",
        }
        if prepared and visit.viewer.is_gm:
            designs += [enemy.unit.design for enemy in force.enemies.values()]
            designs += [slot.design for slot in visit.campaign.opfor(force.id).lineup.slots]
    return visit.render(
        "print/page.html",
        **context,
        **track_context(visit),
        choices={it: find_track(visit, it).name for it in open_tracks(visit.state(SYSTEM), force)},
        offered=offered,
        sheets=[key for key in offered if key in wanted],
        lances={
            lance: [_line(unit, force) for unit in units]
            for lance, units in by_lance(force.units.values()).items()
        },
        checklists=checklists(designs, rules),
        measures=UNITS_OF,
        GRADES=GRADES,
    )


def _line(unit: Unit, force: Force) -> tuple[Unit, str, Pilot | None, str]:
    """Its condition is in words, since paper has no colour to tell one badge from another."""
    condition = str(condition_of(unit)) + ", ammo spent" * unit.ammo_spent + ", lent" * unit.supplemental
    condition += ", stored" * unit.stored
    pilot = force.pilots.get(unit.pilot)
    return unit, condition, pilot, _talents(pilot) if pilot else ""


def _talents(pilot: Pilot) -> str:
    edge, command = pilot.edge and f"Edge {pilot.edge}", pilot.command and f"command +{pilot.command}"
    return ", ".join(it for it in (edge, command, *pilot.abilities) if it)


@page.get("/recap")
def recap(visit: Visit, track: str = "") -> Response:
    force = visit.force
    markdown = visit.campaign.recap(track, force=force.id) if force.history else ""
    played = {result.sortie.track: result.name for result in reversed(force.history)}
    return visit.render("print/recap.html", markdown=markdown, played=played, track=track)


@page.get("/recap.md")
def recap_file(visit: Visit, track: str = "") -> Response:
    markdown = visit.campaign.recap(track, force=visit.force.id)
    return download(f"{visit.force.name} recap.md", markdown, "text/markdown; charset=utf-8")
