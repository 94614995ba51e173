"""A folder of campaigns: the host hands them out, and nothing of one reaches another."""

import html
import re
import sqlite3
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest

from tests.web.shop import ORIGIN, shop  # noqa: F401
from tests.web.test_access import ADJUST, crawl, filled, forms_on, readable, routes
from warchest import Campaign
from warchest.base import limits
from warchest.base.errors import Impossible
from warchest.catalog import load_catalog
from warchest.opfor.miniatures import load_miniatures
from warchest.web.addresses import split_place
from warchest.web.calculations import Calculations
from warchest.web.workers import InProcesses, InThread

# ruff: noqa: F811

DESIGNS = b"chassis,model,tons,bv,cost,techBase,type\nZqmule,ZM-1,50,900,3000000,Inner Sphere,Mek\n"


@pytest.fixture
def unrationed(shop, monkeypatch):
    """For tests that ask faster than any person, and start a forecast on most pages."""
    monkeypatch.setattr(limits, "REQUESTS_IN_A_MINUTE", 10**6)
    monkeypatch.setattr(limits, "WRONG_LINKS_IN_A_MINUTE", 10**6)
    shop.site.calculations = Calculations(InThread())


def test_the_host_makes_a_campaign_and_its_gm_takes_the_file_home(shop, tmp_path):
    host = shop.host
    assert host.get("/").url.path == "/start"
    host.press("/start/new", "Make the campaign", {"name": "Tuesday", "pack": "hinterlands"})
    page = host.post("/start/hand-over", data={"path": "Tuesday.warchest"})
    link = re.search(r'value="([^"]+)" aria-label="Link for GM of Tuesday"', page.text)[1]
    assert link.startswith(f"{ORIGIN}/?token=")

    gm = shop.client()
    assert gm.get(link).url == f"{ORIGIN}/c/tuesday/"
    (home := tmp_path / "home.warchest").write_bytes(gm.get("/journal/backup").content)
    with Campaign.open(home) as campaign:
        assert campaign.status()["force"] == "Tuesday"
    assert gm.get("/start").status_code == 403

    files = {"campaign": ("Tuesday.warchest", home.read_bytes())}
    assert "Tuesday #2" in host.press("/start", "Upload", files=files).words


@pytest.mark.parametrize("pack", ["hinterlands", "chaos"])
def test_a_new_league_has_no_force_until_one_joins(shop, pack):
    page = shop.host.press("/start/new?league=1", "Make the campaign", {"name": "Spring", "pack": pack})
    assert "Make an invitation" in page.words
    assert "Invite players" in shop.host.get("/c/spring/").words
    assert shop.site.find("spring").standings() == []


def test_the_host_can_read_their_new_link(shop):
    page = shop.host.press("/start", "New link for the host")
    assert f"token={shop.site.seats.gm_token}" in page.text


def test_every_route_as_every_role_crosses_nothing(shop, unrationed):
    south = shop.site.find("south")
    shop.site.seats.publish(shop.site.find("north"))
    south_gm = shop.client(shop.south["gm"])
    pages, before = crawl(south_gm), (south.revision, shop.site.seats.of(south))
    theirs = {"Zqsouth", south.seed, shop.site.seats.gm_token, str(shop.folder), *shop.south.values()}
    addresses = [address for address in pages if address.startswith("/c/south/")]
    assert len(addresses) > 20
    assert "Zqsouth notes" in "".join(map(readable, pages.values()))

    for role, token in [*shop.north.items(), ("public", None)]:
        client = shop.client(token)
        there = [client.request(it, f"/c/south{filled(path)}", json=ADJUST) for it, path in routes(client)]
        if role == "gm":
            there += [client.get(address) for address in addresses]
            there += [client.post(action, data=fields) for action, fields in forms_on(pages)]
        assert {answer.status_code for answer in there} == {401}, role

        # South's own addresses and ids, tried at the door that is open to this person.
        moved = [split_place(address)[1] for address in addresses if "Zqsouth" not in address] + [
            filled(path) for method, path in routes(client) if method == "GET" and path != "/events"
        ]
        here = [client.get(f"/c/north{path}") for path in dict.fromkeys(moved)]
        hidden = theirs if role == "gm" else {*theirs, "Zqnorth notes", shop.north["gm"]}
        for answer in there + here:
            assert answer.status_code < 500, (role, answer.url)
            assert [it for it in hidden if it in readable(answer)] == [], (role, answer.url)
        if role in ("invited", "public"):
            reached = {split_place(it.url.path)[1].split("/")[1] for it in here if it.status_code == 200}
            assert reached <= {"public", "join" if token else "public"}
    assert (south.revision, shop.site.seats.of(south)) == before


