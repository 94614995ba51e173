import json
import shutil
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

import pytest

from tests.chaos import league as rivals
from tests.chaos import playing
from tests.contracts import test_properties as contracts
from tests.contracts.playing import Company
from tests.records.company import DRAGON, SABLE, back_again, begin, face, fight, honours, in_status, order
from warchest import Campaign, Retcon, WarchestError
from warchest.journal import SPECTATOR
from warchest.workflows.records.service import service_records

RELEASED = Path(__file__).parents[1] / "promises" / "releases" / "1.0.0" / "campaigns"


def test_a_record_tells_whom_a_pilot_brought_down_and_who_brought_them_down(lancers):
    fight(
        lancers,
        "Ford",
        SABLE,
        DRAGON,
        downed={"Dragon DRG-1N": "Talon", "Talon": "Victor VTR-9B"},
        kills={"Cy": 2},
        damage={"Talon": "destroyed", "Anvil": "heavy"},
        wounds={"Cy": 2},
        enemies={"Dragon DRG-1N": "destroyed", "Victor VTR-9B": "escaped"},
    )
    cy = lancers.pilot_record("cy")
    [battle] = cy["battles"]
    assert (cy["kills"], cy["wounds"], cy["victims"]) == (2, 2, ["Dragon DRG-1N"])
    assert (battle["battle"], battle["result"], battle["downed_by"]) == ("Ford", "total", "Captain Sable")
    assert battle["text"] == (
        "In Talon, Cy brought down a Dragon DRG-1N, made one more kill,"
        " was brought down by Captain Sable's Victor VTR-9B and took two wounds."
    )
    assert (
        lancers.pilot_record("Ada")["battles"][0]["text"]
        == "Ada rode Anvil. The machine came home with heavy damage."
    )
    assert in_status(lancers, "victims") == {"Ada": [], "Bo": [], "Cy": ["Dragon DRG-1N"]}
    assert lancers.unit_record("Talon")["wrecks"] == ["Ford"]


def test_an_enemy_in_no_opfor_can_be_named_as_bringing_one_of_ours_down(cli, lancers):
    begin(lancers, "Ford", DRAGON)
    finish = "track finish --victory total --damage Gnat=crippled --downed-by Gnat=Turret"
    assert "twice" in cli.refused(f"{finish} --downed 'Gnat=Dragon DRG-1N'")
    cli(finish)
    assert "In Gnat, Bo was brought down by the enemy's Turret." in cli("pilot record Bo")


def test_a_retcon_moves_a_kill_and_the_record_and_the_honour_follow(lancers):
    ended = {"enemies": {"Dragon DRG-1N": "destroyed"}}
    ford = fight(lancers, "Ford", DRAGON, downed={"Dragon DRG-1N": "Anvil"}, **ended)
    fight(lancers, "Ridge", kills={"Ada": 1})
    assert (honours(lancers, "Ada"), honours(lancers, "Bo")) == ({"First Blood": "Ford"}, {})

    moved = order("track-finish", victory="total", downed={"Dragon DRG-1N": "Gnat"}, **ended)
    lancers.retcon(Retcon().correct(ford, moved))

    assert in_status(lancers, "victims") == {"Ada": [], "Bo": ["Dragon DRG-1N"], "Cy": []}
    assert honours(lancers, "Ada") == {"First Blood": "Ridge"}
    assert honours(lancers, "Bo") == {"First Blood": "Ford", "Giant Killer": "Ford"}  # 60 tons against 20
    lancers.undo()
    assert in_status(lancers, "honours") == {"Ada": ["First Blood"], "Bo": [], "Cy": []}


def test_each_battle_of_a_mini_campaign_has_its_own_share(lancers):
    begin(lancers, "Siege", battles=2)
    lancers.do(order("track-battle", victory="partial", kills={"Ada": 2}, damage={"Gnat": "destroyed"}))
    lancers.do(order("track-battle", victory="partial", kills={"Ada": 1}, wounds={"Ada": 1}))
    settled = lancers.do(order("track-finish", victory="total")).entry
    told = [
        (it["battle"], it["kills"], it["wounds"], it["result"])
        for it in lancers.pilot_record("Ada")["battles"]
    ]
    assert told == [("Siege, battle 1", 2, 0, None), ("Siege, battle 2", 1, 1, "total")]
    assert [it["wrecked"] for it in lancers.pilot_record("Bo")["battles"]] == [True]
    assert "Thunderclap" not in honours(lancers, "Ada")
    assert service_records(lancers).reported_at[settled].name == "Siege, battle 2"


