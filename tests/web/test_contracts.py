"""The contract edition's pages. Figures are worked by hand from the Hinterlands tables."""

import csv
import io
import re

import pytest

from tests.web.test_access import crawl, readable
from tests.web.test_plain_words import NOBODYS_WORDS, faults_in, walk
from warchest import Order, command, statement, use_rules
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.contracts.company import company_of
from warchest.systems.chaos.contracts.written_tracks import ContractTrack
from warchest.workflows.demos import rivals

TERMS = {"pay": 7, "support": 3, "transport": 8, "salvage": 6, "command": 8}
WRECK = {"chassis": "Prize", "tons": 30, "cost": 2_000_000, "bv": 912}


def do(campaign, verb, dice=(), **fields):
    return campaign.do(Order(command(f"chaos.{verb}", **fields), dice=dice))


def force_of(campaign, name="Lancers"):
    return next(it for it in campaign.state(SYSTEM).forces.values() if it.name == name)


def id_of(campaign, things, name):
    return next(id_ for id_, it in getattr(campaign.state(SYSTEM), things).items() if it.name == name)


def found(campaign, pack="hinterlands"):
    """Scale 2, Reputation 3 and 1,800 SP, with a raid on offer that has two tracks in its first month."""
    campaign.do(use_rules(pack))
    do(campaign, "force-found", name="Lancers", owners=["Alpha"], sp=1800, scale=2, reputation=3)
    for name, tons, bv in ("Anvil", 55, 1500), ("Burr", 35, 1000):
        do(campaign, "pilot-add", name=f"{name} pilot", gunnery=4, piloting=5)
        design = {"chassis": name, "tons": tons, "cost": 4_000_000, "bv": bv}
        do(campaign, "unit-add", design=design, pilot=f"{name} pilot")
    do(campaign, "contract-offer", name="Job", months=3, tracks=2, schedule="200", travel_months=1, **TERMS)
    return campaign


@pytest.fixture
def hired(campaign):
    return found(campaign)


def serve(campaign, **steps):
    """Transport costs 150, and the two months nothing, which leaves 1,650."""
    do(campaign, "contract-sign", contract="Job", **steps)
    for _travel_then_the_first in range(2):
        do(campaign, "month")


@pytest.fixture
def fighting(hired):
    serve(hired)
    do(hired, "track-start", [1], track="Strike", role="attacker")
    return hired


def finish(campaign, **report):
    harm = {"damage": {"Anvil": "heavy"}, "wounds": {"Anvil pilot": 2}, "ammo_spent": ["Anvil"]}
    wrecks = [{"design": WRECK, "grade": "crippled"}]
    do(campaign, "track-finish", points=200, enemy_points=0, salvage=wrecks, **harm | report)


def assert_no_page_says_wp(clients):
    for client in clients:
        for address, page in crawl(client).items():
            is_for_any_edition = re.search(r"/(start|api|openapi|static)", address)
            if page.status_code == 200 and not is_for_any_edition and "text/" in page.headers["content-type"]:
                said = re.search(r"\bWP\b.{0,60}", readable(page))
                assert not said, f"{address}: {said[0]}"
            is_linked = address.startswith("/c/")
            assert page.status_code == 200 or is_for_any_edition or not is_linked, address


@pytest.mark.parametrize(("pack", "seats"), [("hinterlands", 3), ("draconis", 1)])
def test_no_page_says_wp_to_anyone(campaign, client, pack, seats):
    found(campaign, pack)
    everyone = [client(), client("Alpha"), client("Gallery", "spectator")][:seats]
    assert_no_page_says_wp(everyone[:1])
    serve(campaign)
    do(campaign, "track-start", [1], track="Strike", role="attacker")
    assert_no_page_says_wp(everyone[:2])
    finish(campaign, lost=["Burr"])
    do(campaign, "adjust", sp=-9000, why="A lawsuit")
    assert_no_page_says_wp(everyone)


def test_no_form_says_wp_or_asks_for_the_other_editions_fields(fighting, gm):
    do(fighting, "track-add", track=ContractTrack(name="Ford", turns="6").as_track())
    finish(fighting)
    kinds = re.findall(r'action="[^"]*/do/(chaos[^"]*)"', gm.get("/do").text)
    assert "chaos.contract-sign" in kinds
    assert "chaos.convert" not in kinds
    corrections = (f"/journal/correct/{entry}.1" for entry in range(2, fighting.head() + 1))
    for address in *(f"/do/{kind}" for kind in kinds), *corrections:
        page = gm.get(address)
        assert page.status_code == 200, address
        assert re.findall(r"\bWP\b.{0,60}", page.words) == [], address
        if address.startswith("/do/"):
            blank = page.html.forms[-1]
            assert gm.post(blank["action"], data=blank["fields"]).status_code in (200, 422), address


