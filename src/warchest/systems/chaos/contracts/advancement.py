"""How pilots advance under a contract."""

from collections.abc import Iterator

from warchest.base.errors import Impossible
from warchest.base.exact import counted
from warchest.battletech.units import Pilot
from warchest.journal import Decision, Line
from warchest.systems.chaos.battles import Sortie
from warchest.systems.chaos.contracts import careers, training
from warchest.systems.chaos.contracts.company import company_of
from warchest.systems.chaos.contracts.rules import ContractRef, ContractRules
from warchest.systems.chaos.editions import Lesson, Offered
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


def offered(force: Force, pilot: Pilot, rules: ContractRules) -> Iterator[Offered]:
    """What the force can pay for. Named pilots pay for their own."""
    return (
        iter(())
        if rules.careers or company_of(force).hire_of(pilot.id)
        else training.offered(force, pilot, rules)
    )


def train(force: Force, pilot: Pilot, lesson: Lesson, ref: ContractRef) -> Decision:
    if company_of(force).hire_of(pilot.id):
        raise Impossible(f"{pilot.name} is a temporary hire, and is not the force's to train.", field="pilot")
    return (careers.train if ref.rules.careers else training.train)(force, pilot, lesson, ref)
