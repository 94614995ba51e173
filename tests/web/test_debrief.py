"""The Debrief: one form that everyone writes to at once."""

import json
import re
from itertools import pairwise

import pytest

from warchest import command
from warchest.systems.chaos import SYSTEM
from warchest.workflows.debrief.debriefs import Debrief
from warchest.workflows.debrief.reports import Answer, Question

CLOSE, SEND = "Close the books", "That is my report"
RAIDER = {"chassis": "Marauder", "tons": 50, "cost": 4_000_000, "bv": 1200}


@pytest.fixture
def battle(company):
    company.do(command("chaos.track-start", track="Depot Raid", options=["Night"]))
    return company


@pytest.fixture
def enemies(battle):
    units = [{"design": RAIDER, "gunnery": 4, "piloting": 5}] * 2
    battle.do(command("chaos.opfor-accept", units=units), command("chaos.opfor-reveal"))
    return [enemy.key for enemy in Debrief.open(battle).sheet.enemies]


def change(client, page, fields):
    """As the page's script sends the form after each tap."""
    return client.press(page, "", fields)


def column(campaign, kind, key):
    return [row[key] for row in campaign.status()[kind]]


def test_a_paper_battle_gives_twelve_pilots_their_xp_in_one_confirmation(battle, ids, gm):
    entries = len(battle.log())
    page = change(
        gm,
        "/debrief",
        {
            "result.objectives.0.value": "1",
            "result.objectives.1.value": "2",
            f"unit.{ids['A1']}.grade": "crippled",
            f"unit.{ids['A1']}.wounds": "2",
            f"unit.{ids['A2']}.grade": "heavy",
            f"unit.{ids['B1']}.kills": "2",
            f"unit.{ids['B1']}.ammo_spent": "true",
        },
    )
    assert "with a total victory: +250 WP" in page.words
    assert "Repair bill 125 SP" in page.words
    assert "Experience +13 XP" in page.words
    assert len(battle.log()) == entries

    assert "the books are closed" in gm.press(page, CLOSE).words

    assert len(battle.log()) == entries + 1
    assert battle.status()["wp"] == 1000 - 200 + 150 + 2 * 25 + 50
    assert column(battle, "pilots", "xp") == [1, 1, 1, 1, 2, 1, 1, 1, 1, 1, 1, 1]
    assert column(battle, "units", "grade")[:3] == ["crippled", "heavy", "intact"]
    assert column(battle, "pilots", "wounds")[:2] == [2, 0]
    assert column(battle, "units", "ammo_spent")[3:5] == [False, True]


def test_a_double_tap_closes_the_books_once(battle, gm):
    page = gm.get("/debrief")
    gm.press(page, CLOSE)
    assert "Finished Depot Raid" in gm.press(page, CLOSE).words
    assert column(battle, "pilots", "xp") == [1] * 12


def test_the_gms_old_page_does_not_undo_a_players_report(battle, ids, gm, player):
    laptop = gm.get("/debrief")
    change(player, "/debrief", {f"unit.{ids['A1']}.grade": "heavy"})
    gm.press(change(gm, laptop, {f"unit.{ids['B1']}.grade": "minor"}), CLOSE)
    assert column(battle, "units", "grade")[:5] == ["heavy", "intact", "intact", "intact", "minor"]


def test_of_two_phones_that_change_one_report_the_late_one_is_told(battle, ids, client):
    first, second = client("Alpha"), client("Alpha")
    shown_first, shown_second = first.get("/debrief"), second.get("/debrief")
    change(first, shown_first, {f"unit.{ids['A1']}.grade": "minor"})

    late = change(second, shown_second, {f"unit.{ids['A1']}.grade": "heavy", f"unit.{ids['A2']}.wounds": "1"})

    assert "A1, grade: Alpha changed this after it was shown to you, so yours was not saved" in late.words
    reports = Debrief.open(battle).reports
    assert (reports[ids["A1"]].grade, reports[ids["A2"]].wounds) == ("minor", 1)


