"""Standings, pairings, byes, drop-outs and the roll for who attacks."""

import pytest

from tests.chaos.league import RAID, order, three_forces
from tests.league.clubs import Club, texts
from warchest import Forbidden, Impossible, Order, Refused, Retcon, set_rules


def ranked(club):
    return [it["force"] for it in club.campaign.standings()]


def history(club, force):
    moments = club.campaign.league()["history"]
    return {it["when"]: row["score"] for it in moments for row in it["standings"] if row["force"] == force}


def test_forces_rank_by_rating_then_reputation_then_name(club):
    for name, sp, reputation in (
        ("b", 3000, 1),
        ("Gone", 9000, 1),
        ("C", 3002, 1),
        ("D", 3000, 2),
        ("E", 3003, 0),
    ):
        club.do("force-found", name=name, sp=sp, reputation=reputation)
    club.do("retire", "Gone")
    assert club.campaign.standings() == [
        {"force": "E", "rating": 1001, "reputation": 0},
        {"force": "D", "rating": 1000, "reputation": 2},
        {"force": "b", "rating": 1000, "reputation": 1},
        {"force": "C", "rating": 1000, "reputation": 1},
    ]


def test_a_league_may_rank_by_sp(club):
    club.do("force-found", name="Large", sp=2000, scale=3)
    club.do("force-found", name="Rich", sp=3000)
    assert ranked(club) == ["Large", "Rich"]
    club.campaign.do(set_rules(club.campaign, {"league.rank_by": "sp"}))
    assert ranked(club) == ["Rich", "Large"]


@pytest.mark.parametrize("pack", ["chaos", "taharqa"])
def test_under_the_2009_packs_the_rating_is_the_forecasts_worth(tmp_path, pack):
    with three_forces(tmp_path / "old.warchest", pack) as campaign:
        campaign.do(
            order("unit-edit", "Red", unit="Red Lead", grade="crippled"),
            order("unit-edit", "Blue", unit="Blue Scout", stored=True),
            order("force-edit", "Green", sp_per_wp=7),
            order("convert", "Green", wp=100)
            if pack == "chaos"
            else order("adjust", "Green", wp=-3, why="Fine"),
        )
        worths = {
            name: campaign.forecast(name, tracks=1, runs=2).choices[0].worth_fan[0].p50
            for name in ("Red", "Blue", "Green")
        }
        assert {it["force"]: it["rating"] for it in campaign.standings()} == worths
        assert len(set(worths.values())) == 3


def test_the_rounds_track_is_open_to_all_under_the_2009_packs_until_each_has_played(tmp_path):
    with three_forces(tmp_path / "old.warchest") as campaign:
        club = Club(campaign)
        club.do("track-add", track=RAID | {"name": "Finale", "start": False, "repeatable": False})
        club.do("track-edit", track="Raid", to=RAID | {"next": ["Raid"]})
        with pytest.raises(Refused, match="not open"):
            club.start("Red", track="Finale")
        assert club.pair(track="Finale") == [("Blue", "Green"), ("Red", None)]
        club.start("Red", track="Finale")
        club.do("track-finish", "Red", victory="partial")
        assert club.duties() == {"Red": "played", "Blue": "to play", "Green": "to play"}


def test_nobody_meets_twice_and_the_bye_goes_up_the_table(five):
    assert five.pair() == [("Ash", "Birch"), ("Cedar", "Dock"), ("Elm", None)]
    assert five.pair() == [("Ash", "Cedar"), ("Birch", "Elm"), ("Dock", None)]
    assert five.pair() == [("Ash", "Elm"), ("Birch", "Dock"), ("Cedar", None)]


def test_battles_really_fought_count_as_meetings_and_as_byes(five):
    five.fight("Ash", "Birch")
    five.fight("Elm")
    assert five.pair() == [("Ash", "Cedar"), ("Birch", "Elm"), ("Dock", None)]


def test_a_pairing_is_undone_like_any_entry_and_does_not_stop_an_owners_undo(four):
    four.owner("Ash").do("force-edit", "Ash", name="Alder")
    first = four.pair()
    four.owner("Ash").campaign.undo("Alder")
    assert four.pairs[0] == ("Ash", "Birch") != first[0]
    four.pair()
    four.campaign.undo()
    assert four.pair() == [("Ash", "Cedar"), ("Birch", "Dock")]


def test_only_the_gm_pairs(four):
    with pytest.raises(Forbidden):
        four.owner("Ash").do("league-pair")


