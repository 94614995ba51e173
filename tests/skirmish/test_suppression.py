"""Suppression fire, by the book and as a lasting zone."""

import pytest

from tests.skirmish.playing import MISS, PASS, Table, figure

SKILLS = {"Small Arms": 4, "Support Weapons": 4}


def gate(pack="scrapyard", weapon="TK assault rifle", **caught):
    """Ash has suppressed the gate, and missed whoever was in it."""
    others = (figure(name, side) for name, side in [("Rex", "Red"), ("Bo", "Blue"), ("Sol", "Red")])
    table = Table(pack, figure("Ash", "Blue", weapon, skills=SKILLS), *others)
    table("suppress", "Ash", zone="the gate", caught=caught, dice=[MISS] * len(caught))
    return table


def is_live(table):
    return bool(table.skirmish.zones)


def test_it_spends_twice_the_burst_and_attacks_each_figure_once_with_recoil(pack):
    others = figure("Rex", "Red", BOD=10), figure("Bo", "Blue", BOD=10)
    table = Table(pack, figure("Ash", "Blue", "Light machine gun", skills=SKILLS), *others)
    fire = {"range": "medium", "caught": {"Rex": "light", "Bo": "none"}}
    assert table.needs("suppress", "Ash", **fire) == 3 + 2 + 1 + 2
    table("suppress", "Ash", **fire, dice=[6, 11, PASS])  # Rex is missed, and Bo hit by a margin of 4
    assert (table["Rex"].damage, table["Bo"].damage) == (0, 3 + 1)
    assert (table["Ash"].in_hand.loaded, table["Ash"].simple) == (15, 2)
    assert is_live(table) is (pack == "scrapyard")


def test_it_needs_a_burst_weapon_and_the_rounds(pack):
    table = Table(pack, figure("Ash", "Blue", "Sniper rifle"), figure("Rex", "Red"))
    assert table.refused("suppress", "Ash") == "Suppression fire"
    table.done("Ash")
    table("shoot", "Rex", target="Ash", dice=[MISS])
    table.done("Rex")
    table("initiative", dice=[2, 9])
    assert table.refused("suppress", "Rex") == "Ammunition"


def test_skill_checks_inside_are_two_harder_for_friend_and_foe(pack):
    table = gate(pack, Rex="none", Bo="none")
    harder = {"atow": 0, "scrapyard": 2}[pack]
    for done, name, target, needed in ("Ash", "Rex", "Ash", 3 + harder), ("Rex", "Bo", "Sol", 3 + harder):
        table.done(done)
        assert table.needs("shoot", name, target=target) == needed
    assert table.needs("look", "Bo") == 12 - 5 + 4 + harder  # untrained
    table.done("Bo")
    assert table.needs("shoot", "Sol", target="Ash") == 3


def test_it_spares_attribute_and_consciousness_checks():
    table = gate(Rex="none")
    assert table.needs("hurt", "Rex", damage=1) == 12 - 5 - 5
    table.done("Ash")
    table("hold", "Rex")
    assert table.needs("interrupt", "Rex") == 12 - 5


def test_zones_do_not_stack():
    table = gate(Sol="none")
    table.done("Ash", "Rex")
    table("suppress", "Bo", caught={"Sol": "none"}, dice=[MISS])
    table.done("Bo")
    assert (len(table.skirmish.zones), table.needs("shoot", "Sol", target="Ash")) == (2, 5)


def test_it_lasts_on_an_empty_magazine_until_the_shooter_activates_again():
    table = gate()
    table.done(*table.queue)
    table.next_turn()
    table("hold", "Ash")
    table.done("Rex", "Bo", "Sol")
    assert (table["Ash"].in_hand.loaded, is_live(table)) == (0, True)
    table("reload", "Ash")
    assert not is_live(table)


@pytest.mark.parametrize(
    ("verb", "fields"), [("hurt", {"damage": 1, "dice": [PASS]}), ("hurt", {"damage": 10}), ("drop", {})]
)
def test_it_lifts_when_the_shooter_is_stunned_down_or_disarmed(verb, fields):
    table = gate()
    table(verb, "Ash", **fields)
    assert not is_live(table)


def test_whoever_enters_is_attacked_once_at_no_cost_in_rounds():
    table = gate(weapon="Automatic rifle")
    table.done("Ash")
    assert table.needs("enter", "Rex", zone="the gate", cover="light") == 3 + 1 + 1
    table("enter", "Rex", zone="the gate", dice=[MISS])
    table("leave", "Rex", zone="the gate")
    assert table("enter", "Rex", zone="the gate").rolls == ()
    assert table["Ash"].in_hand.loaded == 0


@pytest.mark.parametrize("inside", [True, False])
def test_passing_through_binds_to_the_end_of_that_activation(inside):
    table = gate(Rex="none") if inside else gate()
    table.done("Ash")
    if inside:
        table("leave", "Rex", zone="the gate")
    else:
        table("enter", "Rex", zone="the gate", through=True, dice=[MISS])
    assert table.needs("shoot", "Rex", target="Ash") == 5
    table.done("Rex", "Bo", "Sol")
    table("initiative", dice=[2, 12, 3, 4])
    assert (is_live(table), table.needs("shoot", "Rex", target="Ash")) == (True, 3)
