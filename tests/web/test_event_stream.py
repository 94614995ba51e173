"""The server tells a page when something that it shows has changed, and only then."""

import html
import json
import re
from contextlib import ExitStack

import httpx
import pytest

from warchest import Campaign, command
from warchest.systems.chaos.editions import CONTRACTS
from warchest.web import event_stream, presence
from warchest.web.origins import LOOPBACK
from warchest.web.routing import all_pages


def drawn(page):
    """What a page tells its stream of itself."""
    address, digest, revision = (
        re.search(f'data-{it}="([^"]*)"', page.text)[1] for it in ("address", "digest", "revision")
    )
    return {"tab": "one", "page": html.unescape(address), "digest": digest, "revision": revision}


@pytest.fixture
def listen(port, token):
    """Opens the stream of a page as it was drawn, and gives its events as names and texts."""
    with ExitStack() as stack:

        def listen(seat, followed):
            bearer = {"Authorization": f"Bearer {token(seat)}"}
            address = f"http://{LOOPBACK}:{port}/events"
            answer = httpx.stream(
                "GET", address, params=followed, headers=bearer, trust_env=False, timeout=60
            )
            lines = filter(None, stack.enter_context(answer).iter_lines())
            return ((name[7:], json.loads(data[6:])) for name, data in zip(lines, lines, strict=True))

        yield listen


def test_a_write_by_another_program_is_sent_to_the_page(lancers, gm, listen, monkeypatch):
    monkeypatch.setattr(event_stream, "STREAM_SECONDS", 600)
    events = listen("GM", drawn(gm.get("/roster")))
    assert next(events)[0] == "current"
    with Campaign.open(lancers.path) as other_program:
        other_program.do(command("chaos.unit-edit", unit="Anvil", name="Hammer"))
    name, page = next(events)
    assert (name, "Hammer" in page, "Anvil" in page) == ("page", True, False)


@pytest.mark.parametrize("seat", ["GM", "Alpha"])
def test_no_page_is_sent_for_a_change_that_it_does_not_show(demo, client, listen, seat):
    """A new ship shows on the Fleet page and in the journal. Each entry also starts the forecast afresh."""
    menu = [it for it in all_pages() if it.order and it.who not in ("host", "gm") and it.family != CONTRACTS]
    paths = {it.path for it in menu} - {"/", "/journal", "/fleet", "/odds", "/tracks"}
    browser = client(seat)
    pages = {path: drawn(browser.get(path)) for path in paths}
    shown = drawn(browser.get("/fleet"))
    demo.do(command("fleet.ship-add", name="Petrel", df=3))
    assert {path: next(listen(seat, page))[0] for path, page in pages.items()} == dict.fromkeys(
        paths, "current"
    )
    assert next(listen(seat, shown))[0] == "page"


def test_a_secret_change_is_no_news_to_a_player(company, player, gm, listen):
    company.do(command("chaos.track-prepare", track="Depot Raid"))
    pages = {"Alpha": drawn(player.get("/briefing")), "GM": drawn(gm.get("/briefing"))}
    company.do(
        command("chaos.opfor-accept", units=[{"design": "Locust LCT-1V", "gunnery": 4, "piloting": 5}])
    )
    assert {seat: next(listen(seat, page))[0] for seat, page in pages.items()} == {
        "Alpha": "current",
        "GM": "page",
    }


@pytest.mark.parametrize("address", ["/seats", "/journal/backup", "/events?tab=two", "nowhere"])
def test_a_stream_shows_a_player_no_more_than_its_address_would(lancers, site, listen, address):
    name, text = next(listen("Alpha", {"tab": "one", "page": address}), ("", ""))
    assert name == "" or re.search("That is for the GM|no such page", text)
    assert site.seats.gm_token not in text


def test_a_stream_ends_when_its_seat_is_revoked(lancers, site, player, listen, monkeypatch):
    monkeypatch.setattr(event_stream, "STREAM_SECONDS", 600)
    events = listen("Alpha", drawn(player.get("/roster")))
    next(events)
    site.seats.revoke(lancers, "Alpha")
    assert list(events) == []


def test_a_phone_is_out_of_touch_once_overdue_unless_it_said_goodbye(monkeypatch, tmp_path):
    now, seats = [0], presence.Presence()
    monkeypatch.setattr(presence, "monotonic", lambda: now[0])
    for seat in "Dropped", "Left", "Returned":
        with seats.listening(tmp_path, seat, "one"):
            pass
    seats.leave(tmp_path, "Left", "one")
    assert seats.out_of_touch(tmp_path) == []
    now[0] = 60
    assert (seats.out_of_touch(tmp_path), seats.out_of_touch(tmp_path / "other")) == (
        ["Dropped", "Returned"],
        [],
    )
    with seats.listening(tmp_path, "Returned", "two"):
        assert seats.out_of_touch(tmp_path) == ["Dropped"]


def test_a_page_drawn_during_a_short_absence_is_out_of_date_afterwards(monkeypatch, tmp_path):
    now, seats = [0], presence.Presence()
    monkeypatch.setattr(presence, "monotonic", lambda: now[0])
    with seats.listening(tmp_path, "Alpha", "one"):
        before = seats.version(tmp_path)
    now[0] = 60
    assert seats.out_of_touch(tmp_path) == ["Alpha"]
    with seats.listening(tmp_path, "Alpha", "one"):
        assert seats.version(tmp_path) != before