def test_the_public_page_is_shut_until_the_gm_opens_it(shop):
    gm, stranger = shop.client(shop.north["gm"]), shop.client()
    assert stranger.get("/c/north/public").text == stranger.get("/c/nowhere/public").text
    gm.press("/seats", "Open it to the public")
    assert "Zqnorth Lancers" in stranger.get("/c/north/public").words
    assert stranger.get("/c/south/public").status_code == 401
    gm.press("/seats", "Close it to the public")
    assert stranger.get("/c/north/public").status_code == 401


class Watcher:
    """Notes each use of a file or an address that has this word in it. An audit hook cannot be taken off."""

    word, seen = "", []

    @classmethod
    def hear(cls, event, arguments):
        is_use = event in ("open", "os.scandir", "os.listdir", "sqlite3.connect", "urllib.Request")
        if cls.word and is_use and cls.word in str(arguments[0]):
            cls.seen.append(arguments[0])


def test_a_hosted_gm_can_name_no_path_in_any_field(shop, unrationed, tmp_path, monkeypatch):
    (canary := tmp_path / "canary.toml").write_text('extends = "chaos"\ntitle = "Zqcanary"')
    gm = shop.client(shop.north["gm"])
    pages = crawl(gm)
    sys.addaudithook(Watcher.hear)
    monkeypatch.setattr(Watcher, "word", "canary.toml")
    tried, answers = set(), []
    for action, fields in forms_on(pages):
        for name in fields:
            if not name.startswith("_") and (kind := (action, re.sub(r"[\d@.]+", "", name))) not in tried:
                tried.add(kind)
                answers.append(gm.post(action, data=fields | {name: str(canary)}, follow_redirects=False))
    names = {name for address in pages for name in re.findall(r"[?&](\w+)=", html.unescape(address))}
    for name in names - {"force"} | {"pack", "path", "compare"}:
        paths = "/rules", "/odds", "/api/rules", "/safekeeping/backup", "/tracks/write", "/retcon"
        answers += (gm.get(path, params={name: str(canary)}) for path in paths)
    extending = {"pack_file": ("house.toml", f'extends = "{canary.as_posix()}"'.encode())}
    answers.append(gm.post("/rules/pack", files=extending))
    assert len(tried) > 50
    assert Watcher.seen == []
    assert [it.url for it in answers if "Zqcanary" in readable(it) or it.status_code >= 500] == []


def test_what_a_gm_imports_is_for_their_campaign_alone(shop):
    north, south = shop.client(shop.north["gm"]), shop.client(shop.south["gm"])
    assert "Imported 1 design" in north.post("/catalogue/import", files={"files": ("a.csv", DESIGNS)}).words
    north.post("/opfor/miniatures", data={"listed": "7 Locust"})
    buy = {"command": {"kind": "chaos.unit-add", "design": "Zqmule ZM-1"}}
    assert [it.post("/api/preview", json=buy).status_code for it in (north, south)] == [200, 422]
    assert ["7 × Locust" in it.get("/opfor/miniatures").text for it in (north, south)] == [True, False]
    assert (load_catalog().get("Zqmule ZM-1"), load_miniatures()) == (None, [])
    assert north.post("/catalogue/download", data={"accepted": "yes"}).status_code == 403
    assert not shop.site.download.thread


