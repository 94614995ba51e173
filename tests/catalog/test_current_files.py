"""The tables that this year's MegaMek and MekBay write, and what an import does to what is there."""

from pathlib import Path

import pytest

from tests.catalog.files import text_file
from warchest.base.files import Document
from warchest.catalog import import_catalog, load_catalog, read_catalog


def case(name):
    return Document.read(Path(__file__).with_name("cases") / name)


def test_megameks_table_with_a_tech_base_column_is_read_as_megameks():
    contents = read_catalog(case("Units-2026.txt"))
    assert contents.kind == "megamek"
    assert [(it.name, it.tech_base, it.omni) for it in contents.designs()] == [
        ("Testmek T-1", "inner-sphere", False),
        ("Testmek C", "mixed", False),
        ("Testcat Prime", "mixed", False),  # the column is believed over the model's name
        ("Test Platoon (Rifle)", "inner-sphere", False),
    ]


def test_its_omni_column_is_read():
    table = Document("Units.txt", case("Units-2026.txt").data.replace(b"Mek|false", b"Mek|true", 1))
    assert [it.omni for it in read_catalog(table).designs()] == [True, False, False, False]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("other", ["mekbay-mixed.json", "Units-2026.txt"])
def test_a_sheet_that_never_says_mixed_leaves_a_mixed_design_mixed(other, order):
    for name in [other, "mekbay-mixed.csv"][::order]:
        import_catalog([case(name)])
    assert load_catalog().find("Testmek C").tech_base == "mixed"


def test_such_a_sheet_alone_is_warned_of():
    [warning] = import_catalog([case("mekbay-mixed.csv")]).warnings
    assert "does not say which designs mix" in warning


def test_the_users_own_table_can_correct_a_mixed_design():
    import_catalog([case("mekbay-mixed.json")])
    report = import_catalog(
        [text_file("chassis,model,tons,cost,bv,techBase", "Testmek,C,75,8000000,2000,IS")]
    )
    assert load_catalog().find("Testmek C").tech_base == "inner-sphere"
    assert report.changed == ("Testmek C: tech base from Mixed to Inner Sphere",)


def test_the_designs_that_a_roster_would_change_are_listed_before_anything_is_saved(home):
    roster = text_file(
        "Chassis,Model,Tons,Cost,BV,Pilot,Gunnery",
        "Atlas,AS7-D,100,9626000,2504,Ada,3",
        "Locust,LCT-1V,20,1512400,432,Bo,4",
        "Kite,K-1,55,1,1,Cy,4",
    )
    report = import_catalog([roster], dry_run=True)
    assert report.changed == ("Atlas AS7-D: BV from 1,897 to 2,504",)
    assert any("looks like a roster" in warning for warning in report.warnings)
    assert not (home / "catalog.json").exists()
    assert import_catalog([roster]) == report
