"""One report of a battle, shared out among the forces that fought it."""

from functools import partial, reduce
from typing import NamedTuple

from warchest.base.errors import Impossible
from warchest.battletech.enemies import Enemy
from warchest.battletech.units import Unit
from warchest.systems.chaos import captures, enemy_fates
from warchest.systems.chaos.battles import Battle, Sortie
from warchest.systems.chaos.branches import Victory
from warchest.systems.chaos.captures import Capture
from warchest.systems.chaos.orders import Ref
from warchest.systems.chaos.reports import Report
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.tracks import Track

_CLAIMED_BY_HAND: dict[str, tuple[()]] = {"salvage": (), "surrendered": (), "prisoners": (), "cautions": ()}


class Share(NamedTuple):
    """A report as if this force had fought alone. `track` has only its own objectives."""

    force: Force
    sortie: Sortie
    track: Track
    report: Report
    victory: Victory | None


class Fought(NamedTuple):
    """What a battle did to one force. `sortie` has the battle counted in."""

    share: Share
    sortie: Sortie
    harmed: list[str]  # the units whose condition it made worse
    lost: list[Unit]  # left on the field


class SharedReport(NamedTuple):
    shares: list[Share]  # the reporting force's comes first
    enemies: list[Enemy]  # the OpFor, as the battle left it
    captures: list[Capture]


def shared_out(
    report: Report, victory: Victory | None, force: Force, battle: Battle, ref: Ref
) -> SharedReport:
    """Allies have one result and one list of objectives, and each earns by them in full [ruling]."""
    own_side, rivals = battle.side_of(force.id), battle.rivals_of(force.id)
    if report.taken and not rivals:
        raise Impossible("No force is on the other side to take anything.", field="taken")
    enemies = [] if rivals else enemy_fates.after_the_battle(report, force, ref.rules)
    taken = captures.captures_in(report, force, battle, ref.state) if rivals else []
    report = reduce(
        partial(captures.as_reported, lost_crew=ref.rules.rewards.fate_of_a_lost_crew()), taken, report
    )
    forces = [ref.state.force(id_) for id_ in dict.fromkeys((force.id, *own_side, *rivals))]
    holders = {id_: other.id for other in forces[1:] for id_ in (*other.units, *other.pilots)}
    takers = {id_: captures.taker_of(it, [force.id, *own_side]) for id_, it in report.enemies.items()}

    def share_of(whose: Force) -> Share:
        own = report.narrowed(lambda id_: holders.get(id_, force.id) == whose.id) if holders else report
        own = own if whose is force else own.but(**_CLAIMED_BY_HAND)
        own = enemy_fates.with_spoils(own, [enemy for enemy in enemies if takers.get(enemy.id) == whose.id])
        sortie, result = battle.sorties[whose.id], victory
        if whose.id in rivals:
            own, result = (
                own.for_the_other_side(),
                report.enemy_victory or (victory and "none"),
            )
        return Share(whose, sortie, ref.state.track(battle.track).played_as(sortie.role), own, result)

    return SharedReport(list(map(share_of, forces)), enemies, taken)
