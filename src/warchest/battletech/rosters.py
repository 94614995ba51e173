"""A force's machines and people."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from warchest.base.dates import year_of
from warchest.base.errors import found
from warchest.battletech.rules import Formation
from warchest.battletech.units import Pilot, Unit


@dataclass
class Roster:
    id: str
    name: str
    formation: Formation = "lance"
    date: str = ""  # on its own calendar
    commander: str = ""
    units: dict[str, Unit] = field(default_factory=dict)
    pilots: dict[str, Pilot] = field(default_factory=dict)

    @property
    def year(self) -> int | None:
        return year_of(self.date)

    def unit(self, id_: str) -> Unit:
        return found(self.units.get(id_), "That unit is not on the roster.")

    def pilot(self, id_: str) -> Pilot:
        return found(self.pilots.get(id_), "That pilot is not on the roster.")

    def unit_of(self, pilot: Pilot) -> Unit | None:
        return next((unit for unit in self.units.values() if unit.pilot == pilot.id), None)

    def owned(self) -> Iterator[Unit]:
        return (unit for unit in self.units.values() if not unit.supplemental)

    def players_of(self, pilot: Pilot) -> tuple[str, str]:
        unit = self.unit_of(pilot)
        return pilot.player, unit.player if unit else ""


class Deployment(NamedTuple):
    """The units that a roster has put into one battle."""

    roster: Roster
    units: Sequence[Unit]
