"""Changing the past. The retcon is a draft that grows by a change or a choice until it is accepted."""

from itertools import groupby
from operator import attrgetter
from typing import Any

from markupsafe import Markup
from starlette.responses import Response

from warchest.base.errors import Impossible, Stale, WarchestError
from warchest.campaign import LogEntry
from warchest.dice import parse_typed
from warchest.gate import AdoptRules
from warchest.journal import System
from warchest.web.pages.rules import figure_form, figure_keys, pack_form, proposed
from warchest.web.routing import Page, fills
from warchest.web.visit import Visit
from warchest.workflows.retcons.request import Retcon
from warchest.workflows.retcons.stages import (
    add_stage,
    in_hand,
    save_stages,
    stages_of,
    step_now,
    with_the_rest,
)

page = Page("Retcon", "/retcon", who="gm")

_MOMENTS_OFFERED = 1000  # how many entries back a change of rules can be set to begin
CONFLICTS_SHOWN = 100


def go_on(visit: Visit, retcon: Retcon) -> Response:
    add_stage(visit.campaign, retcon)
    return visit.back(to=page.path)


@page.get()
def preview(visit: Visit) -> Response:
    stages, version = stages_of(visit.campaign)
    shown, trouble = None, None
    try:
        shown = visit.campaign.preview_retcon(stages[-1]) if stages else None
    except WarchestError as error:  # an undo since has taken away something that it changes
        trouble = error
    return visit.render(
        "retcon/preview.html",
        preview=shown,
        trouble=trouble,
        retcon=stages[-1] if stages else None,
        stages=len(stages),
        version=version,
        most=CONFLICTS_SHOWN,
        by_subject=lambda found: [list(own) for _, own in groupby(found, attrgetter("game", "subject"))],
    )


@page.post("/remove")
def remove(visit: Visit) -> Response:
    return go_on(visit, in_hand(visit.campaign).remove(visit.text("step")))


@page.post("/choose", again=preview)
def choose(visit: Visit) -> Response:
    retcon, version = in_hand(visit.campaign), stages_of(visit.campaign)[1]
    step = step_now(visit.text("step"), visit.number("head"), visit.head)
    match visit.text("choice"):
        case "drop":
            retcon = retcon.drop(step)
        case "keep":
            retcon = retcon.keep(step, retcon.kept.get(step, ()))
        case "roll":
            retcon = retcon.keep(step)
        case "dice" if dice := parse_typed(visit.text("dice")):
            retcon = retcon.keep(step, [*retcon.kept.get(step, ()), *dice])
        case "dice":
            raise Impossible("Type what the dice show.", field="dice")
        case "keep-or-drop" | "drop-the-rest" as choice:
            if (visit.number("version"), visit.number("head")) != (version, visit.head):
                raise Stale(
                    "The conflicts may have changed since they were shown. Check them, and choose again."
                )
            retcon = with_the_rest(visit.campaign, retcon, kept=choice == "keep-or-drop")
    return go_on(visit, retcon)


def _rules_form(visit: Visit) -> Response:
    return figure_form(visit) if "figure" in visit.form else pack_form(visit)


@page.post("/rules", again=_rules_form)
def rules(visit: Visit) -> Response:
    system, pack = proposed(visit)
    retcon, start = in_hand(visit.campaign), 1 if (typed := visit.number("start")) is None else typed
    if "figure" not in visit.form:
        return go_on(visit, retcon.but(rules=AdoptRules.of(system, pack), figures={}, start=start))
    if retcon.rules or (retcon.figures and retcon.start != start):
        raise Impossible(
            "The retcon in hand already changes the rules another way. Accept or abandon it first."
        )
    figures = {key: pack.figures()[key] for key in figure_keys(visit)}
    return go_on(visit, retcon.set_figures(figures, game=system.name, start=start))


@page.post("/again")
def decide_again(visit: Visit) -> Response:
    retcon = in_hand(visit.campaign)
    return go_on(visit, retcon if retcon.start else retcon.but(start=visit.number("start", 1)))


@page.post("/back")
def take_back(visit: Visit) -> Response:
    save_stages(visit.campaign, stages_of(visit.campaign)[0][:-1])
    return visit.back(to=page.path)


@page.post("/abandon")
def abandon(visit: Visit) -> Response:
    save_stages(visit.campaign, [])
    return visit.back("The past stays as it was.", "/journal")


@page.post("/accept", again=preview)
def accept(visit: Visit) -> Response:
    campaign = visit.campaign
    stages, version = stages_of(visit.campaign)
    if not stages or version != visit.number("version"):
        raise Stale("The retcon has changed since this was shown. Check it, and accept again.")
    shown = campaign.preview_retcon(stages[-1])
    with campaign.writing():
        done = campaign.retcon(shown, why=visit.text("why"), head=visit.number("head"), once=visit.once)
        save_stages(campaign, [], seen=version)
    return visit.back(done, "/journal")


@fills("journal.actions")
def _journal_actions(visit: Visit) -> Markup | None:
    is_begun = bool(stages_of(visit.campaign)[0])
    return visit.part("retcon/journal_actions.html", in_hand=is_begun) if visit.viewer.is_gm else None


@fills("journal.entry")
def _entry_actions(visit: Visit, entry: LogEntry) -> Markup | None:
    return visit.part("retcon/entry_actions.html", entry=entry) if visit.viewer.is_gm else None


@fills("rules.apply")
def _apply_to_the_past(visit: Visit, system: System[Any, Any]) -> Markup | None:
    if system.name not in visit.campaign.games():
        return None
    recent = visit.campaign.log(visit.head - _MOMENTS_OFFERED)
    moments = [entry for entry in reversed(recent) if entry.kind == "do" and entry.live and entry.id > 1]
    return visit.part("retcon/rules_apply.html", moments=moments)
