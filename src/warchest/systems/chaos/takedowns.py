"""Who brought down whom."""

from collections import Counter
from collections.abc import Sequence

from warchest.base.errors import Impossible, found
from warchest.battletech.units import Pilot, Unit
from warchest.journal import Decision, Line
from warchest.systems.chaos.battles import Battle
from warchest.systems.chaos.effects import BroughtDown
from warchest.systems.chaos.orders import Ref
from warchest.systems.chaos.reports import Report
from warchest.systems.chaos.state import Chaos
from warchest.systems.chaos.stored import StoredCombatant


def _combatant(unit: Unit, pilot: Pilot | None, force: str) -> StoredCombatant:
    rider = {"pilot": pilot.id, "pilot_name": pilot.name} if pilot else {}
    return StoredCombatant(name=unit.name, force=force, unit=unit.id, design=unit.design.name, **rider)


def takedowns_in(report: Report, battle: Battle, state: Chaos) -> list[BroughtDown]:
    if not (report.downed or report.strangers_downed or report.downed_by_strangers):
        return []
    present = {
        it.id: _combatant(it.unit, it.pilot, "") for it in (battle.opfor.enemies if battle.opfor else ())
    }
    for force in map(state.force, battle.forces):
        units = map(force.unit, battle.sorties[force.id].deployed)
        present |= {unit.id: _combatant(unit, force.pilots.get(unit.pilot), force.id) for unit in units}

    def on_the_field(id_: str) -> StoredCombatant:
        return found(
            present.get(id_), "Only a unit that is deployed can bring another down, or be brought down."
        )

    victims = [(on_the_field(victim), by) for victim, by in report.downed.items()]
    victims += [(StoredCombatant(name=name), by) for name, by in report.strangers_downed.items()]
    takedowns = [BroughtDown(track=battle.track, victim=it, by=on_the_field(by)) for it, by in victims]
    for victim, name in report.downed_by_strangers.items():
        if victim in report.downed:
            raise Impossible(
                f"{on_the_field(victim).name} is brought down twice.", field="downed_by_strangers"
            )
        takedowns.append(
            BroughtDown(track=battle.track, victim=on_the_field(victim), by=StoredCombatant(name=name))
        )
    for it in takedowns:
        if (it.victim.force in battle.sides[0]) == (it.by.force in battle.sides[0]):
            raise Impossible(f"{it.victim.name} and {it.by.name} are on the same side.", field="downed")
    return takedowns


def with_their_kills(report: Report, takedowns: Sequence[BroughtDown], battle: Battle, ref: Ref) -> Report:
    """A pilot has at least as many kills as victims of the types that count."""
    if not takedowns:
        return report
    units = {it.id: it.unit for it in (battle.opfor.enemies if battle.opfor else ())}
    units |= {id_: it for force in map(ref.state.force, battle.forces) for id_, it in force.units.items()}
    counting = (
        it.by
        for it in takedowns
        if it.victim.unit and units[it.victim.unit].design.type in ref.rules.experience.kill_types
    )
    victims = Counter(by.pilot for by in counting if by.force and by.pilot)
    return report.but(kills=dict(Counter(report.kills) | victims))


def record(takedowns: Sequence[BroughtDown]) -> Decision:
    if takedowns:
        told = tuple(f"{it.by.pilot_name or it.by.name} brought down {it.victim.name}" for it in takedowns)
        yield Line(text="Brought down", working=told)
        yield from takedowns
