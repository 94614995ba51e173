"""The figures of a deployment: its cap, the opposition's budget, mapsheets and initiative."""

from typing import NamedTuple

from warchest.base.exact import Number, counted, shown
from warchest.battletech.measures import UNITS_OF
from warchest.battletech.rules import Measure


class Briefing(NamedTuple):
    measure: Measure
    cap: Number
    cap_working: str
    deployed: Number
    over_cap: bool
    opposition: Number
    opposition_working: str
    mapsheets: int
    initiative: int

    def told(self, *, opposition: bool = True) -> tuple[str, ...]:
        is_alone = self.deployed > self.cap and not self.over_cap
        alone = "; one unit may always deploy [ruling]" if is_alone else ""
        return (
            f"cap: {self.cap_working}; deployed {shown(self.deployed)} {UNITS_OF[self.measure]}{alone}",
            *([f"opposition: {self.opposition_working}"] if opposition else []),
            f"{counted(self.mapsheets, 'mapsheet')}; initiative +{self.initiative}",
        )
