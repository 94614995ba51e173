import pytest

from tests.chaos.league import BLUE, GREEN, RAID, RED, force, grades, order, three_forces, wealth
from warchest import Forbidden, Impossible, Refused, unit_history
from warchest.journal import SPECTATOR
from warchest.systems.chaos import SYSTEM


def start(campaign, **sides):
    return campaign.do(order("track-start", "Red", track="Raid", **(sides or {"against": ["Blue"]})))


def finish(campaign, **report):
    return campaign.do(order("track-finish", "Red", **{"victory": "total"} | report))


def all_told(campaign):
    return " ".join(text for it in campaign.log() for line in it.lines for text in (line.text, *line.working))


@pytest.mark.parametrize("pack", ["chaos", "taharqa", "tukayyid"])
def test_each_side_pays_its_fee_and_earns_by_its_own_objectives(tmp_path, pack):
    with three_forces(tmp_path / "league.warchest", pack) as league:
        start(league)
        assert wealth(league, "Red", "Blue", "Green") == [900, 900, 1000]
        with pytest.raises(Exception, match='No objective is called "Hold the depot"'):
            finish(league, objectives={"Hold the depot": 1})
        finish(league, objectives={"Burn the depot": 1}, enemy_objectives={"Bloody them": 1})
        assert wealth(league, "Red", "Blue", "Green") == [1200, 950, 1000]
        assert [force(league, name).history[0].victory for name in ("Red", "Blue")] == ["total", "none"]
        assert force(league, "Blue").history[0].against == (force(league, "Red").id,)


def test_the_host_can_defend(league):
    start(league, against=["Blue"], role="defender")
    finish(league, objectives={"Hold the depot": 1}, enemy_objectives={"Burn the depot": 1})
    assert wealth(league, "Red", "Blue") == [1100, 1200]


def test_both_cannot_win_outright(league):
    start(league)
    with pytest.raises(Refused, match="One winner"):
        finish(league, enemy_victory="total")


def test_salvage_and_prisoners_change_rosters_with_their_names_damage_and_history(league):
    start(league)
    finish(
        league,
        damage={"Red Scout": "heavy", "Blue Scout": "minor"},
        wounds={"Blue Lead pilot": 2},
        enemies={"Blue Lead": "salvaged,crippled,prisoner"},
        downed={"Blue Lead": "Red Scout"},
    )
    assert grades(league, "Red") == {"Red Lead": "intact", "Red Scout": "heavy", "Blue Lead": "crippled"}
    assert grades(league, "Blue") == {"Blue Scout": "minor"}
    red, blue = force(league, "Red"), force(league, "Blue")
    assert [(it.name, it.wounds) for it in red.prisoners.values()] == [("Blue Lead pilot", 2)]
    assert [it.name for it in blue.pilots.values()] == ["Blue Scout pilot"]
    assert "joins Blue" in unit_history(league, "Blue Lead", "Red")[0].summary
    [takedown] = blue.takedowns
    assert (takedown.by.pilot_name, takedown.victim.pilot_name) == ("Red Scout pilot", "Blue Lead pilot")
    assert [it.kills for it in red.pilots.values()] == [0, 1]


def test_the_rival_can_win_and_take_the_hosts_wreck(league):
    start(league)
    with pytest.raises(Refused, match="Salvage needs a victory"):
        finish(league, taken={"Red Lead": "salvaged"})
    finish(
        league,
        victory="none",
        enemy_victory="total",
        taken={"Red Lead": "salvaged"},
        damage={"Red Scout": "destroyed", "Blue Scout": "destroyed"},
    )
    assert grades(league, "Red") == {}
    assert grades(league, "Blue") == {
        "Blue Lead": "intact",
        "Blue Scout": "destroyed",
        "Red Lead": "destroyed",
    }


def test_units_of_one_name_are_told_apart_by_their_force(league):
    league.do(order("unit-edit", "Blue", unit="Blue Lead", name="Red Lead"))
    start(league)
    finish(
        league, damage={"Red Lead": "minor", "Red Lead (Blue)": "crippled"}, enemies={"Red Lead": "salvaged"}
    )
    assert grades(league, "Red") == {"Red Lead": "minor", "Red Scout": "intact", "Red Lead #2": "crippled"}


def test_allies_share_a_result_and_an_opfor(league):
    start(league, allies=["Green"])
    enemy = {"design": "Atlas AS7-D", "gunnery": 4, "piloting": 5}
    league.do(order("opfor-accept", "Red", units=[enemy]))
    assert force(league, "Green").opfor == force(league, "Red").opfor
    taken = {"Atlas AS7-D": {"fate": "salvaged", "taken_by": "Green"}}
    finish(league, objectives={"Burn the depot": 1}, enemies=taken, downed={"Atlas AS7-D": "Green Lead"})
    assert wealth(league, "Red", "Green") == [1200, 1200]
    assert ("Atlas AS7-D" in grades(league, "Red"), "Atlas AS7-D" in grades(league, "Green")) == (False, True)


