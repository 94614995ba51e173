"""A house formula that fails for one unit spoils that price, and no page."""

import pytest

from tests.web.test_access import crawl
from warchest import Impossible, command, set_rules
from warchest.systems.chaos import SYSTEM

MINOR = 'For Gnat, the rule repair.minor = "tons - 25" comes to less than 0'
HEAL = 'For a pilot with 1 wound, the rule upkeep.heal = "30/(wounds-1)" divides by zero'
RATE = 'For Company, the rule conversion.sp_per_wp = "size_modifier - 3" comes to no more than 0'
PLACES = "/downtime", "/rules", "/odds/planner", "/odds"


@pytest.fixture
def battered(company):
    """With a 20-ton Gnat and A1, of 50 tons, both lightly damaged, and a pilot with one wound."""
    gnat = {"chassis": "Gnat", "tons": 20, "cost": 1_000_000, "bv": 400}
    company.do(
        command("chaos.pilot-add", name="Ito", gunnery=4, piloting=5, wounds=1),
        command("chaos.unit-add", design=gnat, pilot="Ito", grade="minor"),
        command("chaos.unit-edit", unit="A1", grade="minor"),
    )
    return company


def assert_every_page_is_shown(gm):
    for address, page in crawl(gm).items():
        assert "That cannot be shown" not in page.text or "the rule" not in page.words, address


def test_only_the_price_that_fails_shows_the_error(battered, gm):
    battered.do(set_rules(battered, {"repair.minor": "tons - 25", "upkeep.heal": "30/(wounds-1)"}))
    assert_every_page_is_shown(gm)
    for place in PLACES:
        assert HEAL in gm.get(place).words, place
        assert MINOR in gm.get(place).words, place
    [force] = battered.state(SYSTEM).forces.values()
    gnat = next(unit for unit in force.units.values() if unit.name == "Gnat")
    assert MINOR in gm.get("/roster/unit", params={"id": gnat.id}).words
    assert "Repair 25" in gm.get("/downtime").words
    assert [action.command.kind for action in battered.plan().actions] == ["chaos.repair"]
    assert battered.forecast(runs=50).choices
    assert "Repaired A1" in gm.press("/downtime", "Mend everything").words
    with pytest.raises(Impossible, match=MINOR):
        battered.do(command("chaos.repair", unit="Gnat"))
    assert battered.do(command("chaos.sell", unit="Gnat")).summary.startswith("Sold Gnat")


def test_a_track_is_finished_though_a_wreck_has_no_price(battered):
    battered.do(set_rules(battered, {"repair.minor": "tons - 25", "sell.crippled": "tons - 25"}))
    battered.do(command("chaos.track-start", track="Depot Raid", deploy=["A1"]))
    done = battered.do(command("chaos.track-finish", victory="total", salvage=["Locust LCT-1V=crippled"]))
    assert "Salvaged Locust LCT-1V (crippled)" in [line.text for line in done.lines]


def test_a_force_with_no_rate_is_still_shown_and_can_fight(battered, gm):
    battered.do(
        command("chaos.force-edit", sp_per_wp=0, size_modifier=3),
        set_rules(battered, {"conversion.sp_per_wp": "size_modifier - 3"}),
    )
    assert_every_page_is_shown(gm)
    for place in "/", "/roster", *PLACES:
        assert RATE in gm.get(place).words, place
    battered.do(command("chaos.track-start", track="Depot Raid", deploy=["A1"]))
    assert (battered.status()["wp"], battered.status()["sp_per_wp"]) == (800, None)


@pytest.mark.parametrize("key", ["repair.minor", "sell.intact"])
def test_the_dearest_price_allowed_can_be_planned_and_forecast(battered, gm, key):
    battered.do(set_rules(battered, {key: "10**12"}))
    assert [gm.get(place).status_code for place in PLACES] == [200] * 4


def test_figures_too_large_to_forecast_leave_the_page_standing(battered, gm):
    battered.do(command("chaos.force-edit", sp_per_wp=10**6), set_rules(battered, {"sell.intact": "10**12"}))
    page = gm.get("/odds")
    assert (page.status_code, "too large to forecast" in page.words) == (200, True)


def test_an_uploaded_pack_that_can_never_work_is_refused(lancers, gm):
    pack = ("ours.toml", b'extends = "chaos"\n[repair]\nheavy = "1/0"\n')
    refused = gm.post("/rules/pack", files={"pack_file": pack})
    assert 'repair.heavy: "1/0" can never work' in refused.problems["pack_file"]


def test_rules_that_an_older_release_took_still_open_and_are_mended_one_at_a_time(lancers, gm, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr("warchest.packs.loading.require_workable", lambda *given, **named: None)
        lancers.do(set_rules(lancers, {"conversion.sp_per_wp": "0", "repair.heavy": "1/0"}))
    assert 'For Anvil, the rule repair.heavy = "1/0" divides by zero' in gm.get("/downtime").words
    lancers.do(set_rules(lancers, {"repair.heavy": "tons"}))
    assert lancers.preview(command("chaos.repair", unit="Anvil")).summary.endswith(": 100 SP")


def test_mending_everything_does_the_jobs_that_have_a_price(battered, gm):
    battered.do(set_rules(battered, {"repair.minor": "tons - 25", "upkeep.heal": "30/(wounds-1)"}))
    gm.press(gm.press("/downtime", "Mend everything"), "Confirm the basket")
    assert [unit["name"] for unit in battered.status()["units"] if unit["grade"] != "intact"] == ["Gnat"]
