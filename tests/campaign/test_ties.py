import shutil

import pytest

from warchest import Campaign, command
from warchest.systems.chaos import SYSTEM
from warchest.workflows.debrief.debriefs import Debrief
from warchest.workflows.tracks.ties import ties_of

BATTLE = "The Brine Coast War, battle 2: Coast Militia"


@pytest.fixture
def tied(cli, demo_file):
    """The demo's force in The Boneyard, whose charts hang on the war's second battle."""
    shutil.copy(demo_file, "demo.warchest")
    cli(["track", "tie", "the boneyard", "recover the charts", BATTLE])
    cli("track start 'The Boneyard' --deploy Tailwind")
    with Campaign.open("demo.warchest") as campaign:
        yield campaign


def withdraw(campaign, side):
    campaign.do(command("conflict.withdraw", side=side))


def earned(cli, flags=""):
    before = cli.json("status")["wp"]
    cli(f"track finish --victory partial {flags}")
    return cli.json("status")["wp"] - before


def test_a_won_battle_proposes_its_objective(tied, cli):
    assert Debrief.open(tied).sheet.objectives == {}
    withdraw(tied, "Salt Raiders")
    assert Debrief.open(tied).sheet.objectives == {"Recover the charts": 1}
    objectives = ["The Toll Gate: Break the gate", "The Boneyard: Recover the charts"]
    listed = {"name": BATTLE, "won": True, "objectives": objectives}
    assert listed in cli.json("track ties")["battles"]
    assert earned(cli) == 300


def test_a_lost_battle_proposes_nothing(tied, cli):
    withdraw(tied, "Coast Militia")
    assert earned(cli) == 0


def test_the_gm_can_decline_the_proposal(tied, cli):
    withdraw(tied, "Salt Raiders")
    debrief = Debrief.open(tied)
    assert debrief.with_sheet(debrief.sheet.but(objectives={})).save().sheet.objectives == {
        "Recover the charts": 0
    }
    assert earned(cli, "--objective 'recover the charts=0'") == 0


def test_a_tie_can_be_cut(tied, cli):
    withdraw(tied, "Salt Raiders")
    cli("track tie 'The Boneyard' 'Recover the charts'")
    assert earned(cli) == 0


def test_an_objective_can_be_tied_to_a_battle_that_has_not_begun(tied, cli):
    cli(["track", "tie", "The Boneyard", "Recover the charts", BATTLE.replace("2", "3")])
    withdraw(tied, "Salt Raiders")
    cli("conflict close")
    assert Debrief.open(tied).sheet.objectives == {}
    cli("conflict start --commit 'The Marshal=5' --commit 'The Warlord=5'")
    withdraw(tied, "Salt Raiders")
    assert earned(cli) == 300


def test_a_war_that_is_over_has_no_battles_ahead(tied, cli):
    cli("conflict feat 'The Marshal' --slain 'The Warlord' --no-regroup")
    battles = [it for it in cli.json("track ties")["battles"] if "Coast Militia" in it["name"]]
    assert [it["won"] for it in battles] == [True, True]


@pytest.mark.parametrize(("call", "wp"), [("--winner Raiders", 300), ("--winner Garrison", 0), ("", 0)])
def test_an_objective_can_be_tied_to_a_skirmish(tied, cli, call, wp):
    cli("track tie 'The Boneyard' 'Recover the charts' 'The Pump House: Raiders'")
    cli(f"skirmish call {call}")
    assert earned(cli) == wp


def rewrite(campaign, objectives, **more):
    """The Boneyard with these objectives, each worth 300 WP. Gives its ties, and what the GM is told."""
    [(id_, track)] = [it for it in campaign.state(SYSTEM).tracks.items() if it[1].name == "The Boneyard"]
    others = [it.model_dump() for it in track.objectives if it.name != "Recover the charts"]
    to = track.model_dump(exclude={"branches"}) | {
        "objectives": [{"name": name, "wp": 300} for name in objectives] + others
    }
    done = campaign.do(command("chaos.track-edit", track=id_, to=to, **more))
    return [tie.objective for tie in ties_of(campaign, id_)], [it.text for it in done.lines if it.warning]


def test_a_renamed_objective_keeps_its_tie(tied):
    assert rewrite(tied, ["Find the maps"]) == (["Find the maps"], [])
    assert rewrite(tied, ["New", "Maps"], renamed={"Find the maps": "Maps"}) == (["Maps"], [])


def test_a_removed_objective_loses_its_tie_with_a_warning(tied):
    lapse = "Recover the charts is gone, so its tie to a battle lapses"
    assert rewrite(tied, ["Something else"], renamed={}) == ([], [lapse])


def test_a_proposal_goes_with_its_win_whatever_else_was_ticked(tied):
    withdraw(tied, "Salt Raiders")
    debrief = Debrief.open(tied)
    debrief.with_sheet(debrief.sheet.but(victory="partial")).save()
    assert Debrief.open(tied).sheet.objectives == {"Recover the charts": 1}
    tied.undo()
    assert (Debrief.open(tied).sheet.objectives, Debrief.open(tied).sheet.victory) == ({}, "partial")


def test_the_gms_own_tick_outlasts_a_win_that_is_undone(tied):
    debrief = Debrief.open(tied)
    debrief.with_sheet(debrief.sheet.but(objectives={"Recover the charts": 1})).save()
    withdraw(tied, "Salt Raiders")
    debrief = Debrief.open(tied)
    debrief.with_sheet(debrief.sheet.but(victory="partial")).save()
    tied.undo()
    assert Debrief.open(tied).sheet.objectives == {"Recover the charts": 1}
