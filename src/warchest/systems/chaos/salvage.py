"""Claiming what the enemy left on the field."""

from collections.abc import Iterator

from warchest.battletech.condition import assessed
from warchest.battletech.designs import Grade, is_graded, looked_up
from warchest.battletech.units import Unit
from warchest.systems.chaos.orders import Ref
from warchest.systems.chaos.reports import Report


def require_a_wreck(name: str, grade: Grade, ref: Ref) -> None:
    if grade not in ref.rules.salvage.grades:
        cause = (
            f"Only {' and '.join(ref.rules.salvage.grades)} units are claimed, and {name} {is_graded(grade)}."
        )
        ref.refuse("Salvage grades", cause, "If it gave itself up, list it as surrendered.", field="salvage")


def claimed(report: Report, ref: Ref) -> Iterator[Unit]:
    """A unit that surrendered can be claimed at any grade [ruling]."""
    for how, wrecks in ("salvage", report.salvage), ("surrendered", report.surrendered):
        for wreck in wrecks:
            design = looked_up(wreck.design)
            ref.rules.game.require_value(design)
            if how == "salvage":
                require_a_wreck(f"the {design.name}", wreck.grade, ref)
            condition = assessed(design, wreck.grade, wreck.troopers_lost, wreck.suits_damaged, ref.rules)
            id_ = ref.new_id(f"{how}-{wreck.key}")
            yield Unit(id_, design.name, design, sheet=wreck.sheet, **condition._asdict())
