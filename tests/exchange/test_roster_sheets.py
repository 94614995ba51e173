import csv
from contextlib import suppress
from datetime import date
from pathlib import Path

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from tests.megamek.muls import CENTRE, at, entity, pilot, unit_list
from warchest import BadInput
from warchest.base.files import Document
from warchest.systems.chaos import SYSTEM
from warchest.workflows.rosters.importing import read_roster

RULES = SYSTEM.load_pack("taharqa")
CLEAN = """Unit,Pilot,Skills,Tons,BV,Cost,Type,Troopers,Condition,XP,Abilities,Lance
Atlas AS7-D,Zoë Müller,3/4,,,,,,minor,5,Dodge Maneuver,Alpha
Timber Wolf Prime,Renée,2/3,,,,,,,,,Alpha
Dune Buggy,André,4/5,7.5,120,90000,Vehicle,,Heavy,,,Scouts
Town Militia,,,2.5,60,400000,Infantry,21,,,,Scouts
"""
SEMICOLONS = CLEAN.replace(",", ";").replace(".5", ",5")


def read(text):
    return read_roster(Document("roster.csv", text if isinstance(text, bytes) else text.encode()), RULES)


def problems(text):
    with pytest.raises(BadInput) as refused:
        read(text)
    return str(refused.value)


def workbook(path, rows):
    with xlsxwriter.Workbook(path, {"default_date_format": "d-mmm"}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)


def test_a_clean_roster(cli):
    Path("r.csv").write_text(CLEAN, encoding="utf-8")
    cli("new a --rules taharqa")
    cli("roster import r.csv")
    status = cli.json("status")
    assert [(u["design"], u["tons"], u["grade"], u["pilot"], u["lance"]) for u in status["units"]] == [
        ("Atlas AS7-D", 100, "minor", "Zoë Müller", "Alpha"),
        ("Mad Cat (Timber Wolf) Prime", 75, "intact", "Renée", "Alpha"),
        ("Dune Buggy", 7.5, "heavy", "André", "Scouts"),
        ("Town Militia", 2.5, "intact", None, "Scouts"),
    ]
    zoe = status["pilots"][0]
    assert (zoe["gunnery"], zoe["piloting"], zoe["xp"], zoe["edge"], zoe["abilities"]) == (
        3,
        4,
        5,
        1,
        ["Dodge Maneuver"],
    )