def test_quick_taps_on_one_phone_do_not_clash_with_each_other(battle, ids, player):
    page = player.get("/debrief")
    name = f"unit.{ids['A1']}.grade"
    for was, grade in pairwise(["", "minor", "heavy", ""]):
        answer = change(player, page, {name: grade, "_was": json.dumps({name: [was]})})
        assert "not saved" not in answer.words
        assert Debrief.open(battle).reports[ids["A1"]].grade == (grade or None)


def test_two_people_change_different_fields_of_one_row(battle, ids, gm, player, client):
    laptop, tablet, phone = gm.get("/debrief"), gm.get("/debrief"), player.get("/debrief")
    change(player, phone, {f"unit.{ids['A1']}.grade": "minor"})
    change(gm, laptop, {f"unit.{ids['A1']}.wounds": "2", "result.objectives.0.value": "1"})
    assert "not saved" not in change(gm, tablet, {"result.objectives.1.value": "3"}).words
    after = Debrief.open(battle)
    assert (after.reports[ids["A1"]].grade, after.reports[ids["A1"]].wounds) == ("minor", 2)
    assert after.sheet.objectives == {"Burn the depot": 1, "Prisoners": 3}


def test_a_change_to_a_unit_that_was_handed_over_meanwhile_is_not_dropped_in_silence(battle, ids, player):
    page, name = player.get("/debrief"), f"unit.{ids['A1']}.grade"
    battle.do(command("chaos.unit-edit", unit="A1", player="Bravo"))
    assert "not saved" in change(player, page, {name: "minor", "_was": json.dumps({name: [""]})}).words


def test_a_summary_that_has_changed_is_shown_again_and_not_confirmed(battle, ids, gm, player):
    laptop = gm.get("/debrief")
    change(player, "/debrief", {f"unit.{ids['A1']}.wounds": "3"})
    again = gm.press(laptop, CLOSE)
    assert "The numbers have changed" in again.words
    assert "Pilot A1: 3 wounds" in again.words
    assert column(battle, "pilots", "xp") == [0] * 12


def test_a_report_sent_after_the_books_closed_is_told_so(battle, ids, gm, player):
    phone = player.get("/debrief")
    gm.press("/debrief", CLOSE)
    assert "have been closed since" in change(player, phone, {f"unit.{ids['A1']}.wounds": "1"}).words


def test_a_kill_claimed_twice_goes_to_the_gm(battle, enemies, ids, gm, client):
    first, second = enemies
    client("Alpha").press("/debrief", SEND, {f"unit.{ids['A1']}.claims": [first, second]})
    client("Bravo").press("/debrief", SEND, {f"unit.{ids['B1']}.claims": [first]})
    assert len(Debrief.open(battle).reports) == 8
    refused = gm.press("/debrief", CLOSE)
    assert refused.status_code == 422
    assert "A1 and B1 claim the Marauder" in refused.words

    ruling = {
        f"enemy.{first}.killer": ids["B1"],
        f"enemy.{first}.fate": "salvaged",
        "result.victory": "partial",
    }
    gm.press(change(gm, "/debrief", ruling | {f"enemy.{second}.killer": "nobody"}), CLOSE)

    assert column(battle, "pilots", "kills")[:5] == [0, 0, 0, 0, 1]
    assert column(battle, "units", "grade")[12:] == ["destroyed"]


def test_enemies_are_named_by_hand_and_salvage_without_a_victory_takes_an_overrule(battle, gm):
    naming = gm.press("/debrief", "Name enemy units")
    misspelt = gm.press(naming, "Add to the debrief", {"enemies.0.design": "Atlus AS7-D"})
    assert "Atlas AS7-D" in misspelt.words
    gm.press(misspelt, "Add to the debrief", {"enemies.0.design": "Atlas AS7-D", "enemies.1.name": "A tank"})
    atlas, tank = Debrief.open(battle).sheet.enemies
    assert (atlas.design.tons, tank.name, tank.design) == (100, "A tank", None)

    page = change(gm, "/debrief", {f"enemy.{atlas.key}.fate": "salvaged", "strike": tank.key})
    assert "Salvage needs a victory" in page.words
    assert "Report each fallen enemy as left a wreck" in page.words
    assert "A tank" not in page.words
    gm.press(change(gm, page, {"result.overrule": "Dragged off by night"}), CLOSE)

    assert column(battle, "units", "design")[12:] == ["Atlas AS7-D"]


