"""What a new force may start with."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from warchest.base.exact import Number, counted, shown
from warchest.battletech.measures import UNITS_OF, size_of
from warchest.battletech.units import Pilot
from warchest.journal import Decision, Line
from warchest.systems.chaos.contracts import careers
from warchest.systems.chaos.contracts.company import company_of, is_regular
from warchest.systems.chaos.contracts.rules import ContractRef, ContractRules
from warchest.systems.chaos.state import Force


class Allowance(NamedTuple):
    value: Number
    units: Number
    free_steps: int


class Fault(NamedTuple):
    rule: str
    cause: str
    excess: Number


def allowance(force: Force, rules: ContractRules) -> Allowance:
    """The number of units grows with Scale and with a reserve, as their value does [ruling]."""
    company, usual = company_of(force), rules.founding
    each = usual.value_for_both_games if usual.for_both_games else rules.limit
    value, units = each * company.scale, usual.units * company.scale
    if company.is_veteran and rules.veteran_start:
        value, units = rules.veteran_start.value, rules.veteran_start.units
    factor = 1 + (rules.regulars.reserve if is_regular(force) else 0)
    return Allowance(value * factor, units * factor, usual.free_steps + company.latecomer_steps)


def spent(force: Force, rules: ContractRules) -> Allowance:
    designs, squads = [unit.design for unit in force.owned()], rules.founding.battle_armor_for_a_mech
    return Allowance(
        sum(size_of(design, rules.opposition.measure, rules) for design in designs),
        sum(Fraction(1, squads) if design.type == "battle-armor" else 1 for design in designs),
        sum(step for pilot in _own_pilots(force) for step in _steps(force, pilot, rules)),
    )


def _own_pilots(force: Force) -> list[Pilot]:
    return [pilot for pilot in force.pilots.values() if not company_of(force).hire_of(pilot.id)]


def faults(force: Force, rules: ContractRules) -> list[Fault]:
    """Each way in which the starting roster is more than the rules give."""
    most = allowance(force, rules)
    found = (*_unit_faults(force, most, rules), *_pilot_faults(force, most, rules))
    return [fault for fault in found if fault.excess > 0]


def _unit_faults(force: Force, most: Allowance, rules: ContractRules) -> Iterator[Fault]:
    usual, measure = rules.founding, rules.opposition.measure
    designs = [unit.design for unit in force.owned()]
    value, count, _ = spent(force, rules)
    cause = (
        f"{force.name} starts with {shown(most.value)} {UNITS_OF[measure]} at most, and has {shown(value)}."
    )
    yield Fault("Starting value", cause, value - most.value)
    cause = f"{force.name} starts with {counted(int(most.units), 'unit')} at most, and has {len(designs)}."
    yield Fault("Starting units", cause, count - most.units)
    allowed = ("mech", "vehicle", "vtol", "battle-armor") if usual.vehicles else ("mech",)
    others = [design.name for design in designs if design.type not in allowed]
    kinds = "'Mechs, vehicles and battle armour" if usual.vehicles else "'Mechs"
    yield Fault("Starting types", f"A force starts with {kinds} only, not {', '.join(others)}.", len(others))


def _pilot_faults(force: Force, most: Allowance, rules: ContractRules) -> Iterator[Fault]:
    pilots = _own_pilots(force)
    steps = [step for pilot in pilots for step in _steps(force, pilot, rules)]
    cause = (
        f"{force.name} has {counted(most.free_steps, 'free skill step')}, and its pilots take {sum(steps)}."
    )
    yield Fault("Free skill steps", cause, sum(steps) - most.free_steps)
    on_one = rules.founding.steps_on_one_skill
    cause = f"Only {counted(on_one, 'free step')} may go on one skill of one pilot."
    yield Fault("Free steps on one skill", cause, max(steps, default=0) - on_one if most.free_steps else 0)
    seats = max(int(most.units), len(list(force.owned())))
    cause = f"{force.name} starts with {counted(seats, 'pilot')} at most [ruling]."
    yield Fault("Starting pilots", cause, len(pilots) - seats)
    gifted = [pilot.name for pilot in pilots if _has_more(force, pilot, rules)]
    cause = f"Pilots start with no abilities, Edge or command bonus of their own, unlike {', '.join(gifted)}."
    yield Fault("Starting abilities", cause, len(gifted))


def _steps(force: Force, pilot: Pilot, rules: ContractRules) -> list[int]:
    due, game = careers.attained(force, pilot, rules), rules.game
    return [max(due[skill] - game.level(pilot, skill), 0) for skill in game.skill_names]


def _has_more(force: Force, pilot: Pilot, rules: ContractRules) -> bool:
    due = careers.attained(force, pilot, rules)
    return len(pilot.abilities) > due["abilities"] or pilot.edge > due["tokens"] or pilot.command > 0


def within_the_allowance(force: Force, change: Decision, ref: ContractRef) -> Decision:
    """The GM may be entering a force that has a past, and so is only warned."""
    before = {fault.rule: fault.excess for fault in faults(force, ref.rules)}
    yield from change
    for rule, cause, excess in faults(force, ref.rules) if force.setting_up else ():
        if excess > before.get(rule, 0):
            ref.refuse_a_player(rule, cause, "Only the GM can allow more.")
            yield Line(text=cause, warning=True)
