"""Downtime's basket, and the debts that the Tracks page warns of."""

import re

import pytest

from warchest import command, use_rules
from warchest.workflows.downtime.baskets import Basket

CONFIRM = "Confirm the basket"


@pytest.fixture
def battered(company):
    """800 WP, with Long Retreat at 300 to come."""
    wreck = {"design": {"chassis": "Hulk", "tons": 50, "cost": 4_000_000, "bv": 1200}, "grade": "crippled"}
    damage = {"damage": {"A1": "crippled", "B1": "heavy"}, "wounds": {"Pilot A1": 2}, "ammo_spent": ["B1"]}
    company.do(
        command("chaos.track-start", track="Depot Raid"),
        command("chaos.track-finish", victory="partial", salvage=[wreck], kills={"Pilot A2": 2}, **damage),
    )
    return company


def purse(campaign):
    return campaign.status()["wp"], campaign.status()["sp"]


def test_one_basket_mends_everything_and_shows_what_the_next_fee_leaves(battered, gm):
    entries = len(battered.log())
    page = gm.press("/downtime", "Mend everything")
    bill = 100 + 25 + 10 + 2 * 30
    assert f"After the fee for Long Retreat{800 - bill - 300} WP" in page.words
    assert "Sells for 200, or 300 net of a repair" in page.words
    page = gm.press(page, "Repair and sell +300 Hulk")
    assert purse(battered) == (800, 0)

    gm.press(page, CONFIRM)

    assert purse(battered) == (800 - bill - 100, 400)
    assert len(battered.log()) == entries + 1
    assert {unit["grade"] for unit in battered.status()["units"]} == {"intact"}


def test_a_sale_in_the_basket_pays_for_what_follows_it(battered, gm):
    battered.do(command("chaos.adjust", wp=-800, why="A fine"))
    assert "Funds" in gm.press("/downtime", "Repair 100 A1").words
    warned = gm.press("/downtime", "Sell +200 Hulk")
    assert "Repairing it first would have paid 100 SP more" in warned.words
    page = gm.press(gm.press(warned, "Add to the basket"), "Repair 100 A1")
    assert "2 orders" in page.words

    broken = gm.press(page, "Take out order 1")

    assert "Funds" in broken.words
    assert CONFIRM not in broken.words


def test_real_dice_are_used_and_a_13_on_two_dice_is_refused(battered, gm):
    sheet = gm.press(gm.press("/downtime", "Recruit"), "Preview", {"name": "Cedar", "bonus": "2"})
    refused = gm.press(sheet, "Use my dice", {"_die": "13"})
    assert refused.status_code == 422
    assert "cannot show 13" in refused.words
    sheet = refused
    for die in "8", "3", "6":
        sheet = gm.press(sheet, "Use my dice", {"_die": die})
    gm.press(gm.press(sheet, "Add to the basket"), CONFIRM)

    recruit = battered.status()["pilots"][-1]
    assert [recruit[key] for key in ("name", "gunnery", "piloting", "command")] == ["Cedar", 3, 3, 1]
    assert purse(battered) == (800 - 350, 0)
    assert [(roll.total, roll.typed) for roll in battered.log()[-1].rolls] == [
        (8, True),
        (3, True),
        (6, True),
    ]


def test_a_market_roll_and_its_purchase_share_a_basket(battered, gm):
    sheet = gm.press(gm.press("/downtime", "Search for a design"), "Preview", {"design": "Raider"})
    page = gm.press(gm.press(sheet, "Use my dice", {"_die": "8"}), "Add to the basket")
    accepting = gm.press(gm.press(page, "Accept the offer"), "Preview", {"name": "New"})
    gm.press(gm.press(accepting, "Add to the basket"), CONFIRM)
    assert (battered.status()["units"][-1]["name"], purse(battered)) == ("New", (800 - 75 - 400, 0))


def test_a_roll_left_to_the_product_waits_for_the_confirmation(battered, gm):
    page = gm.press(gm.press(gm.press("/downtime", "Recruit"), "Preview", {"name": "Cedar"}), "Roll for me")
    assert "Still to roll: 2d6" in page.words
    assert "Cedar is" in gm.press(page, CONFIRM).words


@pytest.mark.parametrize("pack", ["chaos", "tukayyid"])
def test_under_the_books_rules_hiring_and_buying_take_no_roll(company, gm, pack):
    company.do(use_rules(pack), command("chaos.adjust", wp=1000, why="A patron"))
    for button, fields in (
        ("Recruit", {"name": "Cedar", "level": "veteran"}),
        ("Buy a unit", {"design": "Raider"}),
    ):
        page = gm.press(gm.press(gm.press("/downtime", button), "Preview", fields), "Add to the basket")
    gm.press(page, CONFIRM)
    assert purse(company) == (2000 - 300 - 20 * 50, 0)


