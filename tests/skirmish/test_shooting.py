"""Checks, modifiers, shots, bursts, hands and melee."""

import pytest

from tests.skirmish.playing import MISS, PASS, Table, figure, told
from warchest import BadDice, Impossible


def duel(pack, *weapons, rex=None, **ash):
    """Rex is tough enough that no one shot fells him or makes him bleed."""
    return Table(
        pack, figure("Ash", "Blue", *weapons, **ash), figure("Rex", "Red", **{"BOD": 10} | (rex or {}))
    )


def test_link_modifiers(pack):
    needed = [duel(pack, DEX=score).needs("shoot", "Ash", target="Rex") for score in range(1, 11)]
    assert [3 - it for it in needed] == [-2, -1, -1, 0, 0, 0, 1, 1, 1, 2]


def test_an_untrained_skill_is_an_attribute_check_four_harder(pack):
    table = duel(pack, skills={}, DEX=7, RFL=6)
    assert table.needs("shoot", "Ash", target="Rex") == 12 - 7 + 4
    assert table.needs("melee", "Ash", target="Rex") == 18 - 7 - 6 + 4


def test_range_and_cover(pack):
    table = duel(pack)
    bands = {"point-blank": -1, "short": 0, "medium": 2, "long": 4, "extreme": 6}
    assert {it: table.needs("shoot", "Ash", target="Rex", range=it) - 3 for it in bands} == bands
    grades = {"none": 0, "light": 1, "moderate": 2, "half": 2, "heavy": 3, "full": 4}
    assert {it: table.needs("shoot", "Ash", target="Rex", cover=it) - 3 for it in grades} == grades
    assert table.needs("shoot", "Ash", target="Rex", modifier=-2) == 1


def test_metres_fall_into_the_weapons_bands(pack):
    table = duel(pack)
    modifiers = {1: -1, "1.5": 0, 25: 0, 26: 2, 70: 2, 160: 4, 410: 6}
    assert {it: table.needs("shoot", "Ash", target="Rex", metres=it) - 3 for it in modifiers} == modifiers
    assert table.refused("shoot", "Ash", target="Rex", metres=411) == "Range"


@pytest.mark.parametrize(("pace", "modifier"), [("walk", 1), ("run", 2), ("crawl", 2)])
def test_the_attackers_movement_counts_in_that_activation(pack, pace, modifier):
    table = duel(pack)
    table("move", "Ash", pace=pace, metres=2)
    assert table.needs("shoot", "Ash", target="Rex") == 3 + modifier
    table.done("Ash", "Rex")
    table.next_turn()
    assert table.needs("shoot", "Ash", target="Rex") == 3


@pytest.mark.parametrize(("metres", "modifier"), [(9, 0), (10, 1), (45, 1), (46, 2)])
def test_the_targets_movement_counts_until_it_activates_again(pack, metres, modifier):
    table = duel(pack, rex={"skills": {"Running": 5}})
    table.done("Ash")
    table("move", "Rex", pace="sprint", metres=metres)
    table.done("Rex")
    table.next_turn()
    assert table.needs("shoot", "Ash", target="Rex") == 3 + modifier
    table.done("Ash", "Rex")
    table.next_turn()
    assert table.needs("shoot", "Ash", target="Rex") == 3


def test_a_prone_target_is_harder_at_range_only(pack):
    table = duel(pack, rex={"skills": {"Small Arms": 4, "Melee": 3}})
    table("stance", "Ash", stance="prone")
    table.done("Ash")
    assert table.needs("shoot", "Rex", target="Ash") == 4
    assert table.needs("melee", "Rex", target="Ash") == 5


def test_an_evading_target(pack):
    table = duel(pack)
    table("move", "Ash", pace="evade", metres=5)
    table.done("Ash")
    assert table.needs("shoot", "Rex", target="Ash") == 4


def test_signs():
    shot = {"target": "Rex", "range": "medium", "preview": True}
    house, book = (duel(pack)("shoot", "Ash", **shot).lines[0] for pack in ("scrapyard", "atow"))
    assert house.text.endswith("needs 5")
    assert house.working == ("Small Arms: target 7 − 4 skill + 2 medium range = 5",)
    assert book.text.endswith("rolls 2d6+2 against 7")
    assert book.working == ("Small Arms: 2d6 + 4 skill − 2 medium range against 7",)