def test_what_the_host_imports_is_under_every_campaigns_own(shop, cli, tmp_path):
    north = shop.client(shop.north["gm"])
    north.post("/catalogue/import", files={"files": ("a.csv", DESIGNS)})
    (tmp_path / "b.csv").write_bytes(DESIGNS.replace(b"Zqmule", b"Zqox"))
    cli(["catalog", "import", tmp_path / "b.csv"])
    found = {it["name"] for q in ("Zqmule", "Zqox") for it in north.get(f"/catalogue/suggest?q={q}").json()}
    assert {"Zqmule ZM-1", "Zqox ZM-1"} <= found


@pytest.mark.parametrize("is_open", [True, False])
def test_a_damaged_campaign_harms_no_other(shop, is_open):
    north, south = shop.client(shop.north["gm"]), shop.client(shop.south["player"])
    if is_open:
        north.get("/roster")
    (shop.folder / "north.warchest").write_bytes(b"ruin" * 2000)
    (shop.folder / "junk.warchest").write_bytes(b"junk")
    page, status = north.get("/roster"), north.get("/api/status")
    assert (page.status_code, status.json()["error"]) == (503, "bad-input" if is_open else "unavailable")
    assert str(shop.folder) not in page.text + status.text
    assert "Zqsouth Anvil" in south.get("/roster").words
    assert "junk Cannot be read" in shop.host.get("/start").words