def test_a_retcon_changes_the_past_standings_but_not_who_was_paired(four):
    gift = four.do("adjust", "Dock", sp=3000, why="Gift").entry
    assert four.pair() == [("Dock", "Ash"), ("Birch", "Cedar")]
    four.do("adjust", "Dock", sp=300, why="Prize")
    four.pair()
    four.do("adjust", "Dock", sp=30, why="Tip")
    assert history(four, "Dock") == {"Start": 2100, "After round 1": 2200, "Now": 2210}
    pairs = four.pairs
    four.campaign.retcon(Retcon().remove(gift))
    assert (history(four, "Dock"), four.pairs) == ({"Start": 1100, "After round 1": 1200, "Now": 1210}, pairs)
    four.campaign.undo()
    four.campaign.undo()
    four.campaign.undo()
    assert history(four, "Dock") == {"Start": 2100, "Now": 2200}


def test_the_gm_changes_a_pair_and_those_left_fight_each_other_or_the_gm(five):
    five.pair()
    five.do("league-match", first="Ash", against="Dock")
    assert {*five.pairs} == {("Ash", "Dock"), ("Birch", "Cedar"), ("Elm", None)}
    five.do("league-match", first="Elm", against="Cedar")
    assert {*five.pairs} == {("Ash", "Dock"), ("Elm", "Cedar"), ("Birch", None)}
    five.fight("Dock", "Ash")
    with pytest.raises(Refused, match="has been played: Ash against Dock"):
        five.do("league-match", first="Ash")
    with pytest.raises(Impossible, match="cannot fight itself"):
        five.do("league-match", first="Elm", against="Elm")


def test_a_drop_outs_opponent_fights_the_gm_until_it_is_paired_with_a_latecomer(four):
    four.pair()
    four.do("retire", "Birch")
    assert four.pairs == [("Ash", None), ("Cedar", "Dock")]
    four.found(Fir=3000)
    assert four.pair(rest=True) == [("Cedar", "Dock"), ("Ash", "Fir")]
    with pytest.raises(Impossible, match="Every force has its game"):
        four.pair(rest=True)
    four.do("return", "Birch")
    assert "Birch" in {name for pair in four.pair() for name in pair}


@pytest.mark.parametrize(("leaving", "left"), [("Ash", "Birch"), ("Birch", "Ash")])
def test_a_drop_out_calls_off_the_battle_that_was_being_arranged(four, leaving, left):
    four.serve("Ash", "Birch", "Cedar", "Dock")
    four.pair()
    four.do("track-ready", "Ash", track="Strike", against=["Birch"])
    assert f"{leaving} called off Strike: Ash against Birch" in texts(four.do("retire", leaving))
    four.owner(left).start(left)
    assert four.duties()[left] == "unreported"


def test_a_drop_out_in_mid_battle_is_told_to_report_it_first(four):
    four.start("Ash", "Birch")
    with pytest.raises(Impossible, match="Report it as far as it was played"):
        four.do("retire", "Birch")


def test_a_game_that_is_reported_late_belongs_to_the_round_in_which_it_began(four):
    four.serve("Ash", "Birch", "Cedar", "Dock")
    four.pair()
    four.start("Ash", "Birch")
    assert four.pair() == [("Ash", "Cedar"), ("Birch", "Dock")]
    four.do("track-finish", "Ash", points=1, enemy_points=0)
    four.owner("Ash").do("track-ready", "Ash", track="Strike", against=["Cedar"])
    assert four.force("Ash").battle.waits_for == [four.force("Cedar").id]


def test_a_left_over_game_leaves_the_rounds_own_track_to_play_once(four):
    four.serve("Ash", "Birch", "Cedar", "Dock")
    four.pair()
    four.pair(track="Recon")
    four.fight("Ash", "Birch")
    four.owner("Ash").start("Ash", track="Recon")
    four.do("track-finish", "Ash", points=1, enemy_points=0)
    with pytest.raises(Refused, match="No track is due for Ash"):
        four.owner("Ash").start("Ash", track="Recon")


def test_a_force_that_is_removed_leaves_its_round_whole(four):
    four.pair()
    four.do("force-remove", "Ash")
    assert four.pairs == [("Birch", None), ("Cedar", "Dock")]
    assert history(four, "Birch") == {"Start": 1300, "Now": 1300}


def test_with_free_challenges_a_round_has_no_pairs_and_any_battle_is_the_rounds_game(four):
    four.campaign.do(set_rules(four.campaign, {"league.pairing": "challenges"}))
    assert four.pair() == []
    four.fight("Dock", "Ash")
    assert four.duties() == {"Ash": "played", "Birch": "to play", "Cedar": "to play", "Dock": "played"}
    assert four.pair(rest=True) == [("Birch", "Cedar")]


