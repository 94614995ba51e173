"""Bids, manoeuvres and the opposed test."""

import pytest

from tests.conflict.wars import ALPHA, BRAVO, words
from warchest import BadDice, Forbidden, Impossible, Refused
from warchest.journal import SPECTATOR, Viewer
from warchest.systems.conflict.losses import apportioned


@pytest.mark.parametrize("bid", [0, -3, 41])
def test_a_bid_is_from_1_to_the_pool(battle, bid):
    with pytest.raises(Refused, match=r"A bid comes from the pool: A may bid from 1 to 40 \[ruling\]"):
        battle.bid(bid, 5)
    with pytest.raises(Refused, match="A bid comes from the pool"):
        battle.table.seal("A", bid)


def test_no_bid_is_shown_until_all_are_in(battle):
    with pytest.raises(Impossible, match="Missing: B"):
        battle.do("bids", bids={"A": 5})


def test_the_gm_can_overrule_a_bid_and_the_pool_stops_at_0(battle):
    battle.do("bids", 9, 1, bids={"A": 45, "B": 5}, overrule="Mercenaries")
    battle.do("fight", 100, 100)
    assert battle.forces == [0, 45]


def test_the_cap_is_on_a_sides_bid(allies):
    allies.house_rules({"bids.cap": 12})
    with pytest.raises(Refused, match="Bid cap: B may bid from 1 to 12"):
        allies.bid(1, 13, C=1)
    with pytest.raises(Refused, match="Bid cap: 13 for Imperium is over the cap of 12"):
        allies.bid(8, 12, C=5)
    allies.bid(8, 12, C=4)


def test_allies_sealed_bids_are_cut_to_the_cap(allies):
    allies.house_rules({"bids.cap": 12})
    for name, bid in {"A": 11, "C": 6, "B": 3}.items():
        allies.table.seal(name, bid)
    assert "A 8, C 4" in words(allies.table.reveal())  # 1 each, and the other 10 as 10 to 5
    assert allies.last_round["bids"] == [12, 3]


@pytest.mark.parametrize(
    ("intelligence", "dice", "first"),
    [(45, (3, 4), "Orks"), (39, (3, 4), "Imperium"), (49, (3, 3), "Orks"), (45, (3, 3), "Imperium")],
)
def test_initiative_is_a_d10_and_the_tens_digit(battle, intelligence, dice, first):
    battle.do("commander-edit", commander="B", intelligence=intelligence, name="Boss")
    battle.do("bids", *dice, bids={"A": 1, "Boss": 1})
    assert battle.last_round["first"] == first


def test_manoeuvres_come_in_initiative_order_from_those_who_run_them(battle):
    battle.bid(5, 5)
    with pytest.raises(Refused, match="Initiative order"):
        battle.as_(BRAVO).do("manoeuvre", commander="B")
    with pytest.raises(Forbidden):
        battle.as_(BRAVO).do("manoeuvre", commander="A")
    with pytest.raises(Impossible, match='No Tactics speciality of A\'s is called "Siege"'):
        battle.do("manoeuvre", commander="A", tactic="Siege")


@pytest.mark.parametrize(
    ("fields", "targets"),
    [
        ({}, [70, 60]),
        ({"better_plan": "Orks"}, [70, 80]),
        ({"votes": {"Imperium": 2, "Orks": 1}}, [90, 60]),
        ({"votes": {"Imperium": 2, "Orks": 2}}, [70, 60]),
        ({"modifiers": {"Imperium": 50}, "better_plan": "Imperium"}, [125, 60]),
        ({"modifiers": {"Orks": -90}}, [70, -5]),
    ],
)
def test_targets(battle, fields, targets):
    battle.round(5, 5, 50, 99, **fields)
    assert battle.last_round["targets"] == targets


def test_each_seat_has_one_vote_for_one_round(battle):
    battle.bid(1, 1)
    for viewer, side in (
        (ALPHA, "Orks"),
        (ALPHA, "Imperium"),
        (BRAVO, "Orks"),
        (Viewer("player", "C"), "Orks"),
    ):
        battle.as_(viewer).table.vote(side)
    battle.as_(BRAVO).table.vote(None)
    assert battle.table.votes() == {"Imperium": 1, "Orks": 1}
    with pytest.raises(Forbidden):
        battle.as_(SPECTATOR).table.vote("Orks")
    battle.do("fight", 100, 100)
    battle.bid(1, 1)
    assert battle.table.votes() == {"Imperium": 0, "Orks": 0}


