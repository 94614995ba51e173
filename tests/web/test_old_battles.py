"""An old battle is corrected on the Debrief's own form."""

import re

import pytest

from warchest import Order, Retcon, command
from warchest.systems.chaos.reports import Report
from warchest.workflows.debrief.debriefs import Debrief
from warchest.workflows.retcons.recalling import changed

SEE, ACCEPT = "See what it changes", "Accept the retcon"
RAIDER = {"chassis": "Marauder", "tons": 50, "cost": 4_000_000, "bv": 1200}
DEPOT = {"result.objectives.0.value": "1"}


@pytest.fixture
def battle(company):
    """Depot Raid costs 200. Burning the depot pays 150, and the option pays 50 on a victory."""
    company.do(command("chaos.track-start", track="Depot Raid", options=["Night"]))
    return company


def close(campaign, gm, fields):
    gm.press(gm.press("/debrief", "", fields), "Close the books")
    return f"/journal/correct/{campaign.head()}.1"


def names(campaign):
    return [unit["name"] for unit in campaign.status()["units"]]


@pytest.mark.parametrize(("victory", "wp", "is_recovered"), [("", 1000, True), ("none", 950, False)])
def test_a_suggested_result_follows_an_added_objective_and_a_stated_one_stands(
    battle, ids, gm, victory, wp, is_recovered
):
    form = close(battle, gm, {f"unit.{ids['A1']}.grade": "destroyed", "result.victory": victory})
    assert (battle.status()["wp"], "A1" in names(battle)) == (800, False)
    gm.press(gm.press(form, SEE, DEPOT), ACCEPT)
    assert (battle.status()["wp"], "A1" in names(battle)) == (wp, is_recovered)


@pytest.mark.parametrize(("stated", "wp"), [({}, 1000), ({"victory": "none"}, 950)])
def test_a_program_that_adds_an_objective_moves_a_suggested_result_too(battle, gm, stated, wp):
    close(battle, gm, {})
    step = str(battle.head())
    battle.retcon(Retcon().correct(step, changed(battle, step, {"objectives.Burn the depot": "1", **stated})))
    assert battle.status()["wp"] == wp


def test_the_form_is_filled_in_as_it_was_and_each_change_is_listed(battle, ids, gm):
    battle.do(command("chaos.opfor-accept", units=[{"design": RAIDER, "gunnery": 4, "piloting": 5}]))
    enemy = f"enemy.{Debrief.open(battle).sheet.enemies[0].key}"
    hurt = f"unit.{ids['B1']}.wounds"
    said = DEPOT | {f"unit.{ids['A1']}.grade": "heavy", hurt: "2"}
    said |= {f"{enemy}.fate": "salvaged", f"{enemy}.killer": ids["A2"]}
    form = close(battle, gm, said)
    battle.do(command("chaos.repair", unit="A1"))

    for wounds in "1", "3":  # the second time, it is read from the corrected entry
        fields = gm.get(form).html.form(SEE)[1]
        assert {name: fields[name][-1] for name in said} == said
        preview = gm.press(form, SEE, {hurt: wounds})
        assert f"Wounds › Pilot B1: {wounds} (was: {said[hurt]})" in preview.words
        assert preview.words.count("corrected:") == 1
        gm.press(preview, ACCEPT)
        said[hurt] = wounds

    assert [pilot["kills"] for pilot in battle.status()["pilots"]][:3] == [0, 1, 0]


def test_a_correction_that_is_left_is_not_in_the_next_one_nor_in_the_debrief(battle, ids, gm):
    form, wounds = close(battle, gm, {}), f"unit.{ids['A1']}.wounds"
    assert gm.press(form, "", {wounds: "3"}).html.form(SEE)[1][wounds] == ["3"]
    assert gm.get(form).html.form(SEE)[1][wounds] == ["0"]
    battle.undo()
    assert Debrief.open(battle).reports == {}


