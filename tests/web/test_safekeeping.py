"""What the GM and players see when the campaign's file is swapped, damaged or gone."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from warchest import Campaign, command

BANNER = "Another copy has taken this campaign's place"


def pay(wp):
    return {"command": {"kind": "chaos.adjust", "wp": wp, "why": f"Payment {wp}"}}


@pytest.fixture
def laptop(lancers, tmp_path_factory):
    """A copy that was played on elsewhere, where the force gained 20 WP."""
    path = shutil.copyfile(lancers.path, tmp_path_factory.mktemp("laptop") / "test.warchest")
    with Campaign.open(path) as elsewhere:
        elsewhere.do(command("chaos.adjust", wp=20, why="Elsewhere"))
    return path


@pytest.fixture
def forked(lancers, laptop, gm):
    assert gm.post("/api/commands", json=pay(1)).status_code == 200
    shutil.copyfile(laptop, lancers.path)


def wp(client):
    return client.get("/api/status").json()["wp"]


def test_only_the_gm_is_told_of_a_fork_on_every_page_until_it_is_put_away(forked, gm, player):
    assert [BANNER in gm.get(page).words for page in ("/", "/roster", "/journal")] == [True] * 3
    assert (BANNER in player.get("/").words, wp(player)) == (False, 1020)
    assert player.post("/safekeeping/understood", data={"swap": 1}).status_code == 403
    assert BANNER not in gm.press("/roster", "Go on in this one").words
    assert (gm.post("/api/commands", json=pay(300)).status_code, wp(gm)) == (200, 1320)
    assert "Kept" in gm.get("/safekeeping").words


def test_the_first_order_after_a_fork_is_stopped_and_the_gm_is_still_told(forked, gm):
    stopped = gm.post("/api/commands", json=pay(300))
    assert (stopped.status_code, "played on elsewhere" in stopped.json()["message"]) == (409, True)
    assert (wp(gm), BANNER in gm.get("/").words) == (1020, True)


def test_the_gm_goes_back_to_the_rescued_line_and_the_other_stays(forked, lancers, gm):
    gm.press("/", "Go back to mine")
    assert (wp(gm), lancers.status()["wp"]) == (1001, 1020)


def test_a_server_that_has_written_nothing_rescues_what_it_showed(site, lancers, laptop, gm):
    older = lancers.path.read_bytes()
    site.close()
    site.open(shutil.copyfile(laptop, lancers.path))
    lancers.path.write_bytes(older)
    assert "an older copy" in gm.get("/").words
    gm.press("/", "Go back to mine")
    assert wp(gm) == 1020


def test_when_the_file_is_gone_players_wait_and_the_gm_restores_it_from_start(lancers, gm, player):
    entry = gm.post("/api/commands", json=pay(1)).json()["entry"]
    lancers.path.unlink()
    waiting = player.get("/")
    assert (waiting.status_code, "rescued" in waiting.text) == (503, False)
    assert "What it held is kept in" in gm.get("/roster").words
    gm.press("/start", f"Restore a copy of test at entry {entry}")
    assert wp(gm) == 1001


@pytest.fixture
def damaged(laptop):
    """Of three more payments, the second cannot be read."""
    with Campaign.open(laptop) as campaign:
        _, bad, _ = (campaign.do(command("chaos.adjust", wp=wp, why=f"<b>{wp}")).entry for wp in (1, 2, 4))
    with closing(sqlite3.connect(laptop)) as database, database:
        database.execute("UPDATE step SET effects = '[{' WHERE entry = ?", (bad,))
    return laptop


@pytest.mark.parametrize("way", ["upload", "open", "swapped in"])
def test_a_damaged_file_is_recovered_with_a_list_of_what_follows(lancers, damaged, gm, way):
    before = damaged.read_bytes()
    if way == "upload":
        page = gm.press("/start", "Upload", files={"campaign": ("test.warchest", before)})
    elif way == "open":
        page = gm.press(gm.press("/start", "Open it", {"path": str(damaged)}), "Recover what is sound")
    else:
        shutil.copyfile(damaged, lancers.path)
        page = gm.press("/", "Recover what is sound")
    assert [f"+{wp} WP: <b>{wp}" in page.words for wp in (1, 2, 4)] == [False, True, True]
    assert (wp(gm), damaged.read_bytes()) == (1021, before)


def test_only_a_campaign_is_offered_for_recovery(site, gm):
    (site.folder / "notes.txt").write_text("Not a campaign")
    assert "Recover what is sound" not in gm.press("/start", "Open it", {"path": "notes.txt"}).words
    assert gm.post("/safekeeping/recover", data={"path": "notes.txt"}).status_code == 404