@pytest.mark.parametrize(
    "saved",
    [
        SEMICOLONS.encode(),
        SEMICOLONS.encode("cp1252"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("\n", "\r\n,,,\r\n\r\n").encode(),
        f"Our company, spring\n\n{CLEAN}".encode(),
        CLEAN.replace("Unit,Pilot,Skills", "MECH, pilot ,sKILLS")
        .replace("Atlas AS7-D", "as7-d ATLAS")
        .encode(),
    ],
)
def test_as_people_save_it(saved):
    assert read(saved).rows == read(CLEAN).rows


def test_every_problem_names_its_cell():
    told = problems(
        "Mech,Pilot,Gunnery,Piloting,Condition\n"
        "Atlus AS7-D,A,4,5,\nWasp WSP-1A,B,four,5,dented\nWasp WSP-1A,C,4,,\n"
    )
    for problem in (
        "line 2, Mech",
        "Atlas AS7-D",
        "line 3, Gunnery",
        "line 3, Condition",
        "line 4, Piloting: is missing",
    ):
        assert problem in told
    assert "no column for the design" in problems("Pilot,Gunnery\nA,4\n")


def test_skills_that_excel_made_a_date_are_refused(tmp_path):
    workbook(tmp_path / "r.xlsx", [["Unit", "Skills"], ["Wasp WSP-1A", date(2026, 4, 5)]])
    with pytest.raises(BadInput, match=r"cell B2 \(Skills\): has turned into a date"):
        read_roster(Document.read(tmp_path / "r.xlsx"), RULES)


def test_unknown_columns_and_differing_figures_are_named():
    roster = read(
        "Unit,Skills,BV,Paint\nAtlas AS7-D,3/4,2504,red\nAtlas AS7-D,4/5,2000,\n"
    )  # 1,897 × 1.32 is 2,504
    assert [row.unit.design.bv for row in roster.rows] == [1897, 2000]
    assert all(
        word in warning
        for word, warning in zip(("Paint", "with skills", "1,897"), roster.warnings, strict=True)
    )


def test_a_force_as_mekbay_exports_it():
    roster = read(
        "chassis,model,BV,cost,tonnage,type,subtype,group,pilot,gunnery,piloting,wounds,armorDamage,internalDamage,destroyed\n"
        "Atlas,AS7-D,1650 (1897),9626000,100,Mek,BattleMek,Alpha,Kit,3,4,1,40,0,false\n"
        "Homebrew,HB-1,900,3000000,45,Mek,BattleMek,Alpha,,4,5,0,60,9,false\n"
        "Homebrew,HB-1,0 (900),3000000,45,Mek,BattleMek,Beta,,4,5,0,90,30,true\n"
    )
    assert [
        (row.unit.design.bv, row.unit.grade, row.unit.lance, row.pilot.wounds) for row in roster.rows
    ] == [
        (1897, "minor", "Alpha", 1),
        (900, "heavy", "Alpha", 0),
        (900, "destroyed", "Beta", 0),
    ]


@pytest.mark.parametrize(
    ("word", "grade"),
    [
        ("Operational", "intact"),
        ("100%", "intact"),
        ("Light Damage", "minor"),
        ("armour only", "minor"),
        ("Internal damage", "heavy"),
        ("Wrecked", "destroyed"),
    ],
)
def test_conditions_in_peoples_words(word, grade):
    assert read(f"Unit,Condition\nAtlas AS7-D,{word}\n").rows[0].unit.grade == grade


def test_a_condition_that_could_be_two_grades_is_refused():
    told = problems("Unit,Condition\nAtlas AS7-D,Damaged\n")
    assert 'one of intact, minor, heavy, crippled, destroyed, obliterated, not "Damaged"' in told


def test_a_loose_word_for_a_type_leaves_the_catalogues_and_a_contrary_one_is_told():
    roster = read(
        "Unit,Type,Tons,BV,Cost,Troopers,Tech base\n"
        "Pinto Attack VTOL,Vehicle,,,,,\n"
        "Elemental Battle Armor [Laser](Sqd5),Infantry,,,,,\n"
        "Atlas AS7-D,Assault,,,,1,\n"
        "Dart,ASF,30,500,900000,,IS\n"
        "Imps,BA,4,200,900000,4,IS\n"
        "Wasp WSP-1A,Tank,,,,,\n"
    )
    designs = [row.unit.design for row in roster.rows]
    assert [it.type for it in designs] == [
        "vtol",
        "battle-armor",
        "mech",
        "fighter",
        "battle-armor",
        "vehicle",
    ]
    assert designs[2].troopers == 0
    assert roster.warnings == (
        'Line 4: "Assault" is not a type of unit, so the Atlas AS7-D keeps its own.',
        "Line 7: the Wasp WSP-1A's type is taken as vehicle; the catalogue has mech.",
    )


def test_a_heading_that_means_something_else_is_an_unknown_column():
    roster = read("Mech,Weight,Pilot,Level,Experience,Skills\nAtlas AS7-D,Assault,Ada,Elite,Veteran,G2/P3\n")
    [row] = roster.rows
    assert (row.unit.design.tons, row.pilot.gunnery, row.pilot.piloting) == (100, 2, 3)
    assert roster.warnings == ("These columns were not read: Weight, Level, Experience.",)


def test_words_for_nothing_are_not_names():
    roster = read(
        "Unit,Pilot,Skills,Abilities,XP\nAtlas AS7-D,Ada,4/5,None,N/A\nWasp WSP-1A,(vacant),,n/a,\n"
    )
    assert [row.pilot and row.pilot.abilities for row in roster.rows] == [(), None]


def test_a_pilot_with_six_wounds_comes_in_dead(cli):
    Path("r.csv").write_text("Unit,Pilot,Skills,Wounds\nWasp WSP-1A,Ada,4/5,6\n")
    cli("new a")
    cli("roster import r.csv")
    status = cli.json("status")
    assert (status["units"][0]["pilot"], status["pilots"][0]["status"]) == (None, "dead")


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("r.csv", "Unit,Pilot,Skills,Condition\nOld Wasp,Ada,3/4,minor\nLeopard CV,Bo,4/5,\n"),
        (
            "r.mul",
            unit_list(
                entity("Old Wasp", pilot("Ada"), at(CENTRE, armor=1)), entity("Leopard CV", pilot("Bo"))
            ),
        ),
    ],
)
def test_an_unknown_design_can_be_named_or_left_out(cli, file, text):
    Path(file).write_text(text)
    cli("new a")
    assert "--skip-unknown" in cli.refused(f"roster import {file}")
    named = f"roster import {file} --design 'old wasp = Wasp WSP-1A'"
    assert "Old Wasp" not in cli.refused(named)
    assert "only their pilots join: Leopard CV." in cli.run(f"{named} --skip-unknown").err
    status = cli.json("status")
    assert [(it["design"], it["grade"], it["pilot"]) for it in status["units"]] == [
        ("Wasp WSP-1A", "minor", "Ada")
    ]
    assert [it["name"] for it in status["pilots"]] == ["Ada", "Bo"]


