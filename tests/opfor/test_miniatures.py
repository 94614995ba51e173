from collections import Counter
from contextlib import suppress

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from tests.rosters.hobby import FILES
from warchest import BadInput, Impossible, roll_opfor
from warchest.base.files import Document
from warchest.exchange.miniature_lists import parse_miniatures, read_miniatures
from warchest.opfor.miniatures import as_text, save_miniatures

OWNED = [("Atlas", 2), ("Phoenix Hawk", 1), ("Büffel", 3)]


@pytest.mark.parametrize(
    "saved",
    [
        "2 Atlas\nPhoenix Hawk\n3x Büffel".encode(),
        "# Shelf\r\nAtlas x2\r\n\r\nPhoenix  Hawk: 1\r\nBüffel × 3\r\n".encode("utf-8-sig"),
        'Atlas,2\n"Phoenix Hawk",\nBüffel,3'.encode("cp1252"),
        "Atlas\t2\nPhoenix Hawk\t\nBüffel\t3".encode("utf-16"),
        "My shelf;;\n\nQTY;Painted;MINIATURE\n2,0;yes;Atlas\n;no;Phoenix Hawk\n;;\n3;no;Büffel".encode(),
    ],
)
def test_a_list_as_people_keep_it(saved):
    assert read_miniatures(Document("shelf.csv", saved)).owned == OWNED


@pytest.mark.parametrize("header", [[], [("Chassis", "Quantity")]])
def test_a_workbook(tmp_path, header):
    with xlsxwriter.Workbook(tmp_path / "shelf.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([*header, *OWNED]):
            sheet.write_row(number, 1, row)
    assert read_miniatures(Document.read(tmp_path / "shelf.xlsx")).owned == OWNED


@pytest.mark.parametrize(
    ("saved", "cause"),
    [(b"", "lists no miniatures"), (b"Chassis,Qty", "lists no miniatures"), (b"Qty\n2", "headed Chassis")],
)
def test_a_file_with_no_names_is_refused(saved, cause):
    with pytest.raises(BadInput, match=cause):
        read_miniatures(Document("shelf.csv", saved))


def test_every_bad_number_is_named():
    with pytest.raises(BadInput, match=r"(?s)line 1: needs a whole number.*line 3"):
        parse_miniatures(["1.5 Atlas", "Wasp", "Locust x-1"])


@given(st.binary(max_size=100) | st.text('Atlas x×,;:\t\n"12.-#²', max_size=40).map(str.encode))
def test_any_file_gives_a_list_or_a_clear_error(data):
    with suppress(BadInput):
        assert all(name and count >= 0 for name, count in read_miniatures(Document("shelf.txt", data)).owned)


def test_the_saved_list_reads_back():
    owned = [*OWNED, ("X-Ray x2", 1), ("2 Fast", 4)]
    assert parse_miniatures(as_text(owned).splitlines()) == owned


def test_a_force_never_needs_more_figures_than_are_owned(builder):
    owned = {"Atlas": 1, "Mad Cat (Timber Wolf)": 1, "Locust": 3, "Griffin": 2, "Vedette Medium Tank": 2}
    save_miniatures(
        [("atlas as7-d", 1), ("Timber Wolf", 1), ("Locust", 1), ("Locust", 2), *list(owned.items())[3:]]
    )
    bench = builder()
    for budget in range(1000, 12000, 370):
        bench.roll(budget=budget, miniatures=True, seed=str(budget))
        assert Counter(slot.design.chassis for slot in bench.lineup.slots) <= Counter(owned)
    # The whole shelf: 1,897 + 2,737 + 3 × 432 + 2 × 1,272 + 2 × 475.
    assert (bench.summary.total, len(bench.summary.rows)) == (9424, 9)
    assert "It has 2 × Atlas, and you own 1." in bench.add("Atlas AS7-D").summary.warnings


def test_on_the_command_line(cli, tmp_path):
    with pytest.raises(Impossible, match="No miniature"):
        roll_opfor(budget=5000, miniatures=True)
    (tmp_path / "shelf.txt").write_text("2 Atlas\nMaruader")
    assert "Did you mean: Marauder" in cli("miniatures import shelf.txt")
    assert cli.json('miniatures add Atlas "Wasp x2"')["miniatures"] == {"Atlas": 3, "Wasp": 2}
    assert cli.json('miniatures set "4 Wasp"') == {"miniatures": {"Wasp": 4}, "warnings": []}
    assert cli.json("opfor roll --budget 1200 --miniatures")["total"] == 3 * 384


@pytest.mark.parametrize("heading", ["Copies", "#", "No."])
def test_other_headings_for_how_many(cli, tmp_path, heading):
    sheet = (FILES / "miniatures-copies.csv").read_text().replace("Copies", heading)
    (tmp_path / "shelf.csv").write_text(sheet)
    assert cli.json("miniatures import shelf.csv")["miniatures"] == {"Atlas": 2, "Locust": 4}


@pytest.mark.parametrize(
    "sheet", ["No.,Mini\n1,Atlas\n2,Wasp\n3,Zeus", "No.,Mini\n20-800,Atlas\n7,Wasp\n9,Zeus"]
)
def test_a_column_that_is_no_quantity_is_named(sheet):
    listed = read_miniatures(Document("shelf.csv", sheet.encode()))
    assert listed == ([("Atlas", 1), ("Wasp", 1), ("Zeus", 1)], ("These columns were not read: No..",))


def test_a_count_in_brackets_or_after_a_dash():
    lines = ["Atlas (2)", "Locust - 3", "Wasp (x4)", "Warrior H-7", "Partisan (3058)"]
    assert parse_miniatures(lines) == [
        ("Atlas", 2),
        ("Locust", 3),
        ("Wasp", 4),
        *((it, 1) for it in lines[3:]),
    ]


def test_one_odd_cell_under_copies_leaves_the_others():
    listed = read_miniatures(Document("shelf.csv", b"Chassis,Copies\nAtlas,a few\nLocust,4"))
    assert listed == ([("Atlas", 1), ("Locust", 4)], ('Line 2: "a few" is taken as 1.',))
