from io import BytesIO
from pathlib import Path

import pytest
import xlsxwriter

from tests.catalog.files import workbook
from tests.megamek.muls import entity, pilot, unit_list
from tests.rosters.hobby import FILES, KELLS, NEED_NO_ANSWER, TOLD, force_of, mustered, take
from warchest import BadInput, Impossible
from warchest.base.files import Document
from warchest.catalog import import_catalog
from warchest.workflows.rosters.spreadsheets import roster_commands

ANSWERS = {"designs": {"Marauder": "Marauder MAD-3R"}, "custom": {"Frankenhawk FH-1X": {"Cost": "4,500,000"}}}
MARAUDERS = Document(
    "more.csv",
    b"chassis,model,tonnage,BV,cost,techBase\nMarauder,MAD-3D,75,1470,6597500,IS\n"
    b"Marauder II,MAD-4A,100,2073,9,IS\n",
)


def units(campaign):
    return list(force_of(campaign).units.values())


def pilots(campaign):
    return list(force_of(campaign).pilots.values())


@pytest.mark.parametrize("file", NEED_NO_ANSWER)
def test_sheets_that_need_no_answer(campaign, file):
    told = take(campaign, FILES / file)
    assert mustered(campaign) == NEED_NO_ANSWER[file]
    assert [words for words in TOLD[file] if words not in told] == []


@pytest.mark.parametrize("file", ["roster-own-headings.xlsx", "roster-mech-type.xlsx"])
def test_a_groups_own_headings_with_a_loose_name_and_a_custom_design(campaign, file):
    with pytest.raises(BadInput) as asked:
        take(campaign, FILES / file)
    marauder, custom = (problem.cause for problem in asked.value.problems)
    assert "Did you mean: Marauder MAD-3R?" in marauder
    assert custom.endswith("it lacks only its Cost.")
    told = take(campaign, FILES / file, **ANSWERS)
    assert mustered(campaign) == KELLS
    design = units(campaign)[4].design
    assert (design.tons, design.bv, design.cost) == (55, 1310, 4_500_000)
    for words in "not read: Notes.", "Status as Condition", "is a total", "stands above":
        assert words in told


def test_short_names_take_their_designs_type_and_tech_base(campaign):
    take(campaign, FILES / "roster-short-names.xlsx", custom={"Warhammer": {}})
    assert [
        (it.design.chassis[:9], it.design.model, it.design.type, it.design.tech_base)
        for it in units(campaign)
    ] == [
        ("Mad Cat (", "Prime", "mech", "clan"),
        ("Warhammer", "", "mech", "inner-sphere"),
        ("Elemental", "[Laser](Sqd5)", "battle-armor", "clan"),
        ("Manticore", "", "vehicle", "inner-sphere"),
    ]


def test_the_design_that_fits_comes_first_and_each_bv_is_a_question(campaign):
    import_catalog([MARAUDERS])
    sheet = "Unit,Tons,BV\nMarauder,75,1470\nMarauder,100,2073\nMarauder,75,1363\n"
    with pytest.raises(BadInput) as asked:
        take(campaign, sheet)
    best = {name: nearest[0] for name, nearest in asked.value.nearest.items()}
    assert best == {
        "Marauder (BV 1470)": "Marauder MAD-3D",
        "Marauder (BV 2073)": "Marauder II MAD-4A",
        "Marauder (BV 1363)": "Marauder MAD-3R",
    }
    take(campaign, sheet, designs=best)
    assert [unit.design.name for unit in units(campaign)] == list(best.values())


def test_a_loose_name_that_nothing_fits_stays_a_design_of_ones_own(campaign):
    told = take(campaign, "Unit,Tons,BV,Cost\nMarauder,75,1500,7000000\n")
    assert units(campaign)[0].design.name == "Marauder"
    assert "of your own design; did you mean the Marauder MAD-3R?" in told


def test_the_code_page_is_named_and_can_be_chosen(campaign):
    told = take(campaign, FILES / "roster-windows-1250.csv")
    assert 'read as Windows-1252. If "£ukasz"' in told
    assert "Windows-1252" not in take(campaign, FILES / "roster-windows-1250.csv", encoding="cp1250")
    assert [it.name for it in pilots(campaign)][2:] == ["Łukasz Wójcik", "Paweł Dąbrowski"]


@pytest.mark.parametrize(
    ("cell", "lance"),
    [
        *((it, it) for it in ("Fire Lance", "Lance 2", "Alpha Star", "1st Company (Kell)", "Reserves")),
        ("--- Recon Lance ---", "Recon Lance"),
        ("Lance B:", "Lance B"),
        *((it, "") for it in ("Lance Murdock", "Star Colonel Ward", "Ada Starling")),
    ],
)
def test_a_lone_cell_is_a_heading_only_if_it_names_a_formation(campaign, cell, lance):
    take(campaign, f"Pilot,Mech,Skills\n{cell},,\nBo,Wasp WSP-1A,4/5\n")
    assert units(campaign)[0].lance == lance
    assert [it.name for it in pilots(campaign)] == (["Bo"] if lance else [cell, "Bo"])


