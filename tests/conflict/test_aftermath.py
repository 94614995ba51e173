"""Interception, clues, Triage and Feats of Heroism."""

import pytest

from tests.conflict.wars import ALPHA, BRAVO, words
from warchest import Forbidden, Impossible, Refused
from warchest.journal import SPECTATOR

A_WINS, B_WINS = (1, 99), (99, 1)


def side_figures(play, key):
    return [side[key] for side in play.status["sides"]]


def test_an_interception_at_a_loss_of_exactly_10_is_refused(battle):
    battle.round(4, 6, *A_WINS)
    with pytest.raises(Refused, match="Tactical Interception: The loser lost 10, and it takes more than 10"):
        battle.do("intercept", commander="A")


def test_only_what_was_actually_lost_counts(war):
    war.start(A=40, B=10).round(30, 5, *A_WINS)
    with pytest.raises(Refused, match="The loser lost 10"):
        war.do("intercept", commander="A")


def test_the_winner_alone_intercepts_and_only_once(battle):
    battle.round(5, 6, *A_WINS)
    with pytest.raises(Refused, match="Tactical Interception: Round 1 was not won by Orks"):
        battle.do("intercept", commander="B")
    battle.as_(ALPHA).do("intercept", commander="A")
    with pytest.raises(Refused, match="has had its Interception"):
        battle.do("intercept", commander="A")


def test_nobody_intercepts_when_both_fail(battle):
    battle.round(20, 20, 100, 100)
    with pytest.raises(Refused, match="Tactical Interception"):
        battle.do("intercept", commander="A")


@pytest.mark.parametrize(("roll", "clues"), [(55, 1), (56, 0)])
def test_pass_or_fail_an_interception_gives_the_loser_a_triage(battle, roll, clues):
    battle.round(5, 6, *A_WINS)
    battle.do("intercept", roll, commander="A")
    assert (side_figures(battle, "clues_owed"), side_figures(battle, "triages")) == ([clues, 0], [0, 1])


def test_another_skill_is_the_gms_to_allow(battle):
    battle.round(5, 6, *A_WINS)
    with pytest.raises(Forbidden):
        battle.as_(ALPHA).do("intercept", commander="A", skill="99+30")
    assert "rolls 60 against 60" in words(battle.do("intercept", 60, commander="A", skill="40+20"))


def test_a_clue_reaches_its_side_alone_at_the_next_rounds_manoeuvres(battle):
    def knows(viewer, text):
        play = battle.as_(viewer)
        known = [play.campaign.log(), play.status, play.table.report()]
        return [text in repr(source) for source in known]

    with pytest.raises(Refused, match="Clues are earned"):
        battle.do("clue", side="Imperium", text="Early")
    battle.round(5, 6, *A_WINS)
    battle.do("intercept", 1, commander="A")
    battle.do("clue", side="Imperium", text="The ford", false=True)
    assert knows(ALPHA, "The ford") == [False] * 3
    battle.bid(5, 5)
    assert knows(ALPHA, "The ford") == [True] * 3
    assert knows(BRAVO, "The ford") == knows(SPECTATOR, "The ford") == knows(ALPHA, "false") == [False] * 3
    battle.do("fight", *A_WINS)
    assert battle.last_round["targets"] == [70, 60]  # a clue has no number of its own


@pytest.mark.parametrize(
    ("bids", "roll", "forces"), [((10, 10), 27, 36), ((10, 10), 49, 30), ((1, 2), 1, 50)]
)
def test_triage_restores_the_tens_digit_and_degrees_up_to_what_was_committed(battle, bids, roll, forces):
    battle.round(*bids, *A_WINS)
    battle.do("triage", roll, commander="B", granted=True)  # Medicae 38+10
    assert battle.forces == [40, forces]


def test_triage_is_earned_or_granted_by_the_gm(battle):
    battle.round(10, 10, *A_WINS)
    with pytest.raises(Refused, match="Triage is earned"):
        battle.as_(BRAVO).do("triage", commander="B")
    with pytest.raises(Forbidden):
        battle.as_(BRAVO).do("triage", commander="B", granted=True)
    battle.do("intercept", commander="A")
    battle.as_(BRAVO).do("triage", commander="B")
    with pytest.raises(Refused, match="Triage is earned"):
        battle.do("triage", commander="B")


