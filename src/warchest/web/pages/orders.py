"""Any command's form, and the answers to players' requests."""

from collections.abc import Sequence
from dataclasses import dataclass

from starlette.responses import Response

from warchest.base.errors import Forbidden
from warchest.campaign import SYSTEMS, Order
from warchest.gate import approvals
from warchest.web.errors import NotFound
from warchest.web.forms import order_forms
from warchest.web.forms.flow import Confirmation
from warchest.web.routing import Page
from warchest.web.visit import Visit

page = Page("Orders", "/do", who="player")
requests = Page("Requests", "/requests")


@dataclass
class Approval(Confirmation):
    key: str = ""  # the request's

    def confirmed(self, orders: Sequence[Order]) -> Response:
        visit = self.visit
        return visit.back(
            approvals.approve(visit.campaign, self.key, orders, once=visit.once, shown=visit.text("_shown"))
        )


@page.get(who="gm")
def all_forms(visit: Visit) -> Response:
    games = {
        system.title: sorted(
            (
                it
                for it in system.commands.values()
                if order_forms.is_in_use(it, visit.campaign.rules(system))
                and order_forms.can_be_filled_in(it)
            ),
            key=order_forms.title_of,
        )
        for system in SYSTEMS.with_the_calendar()
        if system.name in visit.begun or (visit.begun and not system.has_rules)
    }
    return visit.render("orders.html", games=games)


@page.get("/{kind}")
@page.post("/{kind}", who="player")
def order(visit: Visit, kind: str) -> Response:
    form = order_forms.posted(visit, kind)
    rules = visit.campaign.rules(form.system)
    if form.model.is_internal:
        raise NotFound("There is no such order.")
    if not order_forms.is_in_use(form.model, rules):
        raise NotFound(f"That is part of {form.model.family}, and this campaign plays {rules.family}.")
    sheet = Confirmation(visit, form.title, lambda: [form.command()], form)
    if not form.is_offered:
        raise Forbidden("That is for the GM, or for the player who runs it.")
    if visit.request.method == "GET" or visit.text("_step") == "open":
        return sheet.show(blank=True)
    return sheet.answer()


@requests.post("/{key}/approve", who="owner")
def approve(visit: Visit, key: str) -> Response:
    request = approvals.find_to_answer(visit.campaign, key)
    title, cautions = f"{request.seat} asks", approvals.cautions(visit.campaign, request)
    return Approval(
        visit, title, lambda: request.commands, confirm="Approve", warnings=cautions, key=key
    ).answer()


@requests.get("/{key}/decline", who="owner")
def decline_form(visit: Visit, key: str) -> Response:
    return visit.render("decline.html", request=approvals.find_to_answer(visit.campaign, key))


@requests.post("/{key}/decline", who="owner", again=decline_form)
def decline(visit: Visit, key: str) -> Response:
    approvals.decline(visit.campaign, key, visit.text("answer"))
    return visit.back("The request is declined.")


@requests.post("/{key}/withdraw", who="player")
def withdraw(visit: Visit, key: str) -> Response:
    approvals.withdraw(visit.campaign, key)
    return visit.back()
