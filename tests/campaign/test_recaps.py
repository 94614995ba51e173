from pathlib import Path

import pytest

from warchest import Campaign
from warchest.systems.chaos import SYSTEM
from warchest.workflows.records.histories import history

TRACKS = """
[[track]]
name = "Depot Raid"
cost = 200
next = ["Long Retreat"]
aftermath = "The depot burns."
notes = "The quartermaster is a spy."
objectives = [{ name = "Burn the depot", wp = 150 }]

[[track]]
name = "Long Retreat"
cost = 100
"""


@pytest.fixture
def played(cli):
    Path("tracks.toml").write_text(TRACKS)
    cli("new Company.warchest --rules chaos")
    for unit, pilot in ("Anvil", "Ash"), ("'Anvil #2'", "'*Birch* <b> @all'"):
        cli(f"pilot add {pilot} --gunnery 4 --piloting 5")
        cli(f"unit add Raider --tons 50 --cost 4000000 --bv 1200 --name {unit} --pilot {pilot}")
    cli("track add tracks.toml")
    cli("track start 'Depot Raid'")
    cli(
        "track finish --victory none --objective 'Burn the depot' --damage Anvil=minor"
        " --damage 'Anvil #2=destroyed' --kills Ash=2 --wounds Ash=1"
    )
    cli("repair Anvil")
    return cli


def test_the_recap_tells_the_track_and_its_downtime(played):
    assert played("recap").split("\n\n") == [
        "# Company: Depot Raid",
        "Track 1 ended in **no victory**, for +150 WP.",
        "The depot burns.",
        "## Rewards\n- Burn the depot: +150",
        "## Pilots\n- Ash: 2 kills, 1 wound\n- \\*Birch\\* \\<b\\> \\@all: now missing",
        "## Machines\n- Anvil: minor damage\n- Anvil #2: destroyed, and lost",
        "## Afterwards\n- Repaired Anvil (minor damage): 50 SP",
        "**Warchest:** 900 WP, 0 SP",
        "**Next:** Choose the next track: Long Retreat (100 WP).\n",
    ]


def test_an_earlier_track_keeps_its_own_downtime_and_an_undone_one_has_no_recap(played):
    played("track start 'Long Retreat'")
    played("track finish --victory total")
    played("heal Ash")
    earlier = played.json("recap 'depot raid'")["markdown"]
    assert "Repaired Anvil" in earlier
    assert "Healed" not in earlier
    assert "Healed Ash" in played("recap")
    played("undo")
    played("undo")
    assert "No played track" in played.refused("recap 'Long Retreat'")


def test_a_units_history_follows_it_through_a_change_of_name_and_leaves_others_out(played):
    played("unit edit Anvil --name Hammer")
    with Campaign.open("Company.warchest") as campaign:
        [unit] = campaign.state(SYSTEM).force(campaign.scope(SYSTEM)).units.values()
        renamed, repaired, fought, joined = history(campaign, unit.id, unit.name)
    assert (renamed.summary, repaired.summary) == ("Changed Anvil", "Repaired Anvil (minor damage): 50 SP")
    assert fought.details == ("Anvil: minor damage", "Anvil: 50 SP to repair")
    assert joined.summary == "Anvil (Raider) joins Company"


def test_a_recap_tells_only_the_fates_of_its_own_track(played):
    played("track start 'Long Retreat'")
    played("track finish --victory total --fate Ash=dead")
    assert "- Ash: 2 kills, 1 wound\n" in played("recap 'Depot Raid'")
    assert "- Ash: now dead\n" in played("recap")


def test_a_mini_campaigns_recap_has_the_losses_of_every_battle(played):
    Path("more.toml").write_text('[[track]]\nname = "Long Retreat"\ncost = 100\nbattles = 2')
    played("track add more.toml --replace")
    played("track start 'Long Retreat'")
    played("track battle --damage Anvil=destroyed --lost Anvil --fate Ash=captured")
    played("track finish --victory none")
    assert "- Ash: now captured\n\n## Machines\n- Anvil: destroyed, and lost" in played("recap")