def test_a_triage_lapses_when_the_next_bids_are_shown(battle):
    battle.round(10, 10, *A_WINS)
    battle.do("intercept", commander="A")
    assert "lapses" in words(battle.bid(1, 1))
    assert side_figures(battle, "triages") == [0, 0]


def test_no_triage_from_0_in_mid_battle(battle):
    battle.round(40, 1, *B_WINS)
    with pytest.raises(Refused, match=r"No Triage from 0: .*\[ruling\]"):
        battle.do("triage", commander="A", granted=True)


@pytest.mark.parametrize(("bid", "forces"), [(4, {"A": 26, "C": 8}), (10, {"A": 28, "C": 0})])
def test_allies_share_a_triage_by_their_losses_but_an_empty_pool_stays_empty(allies, bid, forces):
    allies.bid(8, 1, C=bid)
    allies.do("fight", 100, 100)
    allies.do("triage", 27, commander="A", granted=True)  # restores 6
    assert allies.each("forces") == forces | {"B": 49}


def test_a_second_feat_is_refused_until_the_next_battle(battle):
    battle.do("feat", commander="A")
    with pytest.raises(
        Refused, match="Feat of Heroism: Each character has 1 in a battle, and A has none left"
    ):
        battle.do("feat", commander="A")
    battle.do("withdraw", side="Orks")
    battle.do("battle-close")
    with pytest.raises(Impossible, match="no battle under way"):
        battle.do("feat", commander="B")
    battle.start().do("feat", commander="A")


def test_a_tandem_spends_both_feats_and_doubles_the_effect(allies):
    with pytest.raises(Refused, match="in tandem is for allies"):
        allies.do("feat", commander="A", tandem="B")
    allies.do("feat", commander="A", tandem="C", forces={"B": -7}, triages=["Imperium"])
    assert (allies.forces, side_figures(allies, "triages")) == ([40, 36], [2, 0])
    assert allies.each("feats_left") == {"A": 0, "C": 0, "B": 1}


def test_a_feat_in_mid_round_leaves_the_bids_standing(battle):
    battle.bid(5, 45)
    battle.do("feat", commander="A", forces={"B": -20}, clue="Their van is hollow")
    assert battle.as_(ALPHA).status["sides"][0]["clues"] == ["Their van is hollow"]
    battle.do("fight", *A_WINS)
    assert [part["forces"][1] for part in battle.table.report()["story"]] == [50, 30, 0, 0]


def test_a_feat_can_end_a_battle_but_not_reopen_one(battle):
    battle.bid(5, 5)
    battle.do("feat", commander="A", forces={"B": -99})
    battle.do("feat", commander="B", forces={"B": 5})
    assert (battle.status["stage"], battle.forces) == ("battle ended", [40, 5])
    assert battle.status["battles"][0]["winner"] == "Imperium"


def test_a_slain_commanders_forces_fight_on_under_a_successor(battle):
    battle.do("feat", commander="A", slain="B")
    with pytest.raises(Refused, match="The slain do not act"):
        battle.do("feat", commander="B")
    with pytest.raises(Impossible, match="No commander is left to Orks"):
        battle.bid(5, 5)
    battle.add("Heir", "Orks", shares="B", intelligence=30)
    battle.round(5, 5, *A_WINS)
    assert (battle.last_round["targets"], battle.forces) == ([70, 35], [40, 40])


def test_a_faction_that_cannot_regroup_loses_the_war(battle):
    battle.do("feat", commander="A", slain="B", no_regroup=True)
    battle.do("battle-close")
    assert (battle.status["stage"], battle.status["winner"]) == ("over", "Imperium")
    assert battle.status["battles"][0]["winner"] == "Imperium"


def test_plain_and_opposed_tests(war):
    plain = war.do("test", 31, commander="A", skill="logic", modifier=-10)
    assert "A rolls 31 against 45 and passes with 2 degrees" in words(plain)
    opposed = war.do("test", 50, 12, commander="A", skill="Logic", against="B", against_skill="30")
    assert "B wins, on degrees" in words(opposed)