def test_the_demo_has_two_rivals_whose_next_track_is_against_each_other(campaign, client):
    rivals.play(campaign)
    ada = client("Ada")
    [link] = re.findall(r'href="([^"]*/briefing\?track=[^"]*)">Briefing<', ada.get("/briefing").text)
    briefing = ada.get(link.replace("&amp;", "&"))
    assert "Objective Raid" in briefing.words
    ada.press(ada.press(briefing, "Send the challenge"), "Confirm")
    assert force_of(campaign, rivals.RAIDERS).battle.rivals_of(force_of(campaign, rivals.RAIDERS).id) == (
        force_of(campaign, rivals.GUARDS).id,
    )


def test_the_start_page_offers_the_contracts_demo_as_no_copy_of_the_other(demo, player, gm):
    opened = gm.press("/start", "Try the rivals").words
    assert rivals.RAID in opened
    assert "another copy of this campaign" not in opened


def test_the_2009_edition_has_no_contracts_page(lancers, gm):
    assert "/contracts" not in gm.get("/").text
    assert "part of the contract edition" in gm.get("/contracts").words


def test_a_new_campaign_is_founded_with_what_was_typed(gm, site):
    typed = {"name": "Vets", "pack": "hinterlands", "sp": "-200", "scale": "2", "reputation": "5"}
    assert "owes 200" in gm.press("/start/new", "Make the campaign", typed).words
    assert [site.campaign.status()[key] for key in ("sp", "debt", "scale", "reputation")] == [0, 200, 2, 5]


@pytest.mark.parametrize(
    ("pack", "field", "value"),
    [("hinterlands", "wp", "500"), ("chaos", "scale", "2"), ("draconis", "arc", "salt-road")],
)
def test_what_the_chosen_edition_has_no_use_for_is_not_dropped_in_silence(gm, site, pack, field, value):
    refused = gm.press("/start/new", "Make the campaign", {"name": "Vets", "pack": pack, field: value})
    assert re.search("(has no part in|is not written for) the (contract|2009) edition", refused.words)
    assert list(site.folder.glob("*.warchest")) == []


def test_a_contract_is_typed_by_what_its_terms_mean(hired, gm):
    form = gm.get("/contracts/write")
    chosen = {
        term: re.search(rf'name="{term}".*?value="(\d+)">{meaning} \(', form.text, re.S)[1]
        for term, meaning in {
            "pay": "150%",
            "support": "Battle 20%",
            "transport": "25%",
            "salvage": "Exchange",
            "command": "House",
        }.items()
    }
    more = {"complications.3.value.text": "Fog", "printed.0.value": "145", "locked": "command"}
    gm.press(form, "Offer the contract", {"name": "Book job", "months": "6", "tracks": "2", **chosen, **more})
    offer = hired.state(SYSTEM).offers[id_of(hired, "offers", "Book job")]
    assert dict(offer.steps) == {"pay": 11, "support": 8, "transport": 6, "salvage": 3, "command": 7}
    assert (offer.printed, offer.locked) == ({"pay": 145}, ("command",))
    assert {roll: it.text for roll, it in offer.complications.items()} == {4: "Fog"}


def test_a_contract_with_a_term_missing_keeps_what_was_typed(hired, gm):
    refused = gm.press(
        "/contracts/write", "Offer the contract", {"name": "Half", "months": "3", "tracks": "1", "pay": "9"}
    )
    assert set(refused.problems) == {"support", "transport", "salvage", "command"}
    kept = refused.html.form("Offer the contract")[1]
    assert (kept["name"], kept["pay"]) == (["Half"], ["9"])


def negotiation(client, campaign, **steps):
    return client.get("/contracts/negotiate", params={"id": id_of(campaign, "offers", "Job"), **steps})


def test_moving_terms_shows_the_points_left_and_the_certain_sums(hired, player):
    assert "3 points left -150 SP for certain" in negotiation(player, hired).words.replace("−", "-")
    moved = negotiation(player, hired, pay=9, support=4, salvage=7, transport=6)
    # Four months at 1,200 less 1,000, and three quarters of 600 for transport.
    assert "0 points left +350 SP for certain" in moved.words
    assert "+500 on the offer" in moved.words
    player.press(player.press(moved, "Sign on these terms"), "Confirm")
    for _month in range(4):
        do(hired, "month")
    assert force_of(hired).sp == 1800 + 350