def test_a_forgotten_wreck_is_named_and_salvaged(battle, gm):
    naming = gm.press(close(battle, gm, DEPOT), "Name enemy units")
    page = gm.press(naming, "Add to the debrief", {"enemies.0.design": "Atlas AS7-D"})
    [fate] = (name for name in page.html.form(SEE)[1] if name.endswith(".fate"))
    gm.press(gm.press(page, SEE, {fate: "salvaged"}), ACCEPT)
    assert names(battle)[-1].startswith("Atlas")


def test_a_report_that_a_program_typed_comes_back_whole_if_untouched(battle, gm):
    typed = {
        "victory": "partial",
        "objectives": {"prisoners": 2},
        "damage": {"A1": "destroyed", "A2": "minor"},
        "kills": {"Pilot A2": 4},
        "fates": {"Pilot B1": "captured"},
        "lost": ["A1"],
        "ammo_spent": ["A3"],
        "salvage": ["Atlas AS7-D=crippled", "Locust LCT-1V=destroyed"],
        "surrendered": ["Locust LCT-1V=minor"],
        "prisoners": ["Kell=3/4"],
    }
    entry = battle.do(command("chaos.track-finish", **typed)).entry
    battle.do(command("chaos.sell", unit=names(battle)[-1]))
    before = battle.status()
    gm.press(gm.press(f"/journal/correct/{entry}.1", SEE), ACCEPT)
    assert battle.status() == before


def test_every_battle_of_the_demo_comes_back_whole_if_untouched(demo, gm):
    steps = (it for entry in range(1, demo.head() + 1) for it in demo.commands(entry).items())
    battles = [step for step, order in steps if isinstance(order, Report)]
    assert battles
    for step in battles:
        preview = gm.press(f"/journal/correct/{step}", SEE)
    assert "No balance, unit or pilot ends up different" in preview.words
    assert preview.words.count("corrected: Nothing in it is changed") == len(battles)


def test_a_player_cannot_open_an_old_debrief(battle, gm, player):
    assert player.get(gm.get(close(battle, gm, {})).url).status_code == 403


def test_a_forgotten_track_is_inserted_on_the_debriefs_form(company, ids, gm):
    entry = company.head()
    company.do(command("chaos.adjust", wp=5, why="A gift"))
    finish = f"/journal/insert/{entry}?_kind=chaos.track-finish"
    assert "Insert its start there first" in gm.get(finish).words
    gm.press(f"/journal/insert/{entry}?_kind=chaos.track-start", SEE, {"track": ids["Depot Raid"]})
    form = gm.get(finish)
    assert f"A forgotten battle, after entry {entry}" in form.words
    gm.press(form, SEE, DEPOT | {f"unit.{ids['A1']}.grade": "heavy"})
    company.do(command("chaos.adjust", wp=7, why="Another"))
    gm.press("/retcon", ACCEPT)
    status = company.status()
    assert (status["wp"], status["units"][0]["grade"]) == (1000 - 200 + 150 + 5 + 7, "heavy")


def test_the_gm_is_asked_whose_battle_was_forgotten(battle, gm):
    battle.do(
        command("chaos.force-found", name="Rivals"),
        command("chaos.pilot-add", force="Rivals", name="Ash", gunnery=4, piloting=5),
        command("chaos.unit-add", force="Rivals", design=RAIDER, pilot="Ash"),
    )
    battle.do(Order(command("chaos.track-start", force="Rivals", track="Depot Raid"), overrule="One unit"))
    asked = gm.get(f"/journal/insert/{battle.head()}?_kind=chaos.track-finish")
    [address] = re.findall(r'href="([^"]+insertion[^"]+)">Rivals<', asked.text)
    gm.press(gm.press(address, SEE, DEPOT), ACCEPT)
    assert (battle.status("Company")["wp"], battle.status("Rivals")["wp"]) == (800, 950)
