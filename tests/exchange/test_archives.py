from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from warchest.base.errors import BadInput
from warchest.base.files import Document
from warchest.exchange.archives import documents_in


def zipped(files):
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def test_a_folder_is_searched_with_its_zips_and_theirs(tmp_path):
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep" / "A.TXT").write_text("a")
    (tmp_path / "picture.png").write_text("no")
    inner = zipped({"c.txt": "c"})
    (tmp_path / "all.zip").write_bytes(zipped({"x/b.txt": "b", "__MACOSX/x/._b.txt": "no", "in.zip": inner}))
    found = {Path(d.name).relative_to(tmp_path).as_posix(): d.data for d in documents_in(tmp_path, [".txt"])}
    assert found == {"all.zip/x/b.txt": b"b", "all.zip/in.zip/c.txt": b"c", "deep/A.TXT": b"a"}


def test_a_lone_file_is_its_own_answer():
    assert [d.data for d in documents_in(Document("table", b"t"), [".txt"])] == [b"t"]


def test_a_missing_folder_and_a_broken_zip_are_named(tmp_path):
    with pytest.raises(BadInput, match="nowhere: cannot be read"):
        documents_in(tmp_path / "nowhere", [".txt"])
    with pytest.raises(BadInput, match=r"cut\.zip: is damaged"):
        list(documents_in(Document("cut.zip", zipped({"a.txt": "a"})[:-9]), [".txt"]))


def test_zips_inside_a_zip_share_its_limits():
    thousand = zipped(dict.fromkeys(map(str, range(1000)), ""))
    with pytest.raises(BadInput, match="50,000 files"):
        list(documents_in(Document("a.zip", zipped({f"{n}.zip": thousand for n in range(51)})), [".txt"]))


def test_zips_go_only_so_deep():
    data = zipped({"a.txt": "a"})
    for _ in range(8):
        data = zipped({"in.zip": data})
    with pytest.raises(BadInput, match="8 archives inside one another"):
        list(documents_in(Document("a.zip", data), [".txt"]))
