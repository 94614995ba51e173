"""Putting units and pilots back in order: repairs, rearming, reconfiguring and healing."""

import math
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from warchest.base.errors import Impossible, WayOut
from warchest.base.exact import Exact, counted
from warchest.base.names import folded, unused
from warchest.base.records import Count, Positive
from warchest.battletech.condition import assessed, condition_of, require_active
from warchest.battletech.designs import Design, DesignOrName, TechLevel, is_graded, looked_up
from warchest.battletech.record_sheets import BLANK, if_changed
from warchest.battletech.units import Unit
from warchest.journal import Decision, Line, Only
from warchest.systems.chaos import calendars, prices, recovery
from warchest.systems.chaos.bills import pay
from warchest.systems.chaos.editions import CONTRACTS, Job
from warchest.systems.chaos.effects import PilotChanged, UnitChanged
from warchest.systems.chaos.orders import PilotSpending, Ref, UnitSpending
from warchest.systems.chaos.quotes import Quotes
from warchest.systems.chaos.state import Force


def made_whole(force: Force, unit: Unit) -> UnitChanged:
    cleared = dict.fromkeys(
        (count for count in ("troopers_lost", "suits_damaged", "experimental_parts") if getattr(unit, count)),
        0,
    )
    whole = {"grade": "intact", "sheet": if_changed(unit.sheet, unit.sheet.repaired()), **cleared}
    return UnitChanged.model_validate({"force": force.id, "unit": unit.id, **whole})


def _repair_armour(force: Force, unit: Unit, ref: Ref) -> Decision:
    """Its grade stays, and so does the full price of repairing it [ruling]."""
    if unit.design.has_troopers:
        raise Impossible(f"Say how many of {unit.name}'s suits to repair.", field="suits")
    if (pips := unit.sheet.pips) and not pips.restorable:
        cause = f"Armour alone restores the armour lost less the structure lost, and {unit.name} has {pips}."
        raise Impossible(cause, WayOut("Repair it fully."), field="armour_only")
    armour = replace(unit, grade="minor")
    price = prices.repair_price(armour, ref.rules)
    job = Job("repair", armour, is_partial=True)
    yield from pay(force, ref, f"Repaired {unit.name}'s armour", price, job)
    yield from recovery.take_time(force, job, ref.rules)
    left = f", with {pips.rearmoured()}" if pips else ""
    yield Line(text=f"{unit.name} still {is_graded(unit.grade)}{left}")
    yield UnitChanged(force=force.id, unit=unit.id, sheet=if_changed(unit.sheet, unit.sheet.rearmoured()))


class Repair(UnitSpending):
    """Repair a unit. Battle armour and infantry can be made good a few troopers at a time."""

    kind = "chaos.repair"
    words = "repair"
    heading = "Repair a unit"
    positional = ("unit",)

    suits: Count | None = Field(None, description="Repair only this many damaged suits.")
    troopers: Count | None = Field(None, description="Replace only this many lost troopers.")
    experimental_parts: Count | None = Field(None, description="Damaged pieces of experimental equipment.")
    armour_only: Annotated[bool, Only(CONTRACTS)] = Field(
        False, description="Leave any deeper damage as it is."
    )

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        unit = force.unit(self.unit)
        if unit.grade == "intact":
            raise Impossible(f"{unit.name} is intact: there is nothing to repair.", field="unit")
        if unit.grade == "obliterated":
            ref.refuse(
                "Beyond repair",
                f"{unit.name} is obliterated [ruling].",
                "Sell it for nothing to strike it off.",
            )
        if self.armour_only and unit.grade != "minor":
            yield from _repair_armour(force, unit, ref)
            return
        job = self._job(unit)
        price = prices.repair_price(job, ref.rules)
        lost, damaged = unit.troopers_lost - job.troopers_lost, unit.suits_damaged - job.suits_damaged
        work = Job("repair", job, is_partial=bool(lost or damaged))
        yield from pay(force, ref, f"Repaired {unit.name} ({condition_of(job)})", price, work)
        yield from recovery.take_time(force, work, ref.rules)
        if lost or damaged:
            left = assessed(unit.design, None, lost, damaged, ref.rules)
            yield Line(text=f"{unit.name} is now {left}")
            sheet = if_changed(unit.sheet, unit.sheet.repaired())  # it cannot tell which troopers are back
            yield UnitChanged(
                force=force.id, unit=unit.id, experimental_parts=0, sheet=sheet, **left._asdict()
            )
        else:
            yield made_whole(force, unit)
        if (new := Quotes().of(prices.list_price, unit.design, ref.rules)) and price.sp > new.sp:
            yield Line(text=f"A new {unit.design.name} costs less, at {new.sp:,} SP", warning=True)

    def _job(self, unit: Unit) -> Unit:
        """The unit with just the damage that is to be repaired."""
        if self.experimental_parts is not None:
            unit = replace(unit, experimental_parts=self.experimental_parts)
        if self.suits is None and self.troopers is None:
            return unit
        suits, troopers = self.suits or 0, self.troopers or 0
        if suits > unit.suits_damaged or troopers > unit.troopers_lost or not suits + troopers:
            cause = f"That does not fit {unit.name}, which is {condition_of(unit)}."
            raise Impossible(cause, field="suits" if suits else "troopers")
        return replace(unit, suits_damaged=suits, troopers_lost=troopers)


