from fractions import Fraction
from random import Random

import pytest

from tests.analysis.companies import PACKS, Mercenaries
from warchest import Impossible
from warchest.analysis.contracts.planning import best_plan
from warchest.battletech.condition import fieldable

FACTORS = {"intact": 1, "minor": Fraction(9, 10), "heavy": Fraction(6, 10)}


def plan_for(table, reserve=None, keep=()):
    return best_plan(table.state, table.force, table.rules, reserve, keep)


def strength(table):
    """For the next track. Every pilot here is 4/5, which leaves a unit's value as it is."""
    if not table.company.tour.tracks_due:
        table = table.fork()
        table.do("month")
    return sum(table.value(it.design) * FACTORS[it.grade] for it in fieldable(table.force, table.rules))


def after_a_track(pack, harm, balance, *, schedule="111", wounds={}, wrecks=0, **terms):  # noqa: B006
    table = Mercenaries(pack, scale=2)
    ids = {name: table.add(name) for name in harm}
    table.serve(schedule, **{"command": 11} | terms)
    table.start()
    wreck = {"design": table.force.units[next(iter(ids.values()))].design, "grade": "destroyed"}
    table.do(
        "track-finish",
        points=1,
        enemy_points=0,
        damage={ids[name]: grade for name, grade in harm.items()},
        wounds={table.force.units[ids[name]].pilot: count for name, count in wounds.items()},
        salvage=[wreck] * wrecks,
    )
    table.do("adjust", sp=balance - table.balance, why="To begin with")
    return table


def reachable(table):
    """Every position that repairs, one healing for each pilot, and sales can lead to, in any order."""
    seen, waiting = {}, [table]
    while waiting:
        now = waiting.pop()
        units, company = now.force.units.values(), now.company
        key = now.force.sp, company.debt, company.credit, *((it.id, it.grade, it.laid_up) for it in units)
        if (key := (*key, *company.healed.items())) in seen:
            continue
        seen[key] = now
        tries = [now.attempt("sell", unit=it.id) for it in units]
        tries += [now.attempt("repair", unit=it.id) for it in units if it.grade != "intact"]
        hurt = (it for it in now.force.pilots.values() if it.id not in company.healed)
        tries += [now.attempt("heal", pilot=it.id, wounds=n + 1) for it in hurt for n in range(it.wounds)]
        waiting += filter(None, tries)
    return seen.values()


@pytest.mark.parametrize("seed", range(45))
def test_the_plan_is_as_strong_as_any_order_of_commands_can_make_the_force(seed):
    chance = Random(seed)
    names = chance.sample(["Locust", "Griffin", "Hunchback", "Vedette", "Adder"], 3)
    table = after_a_track(
        [*PACKS, "draconis in alpha-strike"][seed % 4],
        {name: chance.choice(["intact", "minor", "heavy", "crippled", "destroyed"]) for name in names},
        chance.choice([-600, -150, -20, 0, 40, 120, 300]),
        schedule=chance.choice(["111", "111", "21"]),
        wounds={names[0]: chance.choice([0, 4, 4, 5])},
        wrecks=chance.randrange(2),
        support=chance.choice([1, 3, 5, 9]),
        salvage=3,
    )
    reserve = chance.choice([None, None, 0, 200])
    allowed = [it for it in reachable(table) if reserve is None or it.balance >= reserve]
    best, plan = max(map(strength, allowed), default=0), plan_for(table, reserve)
    assert plan.pays_fee == bool(best or reserve is None or table.balance >= reserve)
    if plan.pays_fee:
        for command in plan.commands:
            table.carry_out(command)
        assert (plan.fieldable_bv, strength(table), plan.left) == (best, best, table.balance - (reserve or 0))


def steps(plan):
    return [(action.command.words, action.name) for action in plan.actions]


def test_support_makes_a_repair_affordable():
    # Crippled, 55 tons is 165 SP, of which Straight 60 pays 99.
    poor, enough = (after_a_track("hinterlands", {"Griffin": "crippled"}, sp, support=4) for sp in (65, 66))
    assert (steps(plan_for(poor)), steps(plan_for(enough))) == ([], [("repair", "Griffin")])


def test_a_deep_repair_waits_when_another_track_is_due_this_month():
    table = after_a_track("hinterlands", {"Griffin": "heavy", "Locust": "minor"}, 1000, schedule="21")
    plan = plan_for(table)
    assert steps(plan) == [("repair", "Locust")]
    assert "Repairing Griffin would cost the force 44 SP, and it would miss the next track." in plan.notes


@pytest.mark.parametrize(("pack", "healed"), [("hinterlands", []), ("draconis", [2])])
def test_a_pilot_is_healed_only_if_the_month_allows_enough(pack, healed):
    table = after_a_track(pack, {"Griffin": "intact"}, 1000, wounds={"Griffin": 5})
    assert [command.wounds for command in plan_for(table).commands] == healed


def test_a_debt_stays_unless_clearing_it_is_asked_for():
    table = after_a_track("hinterlands", {"Griffin": "intact", "Locust": "intact"}, -100)
    assert plan_for(table).summary.endswith("100 SP of debt remain.")
    assert (steps(cleared := plan_for(table, 0)), cleared.left) == ([("sell", "Locust")], 432 // 2 - 100)
    assert not plan_for(table, 0, keep=table.force.units).pays_fee


def test_nothing_is_planned_during_a_track():
    table = after_a_track("hinterlands", {"Griffin": "minor"}, 500, schedule="21")
    table.start()
    with pytest.raises(Impossible, match="under way"):
        plan_for(table)
