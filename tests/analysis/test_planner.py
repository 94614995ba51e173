from fractions import Fraction
from random import Random

import pytest

from tests.analysis.table import DESIGNS, PACKS, Table
from warchest import Impossible
from warchest.analysis.planner import best_plan

FACTORS = {"intact": 1, "minor": Fraction(9, 10), "heavy": Fraction(6, 10)}
SKILLS = {(4, 5): 1, (3, 4): Fraction(132, 100), (5, 6): Fraction(86, 100), None: 1}


def strength_of(force):
    """Straight from the rule pages."""
    total = 0
    for unit in force.units.values():
        pilot = force.pilots.get(unit.pilot)
        if pilot.wounds < 4 if pilot else unit.design.troopers:
            skilled = unit.design.bv * SKILLS[pilot and (pilot.gunnery, pilot.piloting)]
            total += int(skilled + Fraction(1, 2)) * FACTORS.get(unit.grade, 0)
    return total


def moves(table):
    force = table.force
    for unit in force.units.values():
        if not unit.keep:
            yield "sell", {"unit": unit.id}
        if unit.grade != "intact":
            yield "repair", {"unit": unit.id}
        if unit.troopers_lost + unit.suits_damaged > 1:
            for troopers in range(1, unit.troopers_lost + 1):
                yield "repair", {"unit": unit.id, "troopers": troopers}
    for pilot in force.pilots.values():
        for wounds in range(1, pilot.wounds - 2):
            yield "heal", {"pilot": pilot.id, "wounds": wounds}
    if force.wp < 0 and table.means >= 0:
        yield "convert", {"wp": -force.wp, "back": True}


def brute_force(start, fee):
    """The most strength that any sequence of real commands leaves with the fee; None if none leaves it."""
    waiting = [
        start,
        *filter(None, (start.attempt("convert", wp=wp) for wp in range(1, 5) if start.force.wp > 0)),
    ]
    best, seen = None, set()
    while waiting:
        table = waiting.pop()
        force = table.force
        units = tuple((u.id, u.grade, u.troopers_lost, u.suits_damaged) for u in force.units.values())
        key = force.wp, force.sp, units, tuple(pilot.wounds for pilot in force.pilots.values())
        if key not in seen:
            seen.add(key)
            if table.means >= fee and (strength_of(force) or table is start):
                best = max(best or 0, strength_of(force))
            waiting += filter(None, (table.attempt(verb, **fields) for verb, fields in moves(table)))
    return best


def planned(table, fee=0, track=None):
    """The plan, and the table after its commands."""
    plan = best_plan(table.state, table.force, table.rules, track and table.state.track(track), fee)
    after = table.fork()
    for order in plan.commands:
        after.carry_out(order)
    return plan, after


def told(plan):
    return [f"{action.command.words} {action.name}".strip() for action in plan.actions]


def small_force(pack, chance):
    rate = chance.choice(
        [{"tech_rating": "C", "size_modifier": 3}, {"tech_rating": "F"}, {}, {"sp_per_wp": 7}]
    )
    table = Table(pack, wp=chance.choice([-40, -7, 0, 3, 11, 30, 90]), **rate)
    for name in chance.sample([name for name in DESIGNS if name != "Rifles"], 3):
        grade = chance.choice(["intact", "minor", "heavy", "heavy", "crippled", "destroyed"])
        pilot = chance.choice([(4, 5), (4, 5), (3, 4), (5, 6), None])
        grade = "heavy" if name == "Elementals" and grade == "destroyed" else grade
        unit = table.add(name, pilot, wounds=chance.choice([0, 0, 0, 2, 4]), grade=grade)
        table.do("unit-edit", unit=unit, keep=chance.random() < 0.2)
    if pack != "tukayyid" and (sp := chance.choice([0, 0, 13, 160])):
        table.do("adjust", sp=sp, why="Savings")
    return table, chance.choice([0, 5, 25, 60])


@pytest.mark.parametrize("pack", PACKS)
@pytest.mark.parametrize("seed", range(12))
def test_equals_brute_force_through_the_real_commands(pack, seed, monkeypatch):
    table, fee = small_force(pack, Random(f"{pack} {seed}"))
    with_every_choice, _after = planned(table, fee)
    monkeypatch.setattr("warchest.analysis.planner.program.FIRST_RIVALS", 1)  # as a large force starts
    plan, after = planned(table, fee)
    assert (plan.fieldable_bv, plan.left) == (with_every_choice.fieldable_bv, with_every_choice.left)
    assert (plan.fieldable_bv if plan.pays_fee else None) == brute_force(table, fee)
    assert plan.fieldable_bv == strength_of(after.force)
    assert plan.left == after.means - fee
    assert plan.fieldable_bv_before + sum(action.gain for action in plan.actions) == plan.fieldable_bv


def test_two_small_repairs_beat_the_one_that_looks_best():
    table = Table("chaos", wp=110, sp_per_wp=1)
    table.add("Falconer", grade="minor")  # 75 SP for 223.1, the best rate
    table.add("Griffin", (3, 4), grade="minor")  # 55 SP for 167.9
    table.add("Hunchback", (3, 4), grade="minor")  # 50 SP for 137.4
    table.do("unit-edit", unit=next(iter(table.force.units)), keep=True)
    plan, _after = planned(table)
    assert told(plan) == ["repair Griffin", "repair Hunchback"]
    assert plan.fieldable_bv == Fraction("2007.9") + 1679 + 1374


