"""The strongest selection that really works."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from warchest.analysis.planner.actions import Rehearsal
from warchest.analysis.planner.choices import Treatment, choices_for
from warchest.analysis.planner.program import best_first
from warchest.analysis.planner.rehearsal import PointsRehearsal, rehearsed
from warchest.analysis.planner.strength import will_have_a_unit
from warchest.base.exact import Number
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.warchest_points import purse
from warchest.systems.chaos.warchest_points.rules import PointsRules

_PATIENCE = 200  # selections that may fail by rounding, times the units in each


class Found(NamedTuple):
    """`doubt` is how much more strength a plan that was missed could have: 0 where none was."""

    best: Rehearsal | None
    doubt: Number = 0


def strongest(force: Force, rules: PointsRules, fee: int, kept: Collection[str]) -> Found:
    units = [
        choices_for(unit, force, rules, for_sale=not unit.supplemental and unit.id not in kept)
        for unit in force.units.values()
    ]
    sure: Rehearsal | None = PointsRehearsal(force, rules) if purse.means(force, rules) >= fee else None
    for failures, selection in enumerate(best_first(units, force, fee, rules) if units else ()):
        if sure and selection.strength <= sure.strength:
            break
        if rehearsal := rehearsed(selection, force, fee, rules):
            return Found(rehearsal if will_have_a_unit(rehearsal.force, rules) else sure)
        giving_up = (failures + 1) * len(units) >= _PATIENCE
        if giving_up or not failures:
            sure = max(
                filter(None, (sure, _with_a_margin(units, force, fee, rules))), key=_strength, default=None
            )
        if giving_up:
            return Found(sure, selection.strength - (sure.strength if sure else 0))
    return Found(sure)


def _strength(rehearsal: Rehearsal) -> Number:
    return rehearsal.strength


def _with_a_margin(
    units: Sequence[Sequence[Treatment]], force: Force, fee: int, rules: PointsRules
) -> Rehearsal | None:
    """Rounding loses under 1 SP a sale, so the last of these margins always covers it."""
    for margin in 2, 6, len(units):
        if (selection := next(best_first(units, force, fee, rules, margin), None)) is None:
            break
        if rehearsal := rehearsed(selection, force, fee, rules):
            return rehearsal if will_have_a_unit(rehearsal.force, rules) else None
    return None
