"""Buying and selling units, with an acquisition roll where the rules ask for one."""

from typing import Annotated

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.base.exact import shown, signed
from warchest.battletech.designs import (
    GRADE_NAMES,
    TYPE_NAMES,
    Design,
    DesignOrName,
    UnitType,
    WeightClass,
    looked_up,
)
from warchest.battletech.measures import weight_class
from warchest.journal import Decision, Flag, Line, Unasked
from warchest.systems.chaos import calendars, prices
from warchest.systems.chaos.bills import pay, receive
from warchest.systems.chaos.editions import WARCHEST_POINTS, Job
from warchest.systems.chaos.effects import OfferSet, UnitLeft
from warchest.systems.chaos.orders import Ref, SharedSpending, UnitSpending
from warchest.systems.chaos.quotes import Quotes
from warchest.systems.chaos.rules import ChaosRules
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.units import NewUnit, titled

ACQUISITION = "acquisition"


class _Purchase(SharedSpending, NewUnit):
    def buy(self, force: Force, ref: Ref, design: Design) -> Decision:
        unit = self.new_unit(force, ref, design)
        yield from pay(
            force,
            ref,
            f"Bought {titled(unit)}",
            prices.list_price(design, ref.rules),
            Job("buy", unit, is_listed=True),
        )
        yield from self.join(force, unit)
        if design.is_same(force.offer):
            yield OfferSet(force=force.id)


class Buy(_Purchase):
    """Buy a unit at its list price."""

    kind = "chaos.buy"
    words = "buy"
    heading = "Buy a unit"
    positional = ("design",)

    design: DesignOrName

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        design = looked_up(self.design)
        if not design.is_same(force.offer):
            calendars.require_built(force, design, ref)
        if ref.rules.market.roll and not design.is_same(force.offer):
            way_out = f"Search the market for it ({shown(ref.rules.market.fee)} SP), then accept the offer."
            ref.refuse("Buying takes a roll", f"No {design.name} is on offer.", way_out, field="design")
        return self.buy(force, ref, design)


def acquisition_target(
    design: Design, rules: ChaosRules, *, general: bool, location: int = 0
) -> tuple[int, str]:
    """What 2d6 must reach, and the working."""
    market, class_ = rules.market, weight_class(design, rules)
    availability = design.availability or market.unknown_availability
    base = market.availability.get(availability, 0)
    modifiers = {
        class_ or "": market.weight_class.get(class_, 0) if class_ else 0,
        "vehicle": market.vehicle if design.type in ("vehicle", "vtol") else 0,
        "general search": market.general_search if general else 0,
        "location": location,
    }
    target = base + sum(modifiers.values())
    terms = "".join(f", {signed(amount)} {why}" for why, amount in modifiers.items() if amount)
    return target, rules.marked(
        "market.availability", f"needed {target}: {base} for availability {availability}{terms}"
    )


class SearchMarket(SharedSpending):
    """Pay for an acquisition roll: for one design, or more easily for any of a type and weight class."""

    kind = "chaos.market-search"
    heading = "Search the market"
    family = WARCHEST_POINTS
    words = "market search"
    positional = ("design",)

    design: DesignOrName | None = Field(None, description="Leave out for a general search.")
    type: UnitType = "mech"
    weight_class: Annotated[WeightClass | None, Flag("class")] = None
    location: int = Field(0, ge=-12, le=12, description="The GM's modifier to the number needed.")
    candidate: Annotated[Design | None, Unasked()] = Field(None, description="Drawn by Warchest.")

    def is_for_owners(self, force: Force) -> bool:
        return not self.location

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        design = looked_up(self.design) if self.design else self.candidate
        sought = (
            design.name
            if self.design and design
            else f"any {self.weight_class or ''} {TYPE_NAMES[self.type]}"
        )
        sought = " ".join(sought.split())
        if design is None:
            by_now = f" that is built by {force.year}" if force.date else ""
            raise Impossible(f"The catalogue does not hold {sought}{by_now}.", field="type")
        calendars.require_built(force, design, ref)
        if not ref.rules.market.roll:
            ref.refuse("No acquisition roll", "Under these rules buying takes no roll.", "Buy it outright.")
        # Told before the roll, so that the GM sees one that a player has asked for.
        location = [f"location: {signed(self.location)} to the number needed"] if self.location else []
        fee = prices.Price(ref.rules.market.fee, ("each acquisition roll, hit or miss", *location))
        yield from pay(force, ref, f"Searched the market for {sought}", fee)
        if force.offer:
            yield from _decline(force, unasked=True)
        target, working = acquisition_target(
            design, ref.rules, general=not self.design, location=self.location
        )
        rolled = ref.roll("2d6", force.id, ACQUISITION, "the acquisition roll")
        if rolled < target:
            yield Line(text=f"Rolled {rolled}: nothing is on offer", working=(working,))
            return
        price = prices.list_price(design, ref.rules)
        text = f"Rolled {rolled}: {design.name} is on offer at {shown(price.sp)} SP until the next track"
        yield Line(text=text, working=(working, *price.working))
        yield OfferSet(force=force.id, design=design)


def _offer(force: Force) -> Design:
    if force.offer is None:
        raise Impossible("Nothing is on offer. Search the market first.")
    return force.offer


def _decline(force: Force, *, unasked: bool = False) -> Decision:
    yield Line(text=f"Declined the {_offer(force).name}", warning=unasked)
    yield OfferSet(force=force.id)


class AcceptOffer(_Purchase):
    """Buy what the last search found."""

    kind = "chaos.market-accept"
    heading = "Buy what the search found"
    family = WARCHEST_POINTS
    words = "market accept"

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        return self.buy(force, ref, _offer(force))


class DeclineOffer(SharedSpending):
    """Turn down what the last search found."""

    kind = "chaos.market-decline"
    heading = "Turn down what the search found"
    family = WARCHEST_POINTS
    words = "market decline"

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        return _decline(force)


class Sell(UnitSpending):
    """Sell a unit or a wreck."""

    kind = "chaos.sell"
    words = "sell"
    heading = "Sell a unit"
    positional = ("unit",)

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        unit = force.unit(self.unit)
        if unit.supplemental:
            ref.refuse("Supplemental units", f"{unit.name} is lent, not owned.", "Remove it to hand it back.")
        price = prices.sale_price(unit.design, unit.grade, ref.rules)
        yield from receive(
            force, ref, f"Sold {unit.name} ({GRADE_NAMES[unit.grade]})", price, Job("sell", unit)
        )
        if unit.keep:
            yield Line(text=f"{unit.name} is marked to keep", warning=True)
        if (
            unit.grade not in ("intact", "obliterated")
            and (choice := Quotes().of(prices.compare, unit, ref.rules))
            and choice.gain > 0
        ):
            yield Line(
                text=f"Repairing it first would have paid {shown(choice.gain)} SP more",
                working=choice.told(),
                warning=True,
            )
        yield UnitLeft(force=force.id, unit=unit.id)