def test_the_gm_overrules_and_sets_a_price(battered, gm):
    sheet = gm.press(gm.press("/downtime", "Train Pilot A1"), "Preview", {"advance": "gunnery"})
    assert "takes 6 XP" in sheet.words
    sheet = gm.press(sheet, "Preview", {"_overrule": "A gifted pupil", "_price": "7"})
    gm.press(gm.press(sheet, "Add to the basket"), CONFIRM)
    assert (battered.status()["pilots"][0]["gunnery"], purse(battered)) == (3, (793, 0))


def test_a_players_request_goes_in_the_basket_once_approved(battered, gm, player):
    sheet = player.press(player.press("/downtime", "Train Pilot A2"), "Preview", {"advance": "edge"})
    assert "Waiting for the GM" in player.press(sheet, "Ask the GM").words
    assert Basket.open(battered).items == ()

    page = gm.press("/downtime", "Approve Improve a pilot: Pilot A2, edge (50 SP and 2 XP)")
    assert "It is in the basket" in player.get("/").words
    gm.press(page, CONFIRM)

    assert (battered.status()["pilots"][1]["edge"], purse(battered)) == (2, (750, 0))
    assert "Done The GM approved it" in player.get("/downtime").words
    assert "Alpha asked for this" in gm.get("/journal").words


def test_an_order_that_was_confirmed_meanwhile_is_not_said_to_be_taken_out(battered, gm):
    page = gm.press("/downtime", "Repair 25 B1")
    gm.press(page, CONFIRM)
    assert "already left the basket" in gm.press(page, "Take out order 1").words


def test_a_basket_that_grew_on_another_screen_is_not_confirmed(battered, gm):
    page = gm.press("/downtime", "Repair 100 A1")
    gm.press("/downtime", "Repair 25 B1")
    assert gm.press(page, CONFIRM).status_code == 409
    assert purse(battered) == (800, 0)


def test_the_briefing_warns_of_a_basket_left_unconfirmed(battered, ids, gm):
    gm.press("/downtime", "Repair 100 A1")
    assert "holds 1 order, not yet" in gm.get("/briefing", params={"track": ids["Long Retreat"]}).words


def test_a_debt_is_warned_of_and_a_second_is_refused_with_the_ways_out(company, ids, gm):
    company.do(
        command("chaos.track-mark", track="Depot Raid", standing="played"),
        command("chaos.adjust", wp=-900, why="Hard times"),
    )
    briefing = gm.get("/briefing", params={"track": ids["Long Retreat"]})
    assert "must borrow 200 WP" in gm.get("/tracks").words
    assert "must borrow 200 WP" in briefing.words
    gm.press(gm.press(briefing, "Pay and start"), "Confirm")
    gm.press(gm.press("/debrief", "", {"result.victory": "none"}), "Close the books")

    tracks = gm.get("/tracks")
    assert "may not borrow again. Sell assets until it can (500 WP short)" in tracks.words
    assert all(way in tracks.words for way in ("Sell assets", "Refit", "Retire the force"))
    refused = gm.press(gm.get("/briefing", params={"track": ids["Last Stand"]}), "Pay and start")
    assert (refused.status_code, company.status()["wp"]) == (422, -200)
    assert "No second debt" in refused.words

    refit = gm.press(gm.press(tracks, "Refit"), "Preview", {"forfeit": ids["Last Stand"]})
    gm.press(refit, "Confirm")
    assert company.status()["wp"] == 0


def test_in_debt_the_page_offers_sales_and_no_mending(lancers, gm):
    lancers.do(command("chaos.adjust", wp=-1100, why="A fine"))
    page = gm.get("/downtime")
    assert "Mend everything" not in page.words
    assert "Anvil: +500 SP" in gm.press(page, "Sell a unit").words  # half of 10 SP for each of 100 tons


def test_a_player_s_recruit_is_theirs(lancers, player):
    assert player.press("/downtime", "Recruit").html.form("Preview")[1]["player"] == ["Alpha"]


def test_a_recap_tells_of_spending_and_not_of_housekeeping(demo):
    demo.do(command("chaos.unit-edit", unit="Magpie", player="Support lance"))
    demo.do(command("chaos.repair", unit="Creditor"))
    [afterwards] = re.findall(r"## Afterwards\n(.*?)\n\n", demo.recap(), re.S)
    assert [line.partition(" (")[0] for line in afterwards.splitlines()] == ["- Repaired Creditor"]