def test_a_wreck_and_a_prisoner_bring_their_past_with_them(lancers):
    fight(
        lancers,
        "Ford",
        SABLE,
        damage={"Gnat": "crippled"},
        downed={"Gnat": "Victor VTR-9B", "Victor VTR-9B": "Anvil"},
        enemies={"Victor VTR-9B": "salvaged,crippled,prisoner"},
    )
    lancers.do(
        order("prisoner-recruit", prisoner="Captain Sable"),
        order("repair", unit="Victor VTR-9B"),
        order("unit-edit", unit="Victor VTR-9B", name="Trophy"),
        order("pilot-assign", pilot="Bo", unit="Trophy"),
    )
    fight(lancers, "Ridge")
    lancers.do(order("sell", unit="Trophy"))
    trophy, sable = lancers.unit_record("Trophy"), lancers.pilot_record("Captain Sable")
    assert (trophy["riders"], trophy["wrecks"], trophy["victims"]) == (
        ["Captain Sable", "Bo"],
        ["Ford"],
        ["Gnat"],
    )
    assert trophy["story"][0] == (
        "Trophy was first seen in the enemy's hands, was salvaged by Lancers at Ford and then was sold."
    )
    assert (sable["victims"], sable["honours"], sable["forces"][0]["came"]) == (["Gnat"], [], "turned")


def test_a_machine_keeps_its_record_across_a_capture_and_a_trade(tmp_path):
    with rivals.three_forces(tmp_path / "league.warchest") as league:
        league.do(rivals.order("track-start", "Red", track="Raid", against=["Blue"]))
        taken = {"enemies": {"Blue Lead": "salvaged,crippled,prisoner"}, "downed": {"Blue Lead": "Red Scout"}}
        league.do(rivals.order("track-finish", "Red", victory="total", **taken))
        league.do(rivals.order("unit-transfer", "Red", unit="Blue Lead", to="Green"))
        owners = league.unit_record("Blue Lead", force="Green")["owners"]
        assert [(it["force"], it["came"], it["went"]) for it in owners] == [
            ("Blue", "mustered", "captured"),
            ("Red", "captured", "traded"),
            ("Green", "traded", None),
        ]
        [held] = league.memorial("Blue")["missing"]
        assert held["story"][-1] == (
            "Blue Lead pilot was taken prisoner at Raid, when Red Scout pilot's Locust LCT-1V"
            " brought down Blue Lead. They are held by Red."
        )
        assert (held["battles"][0]["result"], league.memorial("Red")["missing"]) == ("none", [])
        league.do(rivals.order("prisoner-release", "Red", prisoner="Blue Lead pilot"))
        assert league.memorial()["missing"] == []


def test_the_memorial_has_the_dead_the_missing_and_the_lost_machines(lancers):
    wrecked = {"damage": {"Gnat": "destroyed", "Talon": "destroyed"}, "downed": {"Gnat": "Victor VTR-9B"}}
    fight(lancers, "Ford", SABLE, victory="none", wounds={"Bo": 6}, **wrecked)
    found = lancers.memorial()
    assert {key: [it["name"] for it in found[key]] for key in found} == {
        "fallen": ["Bo"],
        "missing": ["Cy"],
        "machines": ["Gnat", "Talon"],
    }
    assert found["fallen"][0]["story"][-1] == (
        "Bo was killed at Ford, when Captain Sable's Victor VTR-9B brought down Gnat."
    )
    lancers.do(order("pilot-edit", pilot="Cy", status="active"))
    assert lancers.memorial()["missing"] == []


def test_an_enemy_who_returns_has_one_record_which_never_tells_of_the_coming_battle(lancers):
    escape = {"Victor VTR-9B": "escaped"}
    fight(
        lancers,
        "Ford",
        SABLE,
        DRAGON,
        enemies=escape,
        damage={"Talon": "crippled"},
        downed={"Talon": "Victor VTR-9B"},
    )
    lancers.do(order("repair", unit="Talon"))
    before = lancers.enemies()
    begin(lancers, "Ridge")
    face(lancers, back_again(lancers, SABLE), {"design": "Mad Cat Prime", "pilot": "The Secret"})
    assert lancers.seen_by(SPECTATOR).enemies() == before
    assert (before[0]["name"], before[0]["at_large"], len(before)) == ("Captain Sable", True, 1)

    ended = {"enemies": {"Victor VTR-9B": "destroyed"}, "downed": {"Victor VTR-9B": "Talon"}}
    lancers.do(order("track-finish", victory="total", **ended))
    [sable] = lancers.enemies()
    assert ([it["battle"] for it in sable["battles"]], sable["at_large"]) == (["Ford", "Ridge"], False)
    assert set(honours(lancers, "Cy")) == {"First Blood", "Giant Killer", "Headhunter", "A Debt Repaid"}


