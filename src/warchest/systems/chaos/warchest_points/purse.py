"""WP, SP and the rate between them: how every bill is paid and every sale is banked."""

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from warchest.base.errors import Impossible
from warchest.base.exact import Number, plain, shown, signed
from warchest.base.memo import by_identity
from warchest.battletech.designs import worse
from warchest.battletech.measures import formations
from warchest.battletech.units import Pilot
from warchest.journal import Decision, Line
from warchest.systems.chaos.editions import Job, Opening
from warchest.systems.chaos.effects import ForceChanged, Posted
from warchest.systems.chaos.prices import Price
from warchest.systems.chaos.quotes import Quotes, Unpriced, pricing
from warchest.systems.chaos.rules import TechRating
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.warchest_points.rules import PointsRef, PointsRules


def size_modifier(force: Force, rules: PointsRules) -> int:
    starting_force = (unit for unit in force.owned() if not (unit.stored or worse(unit.grade, "crippled")))
    return force.size_modifier or formations(starting_force, force, rules)


def _rate_values(size: int, rating: TechRating, is_clan: bool, rules: PointsRules) -> dict[str, Number]:
    return {
        "size_modifier": size,
        "tech_multiplier": rules.conversion.tech_multiplier[rating],
        "clan": is_clan,
    }


def _rated_by(force: Force, rules: PointsRules) -> tuple[int, TechRating, bool, PointsRules]:
    return (
        force.size_modifier or size_modifier(force, rules),
        force.tech_rating,
        force.affiliation == "clan",
        rules,
    )


@by_identity
def _packs_rate(size: int, rating: TechRating, is_clan: bool, rules: PointsRules) -> Number:
    return rules.conversion.sp_per_wp(_rate_values(size, rating, is_clan, rules))


def rate(force: Force, rules: PointsRules) -> Number:
    """SP for one WP."""
    with pricing(force.name, rules):
        return force.sp_per_wp or _packs_rate(*_rated_by(force, rules))


def known_rate(force: Force, rules: PointsRules) -> Number | None:
    """The rate, or None where the rules give this force none. `rate_working` then says why."""
    return Quotes().of(rate, force, rules)


def rate_working(force: Force, rules: PointsRules) -> str:
    if force.sp_per_wp:
        return f"SP per WP: the force's flat rate of {shown(force.sp_per_wp)}"
    try:
        with pricing(force.name, rules):
            working = rules.conversion.sp_per_wp.working(_rate_values(*_rated_by(force, rules)))
    except Unpriced as error:
        return str(error)
    return rules.marked("conversion.sp_per_wp", f"SP per WP: {working}")


def wp_value(sp: int, sp_per_wp: Number) -> int:
    """The most WP that this many SP buy back."""
    return sp * sp_per_wp.denominator // sp_per_wp.numerator


