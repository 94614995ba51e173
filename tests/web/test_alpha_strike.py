"""The pages of an Alpha Strike campaign."""

import re

import pytest

from tests.web.test_contracts import TERMS, do, force_of, serve
from tests.web.test_plain_words import faults_in, walk
from warchest import use_rules
from warchest.systems.chaos import SYSTEM
from warchest.workflows.debrief.corrections import Correction, new_correction

NOT_OF_ONE_GAME = "/start|/begin|/rules|/catalogue/"
LOCUST, STINGER = "Locust LCT-1V", "Stinger STG-3R"
FOOT = {
    "chassis": "Foot",
    "type": "infantry",
    "troopers": 28,
    "tons": 3,
    "cost": 0,
    "bv": 0,
    "card": {"pv": 8},
}


@pytest.fixture
def scouts(campaign):
    campaign.do(use_rules("hinterlands", play="alpha-strike"))
    do(campaign, "force-found", name="Lancers")
    do(campaign, "pilot-add", name="Ada", skill=3)
    do(campaign, "unit-add", design=LOCUST, pilot="Ada")
    do(campaign, "unit-add", design=FOOT)
    do(campaign, "contract-offer", name="Job", months=3, tracks=2, schedule="200", travel_months=1, **TERMS)
    return campaign


@pytest.fixture
def fighting(scouts):
    serve(scouts)
    do(scouts, "track-prepare", track="Strike")
    scouts.opfor().roll(units=1, seed="1").set_design(1, STINGER).accept()
    do(scouts, "track-start", [1], track="Strike")
    return scouts


def unit_of(campaign, name):
    return next(it for it in force_of(campaign).units.values() if it.name == name)


def test_no_page_speaks_of_bv_or_gunnery(fighting, gm, site):
    pages = [it for it in walk(gm, "/") if not re.search(NOT_OF_ONE_GAME, it[0])]
    assert {"/roster", "/briefing", "/downtime", "/debrief", "/print"} <= {address for address, _ in pages}
    classic = {
        "the classic game's": r"\bBV\b|Battle Value|[Gg]unnery|[Pp]iloting|(?<![\w/])(3/4|4/5)(?![\d/])"
    }
    assert not (faults := faults_in(pages, classic, site.folder)), faults


@pytest.mark.parametrize("address", ["/roster", "/briefing", "/print"])
def test_a_page_shows_pv_skill_and_the_card(fighting, gm, address):
    words = gm.get(address).words
    assert all(it in words for it in ("PV", "Skill", "TMM", "1/1/0/0"))


def test_the_start_page_offers_the_game(gm, site):
    gm.press("/start/new", "Make the campaign", {"name": "Cards", "pack": "chaos", "play": "alpha-strike"})
    assert any(it.stem.lower() == "cards" for it in site.folder.iterdir())
    assert site.campaign.status()["play"] == "alpha-strike"


def test_mustering_takes_a_skill_and_a_card(scouts, gm):
    typed = {"design": "Zed", "design.tons": "50", "design.card.pv": "25", "design.card.specials": "ENE"}
    gm.press("/roster", "Add to the roster", typed | {"pilot": "Bo", "skill": "5"})
    zed = unit_of(scouts, "Zed")
    assert (zed.design.card.pv, zed.design.card.specials) == (25, ("ENE",))
    assert force_of(scouts).pilots[zed.pilot].skills == "5/6"


def test_the_briefing_fields_several_units_from_a_barracks(scouts, gm):
    serve(scouts)
    [track] = (id_ for id_, it in scouts.state(SYSTEM).tracks.items() if it.name == "Strike")
    foot = unit_of(scouts, "Foot").id
    tried = {"track": track, "trying": "1", "deploy": list(force_of(scouts).units), f"squads.{foot}": "3"}
    page = gm.get("/briefing", params=tried)
    assert "Deployed 42" in page.words
    gm.press(page, "Prepare")
    assert force_of(scouts).sortie.squads == {foot: 3}


def wreck_the_locust(campaign, gm):
    at = f"unit.{unit_of(campaign, LOCUST).id}.pips."
    marks = {f"{at}armor": "2", f"{at}structure": "2", "result.points": "200", "result.enemy_points": "0"}
    return gm.press("/debrief", "Update the summary", marks), at


def test_a_wrecks_real_dice_are_entered_on_its_row(fighting, gm):
    page, at = wreck_the_locust(fighting, gm)
    assert f"waits for a roll of 2d6: whether {LOCUST} can be repaired" in page.words
    page = gm.press(page, "Update the summary", {f"{at}wreck_roll": "3", f"{at}crew_roll": "5"})
    assert "truly destroyed" in page.words
    gm.press(page, "Close the books")
    status = fighting.status()
    assert (status["units"][0]["grade"], status["pilots"][0]["wounds"]) == ("obliterated", 3)


def test_the_summary_shows_the_rolls_that_are_then_saved(fighting, gm):
    page = gm.press(wreck_the_locust(fighting, gm)[0], "Roll for me")
    rolled = int(re.search(r"rolled (\d+), and it can be repaired on 4", page.words)[1])
    gm.press(page, "Close the books")
    assert fighting.status()["units"][0]["grade"] == ("destroyed" if rolled >= 4 else "obliterated")


def test_the_rules_page_changes_the_game(scouts, gm):
    do(scouts, "unit-remove", unit="Foot")
    gm.press(gm.press("/rules", "Change to classic BattleTech"), "Confirm")
    assert "3/4" in gm.get("/roster").words


def test_an_old_battle_opens_with_its_pips_and_can_be_corrected(fighting, gm):
    do(fighting, "track-finish", [4, 9], points=200, enemy_points=0, pips={LOCUST: "2/2"})
    correction = Correction.named(fighting, new_correction(f"{fighting.head()}.1"))
    [(locust, report)] = ((id_, it) for id_, it in correction.reports.items() if it.pips)
    assert (report.pips.armor, report.pips.structure) == (2, 2)
    assert "can be repaired" in gm.get("/debrief", params={"battle": correction.battle}).words
    fighting.retcon(correction.with_report(locust, report.but(pips=report.pips.but(structure=1))).retcon())
    assert unit_of(fighting, LOCUST).grade == "crippled"


def test_an_enemy_is_typed_in_with_one_skill(fighting, gm):
    fields = {"units.0.design": LOCUST, "units.0.skill": "2"}
    gm.press(gm.press("/do/chaos.opfor-accept", "Preview", fields), "Confirm")
    [enemy] = force_of(fighting).opfor.enemies
    assert (enemy.pilot.gunnery, enemy.pilot.piloting) == (2, 3)