def test_a_bad_count_is_explained_and_what_was_typed_stays(battle, ids, gm):
    page = change(gm, "/debrief", {"result.objectives.1.value": "two", f"unit.{ids['A1']}.grade": "heavy"})
    assert page.status_code == 422
    assert "Prisoners should be a whole number" in page.words
    gm.press(change(gm, page, {"result.objectives.1.value": "2"}), CLOSE)
    assert (battle.status()["wp"], column(battle, "units", "grade")[0]) == (900, "heavy")


def test_a_files_question_is_answered_on_the_page(battle, ids, gm):
    debrief = Debrief.open(battle)
    choices = (
        Answer(label="Unhurt"),
        Answer(label="Its armour is gone", units={ids["A1"]: {"grade": "minor"}}),
    )
    asked = Question(key="q", text="No file mentions A1.", choices=choices)
    debrief.with_sheet(debrief.sheet.but(questions=(asked,))).save()
    assert gm.press("/debrief", CLOSE).status_code == 422
    gm.press(change(gm, "/debrief", {"answer.q": "Its armour is gone"}), CLOSE)
    assert column(battle, "units", "grade")[0] == "minor"


def test_a_mini_campaign_is_fought_battle_by_battle(company, ids, gm):
    track = {
        "name": "Siege",
        "cost": 100,
        "battles": 2,
        "start": True,
        "objectives": [{"name": "Hold", "wp": 300}],
    }
    company.do(command("chaos.track-add", track=track), command("chaos.track-start", track="Siege"))
    first = {"result.objectives.0.value": "1", f"unit.{ids['A1']}.grade": "heavy"}
    after = gm.press(change(gm, "/debrief", first), "Confirm this battle")
    assert (after.url.path.endswith("/briefing"), "battle 2 of 2" in after.words) == (True, True)
    assert company.status()["wp"] == 900

    redeploying = gm.get("/briefing", params={"trying": 1, "deploy": [ids["A1"], ids["A2"]]})
    gm.press(gm.press(redeploying, "Deploy for this battle"), "Confirm")
    page = gm.get("/debrief")
    assert "battle 2 of 2" in page.words
    assert "Pilot A3 " not in page.words.partition("Summary")[0]
    assert "Has it been fought?" in gm.press(page, CLOSE).words
    gm.press(change(gm, page, {"answer.fought": "It has been fought"}), CLOSE)

    assert company.status()["wp"] == 1200
    assert column(company, "units", "grade")[0] == "heavy"


def test_troopers_are_counted_and_a_wreck_is_recovered_from_a_lost_field(company, ids, gm):
    squad = {
        "chassis": "Squad",
        "type": "battle-armor",
        "tons": 4,
        "cost": 2_000_000,
        "bv": 200,
        "troopers": 4,
    }
    company.do(command("chaos.unit-add", design=squad), command("chaos.track-start", track="Depot Raid"))
    squad_id = Debrief.open(company).units[-1].id
    losses = {f"unit.{ids[name]}.grade": "destroyed" for name in ("A1", "A2")}
    losses |= {f"unit.{ids['A1']}.ruling": "recovered", f"unit.{squad_id}.troopers_lost": "2"}
    gm.press(change(gm, "/debrief", losses), CLOSE)
    grades = {unit["name"]: unit["grade"] for unit in company.status()["units"]}
    assert (grades["A1"], grades.get("A2"), grades["Squad"]) == ("destroyed", None, "crippled")