def test_subtotals_and_headings_with_figures_beside_them(campaign):
    take(
        campaign,
        "Pilot,Mech,BV\nFire Lance,,384\nBo,Wasp WSP-1A,384\nLance total,,384\n,Night Star total,384\n",
    )
    assert mustered(campaign) == [("Wasp WSP-1A", "Fire Lance", "", "intact", "Bo", "4/5", 0, 0)]


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ("Unit,,Pilot\nWasp WSP-1A,red,Bo", "not read: column B."),
        ("Unit,Notes\nWasp WSP-1A,\n,Paint these", 'Line 3, "Paint these", names neither'),
        ("Unit,XP\nWasp WSP-1A,4", "it has no pilot, so these are not kept: XP (4)"),
        ("Unit,Pilot,Lance\n,Bo,Fire", "Bo has no unit, so these are not kept: Lance (Fire)"),
        ("Unit,Chassis,Model\nAnvil,Wasp,WSP-1A", "not read: Unit."),
        ("Unit,G,P,Skills\nWasp WSP-1A,3,4,4/5", 'taken as 3/4, and not "4/5"'),
        ("Unit,Pilot\nWasp WSP-1A,Bo\nUnit,Pilot\nWasp WSP-1A,Bo", "repeats the headings"),
        ("Unit,Pilot\nWasp WSP-1A,Bo\nWasp WSP-1A,Bo", "this one is Bo #2"),
        ("Unit,Lance\nWasp WSP-1A,Fire\nWasp WSP-1A,", "A blank Lance means none"),
        ("Unit,Skills（G/P）\nWasp WSP-1A,3/4", "Skills（G/P） as Skills"),
        ("Unit,Cost (SP),Move\nWasp WSP-1A,20,6/9", "not read: Cost (SP), Move."),
    ],
)
def test_nothing_is_dropped_without_a_word(campaign, sheet, words):
    assert words in take(campaign, sheet)


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ("Unit,Status\nWasp WSP-1A,Damaged\nWasp WSP-1A,OK", "Line 2, Status is passed over"),
        ("Unit,Pilot,Exp\nWasp WSP-1A,Bo,3 (spent 2)", "Line 2, Exp is passed over"),
        ("Unit,Skills (G/P)\nWasp WSP-1A,9/9", "Line 2, Skills (G/P) is passed over"),
        ("Unit,GS\nWasp WSP-1A,4", "is missing, though the other skill is given"),
        ("Unit,Name,Commander\nWasp WSP-1A,Bo,Major Kell", "Line 2, Commander is passed over"),
        ("Unit,Mass,Stored\nWasp WSP-1A,0,?", "Line 2, Stored is passed over"),
        ("Unit,Never sell\nWasp WSP-1A,perhaps", "Line 2, Never sell is passed over"),
    ],
)
def test_a_guess_at_a_column_never_stops_an_import(campaign, sheet, words):
    assert words in take(campaign, sheet)
    assert units(campaign)[0].design.name == "Wasp WSP-1A"


def test_a_column_that_the_gm_has_named_is_held_to_its_meaning(campaign):
    with pytest.raises(BadInput, match="line 2, Status: should be one of intact"):
        take(campaign, "Unit,Status\nWasp WSP-1A,Damaged", columns={"Status": "Condition"})


def test_a_status_column_may_be_the_pilots(campaign):
    take(campaign, "Unit,Pilot,Status\nWasp WSP-1A,Bo,MIA\nWasp WSP-1A,Al,OK")
    assert [it.status for it in pilots(campaign)] == ["missing", "active"]


