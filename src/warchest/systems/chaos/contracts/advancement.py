"""How pilots advance under a contract."""

from warchest.base.exact import counted
from warchest.journal import Decision, Line
from warchest.systems.chaos.battles import Sortie
from warchest.systems.chaos.contracts.rules import ContractRules
from warchest.systems.chaos.effects import ExperienceGained
from warchest.systems.chaos.state import Force


def award(force: Force, sortie: Sortie, rules: ContractRules) -> Decision:
    """A track earns no XP, but kills are counted."""
    kills = {pilot.id: pilot for id_ in sortie.kills if (pilot := force.pilots.get(id_))}
    if kills:
        yield Line(
            text="Kills",
            working=tuple(f"{it.name}: {counted(sortie.kills[it.id], 'kill')}" for it in kills.values()),
        )
        yield from (ExperienceGained(force=force.id, pilot=id_, kills=sortie.kills[id_]) for id_ in kills)
