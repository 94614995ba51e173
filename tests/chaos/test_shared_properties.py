"""Three forces fight, ally, trade and spend at random."""

from collections import Counter
from random import Random

import pytest

from tests.chaos.league import order, wealth
from tests.promises.saved_campaigns import plain
from warchest import Impossible, WarchestError
from warchest.battletech.designs import GRADES
from warchest.systems.chaos import SYSTEM

NAMES = "Red", "Blue", "Green"
ENDINGS = "salvaged,crippled", "salvaged,prisoner", "surrendered", "captured,heavy", "destroyed", "escaped"
SEEDS = range(6)


def _report(chance, state, own):
    battle = own.battle

    def deployed(forces):
        return [unit for id_ in forces for unit in battle.sorties[id_].deployed]

    def endings(forces):
        return {unit: chance.choice(ENDINGS) for unit in deployed(forces) if chance.random() < 0.3}

    damage = {unit: chance.choice(GRADES[:5]) for unit in deployed(battle.forces) if chance.random() < 0.25}
    rivals = battle.rivals_of(own.id)
    if rivals and chance.random() < 0.5:
        taken = endings(battle.side_of(own.id))
        return {"victory": "none", "enemy_victory": "partial", "damage": damage, "taken": taken}
    return {"victory": "total", "damage": damage, "enemies": endings(rivals)}


def any_order(chance, campaign):
    state = campaign.state(SYSTEM)
    own, other, third = chance.sample(list(state.forces.values()), 3)
    if own.in_track:
        return order("track-finish", own.id, **_report(chance, state, own))
    unit, person = (
        chance.choice([*own.units] or ["none"]),
        chance.choice([*own.pilots, *own.prisoners] or ["none"]),
    )
    sides = chance.choice([{"against": [other.id]}] * 3 + [{"against": [other.id], "allies": [third.id]}, {}])
    price = chance.choice([0, 35, 120])
    return chance.choice(
        [
            *[order("track-start", own.id, track="Raid", **sides)] * 3,
            order("track-ready", own.id, track="Raid", **sides),
            order("track-cancel", own.id),
            order("unit-transfer", own.id, unit=unit, to=other.id, sp=price),
            order("pilot-transfer", own.id, pilot=person, to=other.id, sp=price),
            order("trade-offer", own.id, what=unit, to=other.id),
            order("trade-accept", own.id, what=chance.choice([*other.trade_offers] or ["none"])),
            order("prisoner-release", own.id, prisoner=person),
            order("pilot-assign", own.id, pilot=person, unit=unit),
            order("repair", own.id, unit=unit),
            order("recruit", own.id, name=f"Recruit {chance.randint(1, 999)}"),
            order("adjust", own.id, wp=200, why="A grant"),
        ]
    )


def played(campaign, chance, turns):
    """Each order that was carried out, with its outcome and the state before it."""
    for _ in range(turns):
        before, command = campaign.state(SYSTEM), any_order(chance, campaign)
        try:
            outcome = campaign.do(command)
        except WarchestError:
            assert campaign.state(SYSTEM) is before
        else:
            yield command, outcome, before


def everyone(state):
    things = (it for force in state.forces.values() for it in (force.units, force.pilots, force.prisoners))
    return [thing for by_id in things for thing in by_id.values()]


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_is_on_two_rosters_or_lost_without_cause_and_trades_conserve_sp(league, seed):
    kinds = Counter()
    for command, outcome, before in played(league, Random(seed), 120):
        after = league.state(SYSTEM)
        held = Counter(thing.id for thing in everyone(after))
        assert max(held.values()) == 1
        for gone in (thing for thing in everyone(before) if thing.id not in held):
            assert any(f"{gone.name} (" in it.text and it.text.endswith("is lost") for it in outcome.lines)
        for each in after.forces.values():
            assert {unit.pilot for unit in each.units.values()} <= {"", *each.pilots}
            assert not each.battle or all(
                after.force(id_).battle == each.battle for id_ in each.battle.sorties
            )
        if "transfer" in command.kind or "trade" in command.kind:
            assert sum(wealth(league, *NAMES)) == sum(it.wp + it.sp for it in before.forces.values())
        kinds[command.kind] += 1
    assert kinds["chaos.track-finish"]
    assert kinds["chaos.unit-transfer"] + kinds["chaos.pilot-transfer"]


@pytest.mark.parametrize("seed", SEEDS)
def test_undoing_a_shared_battle_restores_both_sides_until_either_builds_on_it(league, seed):
    chance, undone = Random(seed), 0
    for command, _outcome, before in played(league, chance, 80):
        if (
            command.kind != "chaos.track-finish"
            or not (battle := before.force(command.force).battle).is_shared
        ):
            continue
        after, (one, other) = plain(league.state(SYSTEM)), chance.sample(battle.forces, 2)
        league.undo(one)
        assert plain(league.state(SYSTEM)) == plain(before)
        league.redo(other)
        assert plain(league.state(SYSTEM)) == after
        league.do(order("adjust", other, wp=1, why="Building on it"))
        with pytest.raises(Impossible, match="rest"):
            league.undo(one)
        undone += 1
    assert undone
