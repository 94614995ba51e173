"""Every route, as everyone who is not the GM. A page added later is covered without being named here."""

import dataclasses
import html
import io
import re
import zipfile
from urllib.parse import urlsplit

import pytest
from fastapi.routing import iter_route_contexts
from pydantic import BaseModel

from warchest import command
from warchest.campaign import SYSTEMS
from warchest.gate import approvals
from warchest.journal import Viewer
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.arc import open_tracks
from warchest.web.addresses import split_place
from warchest.web.routing import all_pages

ALPHA = Viewer("player", "Alpha")
PLANTED = ["Zq-notes", "Zq-hooks", "Zq-aftermath", "Zq-terrain", "Zq-objective", "Zq-pilot"]
NOTED_ON_READING = ("looks", "conflict-odds")  # folders that anyone may add to by opening a page
ADJUST = {"command": {"kind": "chaos.adjust", "wp": 5, "why": "Theft"}}


@pytest.fixture
def table(demo):
    """The demo with secrets planted, and a track prepared against an OpFor not yet revealed."""
    state = demo.state(SYSTEM)
    force = next(iter(state.forces.values()))
    track = state.tracks[open_tracks(state, force)[0]]
    hidden = {"notes": "Zq-notes", "hooks": "Zq-hooks", "aftermath": "Zq-aftermath"}
    closed = {
        "name": "Far off",
        "cost": 9,
        "terrain": "Zq-terrain",
        "objectives": [{"name": "Zq-objective", "wp": 1}],
    }
    enemy = {"design": "Locust LCT-1V", "pilot": "Zq-pilot", "gunnery": 4, "piloting": 5}
    demo.do(
        command("chaos.track-edit", track=track.name, to=track.but(next=(*track.next, "Far off"), **hidden)),
        command("chaos.track-add", track=closed),
        command("chaos.track-prepare", track=track.name),
    )
    demo.do(command("chaos.opfor-accept", units=[enemy]))
    approvals.ask(demo.seen_by(Viewer("player", "Bravo")), [command("chaos.recruit", name="Zq-asked")], "k")
    return demo


def texts_in(thing):
    if isinstance(thing, str):
        yield thing
    elif isinstance(thing, BaseModel) or dataclasses.is_dataclass(thing):
        for name in getattr(type(thing), "model_fields", None) or [
            it.name for it in dataclasses.fields(thing)
        ]:
            yield from texts_in(getattr(thing, name, None))
    elif isinstance(thing, dict):
        yield from texts_in(list(thing.values()))
    elif isinstance(thing, list | tuple):
        for item in thing:
            yield from texts_in(item)


def known_to(campaign):
    return set(texts_in([campaign.log(), *(campaign.state(system) for system in SYSTEMS.all())]))


def secrets_from(viewer, campaign, site):
    """What was planted, the keys, and every longer text in any game that only the GM's view holds."""
    public = "\n".join(known_to(campaign.seen_by(viewer)))
    withheld = {text for text in known_to(campaign) if len(text) > 24 and text not in public}
    tokens = [seat.token for seat in site.seats.of(campaign) if seat.name != viewer.seat]
    return {*PLANTED, "Zq-asked", campaign.seed, site.seats.gm_token, str(site.folder), *tokens, *withheld}


def readable(response):
    if response.content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(response.content)) as archive:
            return "".join(archive.read(name).decode(errors="replace") for name in archive.namelist())
    return html.unescape(response.text) + str(response.headers)


def routes(client):
    found = [
        (method, it.path) for it in iter_route_contexts(client.app.routes) for method in it.methods or ()
    ]
    return [(method, path) for method, path in found if method != "HEAD" and not path.startswith("/static/")]


def filled(path):
    return re.sub(r"\{.*?\}", "1", path.replace("/do/{kind}", "/do/chaos.adjust"))


def crawl(client):
    """Every page without a parameter, and one of each kind that those link to."""
    waiting = [path for method, path in routes(client) if method == "GET" and "{" not in path]
    pages, kinds = {}, set()
    for address in waiting:
        parts = urlsplit(address)
        kind = (
            re.sub(r"(@|%40)[^/]*|\d+", "", split_place(parts.path)[1]),
            *re.findall(r"(\w+)=", parts.query),
        )
        if kind not in kinds and not parts.path.startswith("/static/") and "/seat@" not in address:
            kinds.add(kind)
            pages[address] = response = client.get(address)
            assert response.status_code < 500, address
            if hasattr(response, "html"):
                waiting += map(html.unescape, re.findall(r'href="(/[^"#]*)', response.text))
    return pages


def forms_on(pages):
    """One of each kind that the GM can send, with each of its buttons."""
    found = {}
    for response in filter(lambda it: hasattr(it, "html"), pages.values()):
        for form in response.html.forms:
            for _label, button in form["buttons"] if "_once" in form["fields"] else ():
                if button.get("formmethod") == "get":
                    continue
                action = button.get("formaction", form["action"])
                pressed = {button["name"]: [button.get("value", "")]} if "name" in button else {}
                found.setdefault(
                    (re.sub(r"(@|%40)[^/]*|\d+", "", action), *pressed), (action, form["fields"] | pressed)
                )
    return found.values()


