import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from warchest import BadInput
from warchest.base.files import Document
from warchest.exchange.assignment_tables import read_table, read_tables

CLEAN = "Militia ‘Mechs, 3025\nBüffel VTOL,1\n@Salvage,2\nAtlas AS7-D,30\n"
ROWS = (("Büffel VTOL", 1), ("@Salvage", 2), ("Atlas AS7-D", 30))


def read(data):
    return read_table(Document("table.txt", data if isinstance(data, bytes) else data.encode()))


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        "# A licence\n\n  " + CLEAN.replace("\n", "\n\n# note\n"),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        "Militia ‘Mechs, 3025;;\nBüffel VTOL;1;\n@Salvage;2;\nAtlas AS7-D;30;",
        "Militia ‘Mechs, 3025 \nBüffel VTOL , 1,2\n@Salvage\t2\nAtlas  AS7-D,30,rare",
    ],
)
def test_a_table_as_people_save_it(saved):
    assert read(saved)[1:] == ("Militia ‘Mechs, 3025", ROWS, ())


def test_rows_with_bad_weights_are_named_and_left_out():
    table = read("Title\nAtlas AS7-D,2\nWasp WSP-1A,0\nLocust LCT-1V,1.5\nJenner JR7-D\nZeus ZEU-6S,-1\n,4")
    assert table.rows == (("Atlas AS7-D", 2),)
    assert [warning.split(",")[0] for warning in table.warnings] == [f"Line {n}" for n in range(3, 8)]


def test_a_missing_title_is_pointed_out():
    assert "Is the title missing?" in read("Atlas AS7-D,2\nWasp WSP-1A,1").warnings[0]


def test_folders_and_zips_skip_what_is_not_a_table(tmp_path):
    (folder := tmp_path / "rat").mkdir()
    (folder / "readme.txt").write_text("Read me.\nThese are tables.")
    with pytest.raises(BadInput, match="holds no assignment table"):
        read_tables(folder)
    with pytest.raises(BadInput, match="is not an assignment table"):
        read_tables(folder / "readme.txt")
    with zipfile.ZipFile(folder / "rat_default.zip", "w") as archive:
        archive.writestr("Davion/Light.txt", CLEAN)
    tables, [warning] = read_tables(folder)
    assert [(table.path, table.rows) for table in tables] == [("rat/rat_default.zip/Davion/Light.txt", ROWS)]
    assert warning.startswith("rat/readme.txt: is not an assignment table")


def test_every_sample_is_read_row_for_row(samples):
    tables, [warning] = read_tables(samples / "rat")
    assert "EXAMPLE RAT FILE.txt: It has no title and no rows" in warning
    assert len(tables) == len(list((samples / "rat").rglob("*.txt"))) - 1
    for table in tables:
        lines = (samples / table.path).read_text(encoding="utf-8-sig").splitlines()
        title, *rows = (line.strip() for line in lines if line.strip() and line[0] != "#")
        assert table.title == title
        assert table.rows == tuple((row.split(",")[0].strip(), int(row.split(",")[1])) for row in rows)


PIECES = st.sampled_from(
    [",", ";", "\n", "\r", "@", "#", " ", "\t", "0", "7", "9" * 20, "²", "٣", "Atlas", "\0"]
)


@given(st.binary(max_size=200) | st.lists(PIECES | st.text(max_size=3), max_size=40).map("".join))
def test_any_file_gives_a_table_or_a_clear_error(data):
    with suppress(BadInput):
        assert all(row.name and row.weight > 0 for row in read(data).rows)


def test_quotation_marks_come_off_and_a_weight_cut_at_a_comma_is_told():
    table = read(
        '"Light, 3025",\n"Locust LCT-1V",3\nStinger STG-3R,1,000\n"Wasp, 2","1,000"\n'
        '"Zeus ""Leonidas"",4"\nJenner JR7-D;2,5\n"# Panther,9",\n'
    )
    assert table.title == "Light, 3025"
    assert table.rows == (
        ("Locust LCT-1V", 3),
        ("Stinger STG-3R", 1),
        ("Wasp, 2", 1000),
        ('Zeus "Leonidas"', 4),
        ("Jenner JR7-D", 2),
    )
    assert [warning[:6] for warning in table.warnings] == ["Line 3", "Line 6"]
    assert "has a weight of 1, which ends at the comma" in table.warnings[0]
