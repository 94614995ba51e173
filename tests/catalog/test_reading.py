import csv
import json
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.catalog.files import (
    MEGAMEK_HEADER,
    MEKBAY_HEADER,
    MEKBAY_ROWS,
    megamek,
    mekbay,
    text_file,
    workbook,
)
from warchest.base.errors import BadInput
from warchest.base.files import Document
from warchest.battletech.designs import Design
from warchest.catalog import is_catalog, read_catalog
from warchest.catalog.tables import availability

UNIT = {
    "chassis": "Dart",
    "model": "",
    "tons": 4.999,
    "bv": 215,
    "cost": 91666.5,
    "techBase": "Clan",
    "type": "Tank",
}
JSON = Document(
    "units.json", json.dumps({"version": 1, "units": [UNIT | {"quirks": ["Cowl", "Stable"]}]}).encode()
)
XLSX = workbook(
    Units=[
        [float(cell) if cell.replace(".", "").isdigit() else cell for cell in row]
        for row in csv.reader([MEKBAY_HEADER, *MEKBAY_ROWS])
    ]
)
UNITS_TXT = text_file(
    "MUL ID|Chassis|Model|Clan|Weight|Unit Type|BV|Cost|Rules|Equipment|"
    "Tech Rating|Unit Quirks|Chassis|Notes",
    "7|Pikes, Royal|PK-1|false|55.0|Quad Mek|1200|5000000|3|PPC,SRM 6|"
    'E/X-F(F*)-D-C|Cowl;Stable;|CLX Frame|"Ugly" but',
    "it works.",
    name="Units.txt",
)
NAME_CHANGES = text_file("# old|new", "Dart I|Dart")


def problems(document):
    with pytest.raises(BadInput) as refusal:
        read_catalog(document)
    return [str(problem) for problem in refusal.value.problems]


def test_mekbays_csv():
    mech, omni, infantry = read_catalog(mekbay()).designs()
    assert mech == Design(
        chassis="Büffelhorn",
        model="BF-1",
        tons=100,
        cost=9_626_000,
        bv=1897,
        quirks=("Stable", "Cowl"),
        availability="E",
        motion="Biped",
    )
    assert (omni.tech_base, omni.tech_level, omni.omni) == ("clan", "advanced", True)
    assert (infantry.type, infantry.troopers, infantry.tons) == ("infantry", 24, Fraction(5, 2))


def test_mekbays_workbook_is_the_same():
    assert read_catalog(XLSX) == read_catalog(mekbay())


def test_mekbays_json():
    assert read_catalog(JSON).designs() == [
        Design(
            chassis="Dart",
            type="vehicle",
            tons="4.999",
            bv=215,
            cost=91_667,
            tech_base="clan",
            quirks=("Cowl", "Stable"),
        )
    ]


def test_a_separate_mixed_flag():
    table = text_file("chassis,tons,cost,bv,techBase,mixed", "A,50,1,1,Inner Sphere,true")
    assert read_catalog(table).designs()[0].tech_base == "mixed"


def test_megameks_later_table():
    assert read_catalog(UNITS_TXT).designs() == [
        Design(
            chassis="Pikes, Royal",
            model="PK-1",
            tons=55,
            bv=1200,
            cost=5_000_000,
            tech_level="advanced",
            availability="D",
            quirks=("Cowl", "Stable"),
            motion="Quad",
            mul_id=7,
            network="none",
        )
    ]


@pytest.mark.parametrize(
    ("rating", "letter"),
    [("E/X-X-E-D", "E"), ("F/X-X-X-D", "D"), ("F/X-X-F*-X", "F"), ("D/C-X-X-X", "F"), ("", None)],
)
def test_availability_is_the_clan_invasions_or_else_the_dark_ages(rating, letter):
    assert availability(rating) == letter


