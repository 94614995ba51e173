from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.megamek.muls import CENTRE, EJECTION, blk, entity, gone, mtf, on_foot, pilot, record, saved
from warchest import inspect_file

TABLE = "Heavy Mechs\nAtlas AS7-D,2\n@Salvage,1\n"


def test_a_mul_has_the_keys_that_scripts_rely_on(cli):
    wreck = entity("Atlas AS7-D", pilot("[red]Ada", ejected="true"), EJECTION, gone(CENTRE), id="a")
    saved("battle.mul", record(survivors=[on_foot("[red]Ada", hits=2)], salvage=[wreck]))
    found = cli.json("inspect battle.mul")
    [unit] = found["units"]
    assert (found["kind"], found["warnings"]) == ("mul", [])
    assert [unit[key] for key in ("design", "id", "section", "grade")] == [
        "Atlas AS7-D",
        "a",
        "salvage",
        "destroyed",
    ]
    assert unit["pilot"] == {
        "name": "[red]Ada",
        "gunnery": 4,
        "piloting": 5,
        "wounds": 2,
        "dead": False,
        "ejected": True,
    }
    assert "[red]Ada 4/5, 2 wounds, ejected" in cli("inspect battle.mul")


def test_a_roster_can_be_looked_at_before_its_designs_are_known(cli):
    saved("roster.csv", "Unit;Pilot;Skills;Condition;Wounds\nAtlas AS7-D;Ada;3/4;heavy;1\nOddity O-1;;;;\n")
    found = cli.json("inspect roster.csv")
    ada = {"name": "Ada", "gunnery": 3, "piloting": 4, "wounds": 1, "dead": False}
    assert found["units"] == [
        {"design": "Atlas AS7-D", "id": None, "section": None, "grade": "heavy", "pilot": ada},
        {"design": "Oddity O-1", "id": None, "section": None, "grade": "intact", "pilot": None},
    ]
    assert "Oddity O-1" in found["warnings"][0]


def test_a_table(cli):
    rows = [{"name": "Atlas AS7-D", "weight": 2}, {"name": "@Salvage", "weight": 1}]
    expected = {"kind": "table", "title": "Heavy Mechs", "rows": rows, "warnings": []}
    assert cli.json(f"inspect {saved('table.txt', TABLE)}") == expected


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("saved.xml", record(survivors=[entity("Atlas AS7-D")]), "mul"),
        ("a.mtf", mtf(), "unit-file"),
        ("a.BLK", blk("Tester T-1", "Tank"), "unit-file"),
        ("a.txt", TABLE.replace("Heavy Mechs", "Mech"), "table"),
        ("a.txt", "Unit\tGunnery\tPiloting\nAtlas AS7-D\t4\t5\n", "roster"),
        ("a.csv", "Unit\nAtlas AS7-D\n", "roster"),
        ("a.csv", "Mech,Qty\nAtlas,2\n", "miniatures"),
        ("a.txt", "Atlas,2\nLocust,3\n", "miniatures"),
        ("a.txt", "2x Atlas AS7-D\nLocust\n", "miniatures"),
        ("name_changes.txt", "Old O-1|Atlas AS7-D\n", "name-changes"),
        ("a.csv", "chassis,model,BV,cost,tonnage,techBase,type\nOddity,O-1,9,9,20,Clan,Mek\n", "catalog"),
        ("a.toml", '[[track]]\nname = "Raid"\ncost = 1', "tracks"),
        ("a.toml", 'extends = "taharqa"\n[repair]\nheavy = "2 * tons"', "pack"),
        ("a.toml", '[[figure]]\nname = "Scout"\nside = "Blue"', "figures"),
    ],
    ids=range(14),
)
def test_each_kind_is_told_and_nothing_is_written(cli, home, name, text, kind):
    assert inspect_file(saved(name, text))["kind"] == kind
    assert f"Kind: {kind}" in cli(f"inspect {name}")
    assert not home.exists()


def test_campaigns_exports_and_archives(cli):
    cli("new lancers.warchest --rules taharqa")
    cli("export lancers.jsonl")
    before = Path("lancers.warchest").read_bytes()
    campaign, export = inspect_file("lancers.warchest"), inspect_file("lancers.jsonl")
    assert (campaign["kind"], campaign["entries"], campaign["holds"][0]["rules"]) == (
        "campaign",
        1,
        "taharqa",
    )
    assert export == campaign | {"kind": "export"}
    assert Path("lancers.warchest").read_bytes() == before
    for member, text, kind in ("a.txt", TABLE, "tables"), ("a.mtf", mtf(), "unit-files"):
        with ZipFile("some.zip", "w") as archive:
            archive.writestr(member, text)
        assert inspect_file("some.zip")["kind"] == kind


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", "", "is empty"),
        ("a.csv", "Unit,Gunnery,Piloting\nAtlas AS7-D,four,5\n", "four"),
        ("a.txt", "Dear diary\nIt rained\n", "not an assignment table"),
        ("a.mtf", "Dear diary", "not a MegaMek unit file"),
        ("a.toml", 'extends = "taharqa"\n[repiar]', 'did you mean "repair"'),
        ("a.warchest", "Dear diary", "not a Warchest campaign"),
    ],
)
def test_a_bad_file_is_refused_by_its_own_reader(cli, name, text, cause):
    assert cause in cli.refused(f"inspect {saved(name, text)}")