def test_merged_pilots_two_rows_of_headings_and_errors_in_a_workbook(campaign):
    saved = BytesIO()
    with xlsxwriter.Workbook(saved, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for place, text in ("A1:A2", "Pilot"), ("B1:B2", "Mech"), ("C1:D1", "Skills"), ("A3:A4", "Bo"):
            sheet.merge_range(place, text)
        sheet.write_row("C2", ["G", "P", "XP"])
        sheet.write_row("B3", ["Wasp WSP-1A", 3, 4])
        sheet.write_formula("E3", "=1/0", value="#DIV/0!")
        sheet.write("B4", "Atlas AS7-D")
    told = take(campaign, Document("r.xlsx", saved.getvalue()))
    assert [(it.name, it.skills) for it in pilots(campaign)] == [("Bo", "3/4")]
    assert [bool(it.pilot) for it in units(campaign)] == [True, False]
    assert "Bo has the unit above" in told
    assert "count as blank: E3." in told


def test_a_worksheet_and_a_sheet_with_no_headings_can_be_chosen(campaign):
    book = workbook(
        Old=[["Unit"], ["Atlas AS7-D"]], New=[["Bo", "Wasp WSP-1A", "3/4"], ["Al", "Zeus ZEU-6S", "4/4"]]
    )
    take(campaign, book, worksheet="new", header_row=0, columns={"column A": "Pilot", "Column C": "Skills"})
    assert [(row[0], *row[4:6]) for row in mustered(campaign)] == [
        ("Wasp WSP-1A", "Bo", "3/4"),
        ("Zeus ZEU-6S", "Al", "4/4"),
    ]


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ({"columns": {"Paint": "Player"}}, 'no column headed "Paint"'),
        ({"columns": {"Pilot": "Playr"}}, "Did you mean: Player"),
        ({"columns": {"Pilot": "Lance", "Unit": "Lance"}}, "cannot both be Lance"),
        ({"rows": {9: "skip"}}, "line 9: is empty"),
        ({"rows": {2: "maybe"}}, 'but not "maybe"'),
        ({"cells": {2: {"XP": "lots"}}}, "line 2, xp: should be a number"),
        ({"worksheet": "Two"}, 'no worksheet called "Two"'),
        ({"header_row": 7}, "no headings in row 7"),
    ],
)
def test_an_answer_that_fits_nothing_is_refused(campaign, answers, cause):
    with pytest.raises((BadInput, Impossible), match=cause):
        take(campaign, "Unit,Pilot\nWasp WSP-1A,Bo", **answers)
    assert not units(campaign)


def test_a_custom_design_in_a_mul(campaign):
    mul = Document("r.mul", unit_list(entity("Zed Z-1", pilot("Bo"))).encode())
    with pytest.raises(BadInput, match="lacks its BV and Cost"):
        take(campaign, mul, custom={"Zed Z-1": {"Tons": 50}})
    take(campaign, mul, custom={"Zed Z-1": {"Tons": 50, "BV": 900, "Cost": 4_000_000, "Tech base": "Clan"}})
    assert [(it.design.name, it.design.bv, it.design.tech_base) for it in units(campaign)] == [
        ("Zed Z-1", 900, "clan")
    ]


def test_steering_from_the_command_line(cli):
    Path("r.csv").write_text(
        "Gerät;Wer;Können;Zustand;Notiz\nDie Ersten;;;;\nZed;Bo;3/4;kaputt;x\n"
        "Wasp WSP-1A;Al;4/5;;\nLeopard;Cy;4/4;;\n",
        encoding="utf-8",
    )
    cli("new a")
    line = (
        "roster import r.csv --column Gerät=Design --column wer=Pilot --column Können=Skills "
        "--column Notiz= --column Zustand=Condition --row 2=heading --row 4=skip "
        "--cell 3:Condition=heavy --leave-out Leopard "
        "--custom Zed:Tons=50 --custom Zed:BV=900 --custom Zed:Cost=4000000"
    )
    shown = " ".join(cli(f"{line} --dry-run").split())
    assert "Lance Die Ersten; Condition heavy; Pilot Bo; Gunnery 3; Piloting 4; XP 0" in shown
    assert "Notiz" not in cli.run(line).err
    status = cli.json("status")
    assert [(it["design"], it["lance"], it["grade"]) for it in status["units"]] == [
        ("Zed", "Die Ersten", "heavy")
    ]
    assert [it["name"] for it in status["pilots"]] == ["Bo", "Cy"]
    assert "already agrees with the file" in cli(f"{line} --update")
    for flag in "--column Wer", "--row x=skip", "--row 2=drop", "--cell Condition=heavy":
        assert "should" in cli.refused(f"roster import r.csv {flag}", 2)


def test_a_mekbay_force_sheet_leaves_a_mixed_design_mixed(campaign):
    import_catalog([Document("c.csv", b"chassis,model,tonnage,BV,cost,techBase\nZed,Z-1,50,900,4000,Mixed")])
    take(campaign, "chassis,model,type,subtype,techBase\nZed,Z-1,Mek,BattleMek,Inner Sphere")
    assert units(campaign)[0].design.tech_base == "mixed"


@pytest.mark.parametrize(
    ("heading", "cell"), [("Edge", "9"), ("Command", "12"), ("Abilities", "Dodge Maneuver; Dodge Maneuver")]
)
def test_what_the_rules_refuse_of_a_guessed_pilot_is_passed_over_with_a_word(campaign, heading, cell):
    sheet = Document("roster.csv", f"Unit,Driver,{heading}\nWasp WSP-1A,Bo,{cell}\n".encode())
    commands, warnings = roster_commands(campaign, sheet)
    campaign.do(*commands)
    assert [pilot["name"] for pilot in campaign.status()["pilots"]] == ["Bo"]
    assert any(heading in warning and "passed over" in warning for warning in warnings)
