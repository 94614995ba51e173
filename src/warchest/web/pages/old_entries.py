"""An old entry: the campaign as it stood then, and the forms that correct it or insert something after it."""

from datetime import datetime
from itertools import groupby
from operator import attrgetter
from typing import Any
from urllib.parse import urlencode

from starlette.responses import Response

from warchest.base.errors import Impossible
from warchest.campaign import SYSTEMS, Order
from warchest.dice import parse_typed
from warchest.gate import RULES, as_data, resolve_scope
from warchest.systems.chaos import SYSTEM as CHAOS
from warchest.systems.chaos.debrief import FinishTrack
from warchest.systems.chaos.reports import Report
from warchest.web.errors import by_field
from warchest.web.forms.order_forms import is_in_use, model_of, title_of
from warchest.web.forms.past_forms import PastForm
from warchest.web.pages.retcon import go_on
from warchest.web.routing import Page
from warchest.web.visit import Visit
from warchest.workflows.debrief.corrections import has_a_debrief, new_correction
from warchest.workflows.debrief.past import new_insertions
from warchest.workflows.retcons.recalling import changeable_steps, recalled, retcon_since, world_after
from warchest.workflows.retcons.stages import corrected, in_hand, standing_order

page = Page("An old entry", "/journal", who="gm")


@page.get("/at/{entry}")
def as_it_stood(visit: Visit, entry: int) -> Response:
    then = visit.campaign.as_of(entry)
    [logged] = then.log(entry)
    others = [SYSTEMS[game] for game in then.games() if game != CHAOS.name]
    return visit.render(
        "retcon/as_it_stood.html",
        entry=logged,
        at=datetime.fromisoformat(logged.at).astimezone(),
        rules=then.rules(CHAOS),
        forces=[then.status(id_) for id_ in then.state(CHAOS).forces],
        games=[
            (
                system.title,
                [list(own) for _, own in groupby(system.facts(then.state(system)), attrgetter("name"))],
            )
            for system in others
        ],
        since=retcon_since(visit.campaign, entry),
    )


@page.get("/change/{entry}")
def choose_change(visit: Visit, entry: int) -> Response:
    steps = changeable_steps(visit.campaign, entry)
    world = world_after(visit.campaign, entry)
    return visit.render(
        "retcon/change.html",
        entry=entry,
        steps=[(step, step.command.system != RULES) for step in steps],
        kinds=[
            (
                system.title,
                sorted(
                    (title_of(model), kind)
                    for kind, model in system.commands.items()
                    if (model.founds or not world.awaits_rules(system.name))
                    and is_in_use(model, world.rules(system))
                ),
            )
            for system in SYSTEMS.with_the_calendar()
        ],
    )


def _correction(visit: Visit, step: str, order: Order) -> PastForm:
    if order.command.system == RULES:
        raise Impossible("Past rules are changed from the Rules page.")
    fields = {name: it for name, it in as_data(order.command).items() if name != "kind"}
    return PastForm(type(order.command), recalled(visit.campaign, step).world, fields)


@page.get("/correct/{step}")
def correction_form(visit: Visit, step: str) -> Response:
    order, (was, _command, world) = standing_order(visit.campaign, step), recalled(visit.campaign, step)
    if has_a_debrief(order.command, world) and not visit.error:
        return visit.back(to=f"/debrief?{urlencode({'battle': new_correction(step)})}")
    dice = ",".join(str(die) if isinstance(die, int) else "+".join(map(str, die)) for die in order.dice)
    form = _correction(visit, step, order)
    return _show(visit, form, f"Correct entry {was.home}", was=was, order=order, dice=dice)


@page.post("/correct/{step}", again=correction_form)
def correct(visit: Visit, step: str) -> Response:
    form = _correction(visit, step, standing_order(visit.campaign, step))
    return go_on(visit, corrected(visit.campaign, step, _order(visit, form)))


def _insertion(visit: Visit, entry: int) -> tuple[PastForm, dict[str, str]]:
    """The form, and the forces, wars, fleets or skirmishes that it might be for."""
    model, world = model_of(visit.text("_kind")), world_after(visit.campaign, entry)
    system = SYSTEMS[model.kind.partition(".")[0]]
    if system.scope not in model.model_fields:
        return PastForm(model, world, {}), {}
    state = world.state(system)
    scopes = dict(system.names(state, system.scope, ""))
    scope = resolve_scope(system, state, visit.text("_scope") or next(iter(scopes), None))
    return PastForm(model, world, {system.scope: scope}), scopes


@page.get("/insert/{entry}")
def insertion_form(visit: Visit, entry: int) -> Response:
    if issubclass(model := model_of(visit.text("_kind")), Report) and not visit.error:
        return _forgotten_battle(visit, entry, is_last=model is FinishTrack)
    form, scopes = _insertion(visit, entry)
    return _show(visit, form, f"{title_of(form.model)}, after entry {entry}", scopes=scopes)


def _forgotten_battle(visit: Visit, entry: int, *, is_last: bool) -> Response:
    battles = new_insertions(visit.campaign, entry, is_last=is_last)
    links = {f"/debrief?{urlencode({'battle': battle})}": whose for battle, whose in battles.items()}
    if not links:
        raise Impossible(f"No track is under way after entry {entry}. Insert its start there first.")
    return (
        visit.render("retcon/which_battle.html", links=links)
        if len(links) > 1
        else visit.back(to=next(iter(links)))
    )


@page.post("/insert/{entry}", again=insertion_form)
def insert(visit: Visit, entry: int) -> Response:
    return go_on(
        visit, in_hand(visit.campaign).insert(_order(visit, _insertion(visit, entry)[0]), after=entry)
    )


def _order(visit: Visit, form: PastForm) -> Order:
    dice = parse_typed(visit.text("_dice"))
    why, private = visit.text("_overrule").strip(), bool(visit.text("_private"))
    return Order(form.command(visit.form), dice, why, visit.number("_price"), private_note=private)


def _show(visit: Visit, form: PastForm, title: str, **more: Any) -> Response:
    problems = by_field(visit.error) if visit.error else {}
    found = set(problems)
    controls = form.controls(visit.form if visit.error else None, problems)
    for name in found - set(problems):
        visit.problem(name)  # it is shown beside its control
    return visit.render("retcon/order.html", title=title, form=form, controls=controls, **more)
