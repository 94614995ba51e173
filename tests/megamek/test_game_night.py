"""The ways in which battle imports have failed other tools' users."""

from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.megamek.muls import (
    CENTRE,
    EJECTION,
    LEFT_ARM,
    LEFT_LEG,
    LEFT_TORSO,
    RIGHT_TORSO,
    at,
    bin_,
    entity,
    gone,
    hit,
    on_foot,
    pilot,
    record,
    saved,
    unit_list,
)


def wreck(design, name="Foe", **attributes):
    return entity(design, pilot(name), gone(CENTRE), **attributes)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: "", "is empty"),
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: text.rpartition("</record>")[0], "cut short"),
        (lambda text: "<record/>", "lists no units"),
        (lambda text: record(survivors=[entity("Locust LCT-1V", pilot("Zed"))]), "holds none of the units"),
    ],
)
def test_a_file_that_is_empty_cut_short_or_another_games_is_refused(night, spoil, cause):
    night.start()
    assert cause in night.refused(spoil(record(survivors=night.unhurt())))


@pytest.mark.parametrize(
    ("flags", "grade"),
    [("--answer 1a", "intact"), ('--damage "Di\'s=heavy"', "heavy"), ('--lost "Di\'s"', None)],
)
def test_a_unit_left_out_of_the_file_is_asked_about_and_never_lost(night, flags, grade):
    text = record(survivors=night.start().unhurt("Di"))
    assert "Di's was deployed, but is not in the files" in night.refused(text, flags="--victory none")
    night.finish(text, flags=f"--victory none {flags}")
    assert night.grades.get("Di's") == grade


@pytest.mark.parametrize("victory", ["total", "none"])
def test_a_battle_by_file_and_by_form_ends_in_the_same_state(night, victory):
    night.start()
    text = record(
        survivors=[
            night.own("Ada", at(CENTRE, armor=30), at(RIGHT_TORSO, bin_(11, "IS Ammo AC/20", 2)), hits=1),
            night.own("Di", at(LEFT_LEG, armor=0, structure=5)),
        ],
        salvage=[night.own("Bo", gone(CENTRE), hits=2), wreck("Locust LCT-1V")],
        devastated=[night.own("Cy", gone(CENTRE), hits="Dead")],
        retreated=[entity("Dragon DRG-1N", pilot("Runner"))],
        kills=[("Locust LCT-1V (Bot)", night.id("Ada"))],
    )
    night.finish(text, flags=f"--victory {victory}")
    by_file = night.status
    night.cli("undo")
    night.cli(
        f'track finish --victory {victory} --damage "Ada\'s=minor" --damage "Di\'s=heavy"'
        ' --damage "Bo\'s=destroyed" --damage "Cy\'s=obliterated" --ammo-spent "Ada\'s"'
        " --wounds Ada=1 --wounds Bo=2 --wounds Cy=6 --kills Ada=1"
        + " --salvage 'Locust LCT-1V=destroyed'"
        * (victory == "total")
    )
    assert by_file["pilots"][0]["victims"] == ["Locust LCT-1V"]
    by_file["pilots"][0]["victims"] = []  # a typed kill is only a count
    assert by_file == night.status
    assert len(by_file["units"]) == {"total": 5, "none": 2}[victory]


def test_a_plain_list_with_damage_is_a_battle_result(night):
    night.start()
    told = night.finish(unit_list(night.own("Ada", gone(LEFT_TORSO), hits=3), *night.unhurt("Ada")))
    assert (night.grades["Ada's"], night.pilot("Ada")["wounds"]) == ("crippled", 3)
    assert "no kills" in told


