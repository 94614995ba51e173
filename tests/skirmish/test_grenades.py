"""Throwing, blasts, fuses and cooking off."""

import pytest

from tests.skirmish.playing import MISS, PASS, Table, figure, told
from warchest import Impossible

OTHERS = ("Rex", "Bo", "Sol", "Cy", "Tor", "Di", "Uma")


def grenadier(pack, others=3, weapon="Grenade", **ash):
    """Ash has the grenade in hand, and needs a 3 at short range."""
    rest = (figure(name, "Blue" if at % 2 else "Red", BOD=10) for at, name in enumerate(OTHERS[:others]))
    return Table(pack, figure("Ash", "Blue", weapon, weapon, skills={"Thrown": 2}, **ash), *rest)


def test_from_rifle_to_throw_takes_a_drop_or_a_second_activation(pack):
    dropping, stowing = (
        Table(pack, figure("Ash", "Blue", "Sniper rifle", "Grenade"), figure("Rex", "Red")) for _ in range(2)
    )
    for table, verb in (dropping, "drop"), (stowing, "stow"):
        table(verb, "Ash")
        table("ready", "Ash", weapon="Grenade")
    assert stowing.refused("throw", "Ash") == "Actions"
    dropping("throw", "Ash", dice=[PASS])
    assert (dropping["Ash"].hand, [item.carried for item in dropping["Ash"].items]) == ("", [0, 0])


@pytest.mark.parametrize(
    ("weapon", "limits"), [("Grenade", (6, 12, 18, 24)), ("Satchel charge", (3, 6, 9, 12))]
)
def test_a_throw_is_two_easier_and_its_range_goes_by_str(pack, weapon, limits):
    table = grenadier(pack, weapon=weapon, STR=6)
    assert [table.needs("throw", "Ash", metres=metres) for metres in limits] == [3, 5, 7, 9]
    assert table.refused("throw", "Ash", metres=limits[-1] + 1) == "Range"


def test_a_miss_scatters_its_margin_unless_edge_mends_it(pack):
    table = grenadier(pack, EDG=3)
    assert "3 m off in direction 5" in told(table("throw", "Ash", range="long", dice=[4, 5]))
    table("edge-spend", "Ash")
    assert [grenade.scatter for grenade in table.skirmish.grenades.values()] == [""]


@pytest.mark.parametrize(
    ("weapon", "metres", "armour", "damage"),
    [
        ("Grenade", 0, "None", 12),
        ("Grenade", "2.9", "None", 10),
        ("Grenade", 3, "Flak", 9 - 2),  # 1X/9 against BAR 3
        ("Grenade", 6, "Flak", 6 - 3),
        ("Grenade", 12, "None", 0),
        ("Satchel charge", 3, "Ballistic plate", 6 - 2),  # 2X/6 against BAR 4
    ],
)
def test_by_the_book_it_explodes_as_it_lands_and_falls_by_the_metre(weapon, metres, armour, damage):
    table = grenadier("atow", weapon=weapon)
    table("figure-edit", "Rex", armour=armour)
    table("throw", "Ash", dice=[PASS])  # a margin of 8 adds nothing
    assert table.refused("done", "Ash") == "Blast"
    table("blast", caught={"Rex": metres}, roll=True)
    assert (table["Rex"].damage, table.fuses) == (damage, [])


def test_a_blast_meets_the_house_rule_for_armour():
    table = grenadier("scrapyard")
    table("figure-edit", "Rex", armour="Flak")
    table("cook", "Ash")
    table("throw", "Ash", dice=[PASS])
    table("blast", caught={"Rex": 3}, roll=True)
    assert table.hurt("Rex") == (5, 3)


@pytest.mark.parametrize("weapon", ["Grenade", "Satchel charge"])
@pytest.mark.parametrize(("active", "fuse"), [(3, 2), (4, 2), (7, 4), (8, 4)])
def test_the_fuse_is_half_the_active_figures_not_counting_the_throwers_activation(weapon, active, fuse):
    table = grenadier("scrapyard", active - 1, weapon)
    table("throw", "Ash", dice=[PASS])
    burning = []
    for name in table.queue[: fuse + 1]:
        table.done(name)
        burning += table.fuses
    assert burning == list(range(fuse, -1, -1))


