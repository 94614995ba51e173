"""The force's units and pilots by lance, and a page for each with its history."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from markupsafe import Markup
from starlette.responses import Response

from warchest.base.errors import Impossible
from warchest.base.exact import shown
from warchest.base.names import folded, unused
from warchest.base.records import validated
from warchest.battletech.condition import fieldable
from warchest.battletech.designs import Design
from warchest.battletech.units import Unit
from warchest.catalog import load_catalog
from warchest.exchange.rosters import unnamed_pilot
from warchest.journal import Command
from warchest.systems.chaos import SYSTEM, prices
from warchest.systems.chaos.forces import EditForce
from warchest.systems.chaos.pilots import AddPilot, AssignPilot, EditPilot, could_swap
from warchest.systems.chaos.quotes import Quotes
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.units import AddUnit, EditUnit, is_named_after
from warchest.web.errors import NotFound, by_field
from warchest.web.forms.controls import ControlBuilder
from warchest.web.forms.flow import Confirmation
from warchest.web.forms.reading import read_fields
from warchest.web.routing import Page, fills
from warchest.web.templating import TEMPLATES, words
from warchest.web.visit import Visit
from warchest.workflows.records.histories import history

page = Page("Roster", "/roster", order=20, icon="roster", game="chaos")

UNITS_ON_A_LEAF = 36  # a battalion
EPISODES_AT_FIRST = 20
_OF_A_UNIT = ("design", "name", "lance", "player", "grade", "supplemental")


def by_lance(units: Iterable[Unit]) -> dict[str, list[Unit]]:
    """In the order that the lances were formed, and then the units that are in none."""
    lances: dict[str, list[Unit]] = {}
    spellings: dict[str, str] = {}
    for unit in sorted(units, key=lambda unit: not unit.lance):
        lances.setdefault(spellings.setdefault(folded(unit.lance), unit.lance), []).append(unit)
    return lances


def design_words(unit: Unit) -> str:
    """What a unit is, as far as its name does not say."""
    design = unit.design
    name = "" if unit.name.startswith(design.name) else f"{design.name} · "
    kind = "" if design.type == "mech" else f" · {words(design.type)}"
    return f"{name}{shown(design.tons)}\N{NO-BREAK SPACE}t{kind}"


TEMPLATES.filters["design_words"] = design_words


def _leaves(lances: dict[str, list[Unit]]) -> list[dict[str, list[Unit]]]:
    """A large force is shown some whole lances at a time."""
    leaves: list[dict[str, list[Unit]]] = [{}]
    for lance, units in lances.items():
        if leaves[-1] and sum(map(len, [units, *leaves[-1].values()])) > UNITS_ON_A_LEAF:
            leaves.append({})
        leaves[-1][lance] = units
    return leaves


def players(visit: Visit) -> list[str]:
    """Those with a seat, and any others whom the roster names."""
    seated = visit.site.seats.players(visit.campaign)
    named = (unit.player for unit in visit.force.units.values() if unit.player)
    return list({folded(name): name for name in (*named, *seated)}.values())


@page.get()
def roster(visit: Visit, leaf: int = 1) -> Response:
    force, rules = visit.force, visit.campaign.rules(SYSTEM)
    typed = read_fields(AddUnit, visit.form, ["design"]) if visit.error else {}
    builder = ControlBuilder(problems=by_field(visit.error) if visit.error else {}, rules=visit.rules)
    lances = by_lance(sorted(force.units.values(), key=lambda unit: not visit.viewer.runs(unit.player)))
    leaves, seated = _leaves(lances), {unit.pilot for unit in force.units.values()}
    on_show = leaves[min(max(leaf, 1), len(leaves)) - 1]
    return visit.render(
        "roster/page.html",
        force=force,
        rules=rules,
        lances=lances,
        leaves=leaves,
        leaf=on_show,
        ready=fieldable(force, rules),
        players=players(visit),
        spare=[pilot for pilot in force.pilots.values() if pilot.id not in seated and pilot.status != "dead"],
        fallen=sum(pilot.status == "dead" for pilot in force.pilots.values()),
        names={it.id: it.name + (it.player and f" · {it.player}") for it in chain(*on_show.values())},
        design=builder.controls(AddUnit, typed, ["design"]),
    )


@page.post("/muster", who="owner", again=roster)
def muster(visit: Visit) -> Response:
    """A unit and its pilot in one go."""
    commands = list(_mustering(visit))
    if visit.force.setting_up:
        return visit.back(visit.campaign.do(*commands, once=visit.once))
    return Confirmation(visit, "Add a unit", lambda: commands).answer()


def _mustering(visit: Visit) -> Iterator[Command]:
    own = {"force": visit.force.id}
    adding = validated(AddUnit, read_fields(AddUnit, visit.form, _OF_A_UNIT) | own, "The unit")
    record = read_fields(AddPilot, visit.form, (*visit.game.skill_names, "commander"))
    name = visit.text("pilot").strip() or (_pilot_of(visit.force, adding) if record else "")
    known = {folded(pilot.name): pilot for pilot in visit.force.pilots.values()}
    if spare := known.get(folded(name)):
        if taken := visit.force.unit_of(spare):
            raise Impossible(f"{name} already has {taken.name}. Give another name.", field="pilot")
        if record.pop("commander", False):
            yield EditForce(force=visit.force.id, commander=spare.id)
        if record:
            yield validated(EditPilot, record | own | {"pilot": spare.id}, "The pilot")
    elif name:
        regular = visit.campaign.rules(SYSTEM).levels["regular"]
        skills = {skill: visit.game.level(regular, skill) for skill in visit.game.skill_names}
        yield validated(AddPilot, skills | record | own | {"name": name}, "The pilot")
    yield adding.but(pilot=name or None)


def _pilot_of(force: Force, adding: AddUnit) -> str:
    """Skills need someone to hold them, so a pilot with no name is called after the unit."""
    unit = adding.name or (adding.design if isinstance(adding.design, str) else adding.design.name)
    return unused(unnamed_pilot(unit), (pilot.name for pilot in force.pilots.values()))


@fills("sheet.preview")
def offer_to_swap(visit: Visit, sheet: Confirmation) -> Markup | None:
    """In the preview of a seating that would leave one pilot and one unit each without the other."""
    if not (sheet.outcome and sheet.form and sheet.form.model is AssignPilot and "swap" in sheet.form.asked):
        return None
    order = AssignPilot.model_validate(sheet.form.given | sheet.form.typed)
    force = visit.state(SYSTEM).force(visit.campaign.scope(SYSTEM, order.force))
    pilot = force.pilots.get(order.pilot)
    swap = pilot and could_swap(force, pilot, force.units.get(order.unit or ""))
    return visit.part("roster/swap.html", pilot=swap[0], unit=swap[1]) if swap and not order.swap else None


@page.post("/hand-over", who="owner", again=roster)
def hand_over(visit: Visit) -> Response:
    """A unit's pilot goes with it."""
    force, player = visit.force, visit.text("to")
    if not (units := list(map(force.unit, visit.texts("units")))):
        raise Impossible("Tick the units to hand over.", field="units")
    commands: list[Command] = []
    for unit in units:
        fields = {"force": force.id, "player": player}
        commands.append(validated(EditUnit, fields | {"unit": unit.id}, "The hand-over"))
        if unit.pilot and force.pilot(unit.pilot).player:
            commands.append(validated(EditPilot, fields | {"pilot": unit.pilot}, "The hand-over"))
    return visit.back(visit.campaign.do(*commands, once=visit.once))