def test_1_always_passes_and_100_always_fails(battle):
    battle.round(40, 1, 100, 1, modifiers={"Orks": -90})
    assert (battle.last_round["targets"], battle.last_round["degrees"]) == ([105, -5], [None, 1])


@pytest.mark.parametrize(
    ("edition", "degrees"), [("black-crusade", [2, 1]), ("rogue-trader", [1, 0]), ("dark-heresy-2", [3, 1])]
)
def test_degrees_by_edition(battle, edition, degrees):
    battle.house_rules({"tests.edition": edition})
    battle.round(6, 5, 59, 60)  # against 71 and 60
    assert battle.last_round["degrees"] == degrees


@pytest.mark.parametrize(
    ("intelligence", "bids", "rolls", "told"),
    [
        (45, (5, 15), (60, 61), "Imperium, on degrees"),
        (45, (5, 15), (61, 70), "Orks, on the larger bid"),
        (55, (5, 5), (61, 70), "Orks, on the higher tens digit [ruling]"),
        (49, (5, 5), (61, 62), "Imperium, on the lower roll [ruling]"),
        (49, (5, 5), (62, 62, 99, 3), "Orks, as the only one to pass"),
    ],
)
def test_ties(battle, intelligence, bids, rolls, told):
    battle.do("commander-edit", commander="B", intelligence=intelligence, name="Boss")
    battle.do("bids", 9, 1, bids=dict(zip(("A", "Boss"), bids, strict=True)))
    assert f"It goes to {told}" in words(battle.do("fight", *rolls))


def test_a_dead_heat_asks_for_more_dice(battle):
    battle.do("commander-edit", commander="B", tactics={"horde": 20})
    with pytest.raises(BadDice, match="the next roll is d100 for A's Tactics"):
        battle.round(5, 5, 62, 62)


def test_when_both_fail_each_forfeits_its_own_bid(battle):
    battle.round(5, 15, 99, 99)
    assert (battle.forces, battle.last_round["damage"], battle.last_round["winner"]) == (
        [35, 35],
        [0, 0],
        None,
    )


def test_allies_forfeit_their_own_bids_and_share_the_damage(allies):
    allies.bid(5, 9, C=3)
    allies.do("fight", 99, 1)
    assert allies.last_round["targets"] == [73, 64]
    assert allies.each("forces") == {"A": 18, "C": 5, "B": 50}  # 9 over 25 and 7 is 7.03 and 1.97


def test_an_empty_pool_takes_no_damage_and_does_not_bid(allies):
    allies.bid(5, 9, C=10)
    allies.do("fight", 99, 1)
    assert allies.each("forces") == {"A": 16, "C": 0, "B": 50}
    with pytest.raises(Refused, match="Empty pools do not bid"):
        allies.bid(1, 1, C=1)
    with pytest.raises(Refused, match="Empty pools do not bid"):
        allies.table.seal("C", 1)
    allies.bid(1, 1)


@pytest.mark.parametrize(
    ("damage", "left", "shares"),
    [(3, (5, 5), (2, 1)), (5, (1, 2, 4), (1, 1, 3)), (9, (2, 0, 3), (2, 0, 3)), (4, (0, 0), (0, 0))],
)
def test_largest_remainders_first_then_listed_order(damage, left, shares):
    assert tuple(apportioned(damage, dict(enumerate(left))).values()) == shares


def test_one_commander_rolls_for_the_side(allies):
    allies.do("bids", 9, 1, bids={"A": 1, "C": 1, "B": 1}, leaders=["C"])
    with pytest.raises(Impossible, match="One commander rolls"):
        allies.do("fight", tactics={"A": "", "C": ""})
    allies.do("fight", 1, 99)
    assert (allies.last_round["commanders"], allies.last_round["targets"]) == (["C", "B"], [47, 56])


def test_nobody_waits_for_the_solvers_manoeuvre(battle):
    battle.do("war-edit", solo="Imperium")
    battle.bid(5, 5)
    battle.as_(BRAVO).do("manoeuvre", commander="B", text="Charge")
    assert battle.last_round["manoeuvres"] == [None, "Charge"]
