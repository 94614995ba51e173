from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from warchest import BadDice, Impossible, roll_opfor
from warchest.dice import SeededDice, TypedDice
from warchest.opfor.pilots import roll_crews
from warchest.systems.chaos import SYSTEM

ROWS = {  # gunnery and piloting on a d6
    "green": ("655444", "766665"),
    "regular": ("444433", "665544"),
    "veteran": ("443322", "554433"),
    "elite": ("332211", "443322"),
}
EXAMPLE = [4, 4, 9, 8, 2, 10, 2, 3, 5, 3, 4, 6, 3, 5, 4, 2, 2, 3]


def exact(force):
    """The 1,296 ways in which four dice fall."""
    ways = Counter()
    for one, two, gunnery, piloting in product(range(6), repeat=4):
        total = one + two + 2 + {"green": -2, "regular": 0, "veteran": 2, "elite": 4}[force]
        level = "green" if total <= 5 else "regular" if total <= 9 else "veteran" if total <= 11 else "elite"
        ways[int(ROWS[level][0][gunnery]), int(ROWS[level][1][piloting])] += Fraction(1, 1296)
    return ways


def crews(built):
    return sorted((slot.crew for slot in built.lineup.slots), key=lambda crew: crew.rolled)


@pytest.mark.parametrize("force", ROWS)
def test_every_fall_of_the_dice_gives_the_exact_distribution(force):
    falls = list(product(range(1, 7), repeat=4))
    dice = [*(fall[:2] for fall in falls), *(die for fall in falls for die in fall[2:])]
    rolled = roll_crews(range(len(falls)), "rolled", force, SYSTEM.load_pack("taharqa"), TypedDice(dice))
    assert {key: Fraction(n, 1296) for key, n in Counter(it.skills for it in rolled).items()} == exact(force)


def test_the_products_own_dice_match_it():
    rolled = roll_crews(range(4000), "rolled", "veteran", SYSTEM.load_pack("taharqa"), SeededDice("a"))
    seen, expected = Counter(crew.skills for crew in rolled), exact("veteran")
    assert set(seen) <= set(expected)
    chi_square = sum((seen[key] - 4000 * p) ** 2 / (4000 * p) for key, p in expected.items())
    assert chi_square < 2 * len(expected)


def test_the_worked_example():
    built = roll_opfor("taharqa", budget=61, skill="veteran", dice=EXAMPLE, leader_bonus=2)
    assert [it.level for it in crews(built)] == ["regular", "regular", "veteran", "veteran", "green", "elite"]
    assert [it.skills for it in crews(built)] == [(4, 5), (3, 5), (3, 3), (3, 3), (4, 6), (3, 3)]
    seats = [(it["gunnery"], it["piloting"], it["command"], it["leader"]) for it in built.as_data()["units"]]
    assert seats[0] == (3, 3, 4, True)
    assert seats[1:] == [
        (3, 3, 1, False),
        (3, 3, 1, False),
        (3, 5, 0, False),
        (4, 5, 0, False),
        (4, 6, 0, False),
    ]
    assert built.as_data()["initiative"] == 4


@pytest.mark.parametrize(
    ("level", "skills"), [("green", (5, 6)), ("regular", (4, 5)), ("veteran", (3, 4)), ("elite", (2, 3))]
)
def test_chaos_gives_everyone_the_average(level, skills):
    built = roll_opfor(budget=5000, skill=level)
    assert ({crew.skills for crew in crews(built)}, built.summary.initiative) == ({skills}, 0)


def test_the_plain_method_skips_the_2d6():
    built = roll_opfor(budget=2500, skill="elite", pilots="force-row", dice=[1, 6, 5, 2])
    assert [(crew.skills, crew.command) for crew in crews(built)] == [((3, 2), 2), ((1, 4), 2)]


@pytest.mark.parametrize(
    ("wishes", "cause"),
    [
        ({"dice": EXAMPLE[:-1]}, "Too few dice: the next roll is d6 for pilot 6's piloting"),
        ({"dice": [7, 3, 3, 4], "units": 1}, "Too many dice"),
        ({"dice": [13, 1, 1]}, "cannot show 13"),
        ({"dice": [3], "pilots": "average"}, "this rolls none"),
    ],
)
def test_real_dice_must_be_just_enough(wishes, cause):
    with pytest.raises(BadDice, match=cause):
        roll_opfor("taharqa", budget=61, **wishes)


def test_a_legendary_leader_stops_at_6():
    built = roll_opfor("taharqa", budget=40, leader_bonus=2).set_pilot(
        2, "legendary", [1, 5], name="The Widow"
    )
    leader = built.as_data()["units"][1]
    assert [leader[key] for key in ("pilot", "gunnery", "piloting", "command", "leader")] == [
        "The Widow",
        1,
        0,
        6,
        True,
    ]
    assert built.set_pilot(2, command=6).summary.initiative == 6
    with pytest.raises(Impossible, match="6 at most"):
        built.set_pilot(2, command=7)


def test_the_gm_decides_who_rides_what_and_who_leads():
    built = roll_opfor("taharqa", budget=61, skill="veteran", dice=EXAMPLE)
    before = [unit["design"] for unit in built.as_data()["units"]]
    units = built.lead(6).swap_pilots(1, 6).as_data()["units"]
    assert [unit["design"] for unit in units] == before
    assert [(it["piloting"], it["command"], it["leader"]) for it in (units[0], units[5])] == [
        (6, 1, True),
        (3, 2, False),
    ]
