"""Paying for a track, borrowing, and the ways out for a force that can do neither."""

from collections.abc import Iterator

from warchest.base.errors import Refused
from warchest.base.exact import shown
from warchest.battletech.condition import fieldable
from warchest.journal import Decision, Line
from warchest.systems.chaos.arc import open_tracks, opened_by
from warchest.systems.chaos.effects import ForceChanged, Posted
from warchest.systems.chaos.prices import sale_price
from warchest.systems.chaos.quotes import Quotes
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.tracks import Track
from warchest.systems.chaos.warchest_points import purse
from warchest.systems.chaos.warchest_points.rules import PointsRef, PointsRules


def can_pay(force: Force, fee: int, rules: PointsRules) -> bool:
    return fee <= max(purse.means(force, rules), 0)


def cheapest_open(state: Chaos, force: Force) -> Track | None:
    return min(map(state.track, open_tracks(state, force)), key=lambda track: track.cost, default=None)


def must_sell(state: Chaos, force: Force, rules: PointsRules) -> bool:
    """It borrowed for its last track, and cannot pay for any of the next."""
    cheapest = cheapest_open(state, force)
    return force.borrowed and cheapest is not None and not can_pay(force, cheapest.cost, rules)


def sales_would_pay(force: Force, fee: int, rules: PointsRules) -> bool:
    """Whether selling all but the cheapest fieldable unit would pay the fee [ruling]."""
    sales = {unit.id: Quotes().of(sale_price, unit.design, unit.grade, rules) for unit in force.owned()}
    proceeds = {id_: sale.sp for id_, sale in sales.items() if sale}
    keepers = [unit.id for unit in fieldable(force, rules, rules.days_to_spare(force))]
    if not keepers:
        return False
    proceeds.pop(min(keepers, key=lambda id_: proceeds.get(id_, 0)), None)
    return purse.means_after_selling(proceeds.values(), force, rules) >= fee


def forfeitable(state: Chaos, force: Force, rules: PointsRules) -> list[str]:
    """The open tracks that the force could give up for a refit."""
    if force.refits >= rules.force.refits_per_arc:
        return []
    return [
        id_ for id_ in open_tracks(state, force) if opened_by(state, state.track(id_), [*force.closed, id_])
    ]


def ways_out(state: Chaos, force: Force, fee: int, rules: PointsRules) -> str:
    if sales_would_pay(force, fee, rules):
        short = shown(-purse.left_after(fee, force, rules))
        return (
            f"Sell assets until it can ({short} WP short); failing that, the GM retires it or has it refit."
        )
    choices = "retires it or has it refit" if forfeitable(state, force, rules) else "retires it"
    return f"No sale would pay that and leave a unit that can fight, so the GM {choices}."


def fee_refusals(state: Chaos, force: Force, track: Track, rules: PointsRules) -> Iterator[Refused]:
    """A force may borrow only when it can afford no open track, and never for two in a row."""
    if can_pay(force, track.cost, rules):
        return
    has = f"{track.name} costs {shown(track.cost)} WP and {force.name} has {shown(purse.means(force, rules))}"
    cheapest = cheapest_open(state, force) or track
    if cheapest.name != track.name and can_pay(force, cheapest.cost, rules):
        way_out = f"Play {cheapest.name} for {shown(cheapest.cost)} WP, or sell something."
        yield Refused("Borrowing", f"{has}. It may borrow only when it can afford no open track.", way_out)
    elif force.borrowed:
        cause = f"{has}. It borrowed for its last track, and may not for two in a row."
        yield Refused("No second debt", cause, ways_out(state, force, min(track.cost, cheapest.cost), rules))


def debt_warning(force: Force, fee: int, rules: PointsRules, verb: str) -> Line:
    short = fee - max(purse.means(force, rules), 0)
    after = "nothing else is bought while below 0, and the next track may not be borrowed for"
    return Line(text=f"{force.name} {verb} {shown(short)} WP: {after}", warning=True)


def pay_fee(force: Force, track: Track, rules: PointsRules) -> Decision:
    """SP in hand is converted first [ruling]."""
    fee, borrowing = track.cost, not can_pay(force, track.cost, rules)
    yield from purse.begin_trading(force, rules)
    if borrowing:
        yield debt_warning(force, fee, rules, "borrows")
    if fee:
        if rate := purse.known_rate(force, rules):
            wp = min(fee - force.wp, purse.wp_value(force.sp, rate))
            yield from purse.convert_back(force, wp, rate, " for the fee")
        yield Posted(force=force.id, wp=-fee, reason=f"{track.name}: cost")
    if borrowing != force.borrowed:
        yield ForceChanged(force=force.id, borrowed=borrowing)


def on_the_gms_word(force: Force, ref: PointsRef) -> Decision:
    cheapest = cheapest_open(ref.state, force)
    if cheapest and (
        not must_sell(ref.state, force, ref.rules) or sales_would_pay(force, cheapest.cost, ref.rules)
    ):
        yield Line(
            text=f"This is the GM's choice: {force.name} could still pay, borrow or sell", warning=True
        )
