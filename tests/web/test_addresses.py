"""An address names its campaign and its force, war, fleet or skirmish. Tabs share only the seat."""

import html
import json
import re
import shutil
from hashlib import sha256
from pathlib import Path

import pytest

from warchest import Campaign, command
from warchest.systems.chaos import SYSTEM
from warchest.workflows.seat_file import Seat

GAMES = {
    "/war": lambda name: command("conflict.war-declare", name=name, first="Reds", second="Blues"),
    "/fleet": lambda name: command("fleet.add", name=name),
    "/skirmish": lambda name: command("skirmish.new", name=name),
}


def own_address(page):
    """What the script puts in the address bar."""
    return html.unescape(re.search(r'data-address="([^"]*)"', page.text)[1])


def link_to(page, words):
    links = re.findall(r'<a [^>]*href="([^"]*)"[^>]*>(.*?)</a>', page.text, re.S)
    return html.unescape(next(address for address, text in links if words in text))


def heading(page):
    return re.search(r"<h1>(.*?)</h1>", page.text)[1]


def force_on(page):
    return re.search(r'class="campaign-name">(.*?)<', page.text)[1]


def units(campaign, force):
    return [unit["name"] for unit in campaign.status(force)["units"]]


@pytest.fixture
def rivals(lancers):
    lancers.do(command("chaos.force-found", name="Dragoons", wp=70))
    return lancers


def test_two_tabs_keep_their_own_forces(rivals, gm):
    first = gm.get("/roster")
    second = gm.get("/force", params={"force": rivals.scope(SYSTEM, "Dragoons"), "_back": "/roster"})
    for tab, name in (first, "One"), (second, "Two"), (first, "Three"):
        form = own_address(tab).replace("/roster", "/do/chaos.unit-add")
        gm.press(gm.press(form, "Preview", {"design": "Locust LCT-1V", "name": name}), "Confirm")
    assert (units(rivals, "Lancers"), units(rivals, "Dragoons")) == (["Anvil", "One", "Three"], ["Two"])
    assert "70 WP" in gm.get(link_to(gm.get(link_to(second, "Journal")), "Downtime")).words


def test_a_preview_names_the_force(rivals, gm):
    form = gm.get("/do/chaos.adjust", params={"force": rivals.scope(SYSTEM, "Dragoons")})
    for sheet in form, gm.press(form, "Preview", {"wp": "7", "why": "Bonus"}):
        assert '<p class="aside">Dragoons</p>' in sheet.text


def test_a_tab_whose_force_is_undone_says_so_and_acts_on_no_other(rivals, gm):
    form = gm.get("/do/chaos.adjust", params={"force": rivals.scope(SYSTEM, "Dragoons")})
    roster = gm.get(link_to(form, "Roster"))
    rivals.undo()
    assert "force is not in the campaign" in gm.get(own_address(roster)).words
    assert gm.press(form, "Preview", {"wp": "7", "why": "Bonus", "_step": "now"}).status_code >= 400
    assert rivals.status()["wp"] == 1000
    assert "Anvil" in gm.get(link_to(gm.get(link_to(roster, "Journal")), "Roster")).words


def test_founding_a_force_opens_it_in_that_tab_alone(lancers, gm):
    other_tab = own_address(gm.get("/roster"))
    form = gm.press("/roster", "Found another force")
    after = gm.press(gm.press(form, "Preview", {"name": "Dragoons"}), "Confirm")
    assert ("Anvil" in after.words, "Anvil" in gm.get(other_tab).words) == (False, True)


@pytest.mark.parametrize("path", GAMES)
def test_a_card_opens_its_own_war_fleet_or_skirmish_and_the_tab_keeps_to_it(campaign, gm, path):
    campaign.do(GAMES[path]("Alder"), GAMES[path]("Birch"))
    tabs = {name: gm.get(link_to(gm.get("/"), name)) for name in ("Alder", "Birch")}
    usual = gm.get(path)
    campaign.do(GAMES[path]("Cedar"))
    for name, tab in (*tabs.items(), (heading(usual), usual)):
        by_the_journal = link_to(gm.get(link_to(tab, "Journal")), f"<span>{path[1:].title()}<")
        assert [heading(gm.get(it)) for it in (own_address(tab), by_the_journal)] == [name, name]


