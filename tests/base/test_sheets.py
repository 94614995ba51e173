from datetime import date
from fractions import Fraction
from functools import partial
from io import BytesIO
from zipfile import ZipFile

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from tests.catalog.files import text_file, workbook
from warchest.base import archives
from warchest.base.errors import BadInput
from warchest.base.files import Document
from warchest.base.sheets import read_sheet

COLUMNS = {"design": ["unit", "mech"], "tons": [], "cost": ["price in C-bills"], "skills": []}
CLEAN = 'Unit,Tons,Cost\nBüffel,2.5,1234567\n"Kite, Red",75,2000\n'
EXPECTED = [("Büffel", Fraction(5, 2), 1_234_567), ("Kite, Red", 75, 2000)]


def read(document):
    sheet = read_sheet(document, COLUMNS)
    rows = [(row["design"].text, row["tons"].number(), row["cost"].whole()) for row in sheet.rows()]
    sheet.check()
    return rows


def problems(document):
    with pytest.raises(BadInput) as refusal:
        read(document)
    return [str(problem) for problem in refusal.value.problems]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",,\n,,,,\n\n"),
        CLEAN.replace("Unit,Tons,Cost", " 'MECH ,tons, Price in C-Bills"),
        "Our company; as of May\n\n" + CLEAN,
        CLEAN + "Total,77.5,1236567\n",
        CLEAN.replace('"Kite', 'Unit,Tons,Cost\n"Kite'),
        'Unit, Tons, Cost\nBüffel, 2.5, "$1,234,567"\n"Kite, Red", 75.0, "2,000" \n',
        "Unit;Tons;Cost\nBüffel;2,5;1.234.567\nKite, Red;75;2.000\n",
        "sep=;\nUnit;Tons;Cost\nBüffel;2,50;1\u202f234\u202f567 €\nKite, Red;75;2\u00a0000\n",
        "Unit\tTons\tCost\nBüffel\t2.5\t1'234'567\nKite, Red\t7.5E+01\t2000.00\n",
        "Cost|Unit|Tons\n1234567|Büffel|2.5\n2000|Kite, Red|７５\n",
    ],
)
def test_text_as_people_save_it(text):
    assert read(Document("roster.csv", text.encode())) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_usual_encodings(encoding):
    assert read(Document("roster.csv", CLEAN.encode(encoding))) == EXPECTED


def test_a_named_code_page():
    assert read(Document("roster.csv", "Unit\nАтлас\n".encode("cp1251"), "cp1251"))[0][0] == "Атлас"


def test_one_column_is_never_split():
    assert read(text_file("Unit", "Jump Platoon, Taurian"))[0][0] == "Jump Platoon, Taurian"


def test_a_workbook_with_a_cover_a_title_and_numbers_for_names():
    table = [
        ["Roster"],
        [],
        ["", "Unit", "Tons", "Cost"],
        ["", 2, 4.999, "1,500"],
        ["", "'=1", 0.1 + 0.2, 4.0],
    ]
    assert read(workbook(Cover=[["Our unit"]], Roster=table)) == [
        ("2", Fraction(4999, 1000), 1500),
        ("'=1", Fraction(3, 10), 4),
    ]


def test_a_second_table_in_a_workbook_is_mentioned():
    sheet = read_sheet(workbook(Alpha=[["Unit"], ["A"]], Bravo=[["Unit"], ["B"]]), COLUMNS)
    assert [row["design"].text for row in sheet.rows()] == ["A"]
    assert sheet.warnings == ["Only the worksheet Alpha was read, not Bravo."]


def test_unknown_and_repeated_columns_are_named_and_the_first_is_used():
    sheet = read_sheet(text_file("Unit,Paint,Unit", "A,red,B"), COLUMNS)
    assert (sheet.unknown, "design" in sheet, "tons" in sheet) == (["Paint", "Unit"], True, False)
    assert [row["design"].text for row in sheet.rows()] == ["A"]


@pytest.mark.parametrize(
    ("document", "place"),
    [
        (workbook(Roster=[["Unit", "Skills"], ["A", date(2026, 4, 5)]]), "cell B2 (Skills)"),
        (text_file("Unit,Skills", "A,05-Apr"), "line 2, Skills"),
        (text_file("Unit,Skills", "A,4/5/2026"), "line 2, Skills"),
    ],
)
def test_skills_turned_into_a_date_can_be_told(document, place):
    cell = next(read_sheet(document, COLUMNS).rows())["skills"]
    assert (cell.is_date, cell.place) == (True, place)


def test_skills_left_alone_are_no_date():
    assert not next(read_sheet(text_file("Unit,Skills", "A,4/5"), COLUMNS).rows())["skills"].is_date