def test_forces_on_opposing_contracts_meet_and_the_surplus_fights_the_gm(five):
    five.campaign.do(set_rules(five.campaign, {"league.opposing_contracts": True}))
    five.offer("Raid")
    five.offer("Garrison", opposes="Raid")
    for name in "Ash", "Birch", "Cedar", "Dock", "Elm":
        five.do("contract-sign", name, contract="Garrison" if name == "Dock" else "Raid")
    assert five.pair() == [("Ash", "Dock"), ("Elm", None), ("Cedar", None), ("Birch", None)]


def test_the_higher_roll_chooses_and_a_tie_is_rolled_again(four):
    four.pair(track="Strike")
    ash, birch = four.owner("Ash"), four.owner("Birch")
    rolled = ash.campaign.do(Order(order("league-roll", "Ash"), [7, 7, 4, 9]))
    assert rolled.summary == "Birch beats Ash by 9 to 4, and chooses to attack or defend"
    with pytest.raises(Refused, match="They have rolled"):
        ash.do("league-roll", "Ash")
    with pytest.raises(Refused, match="Birch rolled higher"):
        ash.do("track-ready", "Ash", track="Strike", against=["Birch"])
    with pytest.raises(Forbidden):
        ash.do("league-roll", "Cedar")
    birch.do("track-ready", "Birch", track="Strike", against=["Ash"], role="defender")
    ash.do("track-ready", "Ash", track="Strike")
    assert (four.force("Ash").sortie.role, four.duties()["Ash"]) == ("attacker", "unreported")


def test_another_game_than_the_pairing_is_warned_of_and_leaves_it_to_play(four):
    four.do("league-tracks", tracks=["Recon", "", "Flank"])
    four.pair()
    assert "which is Ash against Birch" in texts(four.start("Ash", "Cedar", "Recon"))
    four.do("track-finish", "Ash", points=1, enemy_points=0)
    assert four.duties()["Ash"] == "to play"
    assert "track for this round is Recon" in texts(four.start("Ash", "Birch", "Strike"))
    assert "Round 1 ends with 2 games not reported" in texts(four.do("league-pair"))
    assert four.campaign.league()["track"] is None


def test_the_organiser_sees_who_has_not_reported_and_what_is_in_dispute(five):
    five.pair()
    five.start("Ash", "Birch")
    five.start("Cedar", "Dock")
    five.campaign.shared_debrief("Ash", owner="ash").state(points=300, agreed=True)
    five.campaign.shared_debrief("Birch", owner="birch").state(points=100)
    assert five.duties() == dict.fromkeys(["Ash", "Birch"], "disputed") | {
        "Cedar": "unreported",
        "Dock": "unreported",
        "Elm": "to play",
    }
    five.campaign.shared_debrief("Dock", owner="dock").dispute("A cocked die")
    assert five.duties()["Cedar"] == "disputed"
    assert "cocked" in str(five.campaign.league())
    assert "cocked" not in str(five.owner("Elm").campaign.league())


def test_the_command_line_needs_no_set_up(cli):
    cli("new Ash.warchest --rules hinterlands --sp 3300")
    cli("force add Birch --reputation 4")
    cli("force add Cedar")
    assert cli.json("league standings") == {
        "standings": [
            {"force": "Ash", "rating": 1100, "reputation": 1},
            {"force": "Birch", "rating": 1000, "reputation": 4},
            {"force": "Cedar", "rating": 1000, "reputation": 1},
        ]
    }
    assert cli.json("league pair --dry-run")["pairs"] == [["Ash", "Birch"], ["Cedar", None]]
    assert cli.json("league pair")["pairs"] == [["Ash", "Birch"], ["Cedar", None]]
    assert "Ash against Cedar" in cli("league pair")
    assert "Muster the starting roster" in cli("league status")


def test_a_changed_pair_calls_off_the_battles_that_the_old_pairs_were_arranging(four):
    four.pair(track="Strike")
    four.do("track-ready", "Birch", track="Strike", against=["Ash"])
    four.do("track-ready", "Cedar", track="Strike", against=["Dock"])
    told = texts(four.do("league-match", first="Ash", against="Cedar"))
    assert "The GM called off Strike: Birch against Ash" in told
    assert [four.force(name).battle for name in ("Ash", "Birch", "Cedar", "Dock")] == [None] * 4


