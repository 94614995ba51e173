"""The Battlefield Support Points that a side has for the enemy's better pilots."""

import math
from collections.abc import Iterable
from fractions import Fraction

from warchest.base.exact import Number
from warchest.battletech.units import Pilot
from warchest.systems.chaos.battles import Battle
from warchest.systems.chaos.contracts import careers
from warchest.systems.chaos.contracts.company import company_of
from warchest.systems.chaos.contracts.rules import ContractRules
from warchest.systems.chaos.contracts.standing import advancements
from warchest.systems.chaos.state import Chaos, Force


def of_skills(pilot: Pilot, rules: ContractRules) -> int:
    """For someone who has no columns [ruling]."""
    columns, game = careers.table_of(rules).columns, rules.game
    return sum(
        max(
            (it.handicap for level, it in columns[skill].items() if level >= game.level(pilot, skill)),
            default=0,
        )
        for skill in game.skill_names
    )


def of_pilot(force: Force, pilot: Pilot, rules: ContractRules) -> Number | None:
    """None for one who is neither named nor hired. Battle armour counts at half."""
    company, table = company_of(force), careers.table_of(rules)
    rate = careers.rate_of(force, pilot, table)
    if pilot.id in company.careers:
        return rate * sum(it.handicap for _, it in careers.levels_reached(force, pilot, table).values())
    return rate * of_skills(pilot, rules) if company.hire_of(pilot.id) else None


def _seated(side: Iterable[str], battle: Battle, state: Chaos) -> list[tuple[Force, Pilot]]:
    forces = (state.force(id_) for id_ in side if id_ in battle.sorties)
    seats = ((force, force.unit(id_).pilot) for force in forces for id_ in battle.sorties[force.id].deployed)
    return [(force, force.pilots[pilot]) for force, pilot in seats if pilot]


def _average(handicaps: Iterable[Number | None]) -> int:
    counting = [it for it in handicaps if it is not None]
    return math.ceil(Fraction(sum(counting), len(counting))) if counting else 0


def compared(force: Force, battle: Battle, state: Chaos, rules: ContractRules) -> tuple[int, int]:
    """Its side's handicap and the enemy's; or their advancements, where pilots are not named.

    Those of an OpFor's pilots who are better than regulars count as named [ruling].
    """
    own, rivals = (
        _seated(it, battle, state) for it in (battle.side_of(force.id), battle.rivals_of(force.id))
    )
    opfor = [enemy.pilot for enemy in battle.opfor.enemies] if battle.opfor else []
    if rules.careers is None:
        enemies = opfor or [pilot for _, pilot in rivals]
        return advancements((pilot for _, pilot in own), rules), advancements(enemies, rules)
    theirs: list[Number | None] = [of_skills(it, rules) or None for it in opfor]
    theirs += [of_pilot(*it, rules) for it in rivals]
    return _average(of_pilot(*it, rules) for it in own), _average(theirs)


def made_up(force: Force, battle: Battle, state: Chaos, rules: ContractRules) -> tuple[str, int]:
    """The points, after what they are for. They are the side's, so its first force has them [ruling]."""
    own, enemy = compared(force, battle, state, rules)
    behind, table = enemy - own if force.id == battle.side_of(force.id)[0] else 0, rules.support_points
    why = "the enemy's better pilots"
    if rules.careers:
        return f"{why}, at handicap {enemy} against {own}", max(behind, 0)
    return why, table.per_advancement * max(behind - table.advancements_free, 0)
