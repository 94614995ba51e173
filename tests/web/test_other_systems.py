"""What Windows and macOS do differently, by stand-ins that work anywhere."""

import io
import mimetypes
import sys

import pytest

from warchest import Campaign, command
from warchest.cli.main import main
from warchest.web import campaign_files


def test_scripts_are_served_as_scripts_whatever_the_registry_says(request):
    mimetypes.add_type("text/plain", ".js")
    answer = request.getfixturevalue("gm").get("/static/warchest.js")
    assert answer.headers["content-type"].startswith("text/javascript")


@pytest.mark.parametrize(
    ("name", "stem"),
    [("Con", "_Con"), ("aux. force", "_aux. force"), ("Convoy", "Convoy"), ("A: B?", "A_ B_")],
)
def test_a_campaign_gets_a_name_that_windows_can_save(tmp_path, name, stem):
    assert campaign_files.free_path(tmp_path, name).name == f"{stem}.warchest"


def test_a_path_is_never_read_as_part_of_an_address(tmp_path):
    path = tmp_path / "100%41 #2 & Zoë.warchest"
    Campaign.create(path, command("chaos.force-found", name="Lancers")).close()
    assert list(tmp_path.iterdir()) == [path]
    with Campaign.open(path) as campaign:
        assert campaign.status()["force"] == "Lancers"


def test_the_hidden_twin_on_a_usb_stick_is_no_second_campaign(cli, tmp_path):
    cli("new ours")
    (tmp_path / "._ours.warchest").write_bytes(b"\0\5\26\7")
    assert cli.json("status")["wp"] == 1000
    assert [path.name for path in campaign_files.campaigns(tmp_path)] == ["ours.warchest"]


def test_names_survive_output_that_is_sent_to_a_file(cli, monkeypatch):
    cli("new ours")
    monkeypatch.setattr(sys, "stdout", file := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    main(["pilot", "add", "Zoë 戦士", "--gunnery", "4", "--piloting", "5"])
    file.flush()
    assert "Zoë 戦士".encode() in file.buffer.getvalue()
