"""The result's part of a battle between forces: each side states its own victory or score, and objectives."""

from collections.abc import Iterator
from typing import Any

from warchest.systems.chaos.reports import Report
from warchest.workflows.debrief.debriefs import Debrief
from warchest.workflows.debrief.disagreements import Concession, Disagreement


def of_the_rivals(rivals: Debrief) -> dict[str, Any]:
    """Their result, as fields of the first side's report."""
    sheet = rivals.sheet
    return {
        "enemy_victory": rivals.merge.victory,
        "enemy_objectives": sheet.objectives,
        "enemy_points": sheet.points,
    }


def for_the_rivals(report: Report) -> dict[str, Any]:
    """The other way: what a recorded report states for the rivals, as fields of a report of their own."""
    said = vars(report)
    stated = {"victory": report.enemy_victory or (said["victory"] and "none")}
    return stated | ({"suggested": None} if "suggested" in said else {})


def differences(first: Debrief, second: Debrief) -> Iterator[Disagreement]:
    sides, overruled = (first, second), first.sheet.overrule or second.sheet.overrule
    if first.merge.victory == second.merge.victory == "total" and not overruled:
        yield Disagreement(
            "total victory",
            f"{first.force.name} and {second.force.name} both claim a total victory. Only one can have it.",
            {side.force.id: _stating(victory="partial") for side in sides},
        )
    if first.sheet.agreed != second.sheet.agreed:
        does, does_not = sides if first.sheet.agreed else sides[::-1]
        yield Disagreement(
            f"agreed {does.force.id}",
            f"{does.force.name} says that the game ended by agreement, but {does_not.force.name} does not.",
            {does.force.id: _stating(agreed=False), does_not.force.id: _stating(agreed=True)},
        )
    if first.merge.finishes != second.merge.finishes:
        ends, goes_on = sides if first.merge.finishes else sides[::-1]
        yield Disagreement(
            f"last battle {ends.force.id}",
            f"{ends.force.name} says that the track ends here, but {goes_on.force.name} does not.",
            {ends.force.id: _stating(last_battle=False), goes_on.force.id: _stating(last_battle=True)},
        )


def _stating(**fields: object) -> Concession:
    return lambda side: side.with_sheet(side.sheet.but(**fields))