def test_a_changed_pair_leaves_a_battle_that_has_begun(four):
    four.pair()
    four.start("Ash", "Birch")
    assert "Ash stays in the battle" in texts(four.do("league-match", first="Ash", against="Cedar"))
    assert four.force("Birch").in_track


def test_a_pair_with_no_track_in_common_waits_for_the_organiser_who_is_told(tmp_path):
    with three_forces(tmp_path / "old.warchest") as campaign:
        club = Club(campaign)
        club.do("track-add", track=RAID | {"name": "Finale", "start": False})
        club.do("track-edit", track="Raid", to=RAID | {"next": ["Finale"], "repeatable": False})
        club.start("Red", track="Raid")
        club.do("track-finish", "Red", victory="none")
        pairs = [{"force": "Red", "against": "Blue"}, {"force": "Green"}]
        with_a_track = texts(campaign.preview(order("league-pair", pairs=pairs, track="Raid")))
        assert "cannot play" not in with_a_track
        assert "No track is open" not in with_a_track
        assert "No track is open to Red against Blue." in texts(club.do("league-pair", pairs=pairs))
        assert club.duties() == {"Red": "not ready", "Blue": "not ready", "Green": "to play"}
        club.do("league-tracks", tracks=["Finale"])
        assert set(club.duties().values()) == {"to play"}


def test_a_call_for_a_ruling_names_the_two_sides_on_both_rows(four):
    four.start("Ash", "Birch")
    four.campaign.shared_debrief("Birch", owner="birch").dispute()
    told = {it["text"] for it in four.campaign.league()["duties"] if it["stage"] == "disputed"}
    assert told == {"Birch has called for a ruling on Strike (Ash against Birch)."}


def test_agreeing_to_the_last_rounds_result_is_not_playing_this_round(four):
    four.pair()
    four.start("Ash", "Birch")
    four.campaign.shared_debrief("Birch", owner="birch").state(points=100)
    four.campaign.shared_debrief("Ash", owner="ash").state(points=300)
    shared = four.campaign.shared_debrief("Ash", owner="ash")
    shared.agree(shared.token)
    assert four.duties()["Ash"] == "played"
    four.pair()
    assert four.duties()["Ash"] == "unreported"


def test_a_drop_outs_preview_says_what_becomes_of_its_game(four):
    assert "opponent" not in texts(four.campaign.preview(order("retire", "Ash")))
    four.pair()
    assert "Its opponent in this round fights the GM" in texts(four.do("retire", "Ash"))


@pytest.mark.parametrize("has_played", [True, False])
def test_a_force_that_is_brought_back_is_a_latecomer_and_its_opponent_keeps_the_gm(four, has_played):
    four.pair()
    four.do("retire", "Birch")
    if has_played:
        four.fight("Ash")
    assert "Ash keeps its game against the GM" in texts(four.do("return", "Birch"))
    assert {*four.pairs} == {("Ash", None), ("Cedar", "Dock")}
    assert four.duties()["Ash"] == ("played" if has_played else "to play")
    assert (("Birch", None) if has_played else ("Ash", "Birch")) in four.pair(rest=True)


def test_the_chart_keeps_to_one_measure_when_the_ranking_is_changed(four):
    four.pair()
    assert history(four, "Ash") == {"Start": 1400, "Now": 1400}
    four.campaign.do(set_rules(four.campaign, {"league.rank_by": "sp"}))
    assert history(four, "Ash") == {"Start": 4200, "Now": 4200}


def test_the_organiser_is_told_why_everyone_fights_the_gm(four):
    four.campaign.do(set_rules(four.campaign, {"league.opposing_contracts": True}))
    four.serve("Ash", "Birch", "Cedar", "Dock")
    assert "Only forces on opposing contracts are paired" in texts(four.do("league-pair"))


def test_once_the_gm_has_ruled_the_duty_says_so_until_there_is_a_new_call(four):
    def told():
        return next(it["text"] for it in four.campaign.league()["duties"] if it["force"] == "Ash")

    four.start("Ash", "Birch")
    four.campaign.shared_debrief("Ash", owner="ash").state(points=300).claim("Birch mech", grade="heavy")
    birch = four.campaign.shared_debrief("Birch", owner="birch").state(points=100)
    [found] = birch.dispute().disagreements
    four.campaign.shared_debrief("Birch").concede(found.key)
    assert told().startswith("The GM has ruled on Strike")
    birch.dispute("One more thing")
    assert "has called for a ruling" in told()
