import shutil

import pytest

from tests.conflict.wars import Play
from tests.records.test_service_records import RELEASED
from tests.skirmish.playing import PASS, figure
from warchest import Campaign, Order, Retcon, command, use_rules
from warchest.journal import SPECTATOR, Viewer


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "games.warchest", seed="test") as campaign:
        yield campaign


def by_name(campaign, game, name=None):
    return {it["name"]: it for it in campaign.records(name, game=game)}


def test_a_ship_remembers_her_battles_and_one_that_is_lost_is_remembered(campaign):
    def do(verb, fleet, *dice, **fields):
        return campaign.do(Order(command(f"fleet.{verb}", fleet=fleet, **fields), dice, roll_rest=True)).entry

    for fleet, ship in ("Picket", "Lark"), ("Raiders", "Shrike"):
        campaign.do(command("fleet.add", name=fleet))
        do("ship-add", fleet, name=ship, df=8, crew="elite")
    do("start", "Picket", name="the blockade", against="Raiders")
    do("start", "Raiders", name="the blockade", against="Picket")
    sinking = do("deed", "Picket", ship="Lark", enemy="Shrike", harm="destroyed")
    do("damage", "Picket", ship="Lark", damage="heavy")
    do("damage", "Raiders", ship="Shrike", damage="destroyed")
    do("finish", "Picket")
    do("finish", "Raiders")

    lark, shrike = (
        by_name(campaign, "fleet", "Picket")["Lark"],
        by_name(campaign, "fleet", "Raiders")["Shrike"],
    )
    assert lark["battles"][0]["text"].startswith("Lark destroyed Shrike and took heavy damage.")
    assert (shrike["fallen"], shrike["story"][-1]) == (True, "She was lost in the blockade, to Lark.")
    campaign.retcon(Retcon().remove(sinking))
    assert by_name(campaign, "fleet", "Picket")["Lark"]["victims"] == []


def test_a_commander_is_credited_with_the_rounds_that_they_led(campaign):
    """The first two rounds of the rule page's example: the Orks lose 20, and then the Imperium 25."""
    battle = Play(campaign).muster().start()
    for bids, tactic, plan, rolls in (
        ({"A": 5, "B": 15}, "Horde", "Imperium", (34, 65)),
        ({"A": 15, "B": 10}, "Defence", "Orks", (89, 14)),
    ):
        battle.do("bids", 8, 3, bids=bids)
        battle.do("manoeuvre", commander="A", text="Probe")
        battle.do("manoeuvre", commander="B", text="Charge", tactic=tactic)
        battle.do("fight", *rolls, better_plan=plan)
    battle.do("withdraw", side="Imperium")
    a = by_name(campaign, "conflict")["A"]
    assert a["story"] == ["A has led two rounds in one battle, and won one.", "They have faced B twice."]
    [fought] = a["battles"]
    assert fought["result"] == "lost"
    assert fought["text"].endswith("That cost the enemy 20 Forces, for the loss of 25.")


def test_a_trooper_has_one_record_over_several_skirmishes_and_a_hidden_one_has_none(campaign):
    def do(verb, *dice, **fields):
        campaign.do(Order(command(f"skirmish.{verb}", **fields), dice, overrule="A test", roll_rest=True))

    campaign.do(use_rules("scrapyard"))
    ghost = figure("Ghost", "Red", skills={"Stealth": 3, "Small Arms": 4}, hidden=True, player="Red seat")
    for name in "Yard", "Dock":
        do("new", name=name)
        for each in ghost, figure("Ash", "Blue", BOD=1, WIL=1), figure("Birch", "Blue"):
            do("figure-add", skirmish=name, **each)
        do("initiative", 11, 8, 5, skirmish=name)
        if name == "Yard":
            do("shoot", PASS, skirmish=name, figure="Ghost", target="Ash")
            red = by_name(campaign.seen_by(Viewer("player", "Red seat")), "skirmish")
            assert red["Ghost"]["victims"] == ["Ash"]
            public = by_name(campaign.seen_by(SPECTATOR), "skirmish")
            assert public["Ash"]["battles"][0]["text"] == "Ash was put out of action by someone unseen."
            assert "Ghost" not in str(public)
            do("call", winner="Red")
    told = [(it["battle"], it["result"]) for it in by_name(campaign, "skirmish", "Dock")["Ghost"]["battles"]]
    assert told == [("Yard", "won"), ("Dock", None)]


def test_a_fleet_saved_by_the_first_release_has_its_deeds(tmp_path):
    with Campaign.open(shutil.copy(RELEASED / "fleet.warchest", tmp_path)) as campaign:
        [battle] = by_name(campaign, "fleet")["Tin Cup"]["battles"]
    assert battle["text"].startswith("Tin Cup did light damage to Exciseman and came through unharmed.")


def test_a_war_saved_by_the_first_release_has_its_commanders_records(tmp_path):
    with Campaign.open(shutil.copy(RELEASED / "conflict.warchest", tmp_path)) as campaign:
        causeway = by_name(campaign, "conflict")["The Warlord"]["battles"][0]
    assert (causeway["battle"], causeway["result"]) == ("Battle 1: The Causeway", "lost")
    assert causeway["text"].startswith("The Warlord led two rounds")