@page.get("/unit")
def unit_page(visit: Visit, id: str, whole: bool = False) -> Response:
    force, rules = _holder(visit, id), visit.campaign.rules(SYSTEM)
    unit, quotes = force.unit(id), Quotes()
    return visit.render(
        "roster/unit.html",
        force=force,
        rules=rules,
        unit=unit,
        sale=rules.may_sell(unit.grade) and quotes.of(prices.sale_price, unit.design, unit.grade, rules),
        repair=None
        if unit.grade in ("intact", "obliterated")
        else quotes.of(prices.repair_price, unit, rules),
        unpriced=quotes.troubles,
        design_as_typed=_as_typed(unit.design),
        is_named_after_design=is_named_after(unit, unit.design),
        tracks=sum(id in result.sortie.fought for result in force.history),
        **_record(visit, id, unit.name, whole),
    )


def _as_typed(design: Design) -> dict[str, Any]:
    """One from the catalogue needs only its name, so that another name brings its own figures."""
    return design.model_dump(
        mode="json", include={"chassis", "model"} if load_catalog().get(design.name) else None
    )


@page.get("/pilot")
def pilot_page(visit: Visit, id: str, whole: bool = False) -> Response:
    force = _holder(visit, id)
    pilot = force.pilot(id)
    return visit.render(
        "roster/pilot.html",
        force=force,
        rules=visit.campaign.rules(SYSTEM),
        pilot=pilot,
        tracks=sum(id in result.sortie.pilots for result in force.history),
        **_record(visit, id, pilot.name, whole),
    )


def _record(visit: Visit, id_: str, name: str, whole: bool) -> dict[str, Any]:
    episodes = history(visit.campaign, id_, name, None if whole else EPISODES_AT_FIRST)
    return {"episodes": episodes, "may_be_more": not whole and len(episodes) == EPISODES_AT_FIRST}


def _holder(visit: Visit, id_: str) -> Force:
    for force in visit.state(SYSTEM).forces.values():
        if id_ in force.units or id_ in force.pilots:
            return force
    raise NotFound("That is no longer on the roster.")
