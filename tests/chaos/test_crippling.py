import pytest

from warchest.battletech.crippling import Damage, judge
from warchest.systems.chaos import SYSTEM

BOOK = SYSTEM.load_pack().crippling
ERRATA = BOOK.but(errata=True)


@pytest.mark.parametrize(
    ("same", "count", "enough"),
    [
        ({}, "side_torsos_lost", 1),
        ({}, "engine_hits", 2),
        ({"engine_hits": 1}, "gyro_hits", 1),
        ({}, "sensors_out", 1),
        ({"torsos_damaged": 1}, "limbs_damaged", 3),
        ({"limbs_damaged": 2}, "torsos_damaged", 2),
        ({}, "pilot_hits", 4),
        ({"type": "protomech"}, "pilot_hits", 4),
        ({"type": "vehicle"}, "location_stripped", 1),
        ({"type": "fighter"}, "engine_hits", 1),
        ({"type": "fighter"}, "fuel_tank_hit", 1),
        ({"type": "fighter"}, "pilot_hits", 4),
        ({"type": "fighter", "structural_integrity": 6}, "structural_integrity_lost", 4),
        ({"type": "infantry", "troopers": 28}, "troopers_lost", 21),
        ({"type": "infantry", "troopers": 21, "jump_infantry": True}, "troopers_lost", 16),
        ({"type": "infantry", "troopers": 7}, "troopers_lost", 5),
        ({"type": "battle-armor", "troopers": 4}, "troopers_lost", 2),
        ({"type": "battle-armor", "troopers": 5}, "troopers_lost", 3),
    ],
)
def test_each_condition_at_its_threshold(same, count, enough):
    assert [judge(Damage(**same, **{count: n}), BOOK).crippled for n in (enough - 1, enough)] == [False, True]


@pytest.mark.parametrize(
    ("damage", "by_the_book", "by_the_errata"),
    [
        ({"longest_range": 5, "weapon_damage": 20}, True, False),
        ({"longest_range": 9, "weapon_damage": 5}, True, False),
        ({"longest_range": 6, "weapon_damage": 6}, False, False),
        ({"longest_range": 3, "weapon_damage": 4}, True, True),
        ({"longest_range": 3, "weapon_damage": 4, "built_that_way": True}, True, False),
        ({"torsos_damaged": 2, "torsos_armoured": 1}, True, False),
    ],
)
def test_where_the_errata_differ(damage, by_the_book, by_the_errata):
    assert [judge(Damage(**damage), rules).crippled for rules in (BOOK, ERRATA)] == [
        by_the_book,
        by_the_errata,
    ]


def test_an_immobile_unit_is_abandoned_unless_the_errata_apply():
    assert [judge(Damage(immobile=True), rules).abandoned for rules in (BOOK, ERRATA)] == [True, False]
    assert judge(Damage(immobile=True, weapon_damage=0), BOOK).counts_as_destroyed


@pytest.mark.parametrize("damage", [{"pilot_hits": 4}, {"weapon_damage": 0, "out_of_ammunition": True}])
def test_wounds_and_empty_bins_force_a_withdrawal_but_raise_no_grade(damage):
    verdict = judge(Damage(**damage), BOOK)
    assert (verdict.withdraws, verdict.grade_is_crippled) == (True, False)


def test_a_point_withdraws_at_three_members():
    point = [Damage(type="protomech", pilot_hits=4, point_members_out=out) for out in (2, 3)]
    assert [judge(damage, BOOK).withdraws for damage in point] == [False, True]
