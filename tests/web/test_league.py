"""The League page, the organiser's page and the public page."""

import html
import re

import pytest

from tests.chaos.league import RAID, founding, order
from tests.league.clubs import Club
from tests.web.test_plain_words import NOBODYS_WORDS, faults_in
from warchest import set_rules, use_rules
from warchest.systems.chaos import SYSTEM


@pytest.fixture
def club(campaign):
    campaign.do(use_rules("hinterlands"))
    return Club(campaign).found(Ash=4200, Birch=3900, Cedar=3600, Dock=3300, Elm=3000)


def links(page):
    return [html.unescape(it) for it in re.findall(r'<a [^>]*href="([^"]*)"', page.text)]


def test_two_rivals_have_no_league_in_their_menu(campaign, gm):
    campaign.do(use_rules("hinterlands"))
    club = Club(campaign).found(Ash=3000, Birch=3000)
    assert not any(it.endswith("/league") for it in links(gm.get("/")))
    club.found(Cedar=3000)
    assert all(any(it.endswith("/league") for it in links(gm.get(page))) for page in ("/", "/seats"))


def test_the_organiser_sets_up_begins_the_month_and_pairs(club, gm):
    club.offer()
    state, page = club.campaign.state(SYSTEM), "/league/organiser"
    [job], tracks = state.offers, {it.name: id_ for id_, it in state.tracks.items()}
    gm.press(gm.press(gm.press(page, "Choose one"), "Preview", {"contract": job}), "Confirm")
    gm.press(page, "Save the list", {"track": ["", tracks["Recon"], ""]})
    for name in "Ash", "Birch", "Cedar", "Dock":
        club.do("contract-sign", name, contract="Job")
    preview = gm.press(page, "Begin month 1 for everyone")
    assert "Elm stays behind. It has not signed Job." in preview.words
    assert "Elm has still to negotiate its terms and sign Job." in gm.press(preview, "Confirm").words
    preview = gm.press(gm.press(page, "Pair round 1"), "Preview")
    assert "Cedar against Dock" in preview.words
    gm.press(preview, "Confirm")
    assert "Everyone plays Recon" in gm.press(gm.press(page, "Pair round 2"), "Preview").words
    assert (club.pairs[0], club.status("Ash", "month")) == (("Ash", "Birch"), (1,))


def test_a_variation_is_switched_on_and_off_again(club, gm):
    rules, switch = club.campaign.rules(SYSTEM), "Give Reputation by the contract, not by the track"
    gm.press(gm.press("/league/organiser", f"Switch on {switch}"), "Confirm")
    assert club.campaign.rules(SYSTEM).reputation.contract_won == 1
    gm.press(gm.press("/league/organiser", f"Switch off {switch}"), "Confirm")
    assert club.campaign.rules(SYSTEM).figures() == rules.figures()


def test_a_pairing_leads_through_the_roll_to_the_briefing_of_the_two(club, client):
    club.serve("Ash", "Birch", "Cedar", "Dock", "Elm")
    club.pair(track="Strike")
    ash, birch = client("ash"), client("birch")
    assert "Ash fights Birch in Strike." in ash.get("/").words
    sheet = ash.press("/league", "Roll for who attacks")
    for die in "4", "9":
        sheet = ash.press(sheet, "Use my dice", {"_die": die})
    ash.press(sheet, "Confirm")
    assert "We attack" not in ash.get("/league").words
    action, fields = birch.get("/league").html.form("We defend")
    birch.press(birch.get(action, params=fields), "Send the challenge")
    [answer] = (it for it in links(ash.get("/league")) if "host=" in it)
    assert "Ash is the attacker" in ash.get(answer).words


def test_under_the_2009_packs_an_owner_finds_their_own_opponent(campaign, gm, client):
    forces = (it for name in ("Red", "Blue", "Green") for it in founding(name, [name.lower()]))
    campaign.do(use_rules("chaos"), order("track-add", track=RAID), *forces)
    campaign.do(set_rules(campaign, {"league.pairing": "challenges"}))
    organiser = gm.get("/league/organiser")
    assert not re.search("(?i)month|contract|Reputation", organiser.words)
    gm.press(gm.press(gm.press(organiser, "Open round 1"), "Preview"), "Confirm")
    red = client("red")
    page = red.get("/league")
    assert "Red is to find an opponent." in page.words
    assert "ranked by their worth in WP" in page.words
    action, fields = page.html.form("We attack")
    briefing = red.get(action, params=fields | {"against": Club(campaign).force("Green").id})
    red.press(briefing, "Send the challenge")
    assert "Green has a challenge from Red to answer." in client("green").get("/league").words


