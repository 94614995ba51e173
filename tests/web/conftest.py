import html
import os
import re
import shutil
import threading
from contextlib import ExitStack
from html.parser import HTMLParser

import httpx
import pytest
from anyio.from_thread import start_blocking_portal
from starlette.testclient import TestClient

from tests.web.browsing import BROWSER_TIMEOUT_MS
from tests.web.network import Link
from warchest import Campaign, command, use_rules
from warchest.base.memo import cached_property
from warchest.systems.chaos import SYSTEM
from warchest.web.app import make_app
from warchest.web.origins import LOOPBACK
from warchest.web.server import listen, server_for
from warchest.web.site import Site
from warchest.workflows.seat_file import Seat
from warchest.workflows.seats import link


class Html(HTMLParser):
    """A page's words, and its forms as a browser would send them."""

    def __init__(self, text):
        super().__init__()
        self.forms, self._words, self._form, self._open = [], [], None, None
        self.feed(text)
        self.words = " ".join("".join(self._words).split())

    def handle_starttag(self, tag, attributes):
        it = dict(attributes)
        if tag == "form":
            self._form = {"action": it.get("action", ""), "fields": {}, "buttons": []}
            self.forms.append(self._form)
        elif self._form is None:
            return
        elif tag == "input" and it.get("type") != "file" and "name" in it:
            if it.get("type") not in ("checkbox", "radio") or "checked" in it:
                self._form["fields"].setdefault(it["name"], []).append(it.get("value", ""))
        elif tag in ("select", "textarea"):
            self._open = self._form["fields"][it["name"]] = [""] if tag == "textarea" else []
        elif tag == "option" and self._open is not None and ("selected" in it or not self._open):
            self._open[:] = [it.get("value", "")]
        elif tag == "button":
            self._open = [""]
            self._form["buttons"].append((self._open, it))

    def handle_endtag(self, tag):
        if tag in ("select", "textarea", "button"):
            self._open = None
        if tag == "form":
            self._form = None

    def handle_data(self, data):
        self._words.append(data)
        if self._open and self.lasttag not in ("option", "select"):
            self._open[0] += data

    def form(self, label):
        """The address and fields that the first button with this label would send."""
        for form in self.forms:
            for [text], button in form["buttons"]:
                if " ".join(text.split()) == label:
                    pressed = {button["name"]: [button.get("value", "")]} if "name" in button else {}
                    return button.get("formaction", form["action"]), form["fields"] | pressed
        raise AssertionError(f'No button says "{label}" in: {self.words}')


class Answer(httpx.Response):
    @cached_property
    def html(self):
        if not self.headers.get("content-type", "").startswith("text/html"):
            raise AttributeError("This is not a page.")
        return Html(self.text)

    @property
    def words(self):
        return self.html.words

    @property
    def problems(self):
        """What is said beside each field."""
        beside = re.findall(r'name="([^"]+)" aria-invalid.*?role="alert">(.*?)</p>', self.text, re.S)
        return {name: html.unescape(text) for name, text in beside}


class Client(TestClient):
    """One person's browser, without a script."""

    def request(self, *arguments, **keywords):
        response = super().request(*arguments, **keywords)
        response.__class__ = Answer
        return response

    def press(self, page, label, fields=None, files=None):
        """Fill in `fields` of the form that has this button, on a response or at an address, and press it."""
        action, sent = (self.get(page) if isinstance(page, str) else page).html.form(label)
        return self.post(action, data=sent | (fields or {}), files=files)


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A server's state, with no campaign open until `campaign` or `demo` is used too."""
    monkeypatch.setattr("warchest.catalog.fetching.MEKBAY_ADDRESS", "")  # no test may reach the real one
    site = Site(tmp_path)
    yield site
    site.close()


@pytest.fixture
def campaign(site):
    """An empty campaign, open in the server, as the GM sees it."""
    Campaign.create(site.folder / "test.warchest", seed="the-secret-seed").close()
    return site.open(site.folder / "test.warchest")


@pytest.fixture
def lancers(campaign):
    """1,000 WP at 10 SP each, by the book, and a heavily damaged Atlas that Alpha runs."""
    campaign.do(
        use_rules("chaos"),
        command("chaos.force-found", name="Lancers", wp=1000, sp_per_wp=10),
        command("chaos.pilot-add", name="Voss", gunnery=4, piloting=5),
        command(
            "chaos.unit-add", design="Atlas AS7-D", name="Anvil", pilot="Voss", grade="heavy", player="Alpha"
        ),
    )
    return campaign


@pytest.fixture
def rolling(lancers):
    """The same under Taharqa's rules, where recruiting and buying take rolls."""
    lancers.do(use_rules("taharqa"))
    return lancers


