"""What the catalogue keeps besides prices: ids, movement, armour, weapons, C3 equipment and cards."""

import json

import pytest

from tests.catalog.files import megamek, text_file
from warchest.base.errors import BadInput
from warchest.battletech.designs import AlphaStrikeCard, Design
from warchest.catalog import import_catalog, is_catalog, load_catalog, read_catalog

HEADER = "chassis,model,mul_id,BV,cost,tonnage,type,armor,walk,jump,c3,components"
KITE = (
    'Kite,K-1,9001,1500,5000000,55,Mek,152,5,3,C3,"1xMedium Laser:LA, 2xMedium Laser:CT, 1xAC/5:RT, '
    '1xAC/5 Ammo:RT, 1xC3 Master:LT, 1x XL Engine:Engine"'
)
CARDS = text_file(
    "chassis,model,mul_id,PV,techBase,cost,SZ,OV,MV,TMM,Th,Str,TP,Arm,dmgS,dmgM,dmgL,dmgE,specials",
    'Kite,K-1,9001,31,Inner Sphere,1,2,1,"10""/6""j",2,,3,BM,5,2,2,0*,0,"C3M, TUR(1/1/-, IF1)"',
    "Gull,G-1,9002,20,Inner Sphere,1,1,0,,2,,2,BM,3,1,1,0,0,",
    name="cards.csv",
)
CARD = AlphaStrikeCard(
    pv=31, type="BM", size=2, move='10"/6"j', tmm=2, armor=5, structure=3, damage="2/2/0*/0", overheat=1,
    specials=("C3M", "TUR(1/1/-, IF1)"),
)  # fmt: skip


def particulars(design):
    return design.mul_id, design.movement, design.armor, design.weapons, design.network


def test_a_sheet_of_mekbays_gives_them():
    [kite] = read_catalog(text_file(HEADER, KITE)).designs()
    assert particulars(kite) == (9001, "5/8/3", 152, "1x AC/5, 3x Medium Laser", "c3-master")


def test_units_json_gives_them_with_the_card():
    parts = [("Medium Laser", 2, "E"), ("Medium Laser", 1, "E"), ("SRM 2 Ammo", 1, "X"), ("C3i", 1, "C")]
    card = {"PV": 31, "TP": "BM", "SZ": 2, "MV": '10"/6"j', "TMM": 2, "Arm": 5, "Str": 3, "OV": 1, "Th": -1}
    card |= {"dmg": {"dmgM": "2", "dmgL": "0*", "dmgE": "0", "dmgS": "2"}, "specials": list(CARD.specials)}
    kite = {"chassis": "Kite", "id": 9001, "bv": 1, "cost": 1, "tons": 55, "walk": 5, "run": 10, "jump": 0}
    kite |= {
        "armor": 152,
        "c3": "C3i",
        "comp": [dict(zip("nqt", it, strict=True)) for it in parts],
        "as": card,
    }
    gull = {"chassis": "Gull", "id": -1, "bv": 1, "cost": 1, "tons": 20, "as": None}
    kite, gull = read_catalog(text_file(json.dumps({"units": [kite, gull]}), name="units.json")).designs()
    assert (*particulars(kite), kite.card) == (9001, "5/10", 152, "3x Medium Laser", "c3i", CARD)
    assert (*particulars(gull), gull.card) == (None, "", None, "", None, None)


@pytest.mark.parametrize(
    ("equipment", "network"),
    [
        ("Medium Laser", "none"),
        ("ISC3SlaveUnit", "c3"),
        ("ISC3EmergencyMaster", "c3"),
        ("ISC3SlaveUnit,ISC3MasterBoostedSystemUnit", "c3-master"),
        ("ISBC3i", "c3i"),
        ("NovaCEWS", "nova"),
        ("ISC3RemoteSensorLauncher,ISC3Sensors,ISNC3", "none"),
    ],
)
def test_megameks_table_gives_the_c3_equipment(equipment, network):
    [kite] = read_catalog(megamek(f"Kite,K-1,false,55.0,-,Biped Mech,1500,5000000,2,,{equipment}")).designs()
    assert kite.network == network


def test_one_that_cannot_be_read_is_left_out_with_a_warning():
    contents = read_catalog(
        text_file("chassis,tons,cost,bv,techBase,armor,c3", "Kite,55,1,1,Clan,Ferro,Maybe")
    )
    assert particulars(contents.designs()[0]) == (None, "", None, "", None)
    assert contents.warnings == (
        "The armour could not be read, so was left out: Kite.",
        "The C3 equipment could not be read, so was left out: Kite.",
    )


@pytest.mark.parametrize("order", [1, -1])
def test_cards_add_to_what_another_file_gave(order):
    report = import_catalog([text_file(HEADER, KITE), CARDS][::order])
    kite = load_catalog().find("Kite K-1")
    assert (kite.card, kite.cost, kite.armor) == (CARD, 5_000_000, 152)
    assert (
        "cards.csv: These are not in the catalogue, so their cards were left out: Gull G-1."
        in report.warnings
    )
    assert is_catalog(CARDS)


def test_cards_alone_say_what_they_lack():
    with pytest.raises(BadInput, match="no BV or tonnage"):
        import_catalog([CARDS])


def test_a_later_table_that_lacks_them_keeps_them():
    import_catalog([text_file(HEADER, KITE), CARDS])
    import_catalog([text_file("chassis,model,tons,cost,bv", "Kite,K-1,55,6000000,1500")])
    kite = load_catalog().find("Kite K-1")
    assert (kite.cost, kite.mul_id, kite.card) == (6_000_000, 9001, CARD)
    assert load_catalog().numbered(9001) == [kite]


def test_the_starter_list_has_them():
    assert [it.name for it in load_catalog().designs() if not (it.mul_id and it.card and it.network)] == []
    atlas = load_catalog().find("Atlas AS7-D")
    weapons = "1x AC/20, 1x LRM 20, 4x Medium Laser, 1x SRM 6"
    assert (*particulars(atlas), atlas.card.pv) == (140, "3/5", 304, weapons, "none", 52)


def test_a_catalogue_of_the_first_release_gains_the_starter_lists(home):
    home.mkdir()
    atlas = ["mekbay", [], {"chassis": "Atlas", "model": "AS7-D", "tons": 100, "cost": 7, "bv": 1897}]
    (home / "catalog.json").write_text(json.dumps({"format": 1, "designs": [atlas], "renames": {}}))
    found = load_catalog().find("Atlas AS7-D")
    assert (found.cost, found.mul_id) == (7, 140)


def test_a_design_saved_without_them_finds_them_by_its_name():
    saved = Design(chassis="Atlas", model="AS7-D", tons=100, cost=7, bv=1, armor=300)
    filled = load_catalog().with_particulars(saved)
    assert (filled.cost, filled.armor, filled.mul_id) == (7, 300, 140)
    assert load_catalog().with_particulars(saved.but(type="vehicle")).mul_id is None
    assert filled.is_same(saved)
    assert not filled.is_same(saved.but(cost=8))