@pytest.mark.parametrize(
    ("row", "field", "expected"),
    [
        ("Kite,Prime,true,50.0,-,Biped Mech,1,1,2,,", "omni", True),
        ("Kite,B,true,50.0,-,Biped Mech,1,1,2,,", "omni", True),
        ("Kite,2,true,50.0,-,Biped Mech,1,1,2,,", "omni", False),
        ("Hawk,HK1-OA,false,50.0,-,Biped Mech,1,1,2,,", "omni", True),
        ("Hawk,C,false,50.0,-,Biped Mech,1,1,2,,", "omni", False),
        ("Hawk,C,false,50.0,-,Biped Mech,1,1,3.0,,", "tech_level", "advanced"),
        ("Hawk,C,false,50.0,-,Biped Mech,1,1,2,,PPC,CLERPPC,", "tech_base", "mixed"),
        ("Hawk,C,false,50.0,-,Biped Mech,1,1,2,250 XL (Clan),PPC", "tech_base", "mixed"),
        ("Hawk,CLN-1,false,50.0,-,Biped Mech,1,1,2,250 XL,PPC", "tech_base", "inner-sphere"),
        ("Imp Suit,[MG](Sqd6),false,5.0,-,Battlearmor,1,1,2,,", "troopers", 6),
        ("Imp Suit,[MG],false,4.0,-,Battlearmor,1,1,2,,", "troopers", 4),
        ("Jump Platoon,(MG),false,4.0,-,Infantry,1,1,2,,", "troopers", 21),
        ("Jump Platoon,(MG),false,4.0,-,Infantry,1,1,2,,", "motion", "Jump"),
        ("Mechanized Platoon,(MG),false,16.0,-,Infantry,1,1,2,,", "troopers", 16),
    ],
)
def test_what_megameks_table_only_implies(row, field, expected):
    design = read_catalog(megamek(row, "Kite,Prime,true,50.0,-,Biped Mech,1,1,2,,")).designs()[0]
    assert getattr(design, field) == expected


def test_shifted_rows_and_kinds_without_rules_are_reported_and_left_out():
    contents = read_catalog(
        megamek(
            "Hawk,H-1,false,50.0,-,Biped Mech,1,1,2,,",
            "Pikes, Royal,(MG),false,3.0,-,Infantry,1,1,2,,",
            "Hawk,H-2,false,50.0,2790-3067, 3085+,Biped Mech,1,1,2,,",
            "Ark,,false,3500.0,-,Dropship,1,1,2,,",
            "Turret,,false,0.0,-,Gun Emplacement,1,1,2,,",
        )
    )
    assert [design.name for design in contents.designs()] == ["Hawk H-1"]
    assert contents.warnings[0].endswith("line 3 (Pikes), line 4 (Hawk).")
    assert contents.warnings[-1].endswith("no rules for: Dropship (1), Gun Emplacement (1).")


def test_without_a_tonnage_column():
    # A 100-ton biped has 3 + 31 + 2 × (21 + 17 + 21) points, and an 80-ton quad 3 + 25 + 6 × 17.
    rows = [
        "Big,Mek,Biped,152,1,1",
        "Low,Mek,Quad,130,1,1",
        "LRM Carrier,Tank,Tracked,24,1,1",
        "New,Tank,Hover,9,1,1",
    ]
    contents = read_catalog(text_file("chassis,type,moveType,structure,bv,cost", *rows))
    assert {design.name: design.tons for design in contents.designs()} == {
        "Big": 100,
        "Low": 80,
        "LRM Carrier": 60,
    }
    assert contents.warnings[-1].endswith("so these were left out: New.")


def test_a_design_listed_twice_keeps_its_first_figures():
    contents = read_catalog(text_file("chassis,tons,cost,bv", "A,50,1,1", "A,50,1,1", "B,50,1,1", "b,55,1,1"))
    assert [design.tons for design in contents.designs()] == [50, 50]
    assert contents.warnings[-1].endswith("the first row stands: b.")


