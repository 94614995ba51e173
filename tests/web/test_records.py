"""Service records on the pages, and saying in the Debrief who brought down one of one's own."""

import pytest

from tests.web.test_debrief import CLOSE, change
from tests.web.test_old_battles import ACCEPT, SEE, close
from warchest import command
from warchest.workflows.debrief.debriefs import Debrief
from warchest.workflows.debrief.reports import EnemyReport

SABLE = {"design": "Victor VTR-9B", "gunnery": 2, "piloting": 3, "pilot": "Sable <b>"}


@pytest.fixture
def battle(company):
    company.do(command("chaos.track-start", track="Depot Raid"), command("chaos.opfor-accept", units=[SABLE]))
    return company


def downer(campaign, pilot):
    return campaign.pilot_record(pilot)["battles"][0]["downed_by"]


def test_a_player_says_who_brought_their_machine_down(battle, ids, gm, player):
    battle.do(command("chaos.opfor-reveal"))
    field, [sable] = f"unit.{ids['A1']}.downed_by", Debrief.open(battle).sheet.enemies
    assert field not in player.get("/debrief").text
    page = change(player, "/debrief", {f"unit.{ids['A1']}.grade": "destroyed"})
    assert field in page.text
    change(player, page, {field: sable.key})
    gm.press(change(gm, "/debrief", {"result.victory": "total"}), CLOSE)
    assert downer(battle, "Pilot A1") == "Sable <b>"


def test_it_outlasts_a_players_report_while_that_enemy_is_secret_and_a_correction(battle, ids, gm, player):
    Debrief.open(battle).with_enemies([EnemyReport(key="turret", name="Turret")]).save()
    sable, at, other = Debrief.open(battle).sheet.enemies[0].key, f"unit.{ids['A1']}", f"unit.{ids['B1']}"
    page = change(gm, "/debrief", {f"{at}.grade": "destroyed", f"{other}.grade": "crippled"})
    change(gm, page, {f"{at}.downed_by": sable, f"{other}.downed_by": "turret"})
    assert "Victor" not in change(player, "/debrief", {f"{at}.wounds": "1"}).text
    form = close(battle, gm, {"result.victory": "total"})
    for wounds in "2", "3":  # the second time, it is read from the corrected entry
        gm.press(gm.press(form, SEE, {f"{at}.wounds": wounds}), ACCEPT)
    assert battle.pilot_record("Pilot A1")["wounds"] == 3
    assert (downer(battle, "Pilot A1"), downer(battle, "Pilot B1")) == ("Sable <b>", "Turret")


def test_the_fallen_are_on_the_memorial_and_their_killer_has_a_page(battle, ids, gm, spectator):
    assert "Sable" not in spectator.get("/records/enemies").text
    report = {"damage": {"A1": "destroyed"}, "downed": {"A1": "Victor VTR-9B"}, "fates": {"Pilot A1": "dead"}}
    battle.do(command("chaos.track-finish", victory="none", enemies={"Victor VTR-9B": "escaped"}, **report))
    [enemy] = battle.enemies()

    roster, memorial = gm.get("/roster"), spectator.get("/records/memorial")
    assert "Without a machine" not in roster.words
    assert "1 name on the memorial" in roster.words
    assert (
        "Pilot A1 was killed at Depot Raid, when Sable <b>'s Victor VTR-9B brought down A1." in memorial.words
    )
    assert "was lost at Depot Raid" in memorial.words
    assert "Sable <b>" not in memorial.text
    assert "With Pilot A1 at the controls" in spectator.get("/records/unit", params={"id": ids["A1"]}).words
    assert "Pilot A1 died at their hands." in enemy["story"]
    assert " ".join(enemy["story"]) in spectator.get("/records/enemies").words
    assert spectator.get("/records/enemy?id=nobody").status_code == 404


def test_the_gm_gives_an_honour_on_the_pilots_page_and_takes_it_back(battle, ids, gm, player):
    battle.do(command("chaos.track-finish", victory="total", kills={"Pilot A1": 1}))
    address = f"/roster/pilot?id={ids['Pilot A1']}"
    own = player.get(address).words
    assert "Earned at Depot Raid." in own
    assert "Give an honour" not in own
    said = {"honour": "Salt Cross", "citation": "For the depot.", "_step": "now"}
    gm.press(gm.press(address, "Give an honour to Pilot A1"), "Preview", said)
    gm.press(gm.press(address, "Take back First Blood"), "Preview", {"citation": "A truck.", "_step": "now"})
    assert battle.status()["pilots"][0]["honours"] == ["Salt Cross"]
    assert "First Blood was taken back. A truck." in player.get(address).words
    assert "earned Salt Cross" in player.get("/records").words