def test_an_enemy_s_wounds_and_lost_troopers_are_recorded(battle, gm):
    squad = {"chassis": "Squad", "type": "battle-armor", "troopers": 5, "tons": 5, "cost": 1000, "bv": 200}
    units = [{"design": design, "gunnery": 4, "piloting": 5} for design in (RAIDER, squad)]
    battle.do(command("chaos.opfor-accept", units=units))
    mech, suits = (f"enemy.{enemy.key}" for enemy in Debrief.open(battle).sheet.enemies)
    page = change(gm, "/debrief", {f"{mech}.fate": "escaped", f"{suits}.fate": "surrendered"})
    losses = {f"{mech}.wounds": "2", f"{suits}.troopers_lost": "1", f"{suits}.suits_damaged": "2"}
    assert all(re.search(f'<select[^>]* name="{re.escape(name)}"', page.text) for name in losses)
    page = change(gm, page, losses | {"result.victory": "partial"})
    assert Debrief.open(battle).order.command.enemies[mech.removeprefix("enemy.")].wounds == 2
    gm.press(page, CLOSE)
    [force] = battle.state(SYSTEM).forces.values()
    [taken] = (unit for unit in force.units.values() if unit.name == "Squad")
    assert (taken.troopers_lost, taken.suits_damaged) == (1, 2)


def test_a_kill_counted_against_a_secret_opfor_and_then_named_is_one_kill(battle, ids, gm, player):
    battle.do(command("chaos.opfor-accept", units=[{"design": RAIDER, "gunnery": 4, "piloting": 5}] * 2))
    enemy = Debrief.open(battle).sheet.enemies[0].key
    change(player, "/debrief", {f"unit.{ids['A1']}.kills": "1"})
    page = change(gm, "/debrief", {f"enemy.{enemy}.killer": ids["A1"], f"enemy.{enemy}.fate": "destroyed"})
    assert "Marauder" not in player.get("/debrief").words
    assert "A1 has counted 1 kill" in gm.press(page, CLOSE).words
    [question] = Debrief.open(battle).questions
    name = f"answer.{question.key}"
    page = change(gm, page, {name: "That is one more"})
    mended = {name: "That kill is in its count", "_was": json.dumps({name: ["That is one more"]})}
    page = change(gm, page, mended)
    assert "not saved" not in page.words
    gm.press(page, CLOSE)
    assert (column(battle, "pilots", "kills")[0], column(battle, "pilots", "xp")[0]) == (1, 1)


def test_the_rest_of_the_force_is_graded_by_its_losses(company, gm, player):
    suits = RAIDER | {"chassis": "Suits", "type": "battle-armor", "tons": 5, "troopers": 5}
    company.do(command("chaos.unit-add", design=suits), command("chaos.track-start", track="Depot Raid"))
    change(gm, "/debrief", {f"unit.{Debrief.open(company).units[-1].id}.troopers_lost": "4"})
    assert "suitscrippled" in player.get("/debrief").words.lower().replace(" ", "")


def test_an_opfor_that_was_never_accepted_is_pointed_out(battle, gm):
    battle.opfor().roll()
    assert "rolled but not accepted" in gm.get("/debrief").words


def test_in_a_large_battle_killers_and_victims_are_typed_by_name(company, ids, gm, player):
    for name in (f"Spare {n}" for n in range(13)):
        pilot = command("chaos.pilot-add", name=name, gunnery=4, piloting=5)
        company.do(pilot, command("chaos.unit-add", design=RAIDER, name=name, pilot=name))
    company.do(
        command("chaos.track-start", track="Depot Raid"),
        command("chaos.opfor-accept", units=[{"design": RAIDER, "gunnery": 4, "piloting": 5}] * 25),
        command("chaos.opfor-reveal"),
    )
    first, second, third = Debrief.open(company).sheet.enemies[:3]
    claims = f"unit.{ids['A1']}.claims"
    assert 'No enemy is called "Mauler"' in change(player, "/debrief", {f"{claims}.0": "Mauler"}).words
    phone = change(player, "/debrief", {f"{claims}.0": second.name.lower()})
    phone = change(player, phone, {f"{claims}.1": first.name})
    assert (phone.text.count(f'"{third.name}"'), phone.html.form(SEND)[1][f"{claims}.2"]) == (1, [""])
    page = change(gm, "/debrief", {f"enemy.{third.key}.killer": "a2"})
    assert (page.html.form(CLOSE)[1][f"enemy.{third.key}.killer"], page.text.count('value="B1"')) == (
        ["A2"],
        1,
    )
    gm.press(page, CLOSE)
    assert column(company, "pilots", "kills")[:3] == [2, 1, 0]
