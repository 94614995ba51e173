"""Choosing who goes, against the cap, and what options they take; then preparing and starting the track."""

from typing import get_args

from starlette.responses import Response

from warchest.base.exact import Number
from warchest.base.names import folded
from warchest.battletech.condition import why_unfieldable
from warchest.battletech.measures import UNITS_OF, unit_size
from warchest.battletech.rules import Measure
from warchest.systems.chaos import SYSTEM, meetings
from warchest.systems.chaos.barracks import is_barracks
from warchest.systems.chaos.battles import Sortie
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.tracks import Role, Track
from warchest.web.pages.roster import by_lance
from warchest.web.pages.tracks import find_track, track_context
from warchest.web.routing import Page
from warchest.web.visit import Visit
from warchest.workflows.downtime.baskets import Basket
from warchest.workflows.opfor_draft import opfor_caution
from warchest.workflows.tracks.challenges import battle_in_view, participants
from warchest.workflows.tracks.deploying import first_plan, idle_players, tight_cap

_SEVERAL = frozenset(map(str, range(2, 101)))
page = Page("Briefing", "/briefing", order=40, icon="briefing", game="chaos")
ROLES: tuple[Role, ...] = get_args(Role)


@page.get()
def briefing(visit: Visit) -> Response:
    """The address holds the choices that are being tried out, so that nothing is saved until prepared."""
    force, rules, context = visit.force, visit.campaign.rules(SYSTEM), track_context(visit)
    if not (id_ := chosen_track(visit)):
        return visit.render("briefing/choice.html", **context)
    track = find_track(visit, id_)
    prepared = prepared_for(force, id_)
    is_fixed = prepared is not None and prepared.started and not prepared.battles
    plan = prepared or first_plan(force, id_, visit.state(SYSTEM), rules)
    if visit.text("trying") and not is_fixed:
        plan = _tried(visit, plan, track)
    state, host = visit.state(SYSTEM), visit.text("host")
    battle = battle_in_view(state, force, id_, host, visit.texts("against"), visit.texts("with"))
    is_open = not plan.started and not (battle and battle.sorties) and visit.is_inside
    if battle and battle.sorties:
        plan = plan.but(role=meetings.role_in(battle, force.id, None, plan.role))
    elif is_open:
        plan = plan.but(role=next((it for it in ROLES if it == visit.text("role")), plan.role))
    in_view = battle.with_sortie(force.id, plan) if battle else force.battle_with(plan)
    others = {it.id: it.name for it in state.forces.values() if it is not force and not it.retired}
    has_roles = any(objective.side for objective in track.objectives) or track.salvage_to in ROLES
    sizes: dict[str, Number] = {
        unit.id: unit_size(unit, force, plan.measure, rules) for unit in force.units.values()
    }
    return visit.render(
        "briefing/page.html",
        **context,
        track=track.played_as(plan.role),
        battle=battle,
        sides=participants(battle, state) if battle else [],
        has_rivals=bool(battle and battle.sides[1]),
        sides_told=meetings.sides_told(battle.sides, state) if battle else f"{force.name} against the GM",
        others=dict(sorted(others.items(), key=lambda it: folded(it[1]))),
        may_choose_sides=is_open and bool(others) and visit.viewer.role != "spectator",
        may_choose_role=is_open and has_roles,
        has_roles=has_roles,
        is_hidden=prepared is not None and not prepared.deployed and not visit.is_inside,
        plan=plan,
        prepared=prepared,
        is_fixed=is_fixed,
        figures=rules.schedule.brief(force, in_view, state, rules),
        lances=by_lance(map(force.unit, plan.deployed) if is_fixed else force.units.values()),
        sizes=sizes,
        tight_cap="" if is_fixed else tight_cap(force, plan, visit.state(SYSTEM), rules),
        idle=idle_players(force, plan, rules),
        other_track=find_track(visit, force.sortie.track) if force.sortie and not prepared else None,
        opfor_caution=opfor_caution(visit.campaign, force.id),
        unconfirmed=len(Basket.open(visit.campaign, force.id).items),
        measures=UNITS_OF,
        offered_measures={it: UNITS_OF[it] for it in (*rules.measures, plan.measure)},
        squads={id_: plan.squads.get(id_, 1) for id_ in plan.deployed if is_barracks(force.unit(id_), rules)},
        option_names={option.name: option.name for option in track.options},
        why_unfieldable=why_unfieldable,
    )


def chosen_track(visit: Visit) -> str:
    """The one under way, or in the address, or prepared. Players are not briefed on one that is closed."""
    force, asked = visit.force, visit.text("track")
    if asked and not force.in_track and (visit.viewer.is_gm or asked in track_context(visit)["playable"]):
        return asked
    return force.sortie.track if force.sortie else ""


def prepared_for(force: Force, track: str) -> Sortie | None:
    return force.sortie if force.sortie and force.sortie.track == track else None


def _tried(visit: Visit, plan: Sortie, track: Track) -> Sortie:
    ticked = set(visit.texts("deploy"))
    kept = [id_ for id_ in plan.deployed if id_ in ticked]
    measure: Measure = next((it for it in UNITS_OF if it == visit.text("measure")), plan.measure)
    plan = plan.but(
        deployed=tuple(dict.fromkeys((*kept, *(id_ for id_ in visit.force.units if id_ in ticked)))),
        measure=measure,
    )
    fielded = {id_: visit.text(f"squads.{id_}") for id_ in plan.deployed}
    plan = plan.but(squads={id_: int(it) for id_, it in fielded.items() if it in _SEVERAL})
    if plan.started:
        return plan
    if visit.viewer.is_gm and "scale" in visit.request.query_params:
        plan = plan.but(scale=max(visit.number("scale") or 0, 0))
    names = [option.name for option in track.options]
    imposed = (
        visit.text("impose") if visit.force.owes_option and visit.text("impose") in names else plan.imposed
    )
    return plan.but(
        options=tuple(it for it in names if it in (*visit.texts("option"), imposed)), imposed=imposed
    )