def test_only_the_gm_can_sign_past_the_points(hired, player, gm):
    greedy = negotiation(player, hired, pay=11)
    assert "1 point too many" in greedy.words
    assert "Negotiation points. These terms take 4 points, and you have 3 to spend." in greedy.words
    assert "Sign on these terms" not in greedy.words
    refused = gm.press(negotiation(gm, hired, pay=11), "Overrule and sign")
    assert "Negotiation points" in refused.words
    assert company_of(force_of(hired)).tour is None


def test_the_command_post_begins_the_next_month(hired, player):
    do(hired, "contract-sign", contract="Job", pay=9)
    done = player.press(player.press("/", "Begin the next month"), "Confirm")
    assert "1,850 SP Travelling" in done.words


def test_the_briefing_gives_the_limit_the_support_points_and_the_complication(hired, player):
    serve(hired)
    page = player.get("/briefing", params={"track": id_of(hired, "tracks", "Strike")})
    assert "2,500 / 6,000" in page.words
    assert "Battlefield Support Points128 For Scale 264For 3,500 unused64" in page.words
    assert "Turn limit10" in page.words
    do(hired, "track-start", [6], track="Strike", role="attacker")
    assert re.search("Complication: .*rearm", player.get("/briefing").words, re.I)  # 6, and 1 for Liaison


def test_a_secret_enemys_pilots_add_no_support_points_until_revealed(hired, player, gm):
    serve(hired)
    do(hired, "track-prepare", track="Strike")
    do(hired, "opfor-accept", units=[{"design": "Locust LCT-1V", "gunnery": 1, "piloting": 2}])
    better = "For the enemy's better pilots12"  # 3 × (6 steps − 2)
    for address in "/briefing", "/print":
        assert "better pilots" not in player.get(address).words
    assert better in gm.get("/briefing").words
    do(hired, "opfor-reveal")
    assert better in player.get("/briefing").words


def with_rivals(campaign, **scales):
    for name, scale in scales.items():
        do(campaign, "force-found", name=name, scale=scale)
    return [force_of(campaign, name).id for name in scales]


def test_the_limit_falls_as_soon_as_a_smaller_rival_is_ticked(hired, player):
    serve(hired)
    [small] = with_rivals(hired, Small=1)
    words = player.get(
        "/briefing", params={"track": id_of(hired, "tracks", "Strike"), "against": small}
    ).words
    assert "2,500 / 3,000" in words
    assert "Combat pay is 500 SP for a success" in words


def test_the_gm_shares_out_the_scale_between_allies(hired, gm):
    serve(hired)
    ally, enemy = with_rivals(hired, Ally=1, Enemy=3)
    tried = {"track": id_of(hired, "tracks", "Strike"), "with": ally, "against": enemy, "trying": 1}
    page = gm.get("/briefing", params=tried | {"deploy": list(force_of(hired).units), "scale": 1})
    assert "2,500 / 3,000" in page.words
    gm.press(page, "Send the challenge")
    assert force_of(hired).sortie.scale == 1


def test_the_printed_pack_and_the_recap_speak_of_the_contract(fighting, player):
    paper = player.get("/print").words
    for words in (
        "Job: pay 100%, support Straight 40%",
        "Battlefield Support Points: 128",
        "Ended by agreement",
    ):
        assert words in paper
    finish(fighting)
    assert "Track 1 ended in **a success**, for +1,000 SP." in player.get("/print/recap").words


def test_the_contract_pages_speak_a_hobbyists_words(campaign, client, site):
    rivals.play(campaign)
    pages = [page for seat in ("GM", "Ada") for page in walk(client(seat), "/")]
    pages = [
        (address, page) for address, page in pages if "/rules/figure" not in address
    ]  # a formula's names
    assert faults_in(pages, NOBODYS_WORDS, site.folder) == ""


def close(gm, fields):
    saved = gm.press("/debrief", "Update the summary", fields)
    return gm.press(saved, "Close the books")


@pytest.mark.parametrize(
    ("fields", "pay", "reputation"),
    [
        ({"result.objectives.0.value": "1"}, 1000, 4),
        ({"result.objectives.0.value": "1", "result.objectives.1.value": "1"}, 1500, 4),
        ({"result.enemy_objectives.0.value": "1"}, 500, 2),
        ({"result.points": "100", "result.enemy_points": "100"}, 500, 3),
        ({"result.points": "200", "result.combat_pay": "600"}, 1200, 4),
    ],
)
def test_the_debrief_pays_by_both_sides_scores(fighting, gm, fields, pay, reputation):
    assert "the books are closed" in close(gm, fields).words
    force = force_of(fighting)
    assert (force.sp, company_of(force).reputation) == (1650 + pay, reputation)


