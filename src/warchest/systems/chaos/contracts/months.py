"""A force's own calendar: upkeep and base pay, travel, hiring halls, and long debt."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Self

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.base.exact import counted, shown, signed
from warchest.base.records import Count, Label, Positive
from warchest.battletech.designs import Design
from warchest.battletech.measures import total
from warchest.dice import SeededDice
from warchest.journal import Decision, Line, Unasked
from warchest.systems.chaos import calendars
from warchest.systems.chaos.contracts import careers, downtime, ending, hires, league, market, money
from warchest.systems.chaos.contracts.company import Company, company_of, is_regular
from warchest.systems.chaos.contracts.effects import CompanyChanged, TourChanged
from warchest.systems.chaos.contracts.offering import roll_contract
from warchest.systems.chaos.contracts.orders import CompanyOrder, require_at_leisure
from warchest.systems.chaos.contracts.rules import ContractRef, ContractRules, HallRating
from warchest.systems.chaos.contracts.signing import transport_cost
from warchest.systems.chaos.contracts.terms import share_of
from warchest.systems.chaos.orders import Ref
from warchest.systems.chaos.state import Force


def upkeep(company: Company, rules: ContractRules, *, is_regular: bool = False) -> tuple[int, str]:
    if is_regular and not rules.regulars.pay_upkeep:
        return 0, "a House or Clan force has no upkeep [ruling]"
    if company.hall and company.cheap_months < rules.halls.months:
        return rules.halls.upkeep, rules.marked(
            "halls.upkeep", f"upkeep at a hiring hall: {shown(rules.halls.upkeep)}"
        )
    sp = rules.month.upkeep * company.scale
    return sp, f"upkeep: {shown(rules.month.upkeep)} × Scale {company.scale} = {shown(sp)}"


def base_pay(scale: int, percent: int, rules: ContractRules) -> tuple[int, str]:
    sp = share_of(rules.month.base_pay * scale, percent)
    return sp, f"base pay: {shown(rules.month.base_pay)} × Scale {scale} × {percent}% = {shown(sp)}"


class NextMonth(CompanyOrder):
    """Begin the force's next month, with its upkeep and base pay. After a contract's last, that ends."""

    kind = "chaos.month"
    words = "month"
    heading = "Begin the next month"

    real_dice: bool = Field(False, description="The month's offers are rolled at the table, one by one.")
    stock: Annotated[tuple[Design, ...], Unasked()] = Field(
        (), description="Drawn by Warchest, for the market."
    )
    luck: Annotated[Label, Unasked()] = Field(
        "", description="Seeds the month's rolls, unless they take real dice."
    )
    with_the_league: Annotated[bool, Unasked()] = Field(
        False, description="It is one of many in its entry, so each line says whose it is."
    )

    def decide(self, ref: Ref) -> Decision:
        name = ref.state.force(self.force).name
        for it in super().decide(ref):
            if self.with_the_league and isinstance(it, Line) and not it.text.startswith(f"{name} "):
                it = it.but(text=f"{name}: {it.text}")
            yield it

    def with_real_dice(self) -> Self:
        return self.but(real_dice=True)

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        require_at_leisure(force, ref)
        league.require_its_month(force, ref)
        if (tour := company_of(force).tour) and tour.is_last_month:
            yield from ending.end(force, ref)
        company, rules = company_of(force), ref.rules
        months_in_debt = company.months_in_debt + 1 if company.debt and company.month else 0
        if company.is_out_of_credit(rules):
            cause = f"{force.name} has been in debt for {counted(months_in_debt, 'month')}."
            ref.refuse(
                "Long debt", cause, "Repay it, selling undamaged units if need be; skip a track; or retire."
            )
        cost, working = upkeep(company, rules, is_regular=is_regular(force))
        pay, pay_working = (
            base_pay(company.scale, company.tour.terms(rules).pay, rules) if company.tour else (0, "")
        )
        title = f"Month {company.month + 1}{_where(company)}"
        yield Line(
            text=f"{title}: {signed(pay - cost)} SP", working=tuple(filter(None, (working, pay_working)))
        )
        yield from calendars.begin_month(force)
        yield from money.begin_trading(force)
        yield from _turn_the_page(force, company, months_in_debt, rules)
        yield from money.post(force, pay - cost, title, "upkeep and pay", rules)
        # These are not told here, or a preview would show the month's offers before it was paid for.
        unseen = replace(ref, dice_source=SeededDice(self.luck), rolls=[], last_occurrence=lambda *_: 0)
        yield from _make_offers(force, iter(self.stock), ref if self.real_dice else unseen)


def _make_offers(force: Force, stock: Iterator[Design], ref: ContractRef) -> Decision:
    yield from market.prove_wrecks(force, ref)
    yield from hires.restock(force, stock, ref)
    yield from market.restock(force, stock, ref)
    if company_of(force).hall:
        yield Line(text="The hall has a contract to offer, 'Mechs for sale and a pilot for hire")
        yield CompanyChanged(force=force.id, offers={ref.new_id("contract"): roll_contract(force, "", ref)})


def _where(company: Company) -> str:
    if (tour := company.tour) is None:
        return ", at a hiring hall" if company.hall else ", with no contract"
    name = tour.contract.name
    return (
        f", travelling to {name}"
        if tour.travel_left
        else f" (month {tour.month + 1} of {tour.contract.months} in {name})"
    )


def _turn_the_page(force: Force, company: Company, months_in_debt: int, rules: ContractRules) -> Decision:
    lapsing = [f"the Exchange credit of {shown(company.credit)} SP"] if company.credit else []
    lapsing += [f"the chance to buy {ware.name}" for ware in company.market.values() if ware.lot]
    lapsing += [f"the chance to buy {wreck.name}" for wreck in company.wrecks.values()]
    lapsing += [f"the offer of {offer.name}" for offer in company.offers.values()]
    if lapsing:
        yield Line(text=f"What lapses with the old month: {', '.join(lapsing)}", warning=True)
    is_cheap = bool(company.hall) and company.cheap_months < rules.halls.months
    full_months = 0 if is_cheap else company.full_months + 1
    yield CompanyChanged(
        force=force.id,
        month=company.month + 1,
        months_in_debt=months_in_debt,
        debt_allowed_for=company.debt_allowed_for if months_in_debt else 0,
        cheap_months=0 if full_months >= rules.halls.restored_after else company.cheap_months + is_cheap,
        full_months=full_months,
        tracks_this_month=0,
        healed={},
        credit=0,
        wrecks={},
        wreck_turns=(),
        offers={},
        has_rolled=False,
        market={},
        repair_time="usual",
    )
    yield from careers.let_shares_lapse(force)
    yield from downtime.make_ready(force)
    if tour := company.tour:
        moved = {"travel_left": tour.travel_left - 1} if tour.travel_left else {"month": tour.month + 1}
        yield TourChanged.model_validate({"force": force.id, **moved})
    if months_in_debt and not months_in_debt % rules.debt.months:
        yield from money.change_reputation(force, rules.reputation.long_debt, "a long debt", rules)


class GoToHall(CompanyOrder):
    """Travel to a hiring hall, where upkeep is cheap and repairs may be. The trip takes no month."""

    kind = "chaos.hall"
    words = "hall"
    heading = "Travel to a hiring hall"
    positional = ("rating",)

    rating: HallRating
    jumps: Count = Field(0, description="How far away it is, where jumps are counted.")

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        require_at_leisure(force, ref)
        company = company_of(force)
        if company.tour:
            raise Impossible(f"{force.name} is under contract, so it cannot stay at a hall.")
        cost, working = transport_cost(company.scale, self.jumps, ref.rules)
        text = f"{force.name} goes to a hiring hall rated {self.rating}: {shown(cost)} SP"
        yield Line(text=text, working=(f"transport: {working} [secondary]",))
        yield from money.begin_trading(force)
        yield from money.charge(force, cost, "Transport to a hiring hall", "transport")
        yield CompanyChanged(force=force.id, hall=self.rating)


class RepayDebt(CompanyOrder):
    """Repay debt from the SP in hand."""

    kind = "chaos.debt-repay"
    words = "debt repay"
    heading = "Repay debt"
    positional = ("sp",)

    sp: Positive | None = Field(None, description="As much as it can if left out.")

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        most = min(force.sp, company_of(force).debt)
        if not 0 < (self.sp or most) <= most:
            raise Impossible(f"{force.name} can repay {shown(most)} SP.", field="sp")
        return money.repay(force, self.sp or most, ref.rules)


class ChangeScale(CompanyOrder):
    """Change the force's Scale between contracts."""

    kind = "chaos.scale"
    words = "force scale"
    heading = "Change the force's Scale"
    positional = ("scale",)

    scale: Annotated[int, Field(ge=1, le=100)]

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        require_at_leisure(force, ref)
        company, limits = company_of(force), ref.rules.limits
        if self.scale == company.scale:
            raise Impossible(f"{force.name} is already at Scale {self.scale}.", field="scale")
        if company.tour:
            ref.refuse("Scale between contracts", "Scale changes only between contracts [ruling].")
        if is_regular(force):
            ref.refuse("Scale by Reputation", "A House or Clan force's Scale is set by its Reputation.")
        if not limits.most_scale:  # where there is a most, a force picks any Scale for each contract
            _require_growth(force, company, self.scale, ref)
        yield Line(text=f"{force.name} goes from Scale {company.scale} to {self.scale}")
        yield CompanyChanged(force=force.id, scale=self.scale, scale_changed=True)


def _require_growth(force: Force, company: Company, scale: int, ref: ContractRef) -> None:
    if company.scale_changed:
        ref.refuse("One change of Scale", "Scale changes once between two contracts at most [ruling].")
    if scale > company.scale + 1:
        ref.refuse("Scale rises by one", f"The next Scale is {company.scale + 1}.", field="scale")
    owned, limit = (
        total(force.owned(), force, ref.rules.opposition.measure, ref.rules),
        ref.rules.limit * company.scale,
    )
    if scale > company.scale and owned <= limit:
        cause = f"{force.name} owns {shown(owned)}, which is within its limit of {shown(limit)} [ruling]."
        ref.refuse("Scale rises with size", cause, field="scale")
