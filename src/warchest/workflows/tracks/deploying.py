"""A first deployment for the Briefing, and what the GM should know of one before it is paid for."""

import math
from itertools import chain, zip_longest

from warchest.base.exact import Number, shown
from warchest.battletech.condition import fieldable
from warchest.battletech.measures import UNITS_OF, counting, size_told, total
from warchest.battletech.rules import Measure
from warchest.battletech.units import Unit
from warchest.systems.chaos.battles import Sortie
from warchest.systems.chaos.editions import Edition
from warchest.systems.chaos.rules import ChaosRules
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.tracks import Track


def _size(unit: Unit, force: Force, track: Track, measure: Measure, rules: ChaosRules) -> Number:
    return total(counting([unit], lent_too=track.count_supplemental), force, measure, rules)


def first_plan(force: Force, id_: str, state: Chaos, rules: Edition) -> Sortie:
    """Every unit that can fight and still fits under the cap, from each player's or lance's in turn."""
    track = state.track(id_)
    measure, role = track.measure_under(rules), rules.schedule.usual_role(force, id_)
    room, deployed = rules.brief(force, Sortie(track=id_, measure=measure), state).cap, set()
    hands: dict[str, list[Unit]] = {}
    for unit in fieldable(force, rules):
        hands.setdefault(unit.player or unit.lance, []).append(unit)
    for unit in filter(None, chain(*zip_longest(*hands.values()))):
        if (size := _size(unit, force, track, measure, rules)) <= room:
            room -= size
            deployed.add(unit.id)
    return Sortie(
        track=id_, measure=measure, role=role, deployed=tuple(id_ for id_ in force.units if id_ in deployed)
    )


def idle_players(force: Force, plan: Sortie, rules: ChaosRules) -> list[str]:
    """Those who have a unit that can fight, and none deployed."""
    playing = {force.unit(id_).player for id_ in plan.deployed}
    return list(
        dict.fromkeys(u.player for u in fieldable(force, rules) if u.player and u.player not in playing)
    )


def tight_cap(force: Force, plan: Sortie, state: Chaos, rules: Edition) -> str:
    """Says so, with the share that would mend it, where the cap has no room for two units or one each."""
    track, measure = state.track(plan.track), plan.measure
    ready = sorted(
        ((_size(unit, force, track, measure, rules), unit) for unit in fieldable(force, rules)),
        key=lambda sized: sized[0],
    )
    smallest = {unit.player: (size, unit) for size, unit in reversed(ready) if unit.player}
    cap = rules.brief(force, plan, state).cap
    whole = total(counting(force.units.values(), lent_too=track.count_supplemental), force, measure, rules)

    trials = {"No two units fit": ready[:2], "One unit for each player does not fit": [*smallest.values()]}
    for what, sized in trials.items():
        if len(sized) > 1 and (needed := sum(size for size, _unit in sized)) > cap:
            *others, last = sorted(unit.name for _, unit in sized)
            names = f"{', '.join(others)} and {last}"
            return (
                f"{what} under the cap of {size_told(cap, measure)} {UNITS_OF[measure]}. "
                f"The smallest, {names}, come to"
                f" {shown(needed)}, which takes {math.ceil(100 * needed / whole)}% of the force."
            )
    return ""