def test_a_wreck_is_repaired_before_it_is_sold_with_money_from_another():
    table = Table("taharqa", wp=0, sp_per_wp=1)
    table.add("Locust")
    table.add("Falconer", None, grade="heavy")  # 118 to repair; then 1,889, not 1,228
    table.add("Griffin", None, grade="crippled")  # 243 as it is
    plan, after = planned(table, 2014)
    assert told(plan) == ["sell Griffin", "repair Falconer", "sell Falconer"]
    assert plan.actions[1].working[0].startswith("repairing before selling gains 543 SP")
    assert after.means == 243 - 118 + 1889


def test_nothing_is_sold_that_need_not_be():
    table = Table("chaos", wp=1000)
    table.add("Griffin", grade="heavy")
    table.add("Falconer", None, grade="destroyed")
    assert told(planned(table, 200)[0]) == ["repair Griffin"]


def test_only_the_wounds_that_ground_a_pilot_are_healed():
    table = Table("chaos", wp=60, sp_per_wp=1)
    table.add("Griffin", wounds=5)
    plan, after = planned(table)
    assert (plan.fieldable_bv, after.means) == (1272, 0)
    assert [pilot.wounds for pilot in after.force.pilots.values()] == [3]
    assert "healing the other wounds (90 SP)" in plan.notes[-1]


def test_a_platoon_gets_just_enough_troopers_to_fight():
    table = Table("chaos", wp=10, sp_per_wp=1)
    table.add("Rifles", None, troopers_lost=24)
    plan, after = planned(table)
    assert [unit.troopers_lost for unit in after.force.units.values()] == [20]  # crippled from 21
    assert (plan.fieldable_bv, after.means) == (Fraction("56.4"), 2)


def test_tukayyid_rounds_each_bill_up():
    table = Table("tukayyid", wp=11)  # two bills of 55 SP are 12 WP, not 11
    table.add("Griffin", grade="minor")
    table.add("Griffin", (3, 4), grade="minor")
    assert told(planned(table)[0]) == ["repair Griffin #2"]


def test_one_conversion_is_made_where_several_would_round_away_too_much():
    table = Table("chaos", wp=88, tech_rating="C", size_modifier=1)  # 110 SP at once
    table.add("Vedette", grade="minor")  # 23 SP, from 19 WP: 0.75 is lost
    table.add("Vedette", grade="minor")
    table.add("Elementals", None, suits_damaged=1)  # 3 SP
    table.add("Locust", grade="heavy")  # 60 SP
    plan, _after = planned(table)
    assert told(plan)[0] == "convert"
    assert plan.fieldable_bv == 475 + 475 + 447 + 432


def deep_in_debt(debt):
    """Its three sales fetch 533 SP, which is 304 WP and 1 SP to spare for rounding."""
    table = Table("chaos", wp=-debt, sp_per_wp="1.75")
    for name in "Locust", "Griffin", "Vedette":
        table.add(name)
    table.do("unit-edit", unit=table.add("Falconer"), keep=True)
    return table, 304 - debt


@pytest.mark.parametrize(("debt", "strength"), [(241, None), (57, 2231)])
def test_sales_go_in_the_order_of_the_roster(debt, strength):
    """100, 275 and 158 SP repay 57, 157 and 27 of 241 WP for 100, 275 and 48: 62 WP are left, not 63."""
    plan, _after = planned(*deep_in_debt(debt))
    assert (plan.fieldable_bv if plan.pays_fee else None) == strength


def test_the_way_out_of_debt_loses_least_and_spares_what_is_marked():
    table = Table("chaos", wp=-150, sp_per_wp=1)
    table.add("Locust")  # sells for 100
    vedette = table.add("Vedette")  # 158
    table.add("Griffin")  # 275
    assert told(planned(table)[0]) == ["sell Vedette"]
    table.do("unit-edit", unit=vedette, keep=True)
    assert told(planned(table)[0]) == ["sell Griffin"]


def test_sp_in_hand_repays_debt_before_a_repair():
    table = Table("chaos", wp=-10, sp_per_wp=2)
    table.add("Griffin", grade="minor")
    table.do("adjust", sp=75, why="Savings")
    plan, after = planned(table)
    assert told(plan) == ["convert", "repair Griffin"]
    assert (after.force.wp, after.force.sp) == (0, 0)


def test_with_no_way_to_the_fee_it_gives_the_books_ways_on():
    table = Table("chaos", wp=100, sp_per_wp=1)
    table.add("Locust")
    falconer = table.add("Falconer")
    table.do("unit-edit", unit=falconer, keep=True)
    plan, _after = planned(table, 300, table.write("Raid", 300))
    assert (plan.pays_fee, plan.actions) == (False, ())
    assert "marked to keep: Falconer" in plan.notes[0]
    assert "may borrow 200 WP" in plan.notes[1]


def test_a_lent_unit_is_never_sold():
    table = Table("chaos", wp=0, sp_per_wp=1)
    table.add("Locust")
    table.add("Falconer", None, supplemental=True)
    plan, _after = planned(table, 100)
    assert (told(plan), plan.fieldable_bv) == (["sell Locust"], 2231)


def test_there_is_no_plan_in_the_middle_of_a_track():
    table = Table("chaos")
    table.add("Locust")
    table.do("track-start", track=table.write("Raid", 100))
    with pytest.raises(Impossible, match="while Raid is under way"):
        planned(table)