def wp_to_cover(sp: int, sp_per_wp: Number) -> int:
    """The fewest whole WP that convert to this many SP."""
    return -(-sp * sp_per_wp.denominator // sp_per_wp.numerator)


def wp_for(sp: int, force: Force, rules: PointsRules) -> int:
    """The most WP that this force can have back for this many SP, which is none while it has no rate."""
    sp_per_wp = known_rate(force, rules)
    return wp_value(sp, sp_per_wp) if sp_per_wp else 0


def means(force: Force, rules: PointsRules) -> int:
    """WP in hand, with SP counted at its WP value."""
    return force.wp + wp_for(force.sp, force, rules)


def left_after(fee: int, force: Force, rules: PointsRules) -> int:
    """Below 0 where the force is short."""
    return means(force, rules) - fee


def opening(force: str, stated: Mapping[str, int], rules: PointsRules) -> Opening:
    wp = stated.get("wp", rules.force.starting_wp)
    posting = Posted(force=force, wp=wp, reason="Opening warchest")
    return Opening(f"{shown(wp)} WP", {"tech_rating": rules.conversion.default_rating}, (posting,))


def balances(force: Force) -> str:
    cbills = f", {shown(force.cbills)} C-bills" if force.cbills else ""
    return f"{shown(force.wp)} WP, {shown(force.sp)} SP{cbills}"


def standing(force: Force, rules: PointsRules) -> str:
    return rate_working(force, rules)


def status(force: Force, rules: PointsRules) -> dict[str, Any]:
    held = {"wp": force.wp, "sp": force.sp, "cbills": force.cbills}
    sp_per_wp = known_rate(force, rules)
    return held | {"sp_per_wp": sp_per_wp and plain(sp_per_wp), "borrowed": force.borrowed}


def begin_trading(force: Force, rules: PointsRules) -> Decision:
    """The first transaction ends the set-up, and fixes the Base Force Size Modifier for good [ruling]."""
    if force.setting_up:
        yield ForceChanged(force=force.id, setting_up=False, size_modifier=size_modifier(force, rules))
        yield Line(text="The starting roster is now closed", working=(rate_working(force, rules),))


def require_credit(force: Force, ref: PointsRef) -> None:
    if force.wp < 0:
        cause = f"{force.name} owes {shown(-force.wp)} WP, and nothing else is bought while below 0."
        way_out = "Convert SP back, sell" if force.sp else "Sell"
        ref.refuse("Debt", cause, f"{way_out} something, or earn it in the next track.")


def require_wp(force: Force, ref: PointsRef, wp: int, cause: str) -> None:
    if wp > max(force.wp, 0):
        ref.refuse(
            "Funds", f"{cause} {force.name} has {shown(force.wp)} WP.", "Only a track may be borrowed for."
        )


def convert(force: Force, wp: int, sp_per_wp: Number) -> Decision:
    exact = wp * sp_per_wp
    sp = math.floor(exact)
    working = f"{shown(wp)} WP × {shown(sp_per_wp)} = {shown(exact)}{'' if sp == exact else ', rounded down'}"
    yield Line(text=f"Converted {shown(wp)} WP to {shown(sp)} SP", working=(working,))
    yield Posted(force=force.id, wp=-wp, sp=sp, reason="Converted to SP")


def convert_back(force: Force, wp: int, sp_per_wp: Number, why: str = "") -> Decision:
    if wp > 0:
        exact = wp * sp_per_wp
        sp = math.ceil(exact)
        working = (
            f"{shown(wp)} WP × {shown(sp_per_wp)} = {shown(exact)}{'' if sp == exact else ', rounded up'}"
        )
        yield Line(
            text=f"Converted {shown(sp)} SP back to {shown(wp)} WP{why}", working=(f"{working} [ruling]",)
        )
        yield Posted(force=force.id, wp=wp, sp=-sp, reason=f"Converted back to WP{why}")


def _in_wp(sp: int, sp_per_wp: Number, rounded: str) -> str:
    wp = Fraction(sp, sp_per_wp)
    rounding = "" if wp.denominator == 1 else f", rounded {rounded}"
    return f"{shown(sp)} SP ÷ {shown(sp_per_wp)} = {shown(wp)} WP{rounding}"


def priced(force: Force, job: Job, price: Price, rules: PointsRules) -> Price:
    """Nothing changes a listed price."""
    return price


own_share = priced


def troubles(force: Force, rules: PointsRules) -> list[str]:
    """Why the rules give this force no rate, if they do not."""
    return [] if known_rate(force, rules) else [rate_working(force, rules)]


def healable(force: Force, pilot: Pilot, rules: PointsRules) -> int:
    return pilot.wounds


def pay(force: Force, ref: PointsRef, what: str, bill: Price, job: Job) -> Decision:
    """Tell of `what` and pay for it, converting the fewest whole WP that cover any shortfall."""
    require_credit(force, ref)
    sp_per_wp = rate(force, ref.rules)
    shortfall = max(bill.sp - force.sp, 0)
    wp = wp_to_cover(shortfall, sp_per_wp)
    if wp:
        cause = (
            f"This costs {shown(bill.sp)} SP, which takes {shown(wp)} WP with {shown(force.sp)} SP in hand."
        )
        require_wp(force, ref, wp, cause)
    text = f"{what}: {shown(bill.sp)} SP{job.besides}"
    if ref.rules.conversion.hold_sp:
        yield Line(text=text, working=bill.working)
        yield from begin_trading(force, ref.rules)
        yield from convert(force, wp, sp_per_wp) if wp else ()
        yield Posted(force=force.id, sp=-bill.sp, reason=what)
    else:
        working = _in_wp(shortfall, sp_per_wp, "up")
        yield Line(text=f"{text}, paid as {shown(wp)} WP", working=(*bill.working, working))
        yield from begin_trading(force, ref.rules)
        yield Posted(force=force.id, wp=-wp, sp=shortfall - bill.sp, reason=what)


def receive(force: Force, ref: PointsRef, what: str, proceeds: Price, job: Job) -> Decision:
    """Tell of `what` and bank it. A sale repays debt first [ruling]."""
    sp_per_wp = rate(force, ref.rules)
    text = f"{what}: {shown(proceeds.sp)} SP"
    if ref.rules.conversion.hold_sp:
        yield Line(text=text, working=proceeds.working)
        yield from begin_trading(force, ref.rules)
        yield Posted(force=force.id, sp=proceeds.sp, reason=what)
        yield from repay(force, ref.rules)
    else:
        wp = wp_value(proceeds.sp, sp_per_wp)
        working = _in_wp(proceeds.sp, sp_per_wp, "down")
        yield Line(text=f"{text}, credited as {shown(wp)} WP", working=(*proceeds.working, working))
        yield from begin_trading(force, ref.rules)
        yield Posted(force=force.id, wp=wp, reason=what)


def repay(force: Force, rules: PointsRules) -> Decision:
    sp_per_wp = rate(force, rules)
    yield from convert_back(
        force, min(-force.wp, wp_value(force.sp, sp_per_wp)), sp_per_wp, " to repay the debt"
    )


def means_after_selling(proceeds: Iterable[int], force: Force, rules: PointsRules) -> int:
    """Each sale repays debt and rounds, so their order can matter. They go in the roster's [ruling]."""
    wp, sp, sp_per_wp = force.wp, force.sp, known_rate(force, rules)
    if not sp_per_wp:
        return wp
    for price in proceeds:
        if rules.conversion.hold_sp:
            repaid = max(min(-wp, wp_value(sp + price, sp_per_wp)), 0)
            wp, sp = wp + repaid, sp + price - math.ceil(repaid * sp_per_wp)
        else:
            wp += wp_value(price, sp_per_wp)
    return wp + wp_value(sp, sp_per_wp)


def to_repay(force: Force, rules: PointsRules) -> int:
    """The WP to have back before anything can be bought. SP that may not be held all goes back."""
    most = wp_for(force.sp, force, rules)
    return 0 if force.wp >= 0 else min(-force.wp, most) if rules.conversion.hold_sp else most


def require_sp_is_held(ref: PointsRef) -> None:
    if not ref.rules.conversion.hold_sp:
        ref.refuse("No SP is held", "Under these rules each bill is paid straight from WP.", "Work in WP.")


def require_cbills(force: Force, cbills: int, field: str) -> None:
    if cbills > force.cbills:
        cause = f"That takes {shown(cbills)} C-bills, and {force.name} has {shown(force.cbills)}."
        raise Impossible(cause, field=field)


def adjust(force: Force, amounts: Mapping[str, int], why: str, ref: PointsRef) -> Decision:
    wp, sp, cbills = amounts["wp"], amounts["sp"], amounts["cbills"]
    named = {"WP": wp, "SP": sp, "C-bills": cbills}
    if not any(named.values()):
        raise Impossible("Say how many WP, SP or C-bills to add or take away.", field="wp")
    if force.sp + sp < 0:
        raise Impossible(f"{force.name} has only {shown(force.sp)} SP. Only WP goes below 0.", field="sp")
    require_cbills(force, -cbills, "cbills")
    if sp > 0:
        require_sp_is_held(ref)
    told = ", ".join(f"{signed(amount)} {currency}" for currency, amount in named.items() if amount)
    yield Line(text=f"The GM adjusted {told}: {why}")
    yield Posted(force=force.id, wp=wp, sp=sp, cbills=cbills, reason=why)