def test_a_sheet_past_the_limit_is_refused_before_its_rows_are_read():
    assert problems("Unit\n" + "Atlus AS7-D\n" * 10_001).endswith("over the limit of 10,000 units in a force")


def test_namesakes_stay_two_people(cli):
    Path("r.csv").write_text("Unit,Pilot,Skills\nWasp WSP-1A,Smith,4/5\nWasp WSP-1A,smith,3/4\n")
    cli("new a")
    cli("roster import r.csv")
    assert [(u["name"], u["pilot"]) for u in cli.json("status")["units"]] == [
        ("Wasp WSP-1A", "Smith"),
        ("Wasp WSP-1A #2", "smith #2"),
    ]


@pytest.mark.parametrize("file", ["out.csv", "out.xlsx"])
def test_an_exported_roster_comes_back_whole_with_its_text_as_text(cli, file):
    cli("demo a.warchest")
    awkward = ["=1+1", "{=A1}", "'@x", '007 & "Q" <é/龍>', "-5"]
    for person, name in zip(cli.json("status")["pilots"], awkward, strict=False):
        cli(["pilot", "edit", person["name"], f"--name={name}"])
    cli("pilot edit 'Crew Farouk' --status missing")
    cli("pilot edit 'Crew Mbeki' --status dead")
    cli(f"roster export {file}")
    cli("new b --rules taharqa")
    cli(f"roster import {file} --file b.warchest")
    before, after = (cli.json(f"status --file {name}.warchest") for name in "ab")
    assert after["units"] == before["units"]
    no_battles = {"honours": [], "victims": []}  # a spreadsheet holds none
    assert sorted(after["pilots"], key=str) == sorted((it | no_battles for it in before["pilots"]), key=str)


def test_the_ledger_in_both_formats(cli):
    cli("new a --wp 100 --sp-per-wp 3")
    for line in "convert 10", "convert 1", "undo", "adjust --wp -5 --why =SUM(A1)":
        cli(line)
    cli("ledger export l.csv")
    cli("ledger export l.xlsx")
    rows = list(csv.reader(Path("l.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [row[2:] for row in rows[2:]] == [
        ["Converted to SP", "-10", "30", "0", "90", "30", "0"],
        ["'=SUM(A1)", "-5", "0", "0", "85", "30", "0"],
    ]
    assert CalamineWorkbook.from_path("l.xlsx").get_sheet_by_index(0).to_python()[-1][2:] == [
        "=SUM(A1)",
        -5,
        0,
        0,
        85,
        30,
        0,
    ]
    assert ".csv or .xlsx" in cli.refused("ledger export a.warchest")


CELLS = st.sampled_from(
    [
        "",
        "4/5",
        "9/9",
        "-1",
        "1e99",
        "7,5",
        "Atlas AS7-D",
        "infantry",
        "yes",
        "\x07",
        "0",
        "3",
        '"',
        "x" * 300,
    ]
)


@given(st.lists(st.lists(CELLS, max_size=13), max_size=4))
def test_any_table_gives_a_roster_or_a_clear_error(rows):
    with suppress(BadInput):
        assert read("\n".join([CLEAN.splitlines()[0], *map(",".join, rows)])).rows