def standing(site):
    seats = site.seats.gm_token, site.seats.of(site.campaign)
    files = [it for it in site.folder.rglob("*") if it.is_file() and it.parent.name not in NOTED_ON_READING]
    return site.campaign.path, site.campaign.revision, seats, sorted(files)


@pytest.mark.parametrize(
    ("viewer", "is_under_way"), [(ALPHA, False), (ALPHA, True), (Viewer("spectator", "Gallery"), True)]
)
def test_others_learn_no_secret_and_do_nothing_that_is_not_theirs(table, site, client, viewer, is_under_way):
    if is_under_way:
        [force] = table.state(SYSTEM).forces.values()
        table.do(command("chaos.track-start", track=force.sortie.track))
    gm, other = client(), client(viewer.seat, viewer.role)
    before, head = standing(site), table.journal.head()
    pages, secrets = crawl(gm), secrets_from(viewer, table, site)
    assert {"Zq-notes", "Zq-pilot"} <= {
        it for text in map(readable, pages.values()) for it in PLANTED if it in text
    }
    for address, page in pages.items():
        assert_self_contained(address, page)

    answers = [other.get(address) for address in pages]
    for action, fields in forms_on(pages):
        own_words = "".join(text for texts in fields.values() for text in texts)
        if not any(secret in own_words for secret in secrets):
            answers.append(other.post(action, data=fields | {"_step": "confirm"}, follow_redirects=False))
    for method, path in routes(gm):
        if method == "POST" or path not in pages:
            answers.append(other.request(method, filled(path), json=ADJUST, follow_redirects=False))

    for answer in answers:
        where, text = f"{answer.request.method} {answer.request.url}", readable(answer)
        assert answer.status_code < 500, where
        assert [secret for secret in secrets if secret in text] == [], where
        assert viewer == ALPHA or answer.request.method == "GET" or answer.status_code == 403, where
    assert [entry.summary for entry in table.log(head + 1)] == []
    assert viewer == ALPHA or standing(site) == before  # Alpha runs nothing, but may leave a request


def assert_self_contained(address, page):
    """It needs nothing from the internet, and shows no id and no JSON."""
    assert "default-src 'none'" in page.headers["content-security-policy"]
    if hasattr(page, "html") and "content-disposition" not in page.headers:  # a download holds its own styles
        text = re.sub(r'<a [^>]*href="https://mekbay\.com/\?', "", page.text)  # followed only by choice
        assert not re.search(r'(src|href|action)="(https?:)?//|<style| style="|<script>| on\w+="', text), (
            address
        )
        assert not re.search(r'@\d+\.\d|\{"', page.words), address


def test_a_route_for_the_gm_admits_no_player(demo, player):
    theirs = [route for page in all_pages() for route in page.routes if route.who in ("host", "gm")]
    assert {"/seats", "/start/open", "/journal/backup", "/rules/pack"} <= {route.path for route in theirs}
    for route in theirs:
        assert player.request(route.method, filled(route.path)).status_code == 403, route.path


@pytest.mark.parametrize(
    ("seat", "headers", "methods", "status"),
    [
        (None, {}, "GET POST", 401),
        (None, {"Authorization": "Bearer not-a-token"}, "GET POST", 401),
        ("GM", {"Host": "elsewhere.example"}, "GET POST", 421),
        ("GM", {"Host": "localhost.elsewhere.example:80"}, "GET POST", 421),
        ("GM", {"Origin": "http://elsewhere.example"}, "POST", 403),
        ("GM", {"Origin": "http://localhost:9"}, "POST", 403),
        ("GM", {"Origin": "null"}, "POST", 403),
        ("GM", {"Sec-Fetch-Site": "cross-site"}, "POST", 403),
    ],
)
def test_a_stranger_changes_and_learns_nothing(demo, site, client, seat, headers, methods, status):
    stranger, before = client(None), standing(site)
    headers = headers | ({"Authorization": f"Bearer {site.seats.gm_token}"} if seat else {})
    force = next(iter(demo.state(SYSTEM).forces.values())).name
    for method, path in routes(stranger):
        if method in methods:
            answer = stranger.request(method, filled(path), headers=headers, json=ADJUST)
            assert answer.status_code == status, path
            assert force not in readable(answer)
            assert "set-cookie" not in answer.headers
    assert standing(site) == before


def test_every_page_copes_with_an_empty_campaign_and_with_none(site, gm, request):
    for path in (path for method, path in routes(gm) if method == "GET" and "{" not in path):
        assert gm.get(path).status_code < 500, path
    assert gm.get("/").url.path == "/start"
    request.getfixturevalue("campaign")
    assert all(page.status_code < 500 for page in crawl(gm).values())
    assert "Nothing is under way yet" in gm.get("/").words
