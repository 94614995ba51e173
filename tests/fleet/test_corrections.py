"""Rolls that were held back, and battles that are put right. Lark is DF 8, and a regular crew has a d8."""

import shutil

import pytest

from tests.promises import RELEASES
from warchest import Campaign, Forbidden, command
from warchest.journal import Viewer


def warnings(outcome):
    return [line.text for line in outcome.lines if line.warning]


def test_a_heroic_roll_that_damage_held_back_is_made_at_the_end_before_the_end_roll(battle):
    fight = battle()
    fight.do("damage", damage="heavy")
    fight.do("deed", enemy="32", harm="light")
    assert "heroic roll is due" in fight.do("damage", damage="light").lines[-1].text
    ended = fight.do("finish", 2, 2)
    assert ([roll.dice for roll in ended.rolls], fight.crew) == (["d8", "d10"], ("elite",))
    assert ended.summary.endswith("2 advancement rolls")


def test_it_is_not_made_while_the_damage_stands(battle):
    fight = battle()
    fight.do("damage", damage="heavy")
    fight.do("deed", enemy="32", harm="light")
    assert fight.do("finish").rolls == ()


def test_a_wrong_deed_takes_its_roll_with_it_unless_another_earned_one(battle):
    fight = battle()
    fight.do("deed", enemy="8", harm="light")
    fight.do("deed", enemy="4", harm="heavy")
    assert (warnings(fight.do("deed-correct", enemy="8", harm="none")), fight.ship["end_roll"]) == ([], True)
    corrected = fight.do("deed-correct", enemy="4", harm="light")
    assert (warnings(corrected), fight.ship["end_roll"]) == (["Lark loses its roll at the end"], False)


def test_a_lesser_deed_does_not_overwrite_a_greater(battle):
    fight = battle()
    fight.do("deed", enemy="8", harm="heavy")
    fight.do("deed", enemy="8", harm="hit")
    assert fight.do("deed-correct", enemy="8", harm="none").summary.endswith("in place of heavy damage")


@pytest.mark.parametrize(("die", "crew"), [(2, "veteran"), (7, "regular")])
def test_a_heroic_roll_that_is_taken_back_falls_the_same_way_when_earned_again(battle, die, crew):
    fight = battle()
    fight.do("deed", die, enemy="32", harm="light")
    fight.do("deed-correct", enemy="32", harm="hit")
    assert (fight.crew, fight.ship["heroic_roll_made"], fight.ship["end_roll"]) == (("regular",), False, True)
    again = fight.do("deed", enemy="16", harm="heavy")
    assert (again.rolls, fight.crew) == ((), (crew,))


def test_a_roll_that_the_gm_awarded_outlasts_a_correction(battle):
    fight = battle()
    fight.do("roll", 2, overrule="Rammed it")
    fight.do("deed", enemy="8", harm="light")
    fight.do("deed-correct", enemy="8", harm="none")
    assert fight.crew == ("veteran",)


def test_deeds_are_judged_again_when_either_size_is_corrected(battle):
    fight = battle()
    admiral = fight.campaign.seen_by(Viewer("player", "Admiral"))
    fight.do("deed", enemy="4", harm="light")  # 2:1 takes heavy damage
    admiral.do(command("fleet.enemy-edit", enemy="4", df=32))  # 1:4, where it is heroic
    assert (fight.ship["end_roll"], fight.ship["heroic_roll_due"]) == (True, True)
    fight.do("ship-edit", df=32)  # 1:1
    assert (fight.ship["end_roll"], fight.ship["heroic_roll_due"]) == (True, False)
    removed = admiral.do(command("fleet.enemy-remove", enemy="4"))
    assert warnings(removed) == [
        "Lark's deed against it goes too: light damage",
        "Lark loses its roll at the end",
    ]
    assert fight.campaign.check().notices == ()


def test_a_fleets_own_player_starts_and_ends_its_battles_and_brings_in_only_a_rival(battle):
    campaign = battle().campaign
    admiral, corsair = (campaign.seen_by(Viewer("player", name)) for name in ("Admiral", "Corsair"))
    campaign.do(
        command("fleet.add", name="Raiders", player="Corsair"),
        command("fleet.ship-add", fleet="Raiders", name="Shrike", df=4),
    )
    theirs = command("fleet.start", fleet="Raiders", against="Picket")
    for player, order in (corsair, command("fleet.finish", fleet="Picket")), (admiral, theirs):
        with pytest.raises(Forbidden):
            player.do(order)
    admiral.do(command("fleet.finish", fleet="Picket"))
    admiral.do(command("fleet.start", fleet="Picket", against="Raiders"))
    assert "engaged by Picket" in campaign.status("Raiders", game="fleet")["standing"]
    admiral.do(theirs)
    corsair.do(command("fleet.finish", fleet="Raiders"))
    with pytest.raises(Forbidden):
        admiral.do(theirs)


def test_deeds_saved_by_the_first_release_raise_no_notice(tmp_path):
    with Campaign.open(shutil.copy(RELEASES / "1.0.0" / "campaigns" / "fleet.warchest", tmp_path)) as saved:
        assert any("against" in entry.summary for entry in saved.log())
        assert saved.check().notices == ()