def test_a_double_one_always_fails_and_edge_cannot_help(pack):
    table = duel(pack, skills={"Small Arms": 10}, EDG=5)
    table("shoot", "Ash", target="Rex", edge=1, edge_after=1, dice=[MISS])
    assert (table.hurt("Rex"), table.skirmish.offers, table["Ash"].edge) == ((0, 0), (), 3)


@pytest.mark.parametrize(("dice", "roll"), [([12, 1], 13), ([12, 6, 5], 23), ([12, 6, 6, 6], 30)])
def test_a_double_six_adds_up_to_three_dice(pack, dice, roll):
    table = duel(pack)
    assert f"a roll of {roll}," in told(table("shoot", "Ash", target="Rex", modifier=40, dice=dice))
    with pytest.raises(BadDice, match="Too many"):
        table("shoot", "Ash", target="Rex", modifier=40, dice=[*dice, 1])


@pytest.mark.parametrize(("roll", "damage"), [(3, 4), (6, 4), (7, 5), (11, 6)])
def test_every_four_of_margin_add_a_point(pack, roll, damage):
    table = duel(pack)
    table("shoot", "Ash", target="Rex", dice=[roll], roll=True)
    assert (table["Rex"].damage, table["Ash"].in_hand.loaded) == (damage, 19)


@pytest.mark.parametrize(("rounds", "roll", "damage"), [(10, 4, 4), (10, 9, 9), (3, 9, 6)])
def test_a_burst_takes_recoil_and_adds_its_margin(pack, rounds, roll, damage):
    table = duel(pack)
    assert table.needs("shoot", "Ash", target="Rex", burst=rounds) == 4
    table("shoot", "Ash", target="Rex", burst=rounds, dice=[roll], roll=True)
    assert (table["Rex"].damage, table["Ash"].in_hand.loaded) == (damage, 20 - rounds)


def test_the_sources_examples_of_a_burst_for_accuracy():
    table = duel("scrapyard")
    assert table.needs("shoot", "Ash", target="Rex", range="medium", cover="half", accuracy=6) == 6
    assert table.needs("shoot", "Ash", target="Rex", range="long", cover="heavy", accuracy=9) == 8


def test_a_burst_for_accuracy_stops_at_three_and_deals_a_single_shots_damage():
    table = duel("scrapyard", "Automatic rifle")
    worth = {2: 0, 3: -1, 5: -1, 6: -2, 9: -3, 15: -3}
    assert {it: table.needs("shoot", "Ash", target="Rex", accuracy=it) - 4 for it in worth} == worth
    table("shoot", "Ash", target="Rex", accuracy=9, dice=[4, PASS])  # margin 3
    assert (table["Rex"].damage, table["Ash"].in_hand.loaded, table["Ash"].simple) == (4, 21, 1)


def test_the_book_has_no_burst_for_accuracy():
    assert duel("atow").refused("shoot", "Ash", target="Rex", accuracy=6) == "Burst for accuracy"


@pytest.mark.parametrize(
    ("pack", "kind"), [("atow", "burst"), ("scrapyard", "burst"), ("scrapyard", "accuracy")]
)
def test_a_burst_needs_the_weapon_and_the_rounds(pack, kind):
    assert duel(pack, "Sniper rifle").refused("shoot", "Ash", target="Rex", **{kind: 3}) == "Burst rating"
    table = duel(pack)
    assert table.refused("shoot", "Ash", target="Rex", **{kind: 11}) == "Burst rating"
    for rounds in 10, 5:
        table("shoot", "Ash", target="Rex", dice=[MISS], **{kind: rounds})
    table.done("Ash", "Rex")
    table.next_turn()
    assert table.refused("shoot", "Ash", target="Rex", **{kind: 6}) == "Ammunition"
    table("reload", "Ash")
    assert (table["Ash"].in_hand.loaded, table["Ash"].in_hand.magazines) == (20, 1)