def test_four_players_files_merge_and_nothing_counts_twice(night):
    night.start()
    hurt = {name: night.own(name, at(CENTRE, armor=1), hits=1) for name in night.lance}

    def file_of(*names):
        return record(
            survivors=[hurt[name] for name in names],
            salvage=[wreck("Locust LCT-1V"), wreck("Locust LCT-1V")],
            kills=[("Locust LCT-1V (Bot)", night.id("Ada")), ("Locust LCT-1V #2 (Bot)", night.id("Ada"))],
        )

    night.finish(file_of("Ada"), file_of("Bo", "Cy"), file_of("Cy", "Di"), file_of("Ada"))
    assert [(it["wounds"], it["kills"]) for it in night.status["pilots"]] == [(1, 2), (1, 0), (1, 0), (1, 0)]
    assert list(night.grades.values()) == ["minor"] * 4 + ["destroyed"] * 2


def marks(element):
    return [
        (it.tag, sorted(it.attrib.items())) for location in element.iter("location") for it in location.iter()
    ]


def test_damage_imported_and_exported_again_is_unchanged(night, cli):
    text = unit_list(
        entity(
            "Atlas AS7-D",
            pilot(
                "Ada",
                hits=2,
                externalId="p-1",
                commandB=1,
                edge="edge 2::edge_when_tac",
                advantages="hot_dog",
            ),
            at(CENTRE, hit(4), armor=12, rear=3),
            at(RIGHT_TORSO, bin_(11, "IS Ammo AC/20", 1), armor=0, structure=9),
            gone(LEFT_ARM),
            id="u-1",
        )
    )
    cli("new first.warchest --rules taharqa")
    cli(f"roster import {saved('in.mul', text)}")
    cli("roster export out.mul")
    [before], [after] = (ElementTree.parse(name).getroot() for name in ("in.mul", "out.mul"))
    assert marks(after) == marks(before)
    assert after.attrib == before.attrib
    for key in "name", "gunnery", "piloting", "hits", "externalId", "commandB", "advantages":
        assert after.find("pilot").get(key) == before.find("pilot").get(key)
    cli("new second.warchest --rules taharqa")
    cli("roster import out.mul --file second.warchest")
    first, second = (cli.json(f"status --file {name}.warchest") for name in ("first", "second"))
    assert (first["units"], first["pilots"]) == (second["units"], second["pilots"])
    assert (first["units"][0]["grade"], first["units"][0]["ammo_spent"], first["pilots"][0]["edge"]) == (
        "heavy",
        True,
        2,
    )


def test_every_spelling_is_one_design_and_an_unknown_one_gets_suggestions(cli):
    cli("new lancers.warchest --rules chaos")
    names = ["Mad Cat Prime", "Timber Wolf Prime", "Mad Cat (Timber Wolf) Prime", "Prime Mad Cat"]
    cli(f"roster import {saved('cats.mul', unit_list(*(entity(name, pilot('Ada')) for name in names)))}")
    assert {unit["design"] for unit in cli.json("status")["units"]} == {"Mad Cat (Timber Wolf) Prime"}
    cause = cli.refused(f"roster import {saved('odd.mul', unit_list(entity('Atlas AS7-Q', pilot('Bo'))))}")
    assert "Did you mean: Atlas AS7-D" in cause
    saved("own.csv", "chassis,model,tonnage,BV,cost,techBase\nAtlas,AS7-Q,100,2000,9000000,Inner Sphere")
    cli("catalog import own.csv")
    cli("roster import odd.mul")
    assert cli.json("status")["units"][-1]["bv"] == 2000


@pytest.mark.parametrize("keeps_ids", [True, False])
def test_a_pilot_with_a_rank_glued_on_is_the_same_person(night, keeps_ids):
    abilities = "--ability 'Weapon Specialist (ER PPC)' --ability 'Pain Resistance'"
    night.start(
        {"Ada Voss": "Atlas AS7-D", "Bo": "Atlas AS7-D"}, setup=[f"pilot edit 'Ada Voss' {abilities}"]
    )
    assert (
        night.sent["Ada Voss"].find("pilot").get("advantages") == "weapon_specialist ER PPC::pain_resistance"
    )
    ranked = 'Sergeant Ada "Kite" Voss'
    back = (
        night.own("Ada Voss", name=ranked, hits=2)
        if keeps_ids
        else entity("Atlas AS7-D", pilot(ranked, hits=2))
    )
    night.finish(record(survivors=[entity("Atlas AS7-D", pilot("Bo")), back]))
    assert [(it["name"], it["wounds"], it["abilities"]) for it in night.status["pilots"]] == [
        ("Ada Voss", 2, ["Weapon Specialist (ER PPC)", "Pain Resistance"]),
        ("Bo", 0, []),
    ]


