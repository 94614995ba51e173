"""The house rule: repairs take 2, 7, 14 or 28 days by grade, and a wound 5."""

import pytest

from tests.contracts.playing import WON, said
from tests.time.playing import raid, set_date
from warchest.base.errors import NeedsApproval

TAKES_TIME = {"time.repairs_take_time": True}


def absence(force, kind="units"):
    it = force.status[kind][0]
    return it["days_out"], it["out_until"]


def damaged(force, grade="heavy"):
    force("unit-edit", unit="Anvil", grade=grade)
    return force


def test_it_is_off_unless_asked_for(dated):
    force = damaged(dated())
    force("repair", unit="Anvil")
    assert absence(force) == (0, None)


@pytest.mark.parametrize(
    ("grade", "ready"), [("minor", "03-03"), ("crippled", "03-15"), ("destroyed", "03-29")]
)
def test_a_repair_takes_the_days_of_its_grade(dated, grade, ready):
    force = damaged(dated(rules=TAKES_TIME), grade)
    force("repair", unit="Anvil")
    assert absence(force)[1] == f"3050-{ready}"


def test_a_force_with_nothing_ready_waits_or_the_gm_overrules(dated):
    force = damaged(dated(rules=TAKES_TIME))
    assert "being repaired until 8 March 3050\nit takes 7 days [default]" in said(
        force("repair", unit="Anvil")
    )
    assert force.refused("track-start", track="Raid", deploy=["Anvil"]) == "Fieldable"
    assert force.status["next"] == "No unit can fight until 8 March 3050. Let time pass."
    with pytest.raises(NeedsApproval):
        force.owned("wait")
    force("wait", days=6)
    assert absence(force) == (1, "3050-03-08")
    assert "Ready again: Anvil" in said(force("wait"))
    assert (force.status["date"], force.status["units"][0]["fieldable"]) == ("3050-03-08", True)
    force.campaign.undo()
    force("unit-edit", unit="Anvil", days_out=0)
    assert (force.status["date"], force.status["units"][0]["fieldable"]) == ("3050-03-07", True)


def test_wounds_heal_in_turn_while_others_fight_and_as_the_gm_skips_days(dated):
    force = dated("taharqa", rules=TAKES_TIME).mech("Hammer")
    force("pilot-edit", pilot="Anvil", wounds=4)
    force("heal", pilot="Anvil", wounds=3)
    force("heal", pilot="Anvil")
    assert absence(force, "pilots") == (20, "3050-03-21")
    raid(force)
    assert force.force.history[0].sortie.pilots == (force.pilot("Hammer").id,)
    set_date(force, "3050-03-19")
    assert absence(force, "pilots") == (2, "3050-03-21")


def test_it_counts_days_in_a_campaign_with_no_date(dated):
    force = damaged(dated(date="", rules=TAKES_TIME), "destroyed").mech("Hammer")
    assert "being repaired for 28 days" in said(force("repair", unit="Anvil"))
    raid(force)
    assert (absence(force), force.status["date"]) == ((14, None), None)


def test_under_a_contract_its_days_take_the_place_of_missing_a_track(dated):
    force = dated("hinterlands", rules=TAKES_TIME).serve(schedule="21")
    force.fight(**WON, damage={"Anvil": "heavy"})
    force("repair", unit="Anvil")
    assert (force.unit("Anvil").laid_up, absence(force)) == (False, (7, "3050-04-13"))
    force("wait")
    force.start()
    assert force.force.in_track


def test_under_a_contract_waiting_stops_at_the_months_end(dated):
    force = damaged(dated("hinterlands", rules=TAKES_TIME).serve(), "crippled")
    force("wait", days=20)
    [note] = (it for it in force.campaign.plan().notes if it.startswith("Repairing Anvil"))
    assert note.endswith("it would miss the next track.")
    force("repair", unit="Anvil")
    assert force.refused("wait", days=10) == "The month's end"
    assert force.status["next"].startswith("No unit will be ready this month")
    force("month")
    assert absence(force) == (4, "3050-05-05")


@pytest.mark.parametrize("pack", ["chaos", "hinterlands"])
def test_the_planner_tells_of_the_wait_and_the_forecast_that_it_leaves_it_out(dated, pack):
    force = damaged(dated(pack, rules=TAKES_TIME), "crippled")
    if pack != "chaos":
        force.serve()
    plan = force.campaign.plan()
    assert (plan.fieldable_bv, plan.notes[0]) == (
        1000,
        "This strength takes a wait of 14 days before the track: Anvil 14 days.",
    )
    force.campaign.do(*plan.commands)
    assert any("leaves out the days" in it for it in force.campaign.forecast(runs=5).notes)