def test_the_gm_can_look_at_a_players_view_and_stays_gm(lancers, client, token):
    browser = client(None)
    browser.get("/", params={"token": token()})
    view = browser.get("/", params={"token": token("Alpha")})
    assert "You are Alpha" in view.words
    assert "You are Alpha" in browser.get(link_to(view, "Roster")).words
    assert "You are GM" in browser.get("/").words
    seats = browser.get(link_to(view, "Back to the GM"))
    assert "You are Alpha" in browser.get(link_to(seats, "Their view")).words


def test_a_player_cannot_look_at_anothers_view(lancers, gm, token, player):
    token("Bravo")
    view = re.findall(r'href="([^"]*seat@[^"]*)"', gm.get("/seats").text)[-1]
    assert "You are Bravo" in gm.get(view).words
    assert "You are Alpha" in player.get(view).words


@pytest.fixture
def two_campaigns(site):
    """Each one's token for Alpha, by the name of its file and force."""
    tokens = {}
    for name in "North", "South":
        Campaign.create(site.folder / f"{name}.warchest", command("chaos.force-found", name=name)).close()
        tokens[name] = site.seats.add(site.open(site.folder / f"{name}.warchest"), Seat(name="Alpha")).token
    return tokens


def restart(site):
    site.close()
    site.__init__(site.folder)


def test_one_phone_sits_in_two_campaigns_and_comes_back_after_a_restart(site, two_campaigns, client):
    phone, stranger = client(None), client(None)
    tabs = {name: own_address(phone.get("/", params={"token": it})) for name, it in two_campaigns.items()}
    stranger.get("/", params={"token": two_campaigns["South"]})
    restart(site)
    assert {name: force_on(phone.get(address)) for name, address in tabs.items()} == {it: it for it in tabs}
    assert stranger.get(tabs["North"]).status_code == stranger.get("/c/nowhere/").status_code == 401
    bearer = {"Authorization": f"Bearer {two_campaigns['North']}"}
    assert client(None).get("/api/status", headers=bearer).json()["force"] == "North"
    assert client().get("/c/south/api/status").json()["force"] == "South"


def test_seats_and_addresses_follow_a_renamed_campaign(site, two_campaigns, client):
    phone = client(None)
    address = own_address(phone.get("/", params={"token": two_campaigns["North"]}))
    restart(site)
    (site.folder / "North.warchest").rename(site.folder / "Far north.warchest")
    assert force_on(phone.get(address)) == "North"


def test_a_phone_waits_for_a_campaign_that_was_moved_away(site, two_campaigns, client, tmp_path_factory):
    phone = client(None)
    address = own_address(phone.get("/", params={"token": two_campaigns["North"]}))
    restart(site)
    moved = (site.folder / "North.warchest").rename(tmp_path_factory.mktemp("far") / "Moved.warchest")
    waiting = phone.get(address)
    assert (waiting.status_code, 'http-equiv="refresh"' in waiting.text) == (503, True)
    site.open(moved)
    assert force_on(phone.get(address)) == "North"


def test_another_campaign_under_an_old_name_admits_none_of_its_players(site, two_campaigns, client):
    restart(site)
    (site.folder / "North.warchest").unlink()
    Campaign.create(site.folder / "North.warchest", command("chaos.force-found", name="Usurper")).close()
    answer = client(None).get("/", params={"token": two_campaigns["North"]})
    assert (answer.status_code, "Usurper" in answer.text) == (503, False)


def test_the_gm_is_asked_whether_seats_follow_to_a_copy(lancers, site, gm, player):
    address, form = own_address(player.get("/")), player.get("/do/chaos.unit-edit")
    copy = site.open(Path(shutil.copy(lancers.path, site.folder / "copy.warchest")))
    copy.do(command("chaos.adjust", wp=234, why="Bonus"))
    assert "1,000 WP" in player.get(address).words
    assert "Move their seats" not in gm.press("/", "Move their seats here").words
    assert "1,234 WP" in player.get(address).words
    assert player.press(form, "Preview", {"unit": "Anvil", "name": "X", "_step": "now"}).status_code == 409


def test_a_link_handed_out_by_the_first_release_still_leads_to_its_campaign(site, client, home):
    path = site.folder.resolve() / "Old.warchest"
    Campaign.create(path, command("chaos.force-found", name="Veterans"), seed="s").close()
    key = sha256(repr((str(path), "s")).encode()).hexdigest()[:24]
    seats = {"gm": "the-gm", "campaigns": {key: [{"name": "Pat", "role": "player", "token": "pats"}]}}
    (home / "seats.json").write_text(json.dumps(seats), encoding="utf-8")
    assert force_on(client(None).get("/?token=pats")) == "Veterans"