def test_an_enemy_whom_a_track_names_comes_back_in_another_machine(lancers):
    fight(lancers, "Ford", SABLE, enemies={"Victor VTR-9B": "salvaged"})
    track = {"name": "Ridge", "cost": 0, "enemies": [{"name": "Captain Sable", "design": "Atlas AS7-D"}]}
    lancers.do(order("track-add", track=track), order("track-mark", track="Ridge", standing="open"))
    lancers.do(order("track-start", track="Ridge"))
    face(lancers, SABLE | {"design": "Atlas AS7-D"})
    lancers.do(order("track-finish", victory="total"))
    [sable], trophy = lancers.enemies(), lancers.unit_record("Victor VTR-9B")
    assert [it["unit"] for it in sable["battles"]] == ["Victor VTR-9B", "Atlas AS7-D"]
    assert (trophy["design"], len(trophy["battles"])) == ("Victor VTR-9B", 1)


def test_a_campaign_saved_by_the_first_release_has_records_and_its_kills_stay_a_count(tmp_path):
    with Campaign.open(shutil.copy(RELEASED / "chaos.warchest", tmp_path)) as campaign:
        dmitri = campaign.pilot_record("Dmitri Vale")
        assert (dmitri["kills"], dmitri["victims"], dmitri["wounds"]) == (2, [], 1)
        assert dmitri["battles"][0]["text"].startswith(
            "In Last Word, Dmitri Vale made two kills and took one wound."
        )
        assert honours(campaign, "Dmitri Vale") == {"First Blood": "Landfall at Dry Harbour"}
        assert campaign.unit_record("Errand")["wrecks"] == ["The Silent Mast"]
        assert campaign.rules(playing.SYSTEM).source("honours.Ace.when").mark == "default"


def agrees_with_the_rosters(campaign):
    battles = set()
    for force in campaign.state(playing.SYSTEM).forces.values():
        sorties = [*(it.sortie for it in force.history), *filter(None, [force.sortie])]
        fought = [it for it in service_records(campaign).battles if force.id in it.forces]
        assert len(fought) == sum(it.battles for it in sorties)
        battles.update(fought)
        for pilot in force.pilots.values():
            record = campaign.pilot_record(pilot.id, force=force.id)
            unbooked = force.sortie.kills.get(pilot.id, 0) if force.sortie else 0
            assert (record["kills"], record["status"]) == (pilot.kills + unbooked, pilot.status)
            own = [it for it in record["battles"] if it["force"] == force.name]
            assert sum(it["wounds"] for it in own) == sum(it.wounds.get(pilot.id, 0) for it in sorties)
        for id_ in force.units:
            assert campaign.unit_record(id_, force=force.id)["owners"][-1]["force"] == force.name
    json.dumps([campaign.memorial(), campaign.enemies()])
    return bool(battles)


@pytest.mark.parametrize("seed", range(3))
def test_records_agree_with_the_roster_whatever_is_played(tmp_path, seed):
    chance = Random(seed)
    with playing.mustered(tmp_path / "random.warchest", chance, playing.PACKS[seed]) as campaign:
        for _ in range(70):
            with suppress(WarchestError):
                campaign.do(playing.any_order(chance, campaign))
        assert agrees_with_the_rosters(campaign)


@pytest.mark.parametrize(("pack", "play"), [("hinterlands", "classic"), ("draconis", "alpha-strike")])
def test_records_agree_with_the_rosters_under_contracts(tmp_path, pack, play):
    companies = contracts.muster(partial(Company.founded, tmp_path / "random.warchest"), pack, play)
    with companies[0].campaign as campaign:
        list(contracts.played(companies, Random(f"{pack} {play}"), 70))
        assert agrees_with_the_rosters(campaign)


def test_a_battle_has_its_date_once_the_campaign_has_one(cli, lancers):
    fight(lancers, "Ford")
    begin(lancers, "Ridge")
    cli("date set 3050-03-01")
    lancers.do(order("track-finish", victory="total"))
    assert [it["date"] for it in lancers.pilot_record("Ada")["battles"]] == [None, "3050-03-15"]
    assert playing.force_of(lancers).history[-1].date == "3050-03-15"  # a track takes 14 days
    assert "Ridge, 15 March 3050: " in cli("unit record Anvil")


def test_the_command_line_tells_it_in_sentences(cli, lancers):
    fight(
        lancers, "Ford", SABLE, kills={"Ada": 1}, fates={"Bo": "dead"}, enemies={"Victor VTR-9B": "escaped"}
    )
    cli("honour give Ada 'Order of the Salt' --citation 'For the ford.'")
    assert "Order of the Salt, from the GM. For the ford." in cli("pilot record Ada")
    assert "Bo was killed at Ford, in Gnat." in cli("memorial")
    assert "They are still out there." in cli("enemies")
    assert cli.json("status")["pilots"][0]["honours"] == ["First Blood", "Order of the Salt"]
    assert "Anvil" in cli.refused("unit record Anvl", code=1)
