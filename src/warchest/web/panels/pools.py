"""A salvage pool as a debrief has it so far, for the two sides to pick from in turn."""

from collections.abc import Iterator
from typing import NamedTuple

from warchest.base.errors import Impossible
from warchest.battletech.units import Unit
from warchest.systems.chaos.contracts.pools import is_own_pick
from warchest.systems.chaos.contracts.rules import ContractRules
from warchest.systems.chaos.contracts.salvage import value_of
from warchest.systems.chaos.contracts.scores import score_of
from warchest.workflows.debrief.debriefs import Debrief
from warchest.workflows.debrief.reports import UnitReport


class Pick(NamedTuple):
    name: str
    sp: int
    was_own: bool  # before the battle
    is_marked_own: bool  # as the reports stand
    is_own_turn: bool = False


def picks_in(debrief: Debrief, rivals: Debrief | None, rules: ContractRules) -> list[Pick]:
    """In turn, if each side takes the dearest that is left. A pool needs a winner."""
    sheet, track = debrief.sheet, debrief.track
    stated = rivals.sheet if rivals else None
    try:
        own = score_of(track, sheet.objectives, sheet.points)
        enemy = score_of(
            track.but(objectives=debrief.enemy_objectives),
            stated.objectives if stated else sheet.enemy_objectives,
            stated.points if stated else sheet.enemy_points,
        )
        wrecks = [*_wrecks_of(debrief, rivals, rules), *_enemy_wrecks(debrief, rivals, rules)]
    except Impossible:  # the summary says why
        return []
    if sheet.agreed or not (own.beats(enemy) or enemy.beats(own)):
        return []
    dearest_first = sorted((it for it in wrecks if it.sp), key=lambda it: -it.sp)
    return [
        wreck._replace(is_own_turn=is_own_pick(turn, has_won=own.beats(enemy)))
        for turn, wreck in enumerate(dearest_first)
    ]


def _wrecks_of(side: Debrief, takers: Debrief | None, rules: ContractRules) -> Iterator[Pick]:
    """A side's own units that are down on the field, as that side sees them."""
    claimed = {it.key for it in takers.sheet.enemies if it.is_claimed} if takers else set()
    for unit in side.units:
        report, grade = side.reports.get(unit.id, UnitReport()), side.grade_of(unit)
        is_lost = report.ruling == "lost" or unit.id in claimed
        is_stuck = report.immobilised or bool(report.pips and "immobilised" in report.pips.hits)
        if is_lost or is_stuck or grade == "destroyed":
            sp = value_of(Unit(unit.id, unit.name, unit.design, grade), rules)
            yield Pick(unit.name, sp, was_own=True, is_marked_own=not is_lost)


def _enemy_wrecks(debrief: Debrief, rivals: Debrief | None, rules: ContractRules) -> Iterator[Pick]:
    if rivals:
        for it in _wrecks_of(rivals, debrief, rules):
            yield it._replace(was_own=False, is_marked_own=not it.is_marked_own)
        return
    for enemy in debrief.sheet.enemies:
        if enemy.design and enemy.fate in ("destroyed", "captured", "salvaged"):
            sp = value_of(Unit(enemy.key, enemy.name, enemy.design, enemy.grade or "destroyed"), rules)
            yield Pick(enemy.name, sp, was_own=False, is_marked_own=enemy.is_claimed)
