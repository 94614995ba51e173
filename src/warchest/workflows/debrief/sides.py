"""One side of a shared battle as a debrief takes it: a single force, which faces its rivals as an OpFor."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from warchest.base.names import folded
from warchest.battletech.enemies import Enemy, OpFor
from warchest.battletech.units import Pilot, Unit
from warchest.systems.chaos.state import Chaos, Force

_NO_PILOT = Pilot("", "", 4, 5)


class Side(NamedTuple):
    """`force` has the id of the first of `forces`, and the units and pilots of them all."""

    force: Force
    forces: tuple[Force, ...]
    rivals: tuple[Force, ...]


def side_of(state: Chaos, force: Force, *, leads: bool = False) -> Side:
    """The force that was named first leads, unless this one `leads`."""
    battle = force.battle
    if battle is None or not battle.is_shared:
        return Side(force, (force,), ())
    ids = dict.fromkeys((*([force.id] if leads else []), *battle.side_of(force.id)))
    forces, rivals = tuple(map(state.force, ids)), tuple(map(state.force, battle.rivals_of(force.id)))
    lead, sorties = forces[0], [battle.sorties[it.id] for it in forces]
    sortie = sorties[0].but(deployed=tuple(id_ for it in sorties for id_ in it.deployed))
    opfor = _as_an_opfor(rivals, battle.track) if rivals else battle.opfor
    whole = replace(
        lead,
        name=named(forces),
        units=_units(forces),
        pilots={id_: pilot for it in forces for id_, pilot in it.pilots.items()},
        battle=battle.with_sortie(lead.id, sortie).but(opfor=opfor),
    )
    return Side(whole, forces, rivals)


def named(forces: Sequence[Force]) -> str:
    return " and ".join(force.name for force in forces)


def _units(forces: Sequence[Force]) -> dict[str, Unit]:
    """Allies' lances say whose they are, and so does a name that two of them use."""
    if len(forces) == 1:
        return forces[0].units
    uses = Counter(folded(unit.name) for force in forces for unit in force.units.values())
    return {
        id_: replace(
            unit,
            name=f"{unit.name:.150} ({force.name:.40})" if uses[folded(unit.name)] > 1 else unit.name,
            lance=f"{force.name}: {unit.lance}" if unit.lance else force.name,
        )
        for force in forces
        for id_, unit in force.units.items()
    }


def _as_an_opfor(forces: Sequence[Force], track: str) -> OpFor:
    units = _units(forces)
    enemies = (
        Enemy(key=id_, unit=units[id_], pilot=force.pilots.get(units[id_].pilot, _NO_PILOT))
        for force in forces
        for id_ in (force.sortie.deployed if force.sortie else ())
    )
    return OpFor(track=track, enemies=tuple(enemies), revealed=True)
