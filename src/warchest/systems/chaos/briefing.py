"""The figures of a deployment: its cap, the opposition's budget, mapsheets and initiative."""

from collections.abc import Sequence
from typing import NamedTuple

from warchest.base.exact import Number, counted, shown
from warchest.battletech.condition import initiative_bonus
from warchest.battletech.measures import UNITS_OF, counting, formations, share, total
from warchest.battletech.rules import Measure
from warchest.battletech.units import Unit
from warchest.systems.chaos.battles import Battle
from warchest.systems.chaos.rules import ChaosRules
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.tracks import Track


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
        alone = "; one unit may always deploy [ruling]" * (self.deployed > self.cap and not self.over_cap)
        return (
            f"cap: {self.cap_working}; deployed {shown(self.deployed)} {UNITS_OF[self.measure]}{alone}",
            *([f"opposition: {self.opposition_working}"] if opposition else []),
            f"{counted(self.mapsheets, 'mapsheet')}; initiative +{self.initiative}",
        )


def brief(force: Force, track: Track, units: Sequence[Unit], measure: Measure, rules: ChaosRules) -> Briefing:
    """The opposition is a share of what was deployed, never of the whole force."""
    whole, counted_in = (
        counting(it, lent_too=track.count_supplemental) for it in (force.units.values(), units)
    )
    cap, cap_working = share(track.deploy_percent, total(whole, force, measure, rules), measure)
    deployed = total(counted_in, force, measure, rules)
    over_cap = deployed > cap and len(counted_in) > 1  # one unit may always deploy [ruling]
    return Briefing(
        measure,
        cap,
        cap_working,
        deployed,
        over_cap,
        *share(track.opfor_percent, deployed, measure),
        track.mapsheets or formations(units, force, rules),
        initiative_bonus(force.pilots[unit.pilot] for unit in units if unit.pilot),
    )


def opposition_to(battle: Battle, state: Chaos, measure: Measure, rules: ChaosRules) -> tuple[Number, str]:
    """The OpFor's budget and its working. Allies' deployments add up [ruling]."""
    track, deployed = state.track(battle.track), list[Number]()
    for id_, sortie in battle.sorties.items():
        force = state.force(id_)
        units = counting(map(force.unit, sortie.deployed), lent_too=track.count_supplemental)
        deployed.append(total(units, force, measure, rules))
    return share(track.opfor_percent, sum(deployed), measure)
