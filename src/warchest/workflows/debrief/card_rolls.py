"""The rolls that a destroyed Alpha Strike unit takes on a debrief, and having the product make them."""

from collections.abc import Callable
from contextlib import suppress

from warchest.base.errors import Impossible
from warchest.battletech import card_damage
from warchest.battletech.designs import worse
from warchest.battletech.outcomes import UnitOutcome
from warchest.battletech.pips import UNMARKED
from warchest.battletech.rules import Cards
from warchest.battletech.units import Unit
from warchest.dice import SeededDice, Wanted
from warchest.workflows.debrief.debriefs import Debrief


def rolls_for(unit: Unit, report: UnitOutcome, rules: Cards) -> list[str]:
    """The fields of its `Pips` that hold a roll which it needs, whether or not that has been made."""
    wanted: list[str] = []

    def asking(field: str) -> Callable[[], int]:
        def roll() -> int:
            wanted.append(field)
            return 0

        return roll

    if report.pips is None or unit.design.has_troopers:
        return wanted
    pips = report.pips.on_top_of(unit.sheet.pips or UNMARKED).but(wreck_roll=None, crew_roll=None)
    with suppress(Impossible):  # the summary says why it cannot be graded
        if worse(report.grade or card_damage.grade_by_card(unit, report, rules), "crippled"):
            if not report.grade:
                card_damage.wreck_of(unit.design, pips, rules, asking("wreck_roll"))
            if not (report.wounds or report.pilot_fate):
                card_damage.crew_of(pips, rules, asking("crew_roll"))
    return wanted


def with_roll(debrief: Debrief, wanted: Wanted) -> Debrief | None:
    """With the roll that closing the books would make. None where it is for another person to report."""
    total = SeededDice(debrief.campaign.seed).roll(wanted).total
    for unit in filter(debrief.may_report, debrief.units):
        if wanted.subject in (unit.id, unit.pilot):
            report = debrief.reports[unit.id]
            field = "wreck_roll" if wanted.subject == unit.id else "crew_roll"
            return debrief.with_report(
                unit.id, report.but(pips=(report.pips or UNMARKED).but(**{field: total}))
            )
    for enemy in debrief.sheet.enemies:
        if enemy.key == wanted.subject and enemy.pips and not debrief.rivals:
            return debrief.with_enemies([enemy.but(pips=enemy.pips.but(wreck_roll=total))])
    return None
