"""Moving a unit or a pilot from one force to another. It keeps its id, and so its history."""

from collections.abc import Generator, Iterable
from dataclasses import replace

from warchest.base.names import unused
from warchest.battletech.units import Pilot, Unit
from warchest.journal import Decision, Line
from warchest.systems.chaos.effects import (
    PilotJoined,
    PilotLeft,
    PrisonerLeft,
    PrisonerTaken,
    UnitJoined,
    UnitLeft,
)
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.stored import StoredPilot, StoredUnit
from warchest.systems.chaos.units import require_room


def _named_among(name: str, others: Iterable[Unit | Pilot], to: Force) -> Generator[Line, None, str]:
    if (free := unused(name, (other.name for other in others))) != name:
        yield Line(text=f"{to.name} already has one called {name}, so this is {free}")
    return free


def move_unit(unit: Unit, holder: Force, to: Force) -> Decision:
    """Its pilot, its lance and its player stay behind."""
    require_room(to)
    name = yield from _named_among(unit.name, to.units.values(), to)
    moved = replace(unit, name=name, pilot="", lance="", player="", keep=False, supplemental=False)
    yield UnitLeft(force=holder.id, unit=unit.id)
    yield UnitJoined(force=to.id, unit=StoredUnit.of(moved))


def move_pilot(pilot: Pilot, holder: Force, to: Force) -> Decision:
    """One of its own, or a prisoner. A prisoner who goes home has their player again."""
    name = yield from _named_among(pilot.name, to.pilots.values(), to)
    moved = replace(
        pilot, name=name, status="active", home="", player=pilot.player if pilot.home == to.id else ""
    )
    if pilot.id in holder.prisoners:
        yield PrisonerLeft(force=holder.id, prisoner=pilot.id)
    else:
        yield PilotLeft(force=holder.id, pilot=pilot.id)
    yield PilotJoined(force=to.id, pilot=StoredPilot.of(moved))


def imprison(pilot: Pilot, holder: Force, captor: Force) -> Decision:
    name = yield from _named_among(pilot.name, captor.prisoners.values(), captor)
    yield PilotLeft(force=holder.id, pilot=pilot.id)
    yield PrisonerTaken(force=captor.id, prisoner=StoredPilot.of(replace(pilot, name=name, home=holder.id)))
