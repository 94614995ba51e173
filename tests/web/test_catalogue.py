"""The Catalogue page. The download is tried only against a server that these tests start."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from warchest.catalog import fetching, load_catalog

UNIT = {"chassis": "Paperweight", "model": "PW-1", "tons": 35, "bv": 700, "cost": 2_500_000, "type": "Mek"}
UNITS = json.dumps({"version": 1, "units": [UNIT | {"techBase": "Inner Sphere"}]}).encode()


@pytest.fixture
def mekbay(site, monkeypatch):
    class Answers(BaseHTTPRequestHandler):
        status, body, size, asked = 200, UNITS, None, 0
        halfway, go_on = threading.Event(), threading.Event()

        def do_GET(self):
            Answers.asked += 1
            self.send_response(self.status)
            self.send_header("Content-Length", str(self.size or len(self.body)))
            self.end_headers()
            self.wfile.write(self.body[:-9])
            self.go_on.wait()
            self.wfile.write(self.body[-9:])

        def log_message(self, *arguments):
            pass

    Answers.go_on.set()
    with HTTPServer(("127.0.0.1", 0), Answers) as server:
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(fetching, "MEKBAY_ADDRESS", f"http://127.0.0.1:{server.server_port}/units.json")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield Answers
        Answers.go_on.set()
        server.shutdown()


def downloaded(gm, site):
    gm.press("/catalogue", "Download", {"accepted": "true"})
    site.download.thread.join()
    return gm.get("/catalogue").words


def test_search_prices_a_design_by_the_rules_in_force(lancers, spectator):
    assert (
        "100 1,897 1,000 SP" in spectator.get("/catalogue?q=atlas as7-d&type=&tech_base=").words
    )  # 10 a ton
    assert spectator.get("/catalogue/suggest?q=as7 atl").json()[0]["name"] == "Atlas AS7-D"


def test_an_upload_is_imported_and_a_bad_one_is_named(campaign, gm):
    assert "units.json" in gm.press("/catalogue", "Import", files={"files": ("units.json", UNITS[:-5])}).words
    assert "Choose a file" in gm.press("/catalogue", "Import").problems["files"]
    assert load_catalog().get("Paperweight PW-1") is None
    assert (
        "Imported 1 design" in gm.press("/catalogue", "Import", files={"files": ("units.json", UNITS)}).words
    )


def test_nothing_is_downloaded_until_the_licence_is_accepted(campaign, gm, site, mekbay, cli):
    assert "NonCommercial" in gm.get("/catalogue").words
    assert "Accept the licence" in gm.press("/catalogue", "Download").words
    assert "NonCommercial" in cli.refused("catalog download")
    assert (mekbay.asked, site.download.thread) == (0, None)
    assert cli.json("catalog download --accept-licence")["imported"] == 1


def test_a_download_shows_its_progress_and_runs_once(campaign, gm, site, mekbay):
    mekbay.body = UNITS + b" " * 1_000_000
    mekbay.go_on.clear()
    site.download.on_news = mekbay.halfway.set
    form = gm.get("/catalogue")
    for _ in range(2):
        gm.press(form, "Download", {"accepted": "true"})
    assert mekbay.halfway.wait(30)
    assert "of 1.0 MB" in gm.get("/catalogue").words
    mekbay.go_on.set()
    site.download.thread.join()
    assert "Imported 1 design" in gm.get("/catalogue").words
    assert (mekbay.asked, load_catalog().find("Paperweight PW-1").bv) == (1, 700)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ({"status": 404}, "the server answered 404"),
        ({"size": 9000}, "was cut short"),
        ({"body": b"<html>Sign in to the shop's Wi-Fi</html>"}, "MekBay's units.json"),
    ],
)
def test_a_failed_download_says_why_and_changes_nothing(campaign, gm, site, mekbay, answer, cause):
    for name, value in answer.items():
        setattr(mekbay, name, value)
    before, words = len(load_catalog()), downloaded(gm, site)
    assert cause in words
    assert "The catalogue is as it was" in words
    assert len(load_catalog()) == before


def test_a_server_that_falls_silent_is_given_up_on(campaign, gm, site, mekbay, monkeypatch):
    monkeypatch.setattr(fetching, "PATIENCE_SECONDS", 0.05)
    mekbay.go_on.clear()
    assert "timed out" in downloaded(gm, site)