@pytest.mark.parametrize("marker", [" #2", ""])
def test_two_dead_enemies_of_one_name_are_two_and_the_gm_gives_out_the_unclaimed(night, marker):
    text = record(
        survivors=night.start().unhurt(),
        salvage=[wreck("Locust LCT-1V"), wreck("Locust LCT-1V")],
        kills=[("Locust LCT-1V (Bot)", night.id("Ada")), (f"Locust LCT-1V{marker} (Bot)", "None")],
    )
    assert "may give them to someone: Locust LCT-1V #2." in night.finish(text, flags="--kills Bo=1")
    assert [it["kills"] for it in night.status["pilots"]] == [1, 1, 0, 0]
    assert list(night.grades)[4:] == ["Locust LCT-1V", "Locust LCT-1V #2"]


@pytest.mark.parametrize("listed", [True, False])
def test_a_mech_its_ejected_pilot_and_a_platoon_are_one_kill(night, listed):
    night.start()
    dead = [
        entity("Locust LCT-1V", pilot("Foe", ejected="true"), gone(CENTRE)),
        on_foot("Foe", hits="Dead"),
        entity("Odd Platoon (Pike)", pilot("Sarge", hits="Dead"), at(0, structure=0), type="Leg"),
    ]
    names = ("Locust LCT-1V (Bot)", "Pilot Foe (Bot)", "Odd Platoon (Pike) (Bot)")
    night.finish(
        record(survivors=night.unhurt(), salvage=dead * listed, kills=[(it, night.id("Ada")) for it in names])
    )
    assert night.pilot("Ada")["kills"] == 1


def test_the_crew_of_a_destroyed_unit_lives_if_it_ejected(night):
    night.start()
    text = record(
        survivors=[
            *night.unhurt("Bo"),
            on_foot("Bo", externalId=night.sent["Bo"].find("pilot").get("externalId")),
        ],
        devastated=[night.own("Bo", EJECTION, gone(CENTRE), ejected="true")],
    )
    assert "Bo ejected" in night.finish(text)
    assert (night.grades["Bo's"], night.pilot("Bo")["status"], night.pilot("Bo")["wounds"]) == (
        "obliterated",
        "active",
        0,
    )


@pytest.mark.parametrize(
    "name", ['Tom & "Jerry" <3 a/b', "Zoë Ørsted", "東郷 平八郎", "7th Son", "=1+1", "]]> -->"]
)
def test_any_name_goes_out_and_comes_back_as_text(night, name):
    night.start({name: "Atlas AS7-D"}, setup=[["unit", "edit", f"{name}'s", "--lance", name]])
    assert list(night.sent) == [name]
    assert night.cli.json("inspect sent.mul")["units"][0]["pilot"]["name"] == name
    night.finish(Path("sent.mul").read_text(encoding="utf-8").replace("gunnery=", 'hits="1" gunnery='))
    assert night.pilot(name)["wounds"] == 1


def test_a_pilot_with_no_edge_left_does_not_gain_any_by_going_out_and_back(cli):
    crews = pilot("Spent", edge="edge_when_tac"), pilot("Unsaid"), pilot("Lucky", edge="edge 2")
    saved("in.mul", unit_list(*(entity("Atlas AS7-D", crew) for crew in crews)))
    for name, file in ("a", "in.mul"), ("b", "a.mul"):
        cli(f"new {name} --rules taharqa")  # whose pilots start with 1
        cli(f"roster import {file} --file {name}.warchest")
        cli(f"roster export {name}.mul --file {name}.warchest")
        assert [it["edge"] for it in cli.json(f"status --file {name}.warchest")["pilots"]] == [0, 1, 2]
