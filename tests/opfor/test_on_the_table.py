"""An accepted OpFor: its secrecy, its fates, and those who come back."""

import pytest

from warchest import Campaign, Forbidden, Impossible, Refused, Retcon, command
from warchest.journal import Viewer
from warchest.systems.chaos import SYSTEM

PLAYER = Viewer("player", "Alpha lance")
ELEMENTALS = "Elemental Battle Armor [Laser](Sqd5)"


def accept(*designs, **first):
    units = [{"design": design, "gunnery": 3, "piloting": 4} for design in designs]
    return command("chaos.opfor-accept", units=[units[0] | first, *units[1:]])


def force(campaign):
    return next(iter(campaign.state(SYSTEM).forces.values()))


def fight(campaign, enemies, victory="total", track="Raid"):
    start = command("chaos.track-start", track=track)
    return campaign.do(start, command("chaos.track-finish", victory=victory, enemies=enemies))


def test_it_is_secret_until_revealed(raid):
    campaign = raid()
    player = campaign.seen_by(PLAYER)
    before = player.log()
    campaign.do(accept("King Crab KGC-000", "Jenner JR7-D"))
    assert player.log() == before
    campaign.do(command("chaos.track-start", track="Raid"))
    assert "King Crab" not in repr((player.state(SYSTEM), player.log(), player.status()))
    assert SYSTEM.names(player.state(SYSTEM), "enemy", force(player).id) == {}
    with pytest.raises(Forbidden):
        player.preview(command("chaos.opfor-reveal"))

    campaign.do(command("chaos.opfor-reveal"))
    assert [enemy.name for enemy in force(player).opfor.enemies] == ["King Crab KGC-000", "Jenner JR7-D"]
    # 1,906 and 875 at 3/4, which is × 1.32.
    assert player.log()[-1].lines[0].working[-1] == "in all: BV 2,781, 3,671 with skills"


def test_a_smaller_deployment_warns_the_gm_alone(raid):
    campaign = raid()
    campaign.do(accept("King Crab KGC-000", "Jenner JR7-D"))
    shrink = command("chaos.track-prepare", track="Raid", deploy=["Atlas AS7-D"])
    assert "2,781 BV is over its budget" in campaign.preview(shrink).lines[-1].text
    assert "OpFor" not in repr(campaign.seen_by(PLAYER).preview(shrink))


def test_units_that_stay_keep_their_ids_and_twins_are_told_apart(raid):
    campaign = raid()
    campaign.do(accept("Jenner JR7-D", "Jenner JR7-D"))
    first = force(campaign).opfor.enemies
    assert [enemy.name for enemy in first] == ["Jenner JR7-D", "Jenner JR7-D #2"]
    campaign.do(accept("Jenner JR7-D", "Wasp WSP-1A"))
    second = force(campaign).opfor.enemies
    assert second[0].id == first[0].id
    assert second[1].id not in (first[0].id, first[1].id)


def test_another_track_does_not_inherit_it(raid):
    campaign = raid()
    campaign.do(accept("Jenner JR7-D"), command("chaos.track-cancel"))
    assert force(campaign).opfor is None
    with pytest.raises(Impossible, match="Prepare a track first"):
        campaign.do(accept("Jenner JR7-D"))


def test_fates_become_salvage_prisoners_and_enemies_at_large(raid):
    campaign = raid()
    designs = "Jenner JR7-D", "Wasp WSP-1A", "Locust LCT-1V", "Panther PNT-9R", "Dragon DRG-1N", "Zeus ZEU-6S"
    campaign.do(accept(*designs))
    endings = "salvaged,crippled,prisoner", "destroyed", "surrendered,minor", "captured", "escaped,heavy"
    fight(campaign, dict(zip(designs, endings, strict=False)))
    after = force(campaign)
    claimed = [(unit.name, unit.grade) for unit in after.units.values()][4:]
    assert claimed == [("Jenner JR7-D", "crippled"), ("Locust LCT-1V", "minor")]
    prisoners = [(pilot.name, pilot.skills) for pilot in after.prisoners.values()]
    assert prisoners == [("Jenner pilot", "3/4"), ("Locust pilot", "3/4"), ("Panther pilot", "3/4")]
    assert [(e.name, e.unit.grade) for e in after.at_large.values()] == [("Dragon DRG-1N", "heavy")]
    assert after.opfor is None
    assert after.faced[0].enemies[-1].fate is None
    with Campaign.open(campaign.path) as reopened:
        assert force(reopened) == after


