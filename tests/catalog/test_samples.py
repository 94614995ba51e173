"""Real exports from MekBay and MegaMek."""

import csv
from functools import cache

import pytest

from warchest.base.files import Document
from warchest.catalog import import_catalog, load_catalog, read_catalog
from warchest.catalog.store import Shelf, catalog_of


@pytest.fixture(scope="module")
def read(samples):
    return cache(lambda name: read_catalog(Document.read(samples / "units" / name)))


@pytest.fixture(scope="module")
def exported(samples):
    with (samples / "units" / "mekbay_meks_2026-01.csv").open(encoding="utf-8-sig") as file:
        rows = {f"{row['chassis']} {row['model']}".strip(): row for row in csv.DictReader(file)}
    return {name: (int(row["tonnage"]), int(row["BV"]), int(row["cost"])) for name, row in rows.items()}


def test_every_mekbay_row_imports_with_its_own_figures(samples, exported):
    report = import_catalog([Document.read(samples / "units" / "mekbay_meks_2026-01.csv")])
    assert (report.imported, report.warnings) == (3867, ())
    found = {name: load_catalog().find(name) for name in exported}
    assert {name: (it.tons, it.bv, it.cost) for name, it in found.items()} == exported
    for typed in "Gladiator J", "Executioner J", "Gladiator (Executioner) J", "J Executioner":
        assert load_catalog().find(typed).name == "Gladiator (Executioner) J"
    assert load_catalog().get("Black Knight BL-8-KNT") is None


def test_the_starter_lists_mechs_agree_with_mekbay(exported):
    mechs = {it.name: (it.tons, it.bv, it.cost) for it in load_catalog().designs() if it.type == "mech"}
    assert mechs == {name: exported[name] for name in mechs}


def test_tonnage_from_structure_agrees_with_the_export_that_has_it(read, exported):
    contents = read("mekbay_meks_2025-12_no_tonnage.csv")
    assert len(contents.listings) == 3859
    assert all(it.tons == exported[it.name][0] for it in contents.designs() if it.name in exported)
    assert "worked out from internal structure: 3,859 designs" in contents.warnings[0]


def test_megameks_table(read):
    contents = read("Units.csv")
    # 8,009 rows, less 24 shifted, 427 spacecraft and 2 repeated names
    assert len(contents.listings) == 7556
    assert contents.warnings[0].startswith("Left out 24 rows shifted")
    assert contents.warnings[-1].startswith("Left out 427 units")
    assert contents.listings["falconer flc-8r"].figure("cost") == 18_821_250


def test_real_name_changes_lead_to_megameks_designs(read):
    catalog = catalog_of(Shelf(read("Units.csv").listings, read("name_changes_0.49.12.txt").renames))
    assert (
        catalog.find("Achileus Light Battle Armor (WoB) [MG]").name
        == "Achileus Light Battle Armor [MG](Sqd6)"
    )


def test_mekbays_json(read):
    designs = {it.name: it for it in read("mekbay_units_json_customs_sample.json").designs()}
    assert len(designs) == 535 - 37  # less the spacecraft
    assert designs["WoB Motorized Infantry Platoon (Laser)"].troopers == 4 * 6
