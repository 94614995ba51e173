"""What the Briefing and the printed pack say before a track is paid for."""

import pytest

from warchest import command
from warchest.systems.chaos import SYSTEM as CHAOS

TANK = {"chassis": "Tank", "type": "vehicle", "tons": 50, "cost": 1_000_000, "bv": 600}
SUITS = {"chassis": "Suits", "type": "battle-armor", "tons": 4, "cost": 1_000_000, "bv": 200, "troopers": 4}


def add_track(campaign, name, **fields):
    campaign.do(command("chaos.track-add", track={"name": name, "cost": 100, "start": True, **fields}))


def accept(campaign, *designs):
    units = [{"design": design, "gunnery": 4, "piloting": 5} for design in designs]
    campaign.do(command("chaos.opfor-accept", units=units))


@pytest.fixture
def prepared(company):
    company.do(command("chaos.track-prepare", track="Depot Raid", deploy=["A1", "B1", "C1"]))
    return company


def test_an_opfor_that_is_rolled_and_not_accepted_is_pointed_out_to_the_gm_alone(prepared, gm, player):
    assert "not accepted" not in gm.get("/briefing").words
    prepared.opfor().roll()
    assert "rolled but not accepted" in gm.get("/briefing").words.partition("Pay and start")[0]
    assert "not accepted" not in player.get("/briefing").words + player.get("/print").words


def test_the_pack_says_that_the_opfor_was_rerolled_after_it_was_accepted(prepared, gm):
    prepared.opfor().roll()
    prepared.opfor().accept()
    assert "changed since" not in gm.get("/print").words
    prepared.opfor().set_pilot(1, name="Someone else")
    words = gm.get("/print").words
    assert "the printed pack, the files and the Debrief have the earlier one" in words
    assert "Opposing force, as accepted: it has been changed since" in words


def test_choosing_another_track_says_what_it_gives_up(prepared, gm, player):
    add_track(prepared, "Ambush")
    accept(prepared, TANK)
    page = gm.press("/briefing?track=" + list(prepared.state(CHAOS).tracks)[-1], "Pay and start")
    assert "Company gives up Depot Raid, which it had prepared" in page.words
    assert "The OpFor that was accepted for Depot Raid is taken off the table" in page.words
    assert "taken off the table" in gm.press("/briefing", "Call it off").words
    gm.press(page, "Confirm")
    assert "taken off the table" not in player.get("/journal").words


@pytest.mark.parametrize(
    ("percent", "said"),
    [
        (
            10,
            "No two units fit under the cap of 1,440 BV. The smallest, A1 and A2,"
            " come to 2,400, which takes 17%",
        ),
        (20, "One unit for each player does not fit under the cap of 2,880 BV"),
    ],
)
def test_a_cap_too_tight_for_a_game_is_explained(company, gm, percent, said):
    add_track(company, "Duel", deploy_percent=percent, measure="bv")
    words = gm.get("/briefing", params={"track": list(company.state(CHAOS).tracks)[-1]}).words
    assert said in words
    assert "Charlie." in words.partition("Nothing is deployed for ")[2][:20]


def test_a_cap_with_room_for_everyone_is_not_remarked_on(prepared, gm):
    words = gm.get("/briefing").words
    assert ("under the cap of" in words, "Nothing is deployed" in words) == (False, False)


def test_the_printed_pack_names_the_battle_and_has_the_enemys_checklists(company, gm):
    add_track(company, "Siege", battles=2)
    company.do(command("chaos.track-start", track="Siege"), command("chaos.track-battle"))
    accept(company, TANK, SUITS)
    words = gm.get("/print").words
    assert words.count("Siege, battle 2 of 2") == 3
    gms_page = words.partition("Crippled on any one of these")[2]
    assert all(it in gms_page for it in ("a location with no armour left", "2 troopers lost", "Immobilised"))


def test_a_phones_checklist_has_the_mech_with_no_weapons_that_cannot_move(company, player):
    company.do(command("chaos.track-start", track="Depot Raid"))
    assert "no weapons and immobile" in player.get("/debrief").words


@pytest.mark.parametrize("typed", [{"dice": "3,4"}, {"level": "elite", "gunnery": "0"}])
def test_an_enemy_pilots_typed_skills_or_dice_are_never_passed_over(prepared, gm, typed):
    prepared.opfor().roll()
    sheet = gm.get("/opfor/unit", params={"version": prepared.opfor().version, "number": 1})
    refused = gm.press(sheet, "Save the pilot", typed)
    assert (refused.status_code, list(refused.problems)) == (422, ["level"])
    assert all(refused.html.form("Save the pilot")[1][name] == [text] for name, text in typed.items())