@pytest.mark.parametrize(
    ("rows", "tons", "cost"),
    [
        (["A;1,500;", "B;2,5;"], Fraction(3, 2), None),
        (["A;1,500;", "B;;1,000,000"], 1500, None),
        (["A;;1.897"], None, 1897),
        (["A;;2.000", "B;;1.897"], None, 2000),
        (["A;0,125;"], Fraction(1, 8), None),
    ],
)
def test_the_rest_of_the_sheet_explains_a_mark(rows, tons, cost):
    assert read(text_file("Unit;Tons;Cost", *rows))[0] == ("A", tons, cost)


def test_a_name_that_looks_like_a_number_explains_nothing():
    assert read(text_file("Unit,Tons,Cost", '"1,1",1.125,5')) == [("1,1", Fraction(9, 8), 5)]


def test_an_ambiguous_number_is_never_guessed():
    assert problems(text_file("Unit;Tons;Cost", "A;1,500;", "B;;2.000")) == [
        'line 2, Tons: "1,500" could be 1.5 or 1500. Write it without a thousands mark.',
        'line 3, Cost: "2.000" could be 2 or 2000. Write it without a thousands mark.',
    ]


def test_every_problem_is_listed_with_its_place():
    rows = ["A,heavy,2.5", "", '"B\nB",1,1.88913E+07', "C,1,1,000", "D,2026-04-05,1"]
    assert [problem[:36] for problem in problems(text_file("Unit,Tons,Cost", *rows))] == [
        "line 2, Tons: should be a number of ",
        "line 2, Cost: should be a whole numb",
        "line 4, Cost: has been rounded to 1.",
        "line 6: has more cells than the head",
        "line 7, Tons: has turned into a date",
    ]


def test_flags():
    sheet = read_sheet(text_file("Unit", "TRUE", "1.0", "No", "0,0", "-", "-1"), COLUMNS)
    assert [row["design"].flag() for row in sheet.rows()] == [True, True, False, False, None, None]
    assert [problem.place for problem in sheet.problems] == ["line 7, Unit"]


def test_a_quotation_mark_is_text_between_pipes_but_must_be_closed_between_commas():
    assert read(text_file("Unit|Tons", '"Big" Al|5'))[0][0] == '"Big" Al'
    assert problems(text_file("Unit,Tons", "A,1", '"B,2', "C,3"))[0].startswith(
        "line 3: has a quotation mark"
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"A,1\nB,2\n", "has no header row"),
        (workbook(Roster=[["Unit"]]).data[:-200], "is damaged, cut short"),
        (b"\xd0\xcf\x11\xe0 and no more", "is not a workbook"),
    ],
)
def test_files_that_hold_no_table(data, cause):
    assert problems(Document("roster", data))[0].startswith(cause)


def test_a_zip_that_is_no_workbook():
    saved = BytesIO()
    with ZipFile(saved, "w") as archive:
        archive.writestr("roster.csv", CLEAN)
    assert problems(Document("roster.zip", saved.getvalue())) == ["is not a workbook, or is damaged"]


@pytest.mark.parametrize(("limit", "cause"), [("files", "files in"), ("size", "unpacked")])
def test_a_workbook_keeps_to_the_limits_on_archives(monkeypatch, limit, cause):
    monkeypatch.setattr(archives, "ArchiveBudget", partial(archives.ArchiveBudget, **{limit: 3}))
    assert cause in problems(workbook(Roster=[["Unit"]]))[0]


def test_a_stray_cell_far_away_is_refused_before_it_is_laid_out():
    saved = BytesIO()
    with xlsxwriter.Workbook(saved, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "Unit")
        sheet.write("ZZ9000", "oops")
    assert problems(Document("roster.xlsx", saved.getvalue()))[0].startswith(
        "reaches column ZZ and row 9,000"
    )


@given(st.integers(0, 10**12), st.integers(0, 99), st.sampled_from([",.", ".,", " ,", "'."]))
def test_any_amount_in_any_style_reads_back(units, cents, marks):
    typed = f"{units:,}".replace(",", marks[0]) + f"{marks[1]}{cents:02}"
    assert read(text_file("Unit;Tons", f"A;{typed}"))[0][1] == units + Fraction(cents, 100)


@pytest.mark.parametrize(
    "text", ["Pilot,Design\n䫠趇堗𦈕,Atlas AS7-D\n", '[[track]]\nname = "蠽㰌瘧踷䄉"\ncost = 100\n']
)
def test_a_short_utf8_file_is_read_as_such_however_rare_its_characters(text):
    assert Document("short.txt", text.encode()).text() == text
