"""This year's files from MegaMek and MekBay, through the pages that take them."""

import pytest

from tests.catalog.files import text_file
from tests.catalog.test_current_files import case
from tests.megamek.mekbay_files import CASES, zipped
from warchest import command, use_rules
from warchest.catalog import import_catalog, load_catalog


def add_to_the_catalogue(gm, name):
    return gm.press("/catalogue", "Import", files={"files": (name, case(name).data)})


@pytest.fixture
def mustering(campaign):
    import_catalog([text_file("chassis,model,tons,cost,bv", "Notos,Prime,70,1,1", "Scorpion,SCP-1N,55,1,1")])
    campaign.do(use_rules("taharqa"), command("chaos.force-found", name="Irregulars"))
    return campaign


def test_megameks_latest_table_keeps_mixed_technology(campaign, gm):
    assert "leaves ammunition out" in add_to_the_catalogue(gm, "Units-2026.txt").words
    assert load_catalog().find("Testcat Prime").tech_base == "mixed"


def test_mekbays_latest_sheet_leaves_a_mixed_design_mixed(campaign, gm):
    add_to_the_catalogue(gm, "mekbay-mixed.json")
    assert "does not say which designs mix" in add_to_the_catalogue(gm, "mekbay-mixed.csv").words
    assert load_catalog().find("Testmek C").tech_base == "mixed"


def test_mekbays_mul_brings_its_damage(mustering, gm):
    file = "force.mul", (CASES / "mekbay-export.mul").read_bytes()
    page = gm.press("/roster", "Preview the import", files={"roster": file})
    assert "does not say whether they live" in page.words
    gm.press(page, "Add to the roster")
    assert [unit["grade"] for unit in mustering.status()["units"]] == ["crippled", "crippled", "minor"]


def test_a_zipped_quadvee_brings_both_seats(mustering, gm):
    file = "lance.zip", zipped({"quadvee.mul": (CASES / "quadvee.mul").read_bytes()})
    gm.press(gm.press("/roster", "Preview the import", files={"roster": file}), "Add to the roster")
    [crew] = mustering.status()["pilots"]
    assert (crew["gunnery"], crew["piloting"], crew["wounds"]) == (2, 3, 2)
    assert gm.get("/megamek/download/roster").text.count("<crewMember ") == 2
