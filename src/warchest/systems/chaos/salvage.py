"""Claiming what the enemy left on the field."""

from collections.abc import Iterator
from dataclasses import replace

from warchest.base.exact import shown
from warchest.battletech.condition import assessed
from warchest.battletech.designs import Grade, looked_up
from warchest.battletech.units import Unit
from warchest.journal import Decision, Line
from warchest.systems.chaos import prices
from warchest.systems.chaos.effects import UnitJoined
from warchest.systems.chaos.orders import Ref
from warchest.systems.chaos.quotes import Quotes
from warchest.systems.chaos.reports import Report
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.stored import StoredUnit
from warchest.systems.chaos.tracks import Track, Victory
from warchest.systems.chaos.units import free_name


def require_the_field(track: Track, victory: Victory | None, ref: Ref) -> None:
    if victory == "none":
        ref.refuse("Salvage needs a victory", "Without a victory the field is the enemy's.", field="salvage")
    if not track.salvage:
        ref.refuse("No salvage", f"{track.name} allows no salvage.", field="salvage")


def require_a_wreck(name: str, grade: Grade, ref: Ref) -> None:
    if grade not in ref.rules.salvage.grades:
        cause = f"Only {' and '.join(ref.rules.salvage.grades)} units are claimed, and {name} is {grade}."
        ref.refuse("Salvage grades", cause, "If it gave itself up, list it as surrendered.", field="salvage")


def claimed(report: Report, track: Track, victory: Victory | None, ref: Ref) -> Iterator[Unit]:
    """A unit that surrendered can be claimed at any grade [ruling]."""
    if report.salvage or report.surrendered:
        require_the_field(track, victory, ref)
    for how, wrecks in ("salvage", report.salvage), ("surrendered", report.surrendered):
        for wreck in wrecks:
            design = looked_up(wreck.design)
            if how == "salvage":
                require_a_wreck(f"the {design.name}", wreck.grade, ref)
            condition = assessed(design, wreck.grade, wreck.troopers_lost, wreck.suits_damaged, ref.rules)
            id_ = ref.new_id(f"{how}-{wreck.key}")
            yield Unit(id_, design.name, design, sheet=wreck.sheet, **condition._asdict())


def bring_home(force: Force, wreck: Unit, ref: Ref) -> Decision:
    unit = replace(wreck, name=free_name(force, wreck.design))
    quotes = Quotes()
    sale = quotes.of(prices.sale_price, unit.design, unit.grade, ref.rules)
    choice = None if unit.grade in ("intact", "obliterated") else quotes.of(prices.compare, unit, ref.rules)
    worth = f", which would sell for {shown(sale.sp)} SP" if sale else ""
    yield Line(
        text=f"Salvaged {unit.name} ({unit.grade}){worth}",
        working=(*(sale.working if sale else ()), *(choice.told() if choice else ()), *quotes.troubles),
    )
    yield UnitJoined(force=force.id, unit=StoredUnit.of(unit))
