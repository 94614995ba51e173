"""The best plan under the 2009 edition, and what the table should know about it."""

from collections.abc import Collection, Iterator

from warchest.analysis.planner.actions import Rehearsal
from warchest.analysis.planner.plan import Plan, require_between_tracks, the_wait, why_left
from warchest.analysis.planner.rehearsal import PointsRehearsal
from warchest.analysis.planner.search import strongest
from warchest.analysis.planner.strength import strength
from warchest.base.exact import shown
from warchest.battletech.designs import is_graded
from warchest.systems.chaos import prices
from warchest.systems.chaos.market import Sell
from warchest.systems.chaos.price_list import unpriced
from warchest.systems.chaos.quotes import Quotes
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.tracks import Track
from warchest.systems.chaos.warchest_points import debt, purse
from warchest.systems.chaos.warchest_points.rules import PointsRules


def best_plan(
    state: Chaos, force: Force, rules: PointsRules, track: Track | None, fee: int, keep: Collection[str] = ()
) -> Plan:
    """The most strength that leaves `fee` in hand, selling no unit that is marked or has its id in `keep`."""
    require_between_tracks(state, force)
    kept = {unit.id: unit.name for unit in force.owned() if unit.keep or unit.id in keep}
    best, doubt = strongest(force, rules, fee, kept)
    outcome = best or PointsRehearsal(force, rules)
    notes = _about_the_fee(state, force, rules, track, fee, best)
    if not best and kept and strongest(force, rules, fee, ()).best:
        notes.insert(0, f"There is one if it may sell what is marked to keep: {', '.join(kept.values())}.")
    if doubt:
        cause = "So many sales round against the debt that not every choice of them was tried"
        notes.append(f"{cause}: another plan might leave up to {shown(doubt)} more strength.")
    return Plan(
        track=track.name if track else None,
        fee=fee,
        pays_fee=best is not None,
        actions=tuple(outcome.actions),
        fieldable_bv_before=strength(force, rules),
        fieldable_bv=outcome.strength,
        left=purse.left_after(fee, outcome.force, rules),
        kept=tuple(kept.values()),
        notes=(
            *the_wait(outcome.force, rules),
            *notes,
            *(_left_undone(best.force, rules) if best else ()),
            *unpriced([force], rules),
        ),
    )


def _about_the_fee(
    state: Chaos, force: Force, rules: PointsRules, track: Track | None, fee: int, best: Rehearsal | None
) -> list[str]:
    if track is None or track.cost != fee or debt.can_pay(force, fee, rules):
        return []
    if refusal := next(debt.fee_refusals(state, force, track, rules), None):
        return [refusal.cause if best else f"{refusal.cause} {refusal.way_out}"]
    sells = best and any(isinstance(action.command, Sell) for action in best.actions)
    may = "may instead sell nothing, and borrow" if sells else "may borrow"
    return [f"{debt.debt_warning(force, fee, rules, may).text}."]


def _left_undone(force: Force, rules: PointsRules) -> Iterator[str]:
    quotes = Quotes()
    for unit in force.units.values():
        if why := why_left(unit, force, rules):
            yield why
        elif unit.grade != "intact" and (repair := quotes.of(prices.repair_price, unit, rules)):
            yield f"{unit.name} still {is_graded(unit.grade)}; repairing it would take {shown(repair.sp)} SP."
    spent = (unit.design for unit in force.units.values() if unit.ammo_spent)
    wounds = (pilot.wounds for pilot in force.pilots.values() if pilot.wounds and pilot.status == "active")
    bills = {
        "rearming": [quotes.of(prices.rearm_price, design, rules) for design in spent],
        "healing the other wounds": [quotes.of(prices.heal_price, count, rules) for count in wounds],
    }
    extras = {what: sum(bill.sp for bill in each if bill) for what, each in bills.items()}
    if told := " and ".join(f"{what} ({shown(sp)} SP)" for what, sp in extras.items() if sp):
        yield f"The plan leaves out what adds no strength: {told}."