def test_reloading_needs_a_magazine(pack):
    table = duel(pack, magazines=0)
    table("shoot", "Ash", target="Rex", dice=[MISS])
    assert table.refused("reload", "Ash") == "Ammunition"


def test_armour_piercing_rounds(pack):
    table = duel(pack, piercing=["TK assault rifle"], rex={"armour": "Ballistic plate"})
    table("shoot", "Ash", target="Rex", dice=[3, PASS])
    assert table.hurt("Rex") == (3, 1)  # 6B/3 against BAR 6


def test_careful_aim_stops_at_three_and_serves_one_shot(pack):
    table = duel(pack)
    for times in 1, 2, 3:
        table("aim", "Ash")
        table.done("Ash", "Rex")
        table.next_turn()
        assert table.needs("shoot", "Ash", target="Rex") == 3 - times
    assert table.refused("aim", "Ash") == "Careful aim"
    table("shoot", "Ash", target="Rex", dice=[MISS])
    assert table.needs("shoot", "Ash", target="Rex") == 3


@pytest.mark.parametrize(
    ("verb", "fields"), [("move", {"pace": "walk"}), ("hurt", {"damage": 1, "dice": [PASS]})]
)
def test_aim_is_lost_by_moving_or_being_hurt(pack, verb, fields):
    table = duel(pack)
    table("aim", "Ash")
    table(verb, "Ash", **fields)
    assert table["Ash"].aim == 0


def test_edge_is_worth_two_before_a_roll_and_one_after(pack):
    table = duel(pack, EDG=4)
    assert table.needs("shoot", "Ash", target="Rex", range="long", edge=2) == 7 - 4
    assert table.refused("shoot", "Ash", target="Rex", edge=5) == "Edge"
    table("shoot", "Ash", target="Rex", range="long", edge_after=1, dice=[6, PASS])
    table("shoot", "Ash", target="Rex", range="long", dice=[5])
    assert ([it.points for it in table.skirmish.offers], table["Rex"].damage) == ([2], 4)
    table("edge-spend", "Ash", dice=[PASS])
    assert (table["Ash"].edge, table["Rex"].damage, table.skirmish.offers) == (1, 8, ())


def test_an_offer_of_edge_lapses_when_play_goes_on(pack):
    table = duel(pack)
    table("shoot", "Ash", target="Rex", range="long", dice=[6])
    table("stance", "Ash", stance="crouch")
    with pytest.raises(Impossible, match="has not just failed"):
        table("edge-spend", "Ash")


def test_hands(pack):
    table = duel(pack, "TK assault rifle", "Auto-pistol")
    assert table.refused("ready", "Ash", weapon="auto-pistol") == "Hands"
    table("drop", "Ash")
    with pytest.raises(Impossible, match="hands are empty"):
        table("shoot", "Ash", target="Rex")
    with pytest.raises(Impossible, match='no "TK assault rifle" stowed'):
        table("ready", "Ash", weapon="TK assault rifle")
    table("pick-up", "Ash", weapon="TK assault rifle")
    assert (table["Ash"].hand, table["Ash"].simple, table["Ash"].incidental) == ("TK assault rifle", 1, 1)


@pytest.mark.parametrize(
    ("dice", "ash", "rex"),
    [
        ([10, 9], 0, 2 + 2 + 2),  # margin 5: BD + ceil(5 / 4) + ceil(5 / 4)
        ([5, 4], 0, 2 + 2 + 0),
        ([6, 7], 0 + 3 + 1, 0),  # Rex, unarmed at STR 9, has the better margin
        ([7, 7], 0, 0),
        ([4, 3], 0, 0),  # the better margin, but no pass
    ],
)
def test_melee(pack, dice, ash, rex):
    melee = {"Melee": 3}  # needs 5
    table = duel(pack, "Vibroblade", skills=melee, rex={"skills": melee, "STR": 9})
    for name in "Ash", "Rex":
        table("figure-edit", name, edge=0)
    table("melee", "Ash", target="Rex", dice=dice, roll=True)
    assert (table["Ash"].damage, table["Rex"].damage) == (ash, rex)