@pytest.mark.parametrize(
    ("ending", "victory", "error", "cause"),
    [
        ("escaped,destroyed", "total", Impossible, "cannot have escaped"),
        ({"fate": "captured", "wounds": 6}, "total", Impossible, "is dead"),
        ("salvaged", "none", Refused, "needs a victory"),
        ("salvaged,minor", "total", Refused, "Salvage grades"),
    ],
)
def test_fates_that_cannot_be(raid, ending, victory, error, cause):
    campaign = raid()
    campaign.do(accept("Jenner JR7-D"))
    with pytest.raises(error, match=cause):
        fight(campaign, {"jenner jr7-d": ending}, victory)


def test_one_who_escaped_returns_with_their_damage(raid):
    campaign = raid()
    campaign.do(accept(ELEMENTALS, pilot="Point Commander"))
    fight(campaign, {ELEMENTALS: {"fate": "escaped", "troopers_lost": 2, "wounds": 1}})
    [id_] = force(campaign).at_large
    campaign.do(command("chaos.track-prepare", track="Pursuit"), accept(ELEMENTALS, returning=id_))
    [back] = force(campaign).opfor.enemies
    assert (back.id, back.pilot.name) == (id_, "Point Commander")
    assert (back.unit.troopers_lost, back.pilot.wounds) == (2, 1)
    fight(campaign, {ELEMENTALS: "destroyed"}, track="Pursuit")
    assert force(campaign).at_large == {}


def test_each_battle_of_a_mini_campaign_has_its_own(raid):
    campaign = raid(battles=2)
    campaign.do(accept("Jenner JR7-D"), command("chaos.track-start", track="Raid"))
    campaign.do(command("chaos.track-battle", enemies={"Jenner JR7-D": "salvaged"}))
    assert force(campaign).opfor is None
    campaign.do(accept("Wasp WSP-1A"))
    assert (force(campaign).opfor.battle, force(campaign).opfor.revealed) == (2, False)
    campaign.do(command("chaos.track-finish", victory="total", enemies={"Wasp WSP-1A": "salvaged"}))
    assert [unit.name for unit in force(campaign).units.values()][4:] == ["Jenner JR7-D", "Wasp WSP-1A"]


def test_fates_on_the_command_line(raid, cli):
    campaign = raid()
    campaign.do(accept("Jenner JR7-D"), command("chaos.track-start", track="Raid"))
    assert "Jenner JR7-D: escaped (heavy damage)" in cli(
        'track finish --victory none --enemy "Jenner JR7-D=Escaped,heavy"'
    )


def test_a_retcon_never_rolls_it_again(raid):
    campaign = raid("taharqa")
    campaign.opfor().roll(skill="elite").accept()
    first = next(iter(force(campaign).enemies))
    fight(campaign, {first: "escaped,heavy"})
    before = force(campaign)
    campaign.retcon(Retcon().use_rules("chaos"))
    assert campaign.status()["rules"] == "chaos"
    assert (force(campaign).faced, force(campaign).at_large) == (before.faced, before.at_large)


def test_an_opfor_that_was_rolled_and_not_accepted_is_warned_of_and_stays_a_secret(raid, cli):
    campaign = raid()
    start = command("chaos.track-start", track="Raid")
    campaign.do(command("chaos.track-add", track={"name": "Detour", "cost": 0}))
    campaign.opfor().roll()
    assert "rolled but not accepted" in cli(f"track start Raid --dry-run --file {campaign.path}")
    assert "OpFor" not in cli(f"track prepare Raid --dry-run --file {campaign.path}")
    assert "built for Raid is set aside" in cli(
        f"track prepare Detour --overrule Lost --dry-run --file {campaign.path}"
    )
    assert "OpFor" not in str(campaign.seen_by(PLAYER).preview(start))

    last = campaign.do(start, shown=campaign.preview(start).token).lines[-1]
    assert (last.warning, "rolled but not accepted" in last.text) == (True, True)
    assert "OpFor" not in str(campaign.log()[-1])
    campaign.undo()
    campaign.opfor().accept()
    assert "accepted" not in str(campaign.preview(start))