def test_a_locked_campaign_holds_up_no_other(shop, monkeypatch):
    """More wait for it than the 40 threads that the web framework would give to all."""
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 45)
    north, south = shop.client(shop.north["player"]), shop.client(shop.south["player"])
    north.get("/api/status")
    answers, refused = [], threading.Event()

    def ask():
        answers.append(status := north.get("/api/status").status_code)
        if status == 503:
            refused.set()

    with closing(sqlite3.connect(shop.folder / "north.warchest", isolation_level=None)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        waiting = [threading.Thread(target=ask) for _ in range(46)]
        for thread in waiting:
            thread.start()
        assert refused.wait(20)
        assert "Zqsouth Anvil" in south.get("/roster").words
        assert "north" in shop.host.get("/start").words
        assert answers == [503]
    for thread in waiting:
        thread.join()
    assert answers.count(200) == 45


@pytest.mark.parametrize("reading", ["games", "state", "rules"])
def test_a_campaign_that_is_locked_in_mid_page_holds_up_no_other(shop, monkeypatch, reading):
    north, south = shop.client(shop.north["player"]), shop.client(shop.south["player"])
    read, stuck, freed = getattr(Campaign, reading), threading.Event(), threading.Event()

    def stick_in_north(campaign, *given):
        if campaign.path.stem == "north":
            stuck.set()
            freed.wait()
        return read(campaign, *given)

    monkeypatch.setattr(Campaign, reading, stick_in_north)
    with ThreadPoolExecutor() as threads:
        try:
            waiting = threads.submit(north.get, "/roster")
            assert stuck.wait(20)
            assert "Zqsouth Anvil" in threads.submit(south.get, "/roster").result(20).words
        finally:
            freed.set()
    assert "Zqnorth Anvil" in waiting.result().words


def test_a_restart_signs_nobody_out_and_loses_nothing(shop):
    gm, owner = shop.client(shop.north["gm"]), shop.client(shop.north["player"])
    order = {"command": {"kind": "chaos.adjust", "wp": 7, "why": "A tip"}, "once": "k"}
    gm.post("/api/commands", json=order)
    page = owner.get("/do/chaos.pilot-add")
    form = next(it for it in page.html.forms if it["action"].endswith("pilot-add"))
    shop.site.close()
    shop.start()
    gm_again, owner_again = shop.client(), shop.client()
    gm_again.cookies, owner_again.cookies = gm.cookies, owner.cookies
    gm_again.post("/api/commands", json=order)
    assert owner_again.get("/api/status").json()["wp"] == 1007
    typed = {"name": "Late", "gunnery": 4, "piloting": 5, "_step": "now"}
    owner_again.post(form["action"], data=form["fields"] | typed)
    assert "Late" in [it["name"] for it in gm_again.get("/api/status").json()["pilots"]]


def test_a_restored_copy_takes_over_the_seats_the_invitation_and_the_imports(shop):
    gm, host = shop.client(shop.north["gm"]), shop.host
    gm.post("/catalogue/import", files={"files": ("a.csv", DESIGNS)})
    copy = host.press("/start", "Upload", files={"campaign": ("again", gm.get("/journal/backup").content)})
    host.post(f"{copy.url.path}seats/take-over", data={"copy": "north"})
    assert gm.get("/c/north/api/campaign").json()["name"] == "again"
    assert gm.get("/catalogue/suggest?q=Zqmule").json()[0]["name"] == "Zqmule ZM-1"
    assert shop.client(shop.north["invited"]).get("/").url.path == "/c/again/join"


@pytest.mark.parametrize("folder", ["{}", "shop", "shop/../shop"])
def test_seats_are_managed_from_the_command_line_while_it_runs(shop, cli, folder):
    shop.site.seats.note_address(ORIGIN)
    file = f"--file {folder.format(shop.folder)}/south.warchest"
    assert "Gallery" in cli(f"seat list {file}")
    seat = cli.json(f"seat add Deputy --role gm {file}")
    assert seat["link"] == f"{ORIGIN}/?token={seat['token']}"
    ask = partial(shop.client().get, "/api/campaign", headers={"Authorization": f"Bearer {seat['token']}"})
    assert [ask().json()[key] for key in ("name", "seat", "role")] == ["south", "Deputy", "gm"]
    assert seat in cli.json(f"seat list {file}")["seats"]
    assert seat["link"] in cli(f"seat list {file}").splitlines()
    assert "Deputy" in cli.refused(f"seat revoke Deputyy {file}")
    cli(f"seat revoke deputy {file}")
    assert ask().status_code == 401


def test_a_gm_who_replaces_their_own_link_stays_signed_in_here_alone(shop):
    gm, elsewhere = shop.client(shop.north["gm"]), shop.client(shop.north["gm"])
    assert "has a new link" in gm.press("/seats", "New link for GM").words
    assert (gm.get("/seats").status_code, elsewhere.get("/seats").status_code) == (200, 401)
    assert "your own seat" in gm.press("/seats", "Revoke GM").words


def test_one_browser_is_a_gm_in_one_campaign_and_a_player_in_another(shop):
    browser = shop.client(shop.north["gm"])
    browser.get("/", params={"token": shop.south["player"]})
    assert "This is what Alpha sees" in browser.get("/", params={"token": shop.north["player"]}).words
    roles = [browser.get(f"/c/{slug}/api/campaign").json()["role"] for slug in ("north", "south")]
    assert roles == ["gm", "player"]


def test_campaigns_take_turns_to_calculate_and_none_has_too_many_waiting(monkeypatch):
    monkeypatch.setattr("warchest.web.calculations.CALCULATIONS_WAITING", 3)
    queue, made = Calculations(InThread()), []
    with queue.working:
        booked = [
            queue.book(it[0], it, lambda it=it: partial(made.append, it))
            for it in ["a1", "a2", "a3", "a4", "b1"]
        ]
        assert queue.book("b", "b1", None) is booked[-1]
    booked[1].result(20)
    assert (made, booked[0].cancelled()) == (["a4", "b1", "a3", "a2"], True)


def test_a_shop_forecasts_and_solves_in_another_process(shop, monkeypatch):
    monkeypatch.setattr("warchest.web.pages.odds.PATIENCE", 60)
    monkeypatch.setattr("warchest.analysis.conflict.background.WAIT_SECONDS", 60)
    gm = shop.client(shop.north["gm"])
    assert isinstance(shop.site.workers, InProcesses)
    assert "fill itself in" not in gm.get("/odds").words
    assert "Zqnorth Raid" in gm.get("/odds").words
    assert "to win with best play" in gm.get("/odds/calculators?battle_forces_a=7&battle_forces_b=6").words
    with pytest.raises(Impossible, match="cut short"):
        shop.site.workers.run(sys.exit)
    assert shop.site.workers.run(partial(pow, 2, 5)) == 32