@pytest.mark.parametrize("agreed", [True, False])
def test_only_a_game_ended_by_agreement_leaves_the_loser_its_wreck(fighting, gm, agreed):
    [anvil, _burr] = force_of(fighting).units
    ticked = {"result.agreed": "true"} if agreed else {}
    close(gm, {"result.enemy_points": "200", f"unit.{anvil}.grade": "destroyed", **ticked})
    assert force_of(fighting).history
    assert (anvil in force_of(fighting).units) == agreed


def test_an_old_track_is_corrected_on_the_debrief(fighting, gm):
    entry = do(fighting, "track-finish", points=0, enemy_points=200, combat_pay=300).entry
    form = gm.get(f"/journal/correct/{entry}.1")
    stated = form.html.form("See what it changes")[1]
    assert [stated[f"result.{it}"] for it in ("points", "enemy_points", "combat_pay")] == [
        ["0"],
        ["200"],
        ["300"],
    ]
    saved = gm.press(form, "Update the summary", {"result.points": "250", "result.combat_pay": ""})
    preview = gm.press(saved, "See what it changes")
    assert "WP" not in preview.words
    assert "2,650" in preview.words


def test_downtime_prices_are_what_the_force_pays(fighting, player):
    finish(fighting)
    before, page = force_of(fighting).sp, player.get("/downtime")
    # Straight 40 of 110 for the structure, 28 for the armour, 30 for a wound and 10 for a ton.
    for label in "Repair 66 Anvil", "Armour only 17 for Anvil", "Heal 18 Anvil pilot", "Rearm 6 a ton Anvil":
        assert label in page.words
    assert "A full repair means missing this month's next track" in page.words
    player.press(page, "Buy 456 Prize")
    rearming = player.press("/downtime", "Rearm 6 a ton Anvil")
    player.press(player.press(rearming, "Preview", {"tons": "3"}), "Add to the basket")
    player.press(player.press("/downtime", "Mend everything"), "Add to the basket")
    player.press("/downtime", "Confirm the basket")
    force = force_of(fighting)
    assert before - force.sp == 456 + 18 + 66 + 18
    assert [it.wounds for it in force.pilots.values()] == [1, 0]


def test_an_exchange_credit_comes_off_a_repairs_price(hired, player):
    serve(hired, salvage=3, support=1)
    do(hired, "track-start", [1], track="Strike", role="attacker")
    finish(hired, damage={"Anvil": "crippled"})
    words = player.get("/downtime").words
    assert "a credit of 114 SP" in words
    assert "Repair 51 Anvil" in words  # 165, less a quarter of 456


def test_a_track_is_written_without_a_cost_and_keeps_its_points_when_edited(hired, gm):
    objective = {"objectives.0.name": "Hold", "objectives.0.points": "150", "objectives.0.side": "defender"}
    gm.press(
        "/tracks/write", "Save the track", {"name": "Ford", "turns": "6", "salvage": "pool", **objective}
    )
    id_ = id_of(hired, "tracks", "Ford")
    written = hired.state(SYSTEM).tracks[id_]
    assert (written.cost, written.turns, written.salvage_to, written.repeatable) == (0, "6", "pool", True)
    assert [(it.wp, it.side) for it in written.objectives] == [(150, "defender")]
    gm.press(gm.get("/tracks/write", params={"id": id_}), "Save the track")
    assert hired.state(SYSTEM).tracks[id_] == written


def test_the_statement_is_the_same_on_screen_and_as_a_spreadsheet(fighting, player):
    finish(fighting)
    do(fighting, "repair", unit="Anvil")
    rows = list(csv.reader(io.StringIO(player.get("/statement/statement.csv").content.decode("utf-8-sig"))))
    assert rows == [
        [
            "Month",
            "Contract",
            "Opening",
            "Transport",
            "Combat pay",
            "Salvage",
            "Repairs",
            "Net",
            "In hand",
            "Owed",
        ],
        ["0", "", "1800", "-150", "0", "0", "0", "1650", "1650", "0"],
        ["1", "Job", "0", "0", "0", "0", "0", "0", "1650", "0"],
        ["2", "Job", "0", "0", "1000", "137", "-66", "1071", "2721", "0"],
        ["In all", "", "1800", "-150", "1000", "137", "-66", "2721", "2721", "0"],
    ]
    assert "In hand after it1,6501,6502,721" in player.get("/statement").words
    assert statement(fighting).totals["salvage"] == 137
