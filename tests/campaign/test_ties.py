import pytest

from warchest import Campaign, command
from warchest.campaign.chaos.debriefs import Debrief
from warchest.campaign.demo import make_demo

BATTLE = "The Brine Coast War, battle 2: Coast Militia"


@pytest.fixture
def tied(cli):
    """The demo's force in The Boneyard, whose charts hang on the war's second battle."""
    make_demo("demo.warchest").close()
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
    listed = {"name": BATTLE, "won": True, "objectives": ["The Boneyard: Recover the charts"]}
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