@pytest.fixture
def demo(site, demo_file):
    """A copy of the demo, open in the server, as the GM sees it."""
    return site.open(shutil.copy(demo_file, site.folder / "demo.warchest"))


@pytest.fixture
def company(campaign):
    """Three lances under Taharqa's rules, at 1 SP to the WP, with Depot Raid open.

    A1 to A4 are Alpha's, and so on. Each costs 400 SP, and its repairs cost 6, 25, 100 and 400.
    """
    raider = {"chassis": "Raider", "tons": 50, "cost": 4_000_000, "bv": 1200}
    orders = [use_rules("taharqa"), command("chaos.force-found", name="Company", sp_per_wp=1)]
    for seat in "Alpha", "Bravo", "Charlie":
        for name in (f"{seat[0]}{number}" for number in range(1, 5)):
            own = {"name": name, "pilot": f"Pilot {name}", "lance": f"{seat} lance", "player": seat}
            orders.append(command("chaos.pilot-add", name=own["pilot"], gunnery=4, piloting=5))
            orders.append(command("chaos.unit-add", design=raider, **own))
    raid = {
        "name": "Depot Raid",
        "cost": 200,
        "next": ["Long Retreat"],
        "objectives": [{"name": "Burn the depot", "wp": 150}, {"name": "Prisoners", "wp": 25, "each": True}],
        "options": [{"name": "Night", "wp": 50}],
        "notes": "SECRET notes",
        "hooks": "HIDDEN hooks",
    }
    retreat = {"name": "Long Retreat", "cost": 300, "introduction": "SECRET orders", "next": ["Last Stand"]}
    tracks = raid, retreat, {"name": "Last Stand", "cost": 300, "next": ["Home"]}, {"name": "Home", "cost": 0}
    campaign.do(*orders, *(command("chaos.track-add", track=track) for track in tracks))
    return campaign


@pytest.fixture
def ids(company):
    """The company's units, pilots and tracks, by name."""
    state = company.state(SYSTEM)
    [force] = state.forces.values()
    return {
        it.name: id_ for things in (force.units, force.pilots, state.tracks) for id_, it in things.items()
    }


@pytest.fixture
def token(site):
    """The token of a seat, which is added if it is new."""

    def token(seat="GM", role="player"):
        if seat == "GM":
            return site.seats.gm_token
        return site.seats.add(site.campaign, Seat(name=seat, role=role)).token

    return token


@pytest.fixture
def client(site, token):
    """In-process clients: `client()` is the GM, `client("Alpha")` a player, `client(None)` a stranger."""
    app = make_app(site)
    with start_blocking_portal() as portal, ExitStack() as stack:

        def client(seat="GM", role="player"):
            made = Client(app, base_url="http://localhost")
            made.portal = portal  # or each request would start an event loop of its own
            stack.callback(made.close)
            if seat:
                made.cookies.set("warchest-seat-80", token(seat, role), "localhost.local")
            return made

        yield client


@pytest.fixture
def gm(client):
    return client()


@pytest.fixture
def player(client):
    """Seated as Alpha. Name it after `campaign` or `demo`."""
    return client("Alpha")


@pytest.fixture
def spectator(client):
    return client("Gallery", "spectator")


@pytest.fixture
def port(site):
    """The app, served on loopback."""
    with listen(0) as listener:
        server = server_for(site)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        port = listener.getsockname()[1]
        thread.start()
        yield port
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    # The shell comes first, since it opens a tab with a fraction of the work.
    names = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    chromium = next(filter(None, map(shutil.which, names)), None)
    if chromium is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Chromium is not installed")
    expect.set_options(timeout=BROWSER_TIMEOUT_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        yield browser
        browser.close()


@pytest.fixture
def tab(browser, port, token):
    """Opens a seat's link in a browser of its own. A script error or a breach of the CSP fails the test.

    With `linked`, the browser reaches the server through `page.link`, a network that the test can spoil.
    """
    faults = []
    with ExitStack() as stack:

        def tab(seat="GM", role="player", *, phone=False, linked=False):
            network = stack.enter_context(Link(port)) if linked else None
            own_port = network.port if linked else port
            size = {"width": 360, "height": 740} if phone else {"width": 1280, "height": 900}
            context = browser.new_context(viewport=size, base_url=f"http://{LOOPBACK}:{own_port}")
            stack.callback(context.close)
            context.set_default_timeout(BROWSER_TIMEOUT_MS)
            page = context.new_page()
            page.on("pageerror", lambda error: faults.append(str(error)))
            page.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
            page.link = network
            page.goto(link(f"http://{LOOPBACK}:{own_port}", token(seat, role)))
            return page

        yield tab
    assert faults == []
