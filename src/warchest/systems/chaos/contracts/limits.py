"""What a force may field in a track: the Scale played, its limit, and Battlefield Support Points."""

from warchest.base.errors import Impossible, WayOut, found
from warchest.base.exact import Number, counted, shown
from warchest.base.prose import possessive
from warchest.battletech.condition import initiative_bonus
from warchest.battletech.measures import share, total
from warchest.battletech.rules import Measure
from warchest.journal import Decision, Line
from warchest.systems.chaos.battles import Battle
from warchest.systems.chaos.briefing import Briefing
from warchest.systems.chaos.contracts import handicaps, hires
from warchest.systems.chaos.contracts.company import company_of
from warchest.systems.chaos.contracts.rules import ContractRef, ContractRules
from warchest.systems.chaos.state import Chaos, Force


def scales_played(battle: Battle, state: Chaos) -> dict[str, int]:
    """Allies add their Scales, and two sides play at the lower sum.

    The larger side's biggest force gives way first [ruling], unless its sortie states a Scale.
    """
    stated = {id_: sortie.scale for id_, sortie in battle.sorties.items() if sortie.scale}
    scales = {id_: stated.get(id_) or company_of(state.force(id_)).scale for id_ in battle.forces}
    lower = min(sum(map(scales.__getitem__, side)) for side in battle.sides if side)
    for side in battle.sides:
        while sum(map(scales.__getitem__, side)) > lower and (
            free := [it for it in side if scales[it] > 1 and it not in stated]
        ):
            scales[max(free, key=scales.__getitem__)] -= 1
    return scales


def opposition(battle: Battle, state: Chaos, measure: Measure, rules: ContractRules) -> tuple[Number, str]:
    """The GM's force matches the side's Scales, and their limit is its budget [ruling]."""
    scale = sum(map(scales_played(battle, state).__getitem__, battle.sides[0]))
    percent = state.track(battle.track).opfor_percent
    if measure not in rules.measures:
        raise Impossible(f"Under a contract, forces are measured in {rules.game.value}.", field="measure")
    return share(percent, rules.limit * scale, measure)


def brief(force: Force, battle: Battle, state: Chaos, rules: ContractRules) -> Briefing:
    sortie, scales, track = battle.sorties[force.id], scales_played(battle, state), state.track(battle.track)
    units, scale = [force.unit(id_) for id_ in sortie.on_the_table], scales[force.id]
    limit, deployed = rules.limit * scale, total(units, force, sortie.measure, rules)
    return Briefing(
        sortie.measure,
        limit,
        f"{shown(rules.limit)} × Scale {scale} = {shown(limit)}",
        deployed,
        deployed > limit,
        *opposition(battle, state, sortie.measure, rules),
        track.mapsheets or sum(map(scales.__getitem__, battle.side_of(force.id))),
        initiative_bonus(force.pilots[unit.pilot] for unit in units if unit.pilot),
    )


def require_few_enough(force: Force, battle: Battle, ref: ContractRef) -> None:
    limits, scale = ref.rules.limits, scales_played(battle, ref.state)[force.id]
    if scale > company_of(force).scale:
        ref.refuse("Scale played", f"{force.name} is only Scale {company_of(force).scale}.", field="scale")
    units, tour = [force.unit(id_) for id_ in battle.sorties[force.id].on_the_table], company_of(force).tour
    if absent := [unit.name for unit in units if tour and unit.id in tour.left_behind]:
        ref.refuse(
            "Brought on a contract", f"Sitting this contract out: {', '.join(absent)}.", field="deploy"
        )
    hires.require_needed(force, battle.sorties[force.id].deployed, scale, ref)
    count = sum(limits.infantry_count if unit.design.type == "infantry" else 1 for unit in units)
    if limits.units and count > limits.units * scale:
        cause = f"At Scale {scale} a force fields {counted(limits.units * scale, 'unit')} at most."
        ref.refuse("Units in a track", cause, WayOut("Choose fewer.", "deploy"), field="deploy")


def support_points(force: Force, battle: Battle, state: Chaos, rules: ContractRules) -> list[tuple[str, int]]:
    """Each part of the force's Battlefield Support Points, with what it is for."""
    table, scale = rules.support_points, scales_played(battle, state)[force.id]
    briefing, kind = brief(force, battle, state, rules), rules.tracks.get(state.track(battle.track).name)
    unused_value = max(briefing.cap - briefing.deployed, 0)
    own, rivals = (
        company_of(force).complication,
        [company_of(state.force(id_)).complication for id_ in battle.rivals_of(force.id)],
    )
    parts = [
        (f"Scale {scale}", table.per_scale * scale),
        (
            f"{shown(unused_value)} unused",
            min(int(unused_value // table.unused_value), table.most_for_unused * scale),
        ),
        handicaps.made_up(force, battle, state, rules),
        ("complications", ((own.bsp if own else 0) + sum(it.enemy_bsp for it in rivals if it)) * scale),
        (
            "vehicles only",
            kind.attacker_bsp * scale if kind and battle.sorties[force.id].role == "attacker" else 0,
        ),
    ]
    return [(why, points) for why, points in parts if points and table.used]


def announce_support_points(force: Force, ref: ContractRef) -> Decision:
    """For every force in the battle. What depends on a secret OpFor is left to the Briefing."""
    battle = found(force.battle, "No track is under way.")
    battle = battle if battle.opfor and battle.opfor.revealed else battle.but(opfor=None)
    for each in map(ref.state.force, battle.forces):
        if parts := support_points(each, battle, ref.state, ref.rules):
            text = f"{each.name} has {shown(sum(points for _, points in parts))} Battlefield Support Points"
            yield Line(text=text, working=tuple(f"{why}: {shown(points)}" for why, points in parts))
        if battle.rivals_of(each.id):
            continue
        if (row := company_of(each).complication) and row.enemy_bsp and ref.rules.support_points.used:
            extra = row.enemy_bsp * scales_played(battle, ref.state)[each.id]
            yield Line(text=f"The enemy has {shown(extra)} more, for {possessive(each.name)} complication")
