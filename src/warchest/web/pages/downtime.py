"""Between tracks: one basket of repairs, sales, purchases, healing and training."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup
from starlette.responses import Response

from warchest.base.errors import Forbidden
from warchest.battletech.condition import fieldable
from warchest.battletech.designs import worse
from warchest.campaign import Order, Outcome
from warchest.gate import approvals
from warchest.journal import Command
from warchest.systems.chaos import SYSTEM, prices
from warchest.systems.chaos.editions import Edition
from warchest.systems.chaos.forces import RemoveForce
from warchest.systems.chaos.market import Sell
from warchest.systems.chaos.quotes import Quotes
from warchest.systems.chaos.recovery import days_for
from warchest.systems.chaos.repairs import Heal, Rearm, Repair
from warchest.systems.chaos.state import Force
from warchest.web.forms import order_forms
from warchest.web.forms.flow import Confirmation
from warchest.web.routing import Page, fills
from warchest.web.visit import Visit
from warchest.workflows.downtime.baskets import Basket

page = Page("Downtime", "/downtime", order=60, icon="downtime", game="chaos")

PILOTS_LISTED = 16


@dataclass
class BasketConfirmation(Confirmation):
    """The usual preview, dice and overrule, but of what would follow the basket, and ending in it."""

    answering: str = ""  # a request's key

    def previewed(self, *orders: Order) -> Outcome:
        if approvals.needs_approval(self.visit.campaign, [it.command for it in orders]):
            return super().previewed(*orders)  # it becomes a request, and never reaches the basket
        return self._basket(orders).preview_adding(*orders)

    def confirmed(self, orders: Sequence[Order]) -> Response:
        self._basket(orders).add(*orders, once=self.visit.once, answering=self.answering)
        return self.visit.back()

    def _basket(self, orders: Sequence[Order]) -> Basket:
        named = (getattr(order.command, "force", "") for order in orders)
        return Basket.open(self.visit.campaign, next(named, "") or self.visit.force.id)


@page.get()
def downtime(visit: Visit, whole: bool = False) -> Response:
    """The lists show the force as the basket would leave it, so what is in the basket drops out of them."""
    campaign, force = visit.campaign, visit.force
    rules, basket = campaign.rules(SYSTEM), Basket.open(campaign, force.id)
    reckoning = basket.reckon()
    after = reckoning.after.force(force.id)
    pilots = [it for it in after.pilots.values() if it.id in force.pilots and it.status == "active"]
    pilots = [it for it in pilots if _is_theirs(visit, *after.players_of(it))]
    # By how they stand today, so that no row moves while the basket is filled.
    pilots.sort(key=lambda it: (-force.pilot(it.id).wounds, -force.pilot(it.id).xp))
    wounded = sum(force.pilot(it.id).wounds > 0 for it in pilots)
    return visit.render(
        "downtime.html",
        force=force,
        rules=rules,
        basket=basket,
        items=reckoning.items,
        shown=reckoning.token,
        after=after,
        units=[
            unit
            for unit in after.units.values()
            if unit.id in force.units
            and (unit.grade != "intact" or unit.ammo_spent)
            and _is_theirs(visit, unit.player)
        ],
        pilots=pilots if whole else pilots[: max(PILOTS_LISTED, wounded)],
        all_pilots=len(pilots),
        ready=fieldable(after, rules),
        days_for=days_for,
        state_after=reckoning.after,
        requests=[request for request in approvals.requests(campaign) if _is_for(force, request)],
        mending=basket.is_own and any(_mending(after, force, rules)),
        route="/downtime/add/" if basket.is_own else "/do/",
        own_share=lambda job, price: price and rules.purse.own_share(after, job, price, rules),
        prices=prices,
        by_the_ton=_rearms_by_the_ton(rules),
        Quotes=Quotes,
    )


def own_basket(visit: Visit) -> Basket:
    basket = Basket.open(visit.campaign, visit.force.id)
    basket.require_own("change the basket")
    return basket


def _is_theirs(visit: Visit, *runners: str) -> bool:
    """A player's lists hold their own, and what nobody runs; an owner's hold everything."""
    viewer = visit.viewer
    return viewer.role != "player" or not any(runners) or viewer.runs(*runners, *visit.force.owners)


def _is_for(force: Force, request: approvals.Request) -> bool:
    return all(getattr(command, "force", None) in ("", force.id, force.name) for command in request.commands)


@page.post("/add/{kind}", who="owner")
def add(visit: Visit, kind: str) -> Response:
    own_basket(visit)
    form = order_forms.posted(visit, kind)
    if not form.is_offered:
        raise Forbidden("That is for the GM, or for the player who runs it.")
    sheet = BasketConfirmation(visit, form.title, lambda: [form.command()], form, confirm="Add to the basket")
    return sheet.show(blank=True) if visit.text("_step") == "open" else sheet.answer()


def _adding(visit: Visit, title: str, commands: Sequence[Command]) -> BasketConfirmation:
    return BasketConfirmation(visit, title, lambda: commands, confirm="Add to the basket")


@page.post("/repair-and-sell", who="owner")
def repair_and_sell(visit: Visit) -> Response:
    force, unit = own_basket(visit).force, visit.force.unit(visit.text("unit")).id
    return _adding(
        visit, "Repair, then sell", [Repair(force=force, unit=unit), Sell(force=force, unit=unit)]
    ).answer()


@page.post("/mend", who="owner")
def mend(visit: Visit) -> Response:
    after = own_basket(visit).reckon().after.force(visit.force.id)
    jobs = _mending(after, visit.force, visit.campaign.rules(SYSTEM))
    return _adding(visit, "Mend everything", list(jobs)).answer()


def _rearms_by_the_ton(rules: Edition) -> bool:
    """Only the player knows how many tons were used."""
    return "ammunition" in rules.upkeep.rearm.used


def _mending(after: Force, now: Force, rules: Edition) -> Iterator[Command]:
    """The routine work that has a price. A destroyed unit, or a wreck with no pilot, is for the table."""
    quotes = Quotes()
    for unit in after.owned():
        if unit.id in now.units and not worse(unit.grade, "crippled" if unit.pilot else "heavy"):
            if unit.grade != "intact" and quotes.of(prices.repair_price, unit, rules) is not None:
                yield Repair(force=after.id, unit=unit.id)
            is_rearmed = unit.ammo_spent and not _rearms_by_the_ton(rules)
            if is_rearmed and quotes.of(prices.rearm_price, unit.design, rules) is not None:
                yield Rearm(force=after.id, unit=unit.id)
    for pilot in after.pilots.values():
        wounds = rules.purse.healable(after, pilot, rules)
        if wounds and pilot.status == "active" and quotes.of(prices.heal_price, wounds, rules) is not None:
            yield Heal(force=after.id, pilot=pilot.id, wounds=None if wounds == pilot.wounds else wounds)


@page.post("/requests/{key}", who="owner")
def approve(visit: Visit, key: str) -> Response:
    request = approvals.find_to_answer(visit.campaign, key)
    sheet = _adding(visit, f"{request.seat} asks", request.commands)
    return replace(sheet, answering=key, warnings=approvals.cautions(visit.campaign, request)).answer()


@fills("sheet.preview")
def basket_goes_too(visit: Visit, sheet: Confirmation) -> Markup | None:
    """The rules do not see drafts, so their own preview cannot say this."""
    if not (sheet.outcome and sheet.form and sheet.form.model is RemoveForce):
        return None
    waiting = len(Basket.open(visit.campaign, sheet.form.given["force"]).items)
    return visit.part("roster/basket_goes.html", waiting=waiting) if waiting else None


@page.post("/remove", who="owner")
def remove(visit: Visit) -> Response:
    own_basket(visit).remove(visit.text("item"))
    return visit.back()


@page.post("/empty", who="owner", again=downtime)
def empty(visit: Visit) -> Response:
    _as_shown(visit).empty()
    return visit.back()


@page.post("/confirm", who="owner", again=downtime)
def confirm(visit: Visit) -> Response:
    return visit.back(_as_shown(visit).confirm(once=visit.once, shown=visit.text("_shown")))


def _as_shown(visit: Visit) -> Basket:
    return replace(own_basket(visit), version=visit.number("version") or 0)