class Rearm(UnitSpending):
    """Replace a unit's ammunition."""

    kind = "chaos.rearm"
    words = "rearm"
    heading = "Rearm a unit"
    positional = ("unit",)

    ammunition: TechLevel | None = Field(None, description="Its level, if not the unit's own.")
    tons: Annotated[Exact | None, Only(CONTRACTS)] = Field(
        None, description="Of ammunition used; 1 if left out. A ton that was begun counts in full."
    )

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        unit = force.unit(self.unit)
        if self.tons is not None and self.tons <= 0:
            raise Impossible("The tons of ammunition should be more than 0.", field="tons")
        yield from pay(
            force,
            ref,
            f"Rearmed {unit.name}",
            prices.rearm_price(unit.design, ref.rules, self.ammunition, math.ceil(self.tons or 1)),
            Job("rearm", unit),
        )
        if not (unit.ammo_spent or self.tons):
            yield Line(text=f"No debrief said that {unit.name} had used ammunition", warning=True)
        sheet = if_changed(unit.sheet, unit.sheet.rearmed())
        yield UnitChanged(force=force.id, unit=unit.id, ammo_spent=False, sheet=sheet)


class Reconfigure(UnitSpending):
    """Change an Omni's pods."""

    kind = "chaos.reconfigure"
    words = "reconfigure"
    heading = "Reconfigure an Omni"
    positional = ("unit",)

    to: DesignOrName | None = Field(None, description="The new configuration, so that its stats are used.")

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        unit = force.unit(self.unit)
        old, new = unit.design, looked_up(self.to) if self.to else unit.design
        if not old.omni:
            ref.refuse("Omni", f"{unit.name} is not an Omni, so it has no pods to change.", field="unit")
        if folded(new.chassis) != folded(old.chassis):
            ref.refuse("Omni chassis", f"{new.name} is not a configuration of the {old.chassis}.", field="to")
        if new != old:
            calendars.require_built(force, new, ref, "to")
        price = prices.reconfigure_price(old, ref.rules)
        # Dearer pods are paid for, or buying cheap, reconfiguring and selling would make money.
        dearer = (
            prices.sale_price(new, "intact", ref.rules).sp - prices.sale_price(old, "intact", ref.rules).sp
        )
        if dearer > 0 and ref.rules.upkeep.dearer_pods_are_paid:
            price = prices.Price(
                price.sp + dearer, (*price.working, f"+ {dearer:,} that it adds to the sale price [ruling]")
            )
        yield from pay(
            force,
            ref,
            f"Reconfigured {unit.name}{f' as {new.name}' if self.to else ''}",
            price,
            Job("reconfigure", unit),
        )
        if new != old:
            others = (other.name for other in force.units.values() if other is not unit)
            name = unused(new.name, others) if unit.name == old.name else None
            sheet = if_changed(unit.sheet, unit.sheet.reconfigured())
            yield UnitChanged(force=force.id, unit=unit.id, design=new, name=name, sheet=sheet)


def _chassis_names(design: Design) -> set[str]:
    """One that was typed in has its whole name for a chassis, so its last word may be its model."""
    shortened = "" if design.model else design.chassis.rpartition(" ")[0]
    return {folded(name) for name in (design.chassis, shortened) if name}


class ChangeVariant(UnitSpending):
    """Rebuild a unit as another variant of its chassis. It keeps its name and its history."""

    kind = "chaos.unit-variant"
    words = "unit variant"
    heading = "Change a unit's variant"
    positional = ("unit", "design")

    design: DesignOrName

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        unit, new = force.unit(self.unit), looked_up(self.design)
        old = unit.design
        if new == old:
            raise Impossible(f"{unit.name} is already a {new.name}.", field="design")
        if _chassis_names(new).isdisjoint(_chassis_names(old)) or new.type != old.type:
            ref.refuse("Same chassis", f"{new.name} is not a variant of the {old.chassis}.", field="design")
        if unit.grade != "intact":
            raise Impossible(
                f"{unit.name} {is_graded(unit.grade)}. Repair it before it is rebuilt.", field="unit"
            )
        if unit.supplemental:
            ref.refuse("Supplemental units", f"{unit.name} is lent, not owned.", field="unit")
        calendars.require_built(force, new, ref)
        yield from pay(
            force, ref, f"Rebuilt {unit.name} as a {new.name}", prices.variant_price(old, new, ref.rules)
        )
        yield UnitChanged(force=force.id, unit=unit.id, design=new, sheet=if_changed(unit.sheet, BLANK))


class Heal(PilotSpending):
    """Heal a pilot's wounds."""

    kind = "chaos.heal"
    words = "heal"
    heading = "Heal a pilot"
    positional = ("pilot", "wounds")

    wounds: Positive | None = Field(None, description="How many; all of them if left out.")

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        pilot = force.pilot(self.pilot)
        wounds = self.wounds or pilot.wounds
        require_active(pilot)
        if not 0 < wounds <= pilot.wounds:
            raise Impossible(f"{pilot.name} has {counted(pilot.wounds, 'wound')}.", field="wounds")
        what = f"Healed {pilot.name} of {counted(wounds, 'wound')}"
        job = Job("heal", pilot=pilot, wounds=wounds)
        yield from pay(force, ref, what, prices.heal_price(wounds, ref.rules), job)
        yield from recovery.take_time(force, job, ref.rules)
        yield PilotChanged(force=force.id, pilot=pilot.id, wounds=pilot.wounds - wounds)
