"""The Debrief under contracts: real dice, a salvage pool, and two owners who close it together."""

import pytest

from tests.contracts.playing import Company
from warchest import set_rules, use_rules

WINS = {"result.points": "200"}


def lancers_under(campaign, pack, **rules):
    campaign.do(use_rules(pack))
    if rules:
        campaign.do(set_rules(campaign, rules))
    return Company(campaign, "").another("Lancers", owners=["Ada"]).mech("Anvil", bv=1200)


def update(who, fields):
    return who.press("/debrief", "Update the summary", fields)


@pytest.mark.parametrize(("roll", "time"), [("2", "armour only"), ("6+6", "crippled")])
def test_the_time_for_repairs_takes_real_dice(campaign, gm, roll, time):
    lancers = lancers_under(campaign, "hinterlands", **{"downtime.rolls_for_time": True}).serve(schedule="2")
    lancers.start()
    assert "in this order: 2d6 for Lancers' time for repairs." in update(gm, WINS).words
    assert "cannot show 13" in update(gm, {"result.dice": "13"}).words
    gm.press(update(gm, {"result.dice": roll}), "Close the books")
    assert lancers.books.repair_time == time


@pytest.mark.parametrize(("dice", "first"), [("9, 4", "Lancers"), ("4, 9", "Ally")])
def test_allies_break_a_tie_with_real_dice(campaign, gm, dice, first):
    lancers = lancers_under(campaign, "hinterlands").serve()
    lancers.another("Ally").mech("Burr").serve("Other")
    lancers("track-start", 1, 1, track="Strike", allies=["Ally"])
    lancers("opfor-accept", units=[{"design": "Locust LCT-1V", "gunnery": 4, "piloting": 5}])
    [locust] = lancers.force.enemies
    update(gm, WINS | {f"enemy.{locust}.fate": "salvaged"})
    gm.press(update(gm, {"result.dice": dice}), "Close the books")
    assert lancers.state.force(lancers.books.wreck_turns[0]).name == first


def test_a_pool_is_listed_pick_by_pick(campaign, gm):
    lancers = lancers_under(campaign, "draconis").serve()
    lancers.start()
    enemies = [{"design": it, "gunnery": 4, "piloting": 5} for it in ("Locust LCT-1V", "Atlas AS7-D")]
    lancers("opfor-accept", units=enemies)
    anvil, (locust, atlas) = lancers.unit("Anvil").id, lancers.force.enemies
    wrecks = {f"enemy.{it}.fate": "salvaged" for it in (locust, atlas)} | {f"unit.{anvil}.grade": "destroyed"}
    page = update(gm, WINS | wrecks).words
    assert "1. You salvage Atlas AS7-D Worth 948 SP marked as yours" in page
    assert "2. They salvage Anvil Worth 600 SP marked as yours" in page
    assert "3. You salvage Locust LCT-1V Worth 216 SP marked as yours" in page
    assert "You have 2 picks, and 3 wrecks marked as yours." in page
    page = update(gm, {f"unit.{anvil}.ruling": "lost"})
    assert "You have 2 picks" not in page.words
    gm.press(page, "Close the books")
    assert (lancers.unit("Anvil"), lancers.sp) == (None, 3000 + 500 + (948 + 216) // 2)


def test_two_owners_pick_from_a_pool_and_close_the_books_together(campaign, client):
    lancers = lancers_under(campaign, "draconis").serve()
    rival = lancers.another("Rival", owners=["Ben"]).mech("Burr", bv=1600).serve("Other", salvage=13)
    lancers("track-start", 1, 1, track="Strike", against=["Rival"])
    ada, ben, anvil, burr = client("Ada"), client("Ben"), lancers.unit("Anvil").id, rival.unit("Burr").id
    update(ada, WINS | {f"unit.{anvil}.grade": "destroyed", f"enemy.{burr}.fate": "salvaged"})
    page = update(ben, {f"unit.{burr}.grade": "destroyed", f"enemy.{anvil}.fate": "salvaged"})
    assert "1. They salvage Burr Worth 800 SP marked as theirs" in page.words
    assert "2. You salvage Anvil Worth 600 SP marked as yours" in page.words
    for owner in ada, ben:
        owner.press("/debrief", "I agree to this")
    assert (lancers.sp, rival.sp) == (3000 + 500 + 800 // 2, 3000 + 250 + 600)
    assert (lancers.force.units, rival.force.units) == ({}, {})


def test_what_is_left_to_do_after_a_track_is_told_at_the_forces_own_prices(campaign, gm):
    lancers = lancers_under(campaign, "draconis").serve(support=4)
    lancers("pilot-name", pilot="Anvil")
    assert "The SP of Anvil must go into columns before the next track." in gm.get("/").words
    lancers("train", pilot="Anvil", advance="tokens")
    lancers.fight(points=200, damage={"Anvil": "crippled"})
    assert "The last track's shares can be given to Anvil" in gm.get("/").words
    # It sells for 600 whole. The repair is 150, of which Straight 60 support leaves 60.
    assert "Sells for 300, or 540 net of a repair" in gm.get("/downtime").words


@pytest.mark.parametrize("pack", ["hinterlands", "draconis", "mercenaries"])
def test_an_owner_reports_a_track_against_the_gm_who_closes_it(campaign, client, gm, pack):
    lancers = lancers_under(campaign, pack).serve()
    lancers.start()
    assert "with the GM" in client("Ada").press("/debrief", "That is my report", WINS).words
    assert "Ada has handed in this report" in gm.get("/debrief").words
    gm.press("/debrief", "Close the books")
    assert lancers.force.history[-1].victory != "none"