def test_the_fuse_is_counted_at_the_throw_among_the_conscious_on_the_table():
    table = grenadier("scrapyard", 7)
    table("figure-edit", "Uma", status="unconscious")
    table("figure-edit", "Di", status="withdrawn")
    table("throw", "Ash", dice=[PASS])
    for name in "Tor", "Cy":
        table("figure-edit", name, status="out")
    assert table.fuses == [3]


def test_the_count_runs_across_turns_and_a_hold_counts_when_completed():
    table = grenadier("scrapyard")
    table("hold", "Ash")
    table.done("Rex", "Bo", "Sol")
    table("throw", "Ash", dice=[PASS])
    table.done("Ash")
    table.next_turn()
    table("hold", "Ash")
    assert table.fuses == [2]
    table("interrupt", "Ash", dice=[PASS, MISS])
    table.done("Ash")
    assert table.fuses == [1]


def test_an_activation_cut_short_counts_and_one_never_begun_does_not():
    table = grenadier("scrapyard", 7)
    table("throw", "Ash", dice=[PASS])
    table.done("Ash")
    table("figure-edit", "Rex", status="out")
    assert table.fuses == [4]
    table("withdraw", "Bo")
    assert table.fuses == [3]


@pytest.mark.parametrize(("caught", "winner"), [({}, "Blue"), ({"Ash": 0}, "")])
def test_live_fuses_resolve_before_the_end(caught, winner):
    table = grenadier("scrapyard", 1)
    table("throw", "Ash", dice=[PASS])
    table("figure-edit", "Rex", status="out")
    assert (table.skirmish.phase, table.fuses) == ("activations", [0])
    table("blast", caught=caught)
    assert (table.skirmish.phase, table.skirmish.winner) == ("over", winner)


def test_if_nobody_can_act_it_explodes():
    table = grenadier("scrapyard", 1)
    table("throw", "Ash", dice=[PASS])
    table("call", winner="Red")
    assert table.fuses == [0]
    table("blast", caught={"Ash": 0, "Rex": 0}, roll=True)
    assert table.skirmish.winner == "Red"


def test_the_book_has_no_cooking_off():
    assert grenadier("atow").refused("cook", "Ash") == "Cooking off"


def test_a_cooked_grenade_explodes_on_landing_even_after_a_walk():
    table = grenadier("scrapyard")
    table("cook", "Ash")
    table("move", "Ash", pace="walk")
    table("throw", "Ash", dice=[PASS])
    assert (table.fuses, table["Ash"].simple) == ([0], 2)
    table("blast")
    assert (table["Ash"].damage, table["Ash"].items[0].carried) == (0, 1)


def test_any_other_action_is_warned_of_and_then_sets_it_off_in_the_hand():
    table = grenadier("scrapyard")
    table("cook", "Ash")
    assert table.refused("move", "Ash", pace="run") == "Cooking off"
    assert table("move", "Ash", pace="run", anyway=True).lines[0].warning
    assert (table["Ash"].metres, table.fuses) == (20, [0])
    table("blast")
    assert (table["Ash"].status, table["Ash"].hand) == ("out", "")


def cooked_last_turn():
    table = grenadier("scrapyard")
    table("cook", "Ash")
    table.done(*table.queue)
    table.next_turn()
    assert table.fuses == [None]
    return table


def test_it_can_be_thrown_first_thing_next_activation():
    table = cooked_last_turn()
    assert "explodes as it lands" in told(table("throw", "Ash", dice=[PASS]))


def test_failing_both_it_explodes_wherever_it_is_at_the_end_of_the_next_activation():
    table = cooked_last_turn()
    table("drop", "Ash")
    with pytest.raises(Impossible, match="on the ground"):
        table("pick-up", "Ash", weapon="Grenade", anyway=True)
    table.done("Ash")
    table("blast", caught={"Ash": 10}, roll=True)
    assert table["Ash"].damage == 2


def test_or_at_the_turns_end_if_the_cooker_has_fallen():
    table = grenadier("scrapyard")
    table("cook", "Ash")
    table("figure-edit", "Ash", status="unconscious")
    table.done("Rex", "Bo")
    assert table.fuses == [None]
    table.done("Sol")
    assert table.fuses == [0]