def test_every_problem_is_listed_once_with_its_place():
    rows = ["A,heavy,-5,1,Clan", ",50,1,,Clan", "C,0,1,1,Clan", "D,50,1,1,Elvish", "E\a,,1,1,Clan"]
    assert sorted(problems(text_file("chassis,tonnage,cost,BV,techBase", *rows))) == [
        "line 2, cost: should be 0 or more, not -5",
        'line 2, tonnage: should be a number of at most 15 digits, not "heavy"',
        "line 3, BV: is missing",
        "line 3, chassis: is missing",
        "line 4: tons should be more than 0",
        'line 5, techBase: should be one of Inner Sphere, Clan, Mixed, not "Elvish"',
        "line 6, chassis: holds a control character",
        "line 6, tonnage: is missing",
    ]


@pytest.mark.parametrize(
    ("document", "problem"),
    [
        (text_file("chassis,tons,cost", "A,50,1"), 'header: has no "bv" column'),
        (text_file(MEKBAY_HEADER), "holds no designs"),
        (text_file(MEGAMEK_HEADER), "holds no designs"),
        (mekbay(MEKBAY_ROWS[0], MEKBAY_ROWS[1][:45]), "line 3: has fewer cells than the header"),
        (megamek("Hawk,H-1,false,50.0,-,Biped Mech,1000,40"), "line 2, Rules: is missing"),
        (Document("units.json", JSON.data[:40]), "line 1, column 38: is not valid JSON"),
        (text_file('{"version": 1}'), 'has no list of "units"'),
        (text_file(json.dumps([UNIT, UNIT | {"bv": "lots"}])), "unit 2, bv: should be a number"),
        (text_file(json.dumps([UNIT, 7])), "unit 2: should be an object"),
        (text_file("A|B", "C|D", "E"), 'line 3: should be "old name|new name"'),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(document, problem):
    assert problems(document)[0].startswith(problem)


def test_catalogues_are_told_from_rosters():
    assert all(map(is_catalog, [mekbay(), XLSX, JSON, UNITS_TXT, NAME_CHANGES]))
    rosters = [
        "Unit|Pilot\nAtlas|Ada",
        "chassis,model,bv,cost,techBase,gunnery\nA,B,1,1,Clan,4",
        "<unit/>",
        "",
    ]
    assert not any(is_catalog(text_file(text)) for text in rosters)


@settings(max_examples=200)
@given(
    st.sampled_from(
        [mekbay(), megamek("Imp Suit,A,false,5.0,-,Battlearmor,1,1,2,,"), XLSX, JSON, UNITS_TXT, NAME_CHANGES]
    ),
    st.floats(0, 1),
    st.integers(0, 12),
    st.binary(max_size=4) | st.text('0123456789.,;|"-e\n\r[]{}\\ ', max_size=20).map(str.encode),
)
def test_a_damaged_file_gives_designs_or_a_clear_refusal(document, where, cut, patch):
    start = int(where * len(document.data))
    damaged = Document(document.name, document.data[:start] + patch + document.data[start + cut :])
    try:
        contents = read_catalog(damaged)
    except BadInput as refusal:
        outcome = [problem.cause for problem in refusal.problems]
    else:
        outcome = contents.designs() or contents.renames or contents.warnings
    assert outcome


@settings(max_examples=100)
@given(
    st.dictionaries(
        st.sampled_from(
            [*UNIT, "subtype", "omni", "quirks", "internal", "year", "level", "techRating", "role"]
        ),
        st.recursive(
            st.none() | st.booleans() | st.floats() | st.integers() | st.text("1,. (é\0"),
            st.lists,
            max_leaves=3,
        ),
        max_size=2,
    ),
    st.sampled_from(["Mek", "Infantry", "Battle Armor"]),
)
def test_any_json_values_give_a_design_or_a_clear_refusal(odd, unit_type):
    document = text_file(json.dumps({"units": [UNIT | {"type": unit_type} | odd]}))
    try:
        outcome = read_catalog(document).designs()
    except BadInput as refusal:
        outcome = [problem.cause for problem in refusal.problems]
    assert outcome