@pytest.mark.parametrize(
    ("blue", "green", "game", "chapter"),
    [
        ("partial", "total", "Green won", "The day went to Green."),
        ("total", "partial", "Blue won", "The day went to Blue."),
        ("partial", "partial", "Neither won", "Neither side had the better of it."),
    ],
)
def test_the_better_result_wins_the_game(campaign, gm, blue, green, game, chapter):
    campaign.do(use_rules("chaos"), order("track-add", track=RAID), *founding("Blue"), *founding("Green"))
    club = Club(campaign)
    club.pair()
    club.start("Blue", "Green", "Raid")
    club.do("track-finish", "Blue", victory=blue, enemy_victory=green)
    assert game in gm.get("/league").words
    assert chapter in campaign.chronicle()


def test_only_the_gm_has_the_organisers_page(club, client):
    assert client("ash").get("/league/organiser").status_code == 403


@pytest.fixture
def played(club):
    club.serve("Ash", "Birch", "Cedar", "Dock", "Elm")
    club.pair(track="Strike")
    club.fight("Birch", "Ash")
    club.start("Cedar", "Dock")
    club.campaign.shared_debrief("Dock", owner="dock").dispute("SECRET grievance")
    club.do("force-edit", "Elm", name="<b>Elm</b>")
    return club


def test_the_pages_speak_plainly_and_keep_names_as_text(played, gm, site):
    for address in "/league", "/league/organiser", "/public":
        page = gm.get(address)
        assert "<b>Elm" not in page.text.replace("<b>&lt;b&gt;Elm", "")
        assert "<b>Elm</b>" in page.words
        assert faults_in([(address, page)], NOBODYS_WORDS, site.folder) == ""
    assert "SECRET grievance" in gm.get("/league/organiser").words
    assert "Ash against BirchBirch won" in gm.get("/league").words


def test_the_public_pages_are_the_same_for_all_and_lead_only_to_each_other(played, gm, client, site):
    [address] = (it for it in links(gm.get("/league")) if it.endswith("/public"))
    reader, waiting, seen = client(None), [address], {}
    assert reader.get(address).status_code in (401, 404)
    site.seats.publish(played.campaign)
    while waiting:
        if (address := waiting.pop().partition("#")[0]) not in seen:
            seen[address] = page = reader.get(address)
            assert (page.status_code, page.words) == (200, gm.get(address).words)
            assert not re.search("SECRET|<form|<script|<nav", page.text)
            waiting += links(page)
    assert all("/public" in address for address in seen)
    recaps = [page.words for address, page in seen.items() if "/recap" in address]
    won = "a success with every objective met, for +750 SP. It was fought against Ash."
    assert any(won in it for it in recaps)
    assert reader.get(f"{address.partition('/public')[0]}/public/recap?of=nobody&track=1").status_code == 404


def test_a_drop_out_that_is_left_blank_is_not_taken_for_the_tabs_force(club, gm):
    answer = gm.press(gm.press("/league/organiser", "A force drops out"), "Preview")
    assert answer.problems == {"force": "This is needed"}
    sheet = gm.press(answer, "Preview", {"force": club.force("Cedar").id})
    gm.press(sheet, "Confirm")
    assert [name for name, stage in club.duties().items() if stage == "retired"] == ["Cedar"]


def test_an_owner_whose_game_has_no_track_is_told_whom_it_waits_for(campaign, client):
    campaign.do(use_rules("chaos"), *founding("Red", ["Ann"]), *founding("Blue", ["Bo"]))
    campaign.do(order("league-pair"))
    words = client("Ann").get("/").words
    assert "No track is open to Red against Blue. The organiser has still to enter one" in words
    assert "Add a track" not in words.replace("Next Add a track.", "")
