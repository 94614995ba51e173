"""Forces against their budgets. Totals are added up here, from the printed tables."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement
from random import Random

import pytest

from warchest import BadInput, Impossible, command, roll_opfor
from warchest.catalog import load_catalog
from warchest.opfor.tables import load_tables

POINTS = {"mech": {35: 6, 55: 9, 75: 12, 999: 16}, "vehicle": {39: 4, 59: 5, 79: 7, 9999: 10}}


def designs(built):
    return [slot.design for slot in built.lineup.slots]


def points(design):
    by_tons = POINTS["mech" if design.type == "mech" else "vehicle"]
    return next(points for top, points in by_tons.items() if design.tons <= top)


def test_a_thousand_forces_from_the_real_catalogue(real, builder):
    bench, near, seen, uses = builder(), 0, set(), Counter()
    for seed in range(1000):
        count = 2 + seed % 11
        budget = count * Random(seed).randint(600, 2400)
        force = designs(bench.roll(budget=budget, units=count, seed=str(seed)))
        total = sum(design.bv for design in force)
        assert len(force) == count
        assert total <= budget
        near += 100 * total >= 99 * budget
        seen.add(tuple(design.name for design in force))
        uses.update(design.name for design in force)
    assert near >= 990
    assert len(seen) == 1000
    assert len(uses) > 2500
    assert max(uses.values()) < 25


def test_case_21_an_elite_enemy_at_125_percent_of_4500_with_skills(real, builder):
    bench, seen = builder(), set()
    for seed in range(1000):
        bench.roll(measure="skilled-bv", budget=5625, skill="elite", seed=str(seed))
        data = bench.as_data()
        with_skills = [(unit["bv"] * 168 + 50) // 100 for unit in data["units"]]  # 2/3 is × 1.68
        assert [unit["skilled_bv"] for unit in data["units"]] == with_skills
        assert 5569 <= data["total"] == sum(with_skills) <= 5625
        seen.add(tuple(unit["design"] for unit in data["units"]))
    assert len(seen) > 990


def test_rolled_skills_count_before_the_budget_is_filled(real, builder):
    bench = builder("taharqa")
    for seed in range(100):
        data = bench.roll(measure="skilled-bv", budget=5625, skill="elite", seed=str(seed)).as_data()
        factors = [bench.rules.skill_multiplier[it["gunnery"]][it["piloting"]] for it in data["units"]]
        bvs = [unit["bv"] for unit in data["units"]]
        assert 5569 <= sum(int(bv * it + Fraction(1, 2)) for bv, it in zip(bvs, factors, strict=True)) <= 5625
        assert (bvs, factors) == (sorted(bvs, reverse=True), sorted(factors, reverse=True))


@pytest.mark.parametrize(
    ("measure", "budget", "least", "size"),
    [
        ("bv", 6000, 5940, lambda it: it.bv),
        ("tons", "306.25", 303.2, lambda it: it.tons),
        ("cost", 25_000_000, 24_750_000, lambda it: it.cost),
        ("count", 7, 7, lambda it: 1),
    ],
)
def test_every_measure_from_the_starter_list(builder, measure, budget, least, size):
    bench = builder()
    for seed in range(20):
        total = sum(map(size, designs(bench.roll(measure=measure, budget=budget, seed=str(seed)))))
        assert least <= total <= Fraction(budget)


@pytest.mark.parametrize(("budget", "nearest"), [(400, 400), (1000, 1000), (1005, 1005), ("1009.5", 1005)])
def test_tons_come_as_close_as_they_can(builder, budget, nearest):
    bench, seen = builder(), set()
    for seed in range(10):  # every 'Mech weighs a multiple of five tons
        force = designs(bench.roll(measure="tons", budget=budget, composition="mechs", seed=str(seed)))
        assert sum(design.tons for design in force) == nearest
        seen.add(tuple(design.name for design in force))
    assert len(seen) == 10


def test_class_points_land_within_5_percent_either_way(builder):
    bench, sides = builder("taharqa"), set()
    for budget in range(8, 160):
        total = sum(map(points, designs(bench.roll(budget=budget, seed=str(budget)))))
        assert abs(total - budget) * 20 <= budget
        sides.add((total > budget) - (total < budget))
    assert sides == {-1, 0, 1}


def test_the_worked_example_of_class_points(raid):
    draft = raid("taharqa", opfor_percent=125).opfor()
    assert (draft.terms.budget, draft.terms.working) == (61.25, "125% of 49 class points = 61.25")
    summary = draft.roll(slots=["2 assault 'Mechs", "2 heavy mechs", "2 light vehicles"]).summary
    assert sorted(map(points, designs(draft))) == [4, 4, 12, 12, 16, 16]
    assert (summary.standing, summary.warnings) == ("64 of 61 class points", [])


@pytest.mark.parametrize("table", ["wob heavy pm", "jade falcon", "light blake docs", "rwr"])
def test_real_tables_come_within_3_percent_whenever_brute_force_can(real, builder, table):
    bench, outcomes = builder(), set()
    [path] = load_tables().find(table)
    bvs = {load_catalog().find(row.name).bv for row in path.rows}
    for count in 1, 2, 3, 4:
        totals = set(map(sum, combinations_with_replacement(bvs, count)))
        for budget in range(min(totals), int(max(totals) * 1.2), max(totals) // 25):
            best = max(total for total in totals if total <= budget)
            summary = bench.roll(budget=budget, units=count, table=[table], seed=str(budget)).summary
            is_near = 100 * best >= 97 * budget
            assert 0.97 * budget <= summary.total <= budget if is_near else summary.total == best
            assert (f"is {budget - best:,} BV (" in "".join(summary.warnings)) != is_near
            outcomes.add(is_near)
    assert outcomes == {True, False}


def test_another_number_of_units_is_tried_before_giving_up(raid, tables):
    folder = tables(scouts="Scouts\nLocust LCT-1V,1\nWasp WSP-1A,1")  # 432 and 384
    summary = raid().opfor().roll(tables=folder).summary
    assert (len(summary.rows), summary.warnings) == (14, [])  # 13 make at most 5,616, which is 3.7% short
    assert 5656 <= summary.total <= 5831


@pytest.mark.parametrize(
    ("deployed", "formation", "count"), [(4, "lance", 4), (3, "lance", 4), (2, "lance", 2), (4, "star", 5)]
)
def test_near_the_players_count_and_in_whole_formations(raid, deployed, formation, count):
    campaign = raid()
    units = [unit["name"] for unit in campaign.status()["units"]]
    campaign.do(command("chaos.track-prepare", track="Raid", deploy=units[:deployed]))
    assert len(campaign.opfor().roll(formation=formation, seed="a").lineup.slots) == count


@pytest.mark.parametrize(
    ("composition", "arms"), [("mechs", {True}), ("conventional", {False}), ("mixed", {True, False})]
)
def test_the_tracks_composition_is_obeyed(raid, composition, arms):
    draft = raid(opfor_composition=composition, opfor_percent=60).opfor()
    for seed in range(15):
        assert {design.type == "mech" for design in designs(draft.roll(seed=str(seed)))} == arms


def test_limits_on_the_catalogue():
    limits = {"types": ["mech"], "classes": ["light", "medium"], "tech_base": "inner-sphere", "year": 2600}
    for design in designs(roll_opfor(measure="count", budget=40, **limits)):
        assert (design.type, design.tons <= 55, design.is_clan, design.year <= 2600) == (
            "mech",
            True,
            False,
            True,
        )


def test_a_seed_repeats_and_no_seed_does_not():
    assert (
        roll_opfor("taharqa", budget=90, seed="a").as_data()
        == roll_opfor("taharqa", budget=90, seed="a").as_data()
    )
    assert designs(roll_opfor(budget=20_000)) != designs(roll_opfor(budget=20_000))


@pytest.mark.parametrize(
    ("wishes", "error", "cause"),
    [
        ({}, Impossible, "give a budget"),
        ({"budget": 0}, Impossible, "No force within 0 BV"),
        ({"budget": 300, "composition": "mechs"}, Impossible, "smallest is the Stinger STG-3R, at 359 BV"),
        ({"budget": 10**9}, Impossible, "limit of 10,000 units"),
        ({"budget": 900, "year": 1}, Impossible, "No design in the catalogue"),
        ({"budget": 900, "types": ["mech"], "composition": "mixed"}, Impossible, "No conventional design"),
        ({"budget": 900, "table": ["Davion"]}, Impossible, "No assignment tables have been imported"),
        ({"budget": -1}, BadInput, "budget: should be 0 or more"),
        ({"budget": 900, "slots": ["2 mechs", "1 heavy mech"]}, BadInput, "every mech or for none"),
        ({"budget": 900, "slots": ["2 dropships"]}, BadInput, 'not "dropship"'),
    ],
)
def test_what_cannot_be_built_says_why(wishes, error, cause):
    with pytest.raises(error, match=cause):
        roll_opfor(**wishes)
