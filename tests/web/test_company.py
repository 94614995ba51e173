"""Named pilots, formations, the market, hires and other ways to play, through their pages."""

from tests.contracts.playing import WON, Company, design, wreck
from tests.web.test_contracts import close
from warchest import set_rules, use_rules


def founded(campaign, pack, **means):
    campaign.do(use_rules(pack))
    return Company(campaign, "").another("Lancers", owners=["Alpha"], **means).mech()


def order(client, address, button, fields=None):
    """Press a button, fill in any form that it opens, and go on until the order is taken."""
    page = client.press(address, button)
    if fields is not None:
        action, sent = page.html.form("Preview")
        page = client.post(action, data=sent | fields)
    if "data-confirm" in page.text:
        confirm = next(it for it in page.html.forms if any("data-confirm" in b for _, b in it["buttons"]))
        page = client.post(confirm["action"], data=confirm["fields"] | {"_step": "confirm"})
    assert page.status_code == 200, page.words
    return page


def spend(client, button, fields=None):
    order(client, "/downtime", button, fields)
    order(client, "/downtime", "Confirm the basket")


def test_the_roster_says_what_a_new_force_may_have(campaign, player):
    lancers = founded(campaign, "draconis").mech("Burr", bv=2500)
    page = player.get("/roster")
    assert "Up to 2 'Mechs, worth 3,000 BV together" in page.words
    assert "and has 3,500" in page.words
    order(player, "/roster", "Name Anvil")
    assert lancers.status["named_pilots"][0]["unplaced"] == 150


def test_an_owner_pays_a_named_pilot_who_learns_an_ability(campaign, player):
    lancers = founded(campaign, "draconis")
    lancers("take-over-pilot", pilot="Anvil", named=True)
    lancers.serve().fight(**WON)
    spend(player, "Give the shares", {"each": "80"})
    spend(player, "Place 100 SP of Anvil", {"advance": "abilities"})
    spend(player, "Choose an ability for Anvil", {"advance": "Nimble"})
    assert (lancers.sp, lancers.pilot("Anvil").abilities) == (3420, ("Nimble",))
    lancers("month")
    lancers("track-prepare", track="Strike")
    assert "Your side's handicap is 2" in player.get("/briefing").words


def test_an_owner_trains_an_ability_and_a_formation(campaign, player):
    lancers = founded(campaign, "hinterlands").mech("Burr").mech("Cleat")
    lancers.serve(schedule="1").fight(**WON)
    lancers("month")
    spend(player, "Learn an ability for Anvil", {"advance": "Sniper", "points": "2"})
    spend(player, "Train a formation", {"name": "One", "type": "Fire Lance", "units": [*lancers.force.units]})
    assert lancers.sp == 3000 - 400 - 30
    lancers("track-prepare", track="Strike")
    assert "One fights as a Fire Lance" in player.get("/briefing").words


def test_an_owner_buys_from_the_market_and_hires_and_keeps_a_pilot(campaign, player):
    lancers = founded(campaign, "hinterlands").serve(schedule="0")
    lancers("market-offer", design=design("Bargain", bv=777))
    lancers("hire-offer", design=design("Rented", bv=600), name="Drift", fee=50)
    spend(player, "Buy 777 Bargain")
    spend(player, "Hire Drift")
    lancers("contract-end")
    spend(player, "Keep 300 Drift")
    assert (lancers.sp, [it.name for it in lancers.force.owned()]) == (1923, ["Anvil", "Bargain", "Rented"])


def test_an_owner_chooses_what_sits_a_contract_out(campaign, player):
    lancers = founded(campaign, "draconis").mech("Burr", bv=4000).offer()
    [offer] = lancers.state.offers
    order(
        player, f"/contracts/negotiate?id={offer}", "Sign on these terms", {"leave": lancers.unit("Burr").id}
    )
    assert lancers.books.tour.left_behind == (lancers.unit("Burr").id,)


def test_a_house_force_is_shown_its_own_terms(campaign, player):
    lancers = founded(campaign, "hinterlands", affiliation="house").offer(pay=13, transport=5)
    [offer] = lancers.state.offers
    assert "it comes to 0 SP" in player.get("/contracts").words.replace("+0", "0")
    order(player, f"/contracts/negotiate?id={offer}", "Sign on these terms")
    assert lancers.sp == 300


def test_the_enemy_is_met_on_the_briefing_once_the_track_has_started(campaign, gm):
    lancers = founded(campaign, "hinterlands").serve()
    lancers("track-prepare", track="Strike")
    assert "Meet the enemy" not in gm.get("/briefing").words
    lancers.start()
    page = order(gm, "/briefing", "Meet the enemy")
    assert all(it.name in page.words for it in lancers.force.opfor.enemies)


def test_the_gm_takes_over_a_contract_and_rewards_running_the_enemy(campaign, gm):
    lancers = founded(campaign, "hinterlands").offer()
    order(gm, "/contracts", "The force", {"sp": "640", "reputation": "4"})
    order(gm, "/contracts", "Its contract", {"contract": next(iter(lancers.state.offers)), "month": "2"})
    order(gm, "/contracts", "Report the track", {"points": "200"})
    assert (lancers.sp, lancers.books.reputation, lancers.books.tour.month) == (690, 4, 2)


def test_the_debrief_rolls_for_the_time_between_tracks(campaign, gm):
    lancers = founded(campaign, "hinterlands")
    campaign.do(set_rules(campaign, {"downtime.rolls_for_time": True}))
    lancers.serve(schedule="2").start()
    page = close(gm, {"result.points": "100"})
    assert lancers.books.tour.results == ("success",), page.words
    assert any("next track" in line.text for line in campaign.log()[-1].lines)


def test_allies_are_told_whose_turn_it_is_at_the_wrecks(campaign, player):
    lancers = founded(campaign, "hinterlands").serve(salvage=9)
    ally = lancers.another("Ally").mech("B").serve("Other")
    lancers("track-start", 1, 1, track="Strike", allies=["Ally"])
    lancers("track-finish", **WON, salvage=[wreck()])
    assert "it is the turn of Lancers" in player.get("/downtime").words
    spend(player, "Buy no more")
    ally("salvage-buy", wreck="Wreck")


def test_the_start_page_founds_a_veteran_company(site, gm):
    gm.press("/start/new", "Make the campaign", {"name": "Old Hands", "pack": "draconis", "veteran": "true"})
    assert "6,000 SP" in gm.get("/").words
