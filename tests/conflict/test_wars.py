"""Commanders, pools, the chain of battles, and the war's history."""

import pytest

from tests.conflict.wars import ALPHA, BRAVO
from warchest import BadInput, Campaign, Forbidden, Impossible, Refused, command, use_rules
from warchest.systems.conflict import SYSTEM
from warchest.workflows.demos.conflict import play as play_demo


def test_forces_come_from_the_resource(war):
    with pytest.raises(
        Refused, match="Forces come from the resource: A has Influence 70, so cannot commit 71"
    ):
        war.start(A=71, B=1)
    with pytest.raises(Impossible, match="Nothing is committed for Orks"):
        war.start(A=70, B=0)


def test_the_acquisition_penalty_follows_the_forces_in_the_field(battle):
    battle.add("Aide", "Imperium", shares="A")
    battle.round(5, 6, 99, 1)
    assert battle.each("acquisition_penalty") == {"A": 29, "Aide": 29, "B": 50}


def test_characters_who_share_a_pool_make_one_bid_and_have_a_feat_each(battle):
    battle.add("Aide", "Imperium", shares="A", player="Bravo")
    with pytest.raises(Impossible, match="A and Aide share one pool"):
        battle.bid(5, 5, Aide=5)
    battle.as_(BRAVO).table.seal("Aide", 7)
    battle.table.reveal({"B": 2})
    assert battle.last_round["bids"] == [7, 2]
    assert battle.each("feats_left") == {"A": 1, "Aide": 1, "B": 1}


def test_a_side_has_one_pool_or_a_pool_each(allies):
    with pytest.raises(Refused, match="One pool, or a pool each"):
        allies.add("Aide", "Imperium", shares="A")
    with pytest.raises(Impossible, match="fights for the other side"):
        allies.add("Spy", "Orks", shares="A")


def test_sheets_are_checked(war):
    with pytest.raises(Refused, match=r"Training bonus: Siege cannot be trained to \+15"):
        war.add("C", "Orks", tactics={"Siege": 15})
    with pytest.raises(BadInput, match=r"such as 45\+10"):
        war.add("C", "Orks", skills={"Logic": "good"})
    with pytest.raises(Impossible, match="already a commander called a"):
        war.add("a", "Orks")


def test_withdrawal_comes_between_rounds_costs_nothing_and_loses(battle):
    battle.bid(5, 5)
    with pytest.raises(Refused, match="Withdrawal comes between rounds"):
        battle.do("withdraw", side="Imperium")
    battle.do("fight", 1, 99)
    with pytest.raises(Forbidden):
        battle.as_(BRAVO).do("withdraw", side="Imperium")
    battle.as_(ALPHA).do("withdraw", side="Imperium")
    battle.do("battle-close")
    assert (battle.status["battles"][0]["winner"], battle.reserves) == ("Orks", [70, 40])


def test_the_closing_triage_restores_to_the_reserve_even_from_0(battle):
    battle.round(40, 1, 99, 1, modifiers={"Imperium": -40})
    battle.do("battle-close")
    battle.do("triage", 27, commander="A")
    battle.do("triage", 1, commander="B")  # lost nothing
    assert battle.reserves == [36, 50]
    with pytest.raises(Refused, match="Triage is earned"):
        battle.do("triage", commander="A")


def test_the_wars_end_is_tested_before_the_closing_triage(battle):
    battle.round(1, 50, 1, 100)
    battle.do("battle-close")
    assert (battle.status["stage"], battle.status["winner"]) == ("over", "Imperium")
    with pytest.raises(Refused, match="The war's end comes before Triage"):
        battle.do("triage", commander="B", granted=True)
    with pytest.raises(Impossible, match="Siege is over"):
        battle.start()


def test_both_can_reach_0_together(war):
    war.start(A=70, B=50).round(70, 50, 100, 100)
    war.do("battle-close")
    assert (war.status["stage"], war.status["winner"], war.status["battles"][0]["winner"]) == (
        "over",
        None,
        None,
    )
    assert [contest.won for contest in SYSTEM.contests(war.campaign.state(SYSTEM))] == [False, False]


def test_contests_are_undecided_until_the_battle_ends(battle):
    def contests():
        every = SYSTEM.contests(battle.campaign.state(SYSTEM))
        return {contest.name: contest.won for contest in every if "battle 1" in contest.name}

    assert contests() == {"Siege, battle 1: Imperium": None, "Siege, battle 1: Orks": None}
    battle.do("withdraw", side="Orks")
    assert contests() == {"Siege, battle 1: Imperium": True, "Siege, battle 1: Orks": False}


def test_the_gm_can_set_any_figure(battle):
    battle.do("war-edit", name="Long Siege", sides={"Orks": "Waaagh"})
    battle.do("commander-edit", commander="B", reserve=9, forces=0, forget=["horde"], skills={"logic": "20"})
    [boss] = battle.status["sides"][1]["commanders"]
    assert (boss["reserve"], boss["tactics"], list(boss["skills"])) == (
        9,
        {"Defence": 0},
        ["logic", "Medicae"],
    )
    assert "Long Siege" in battle.status["standing"]
    assert battle.status["battles"][0]["winner"] == "Imperium"


def test_every_step_of_a_war_is_undone_and_redone_exactly(tmp_path):
    with Campaign.create(tmp_path / "demo.warchest") as campaign:
        play_demo(campaign)
        steps, ended = len(campaign.log()), campaign.state(SYSTEM)
        for entry in range(steps - 1, 0, -1):
            campaign.undo()
            assert campaign.state(SYSTEM) == campaign.as_of(entry).state(SYSTEM)
        for _ in range(steps - 1):
            campaign.redo()
        assert campaign.state(SYSTEM) == ended


def test_undo_works_within_one_war_and_brings_the_same_dice(battle):
    battle.bid(5, 5)
    rolls = battle.do("fight").rolls
    battle.campaign.do(command("conflict.war-declare", name="Other", first="X", second="Y"))
    battle.campaign.undo("Siege", game="conflict")
    assert battle.do("fight", war="Siege").rolls == rolls


def test_a_pack_is_checked(war, tmp_path):
    (tmp_path / "ours.toml").write_text('extends = "conflict"\n[tests]\nedition = "only-war"')
    with pytest.raises(BadInput, match="edition should be one of black-crusade"):
        use_rules(tmp_path / "ours.toml")


def test_every_figure_has_its_source_or_mark():
    pack = SYSTEM.load_pack()
    marks = {key: pack.source(key).mark for key in pack.figures()}
    assert "default" not in marks.values()
    rulings = {key for key, mark in marks.items() if mark == "ruling"}
    assert rulings == {"bids.least", "bids.cap", "tests.further_ties", "triage.from_zero"}


def test_the_closing_triage_is_one_test_and_lapses_when_the_next_battle_begins(battle):
    def triages():
        return [side["triages"] for side in battle.status["sides"]]

    battle.do("feat", commander="A", triages=["Imperium"])
    battle.do("withdraw", side="Orks")
    battle.do("battle-close")
    assert triages() == [1, 1]
    battle.start()
    assert triages() == [0, 0]