def test_a_mini_campaign_hands_wrecks_over_battle_by_battle(league):
    league.do(order("track-edit", track="Raid", to=RAID | {"battles": 2}))
    start(league)
    league.do(order("track-battle", "Red", victory="partial", enemies={"Blue Scout": "surrendered"}))
    assert "Blue Scout" in grades(league, "Red")
    assert len(force(league, "Blue").sortie.deployed) == 1
    finish(league, damage={"Blue Lead": "heavy"})
    assert [force(league, name).history[0].sortie.battles for name in ("Red", "Blue")] == [2, 2]


def test_owners_deploy_unseen_and_pay_once_both_are_ready(league):
    red, blue = league.seen_by(RED), league.seen_by(BLUE)
    with pytest.raises(Forbidden, match="pays for itself"):
        start(red)
    red.do(
        order("track-ready", "Red", track="Raid", against=["Blue"], deploy=["Red Scout"], options=["Night"])
    )
    assert blue.status("Blue")["challenges"][0]["against"] == ["Red"]
    answer = order("track-ready", "Blue", track="Raid", against=["Red"])
    assert "Red Scout" not in str(blue.preview(answer).lines)
    for onlooker in blue, league.seen_by(GREEN), league.seen_by(SPECTATOR):
        assert (force(onlooker, "Red").sortie.deployed, force(onlooker, "Red").sortie.options) == ((), ())
        assert "deployed:" not in all_told(onlooker)
    assert "deployed: Red Scout" in all_told(red)
    assert wealth(league, "Red", "Blue") == [1000, 1000]
    with pytest.raises(Refused, match="is ready for Raid"):
        red.do(order("sell", "Red", unit="Red Lead"))
    blue.do(answer)
    assert wealth(league, "Red", "Blue") == [900, 900]
    assert len(force(blue, "Red").sortie.deployed) == 1
    assert force(league, "Blue").sortie.role == "defender"


@pytest.mark.parametrize(
    "refusal", [order("track-decline", "Blue", host="Red"), order("track-cancel", "Red")]
)
def test_a_battle_that_is_called_off_costs_nothing(league, refusal):
    league.do(order("track-ready", "Red", track="Raid", against=["Blue"]))
    league.seen_by({"Red": RED, "Blue": BLUE}[refusal.force]).do(refusal)
    assert [(it.battle, it.wp) for it in league.state(SYSTEM).forces.values()] == [(None, 1000)] * 3


@pytest.mark.parametrize("verb", ["track-start", "track-prepare"])
def test_a_force_that_is_already_in_a_battle_is_refused(league, verb):
    league.do(order(verb, "Red", track="Raid", against=["Blue"]))
    for name, rival in ("Green", "Red"), ("Red", "Green"):
        with pytest.raises(Impossible, match="Red is already in a battle: Raid, Red against Blue"):
            league.do(order("track-start", name, track="Raid", against=[rival]))


def test_a_track_is_not_marked_as_played_while_a_rival_waits_to_fight(league):
    league.do(order("track-ready", "Red", track="Raid", against=["Blue"]))
    with pytest.raises(Impossible, match="Call it off first"):
        league.do(order("track-mark", "Red", track="Raid", standing="played"))


def test_each_side_is_under_its_own_cap(league):
    league.do(order("track-edit", track="Raid", to=RAID | {"deploy_percent": 80}))
    league.do(order("track-prepare", "Red", track="Raid", deploy=["Red Lead"], against=["Blue"]))
    with pytest.raises(Refused, match="Deployment cap"):
        start(league)
    league.do(order("track-prepare", "Blue", track="Raid", deploy=["Blue Scout"], against=["Red"]))
    start(league)
    assert [len(force(league, name).sortie.deployed) for name in ("Red", "Blue")] == [1, 1]


def test_the_command_line_names_the_sides(cli):
    three_forces("league.warchest").close()
    cli("track start Raid --force Red --against Blue --with Green")
    cli(
        "track finish --force Red --victory partial --enemy-victory partial"
        " --enemy-objective 'Hold the depot' --damage 'Green Scout=heavy'"
        " --enemy 'Blue Scout=salvaged,crippled' --downed 'Blue Scout=Green Lead'"
    )
    assert [cli.json(f"status --force {name}")["wp"] for name in ("Red", "Blue", "Green")] == [900, 1100, 900]
    assert cli.json("status --force Green")["pilots"][0]["kills"] == 1
