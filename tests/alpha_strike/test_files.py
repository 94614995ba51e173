"""Rosters, links and MekBay's force sheet under Alpha Strike."""

import csv

import pytest

from tests.alpha_strike.cards import WON

FORCE_SHEET = """group,chassis,model,pilot,skill,adjustedPV,armorDamage,structureDamage,destroyed,PV,TP
Scouts,Locust,LCT-1V,Ada,3,22,{},18,BM
Scouts,Stinger,STG-3R,Bo,4,14,0,0,FALSE,14,BM
"""


@pytest.fixture
def scouts(books):
    books.new()
    books("pilot add Ada --skill 3", "pilot add Bo --gunnery 3 --piloting 5")
    books("unit add 'Locust LCT-1V' --pilot Ada", "unit add 'Stinger STG-3R' --pilot Bo")
    return books


def test_a_link_opens_alpha_strike_cards_with_their_skills(scouts):
    url = scouts.cli.json("mekbay link roster")["url"]
    assert url == "https://mekbay.com/?gs=as&name=Lancers&mul_ids=1901:3,3061"


def test_a_roster_goes_out_with_skill_and_pv_and_comes_back_whole(scouts, tmp_path):
    scouts("unit add Zed --tons 50 --pv 25 --armour-pips 4 --structure-pips 3", "roster export out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [(it["Skill"], it["PV"]) for it in rows] == [("3", "18"), ("4", "14"), ("", "25")]
    assert rows[0].keys().isdisjoint({"BV", "Gunnery", "Piloting"})
    scouts("force add Twins", "roster import out.csv --force Twins")
    for kind in "units", "pilots":
        assert scouts.status("Twins")[kind] == scouts.status()[kind]


def test_a_sheet_needs_only_tons_and_pv_for_a_design_of_ones_own(books, tmp_path):
    (tmp_path / "own.csv").write_text(
        "Mech,Tons,PV,Pilot,Skill\nZed Z-1,50,25,Ada,3\nLocust LCT-1V,20,22,Bo,3\n"
    )
    said = books.new().cli.run("roster import own.csv").err
    assert [it["pv"] for it in books.status()["units"]] == [25, 18]
    assert "22 is the PV with Skill" in said
    assert "3/4" not in said


def test_a_force_sheet_brings_its_pips_onto_the_roster(books, tmp_path):
    (tmp_path / "force.csv").write_text(FORCE_SHEET.format("2,1,FALSE"))
    books.new()("roster import force.csv")
    assert [it["grade"] for it in books.status()["units"]] == ["crippled", "intact"]


@pytest.mark.parametrize(
    ("marks", "dice", "grade"),
    [
        ("1,0,FALSE", "", "minor"),
        ("2,1,FALSE", "", "crippled"),
        ("2,2,TRUE", "--dice 3,7", "obliterated"),
        ("1,0,TRUE", "--dice 4,7", "destroyed"),
    ],
)
def test_a_force_sheet_reports_a_battle(scouts, tmp_path, marks, dice, grade):
    (tmp_path / "force.csv").write_text(FORCE_SHEET.format(marks))
    scouts.serve()
    assert "no critical hits" in scouts.fight(f"{WON} --mul force.csv {dice}")
    assert [it["grade"] for it in scouts.status()["units"]] == [grade, "intact"]
