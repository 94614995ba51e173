import threading

import pytest
from playwright.sync_api import expect

from warchest import command, set_rules
from warchest.systems.chaos import SYSTEM
from warchest.web.pages import odds
from warchest.web.panels import forecasts
from warchest.workflows.downtime.baskets import Basket


def do(campaign, verb, /, **fields):
    campaign.do(command(f"chaos.{verb}", **fields))


@pytest.fixture(autouse=True)
def _patient(monkeypatch):
    monkeypatch.setattr(odds, "PATIENCE", 60)
    monkeypatch.setattr(forecasts, "FORECAST_RUNS", 1000)


@pytest.fixture
def broke(demo):
    """No WP, and every battle lost."""
    do(demo, "adjust", wp=-demo.status()["wp"], why="Robbed")
    demo.assume(victory=0)
    return demo


def test_the_page_shows_the_librarys_figures(demo, gm):
    _toll_gate, boneyard, _thirst = demo.forecast(tracks=3, runs=1000, compare="chaos").compared.choices
    words = gm.get("/odds?tracks=3&compare=chaos&track=The+Boneyard").words
    assert "If the force takes The Boneyard" in words
    assert f"{boneyard.wp.p50:,} ({boneyard.wp.p10:,} to {boneyard.wp.p90:,})" in words
    assert "How the forecast spends" in words


def test_the_gm_edits_an_assumption_as_a_percentage(demo, gm, player):
    gm.press("/odds", "Save the assumptions", {"victory": "40", "cushion": "1,200"})
    gm.press("/odds", "Save the assumptions", {"kill": "12.5%"})
    edited = {it.key: it.value for it in demo.assume() if it.source == "edited"}
    assert edited == {"victory": 0.4, "kill": 0.125, "cushion": 1200}
    refused = gm.press("/odds", "Save the assumptions", {"victory": "140"})
    assert (refused.status_code, refused.html.form("Save the assumptions")[1]["victory"]) == (422, ["140"])
    assert "Save the assumptions" not in player.get("/odds").words
    assert player.post("/odds/assumptions", data={"victory": "1"}).status_code == 403


def test_house_rules_are_compared_without_being_adopted(demo, gm):
    pack = ("dear <b>.toml", b'extends = "taharqa"\n[repair]\nheavy = "bv"\n')
    compared = gm.press("/odds", "Compare", files={"pack": pack})
    assert "dear <b>" in compared.words
    assert "with the same luck" in compared.words
    assert demo.status()["rules"] == "taharqa"


def test_a_changed_figure_is_forecast_before_it_is_applied(demo, gm):
    compared = gm.post("/odds/proposed", data={"game": "chaos", "key": "upkeep.heal", "figure": "900"})
    assert "taharqa, changed" in compared.words
    assert demo.plan().notes[-1].endswith("healing the other wounds (120 SP).")


def test_a_players_page_is_not_the_gms_cached_one(demo, gm, player):
    assert "not yet revealed" not in gm.get("/odds").words
    assert "not yet revealed" in player.get("/odds").words


def test_the_warning_never_holds_a_page_up(broke, site, gm):
    touched = threading.Event()
    site.refresh_pages = lambda _campaign: touched.set()
    with site.calculations.working:
        assert "Trouble ahead" not in gm.get("/").words
    assert touched.wait(60)
    assert "The Toll Gate: 100% chance of debt" in gm.get("/tracks").words


def test_a_sound_force_gets_no_warning(demo, gm):
    gm.get("/odds")
    assert "Trouble ahead" not in gm.get("/").words


def test_one_click_adds_the_plan_to_what_is_in_the_basket(demo, gm):
    Basket.open(demo).add(command("chaos.repair", unit="Magpie"), command("chaos.rearm", unit="Last Word"))
    sent = gm.get("/odds/planner").html.form("Fill the Downtime basket")
    for _tap in range(2):
        gm.post(sent[0], data=sent[1])
    assert len(Basket.open(demo).items) == 5
    Basket.open(demo).confirm()
    damaged = [unit["name"] for unit in demo.status()["units"] if unit["grade"] != "intact"]
    assert damaged == ["Griffin GRF-1N", "Rifleman RFL-3N"]


def test_downtimes_button_says_when_there_is_nothing_to_add(demo, gm):
    assert "Strength goes from 9,843 to 12,159" in gm.press("/downtime", "Add the best plan").words
    assert "Nothing can add to a strength of 12,159" in gm.press("/downtime", "Add the best plan").words
    assert len(Basket.open(demo).items) == 4


def test_a_player_marks_a_unit_to_keep_on_the_planners_page(demo, client):
    player = client("Striker lance")
    after = player.press("/odds/planner", "Keep Magpie")
    assert demo.plan().kept == ("Magpie",)
    assert "Let go Magpie" in after.words
    assert "Keep Creditor" not in after.words
    assert "Fill the Downtime basket" not in after.words


def test_the_pages_open_with_no_force_and_with_an_empty_one(campaign, gm):
    assert gm.get("/odds").status_code == 200
    do(campaign, "force-found", name="Empty")
    assert "no units of its own" in gm.get("/odds").words
    assert "The force owns no units" in gm.get("/odds/planner").words


def test_during_a_track_the_forecast_starts_from_it(demo, gm):
    do(demo, "track-start", track="The Toll Gate")
    assert "From The Toll Gate" in gm.get("/odds").words
    assert "A track is under way" in gm.get("/odds/planner").words


def test_a_phone_compares_packs_and_sees_the_warning_arrive(broke, tab):
    page = tab(phone=True)
    page.get_by_role("link", name="See why").click()
    page.get_by_label("Compare with the rules").select_option("tukayyid")
    expect(page.get_by_text("with the same luck")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_only_what_bears_on_the_force_starts_its_forecast_again(company, gm, monkeypatch):
    begun, forecaster = [], forecasts.foresight.forecaster
    monkeypatch.setattr(
        forecasts.foresight, "forecaster", lambda *given: begun.append(1) or forecaster(*given)
    )
    odds_page = str(gm.get(f"/odds?tracks=2&force={company.scope(SYSTEM, None)}").url)
    company.do(command("fleet.add", name="Picket"))
    do(company, "force-found", name="Rivals")
    do(company, "adjust", force="Rivals", wp=5, why="A gift")
    gm.get(odds_page)
    assert len(begun) == 1
    for count, change in enumerate(
        [
            command("chaos.adjust", force="Company", wp=5, why="A gift"),
            command("chaos.track-add", track={"name": "Detour", "cost": 10}),
            set_rules(company, {"repair.heavy": "tons"}),
        ],
        2,
    ):
        company.do(change)
        gm.get(odds_page)
        assert len(begun) == count
