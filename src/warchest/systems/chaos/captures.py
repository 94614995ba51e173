"""Units and pilots that one force takes from another in battle. They keep their names, damage and history."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from warchest.base.errors import Impossible, found
from warchest.battletech.designs import worse
from warchest.battletech.units import Pilot, PilotStatus, Unit
from warchest.journal import Decision, Line
from warchest.systems.chaos import salvage, transfers
from warchest.systems.chaos.battles import Battle
from warchest.systems.chaos.editions import AnyRef
from warchest.systems.chaos.reports import Ending, Report
from warchest.systems.chaos.state import Chaos, Force

TAKE_NOTHING = "Report each fallen enemy as left a wreck, and none as salvaged or surrendered."


class Capture(NamedTuple):
    loser: Force
    taker: Force
    unit: Unit
    pilot: Pilot | None
    ending: Ending

    @property
    def takes_the_unit(self) -> bool:
        return self.ending.fate in ("salvaged", "surrendered")


def taker_of(ending: Ending, side: Sequence[str]) -> str:
    if ending.taken_by not in (None, *side):
        raise Impossible("Only a force on the other side can take it.", field="enemies")
    return ending.taken_by or side[0]


def captures_in(report: Report, force: Force, battle: Battle, state: Chaos) -> list[Capture]:
    own, rivals, captures = battle.side_of(force.id), battle.rivals_of(force.id), []
    for endings, losers, takers in (report.enemies, rivals, own), (report.taken, own, rivals):
        holders = {id_: it for it in map(state.force, losers) for id_ in it.units}
        for id_, ending in endings.items():
            loser = found(holders.get(id_), "That unit is not on that side of the battle.")
            unit, taker = loser.unit(id_), state.force(taker_of(ending, takers))
            captures.append(Capture(loser, taker, unit, loser.pilots.get(unit.pilot), ending))
    return captures


def as_reported(report: Report, capture: Capture, lost_crew: PilotStatus | None) -> Report:
    """The report, with this ending among what its loser says of the unit and its pilot."""
    unit, pilot, ending = capture.unit, capture.pilot, capture.ending
    outcome = ending.outcome_for(unit)
    if capture.takes_the_unit and unit.id in report.recovered:
        raise Impossible(f"{unit.name} cannot be both recovered and taken.", field="recovered")
    if ending.takes_prisoner and not pilot:
        raise Impossible(f"{unit.name} has no pilot to be taken prisoner.", field="enemies")
    fate = "captured" if ending.takes_prisoner else lost_crew if ending.fate == "salvaged" else None
    outcome = outcome.but(
        grade=ending.grade
        or report.damage.get(unit.id)
        or (None if unit.id in report.pips else outcome.grade),
        pilot_fate=fate if ending.takes_prisoner else report.fates.get(unit.pilot, fate),
        # One that is taken must first be kept from being lost with the field.
        ruling="recovered" if capture.takes_the_unit or ending.fate == "escaped" else None,
    )
    said = Report.stating({unit.id: outcome}, capture.loser)
    merged = {
        name: getattr(report, name) | it if isinstance(it, dict) else getattr(report, name) + it
        for name, it in said.items()
    }
    still_lost = tuple(id_ for id_ in report.lost if id_ != unit.id or not capture.takes_the_unit)
    return report.but(**merged | {"lost": still_lost})


def check_capture(capture: Capture, takers: Any, ref: AnyRef) -> None:
    """After the battle's damage. `takers` is the taker's share of the report."""
    unit, fate = capture.unit, capture.ending.fate
    if fate == "escaped" and worse(unit.grade, "crippled"):
        raise Impossible(f"{unit.name} cannot have escaped: it is {unit.grade}.", field="enemies")
    if capture.takes_the_unit:
        ref.rules.rewards.require_the_field(takers, ref)
    if fate == "salvaged":
        salvage.require_a_wreck(unit.name, unit.grade, ref)


def take_prisoner(capture: Capture) -> Decision:
    loser, taker, _unit, pilot, ending = capture
    if pilot and ending.takes_prisoner and pilot.id in loser.pilots:  # a hire has left by now
        if pilot.status == "dead":
            raise Impossible(f"{pilot.name} is dead, and cannot be a prisoner.", field="enemies")
        yield Line(text=f"{taker.name} holds {pilot.name} of {loser.name} prisoner")
        yield from transfers.imprison(pilot, loser, taker)
