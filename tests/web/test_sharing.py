"""One server among several people, tabs and campaigns."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from unittest.mock import AsyncMock

import pytest
from starlette.datastructures import Headers

from warchest import command
from warchest.gate import approvals
from warchest.journal import Viewer

BONUS = {"command": {"kind": "chaos.adjust", "wp": 5, "why": "Bonus"}}


def test_a_double_tap_makes_one_campaign(site, client):
    action, fields = client().get("/start/new").html.form("Make the campaign")
    with ThreadPoolExecutor(3) as pool:
        submissions = pool.map(
            lambda gm: gm.post(action, data=fields | {"name": "Once"}), [client() for _ in range(3)]
        )
    assert ["saved as" in answer.words for answer in submissions] == [True] * 3
    assert [path.name for path in site.folder.glob("*.warchest")] == ["Once.warchest"]


def test_a_form_that_is_changed_back_acts_again(lancers, site, gm):
    def send(verb):
        gm.post(f"/seats/{verb}", data={"_once": "key", "name": "Bravo"})
        return [seat.name for seat in site.seats.of(lancers)]

    assert [send("add"), send("revoke"), send("add")] == [["Bravo"], [], ["Bravo"]]


def test_a_form_never_acts_on_a_campaign_opened_since(lancers, site, gm):
    preview = gm.press("/do/chaos.adjust", "Preview", {"wp": "5", "why": "Bonus"})
    other = site.open(Path(shutil.copy(lancers.path, site.folder / "other.warchest")))
    gm.press(preview, "Confirm")
    assert (other.status()["wp"], lancers.status()["wp"]) == (1000, 1005)


def test_a_file_that_cannot_be_written_just_now_is_not_the_requests_fault(lancers, gm):
    lancers.journal.store.query("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(lancers.path, isolation_level=None)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        answer = gm.post("/api/commands", json=BONUS)
    assert (answer.status_code, answer.json()["error"]) == (503, "unavailable")
    assert "locked by another program" in answer.json()["message"]
    assert gm.post("/api/commands", json=BONUS).json()["entry"] == 2


def test_a_campaign_closed_under_a_request_says_so(lancers, gm):
    lancers.close()
    assert "has been closed" in gm.get("/").words


def test_damaged_seats_admit_nobody_and_name_no_path(lancers, gm, home):
    (home / "seats.json").write_bytes(b"{")
    answer = gm.get("/api/status")
    assert (answer.status_code, answer.json()["error"]) == (503, "unavailable")
    assert home.name not in answer.text


@pytest.mark.parametrize("path", ["/api/commands", "/seats/add"])
def test_a_phone_that_drops_out_in_mid_request_is_no_fault(lancers, site, gm, path):
    headers = {
        "host": "localhost",
        "authorization": f"Bearer {site.seats.gm_token}",
        "content-type": "application/x-www-form-urlencoded",
    }
    scope = {"type": "http", "method": "POST", "path": path, "query_string": b""}
    send = AsyncMock()
    gone = AsyncMock(return_value={"type": "http.disconnect"})
    gm.portal.call(gm.app, scope | {"headers": Headers(headers).raw}, gone, send)
    assert send.call_args_list[0].args[0]["status"] == 400


@pytest.mark.parametrize("route", ["/requests/k/approve", "/downtime/requests/k"])
@pytest.mark.parametrize(
    ("change", "caution"),
    [
        ({"grade": "minor"}, "changed since Alpha asked. It was: Repaired Anvil (heavy damage): 300 SP"),
        ({"player": "Bravo"}, "Alpha no longer runs"),
    ],
)
def test_the_gm_is_told_of_a_request_that_has_changed(lancers, gm, route, change, caution):
    approvals.ask(lancers.seen_by(Viewer("player", "Alpha")), [command("chaos.repair", unit="Anvil")], "k")
    lancers.do(command("chaos.unit-edit", unit="Anvil", **change))
    assert caution in gm.post(route, data={"_step": "now"}).words
    assert len(approvals.requests(lancers)) == 1


def test_the_gm_sees_a_modifier_that_a_player_has_asked_for(rolling, gm):
    search = command("chaos.market-search", location=-12)
    approvals.ask(rolling.seen_by(Viewer("player", "Alpha")), [search], "k")
    assert "location: −12" in gm.post("/requests/k/approve").words
