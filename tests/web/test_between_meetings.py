"""What waits for each person, and what has happened since they last looked."""

import html
import re

import pytest

from tests.chaos.league import BLUE, GREEN, RAID, RED, founding, order
from tests.conflict.wars import Play
from tests.web.conftest import Client
from warchest import command, use_rules
from warchest.base.files import Document
from warchest.gate import approvals
from warchest.journal import Viewer
from warchest.web import looks
from warchest.web.app import make_app
from warchest.web.site import Site


@pytest.fixture
def league(campaign):
    campaign.do(use_rules("chaos"), order("track-add", track=RAID))
    for name, viewer in ("Red", RED), ("Blue", BLUE), ("Green", GREEN):
        campaign.do(*founding(name, [viewer.seat]))
    return campaign


@pytest.fixture
def later(monkeypatch):
    """Lets an hour go by."""

    class Clock:
        now = 0.0

        def time(self):
            return self.now

        def __call__(self):
            self.now += 3600

    monkeypatch.setattr(looks, "time", clock := Clock())
    return clock


def card(page, id_):
    found = re.search(rf'<section[^>]* id="{id_}">(.*?)</section>', page.text, re.S)
    return html.unescape(found[1]) if found else ""


def kinds(campaign, viewer=None):
    return [it["kind"] for it in campaign.waiting(viewer.seat if viewer else "")]


def gift(campaign, force, why):
    campaign.do(order("adjust", force, wp=1, why=why))


def test_a_battle_waits_for_each_person_in_turn(league):
    league.do(order("track-ready", "Red", track="Raid", against=["Blue"]))
    assert (kinds(league, RED), kinds(league, BLUE), kinds(league)) == ([], ["challenge"], [])
    league.do(order("track-ready", "Blue", track="Raid"))
    assert (kinds(league, RED), kinds(league, BLUE), kinds(league)) == (["report"], ["report"], [])
    league.shared_debrief("Blue", owner=BLUE.seat).dispute("Zq-why")
    assert (kinds(league, RED), kinds(league)) == (["dispute"], ["dispute"])
    assert kinds(league, GREEN) == ["game"]
    league.do(
        order(
            "track-finish", "Red", victory="none", damage={"Red Lead": "heavy"}, wounds={"Red Lead pilot": 1}
        )
    )
    assert "Red has 1 unit to repair and 1 pilot to heal." in [it["text"] for it in league.waiting(RED.seat)]


def test_a_pairing_a_trade_and_a_request_wait_for_an_owner(league):
    league.do(command("chaos.league-pair"), order("trade-offer", "Blue", what="Blue Scout", to="Red", sp=5))
    league.do(order("unit-edit", "Red", unit="Red Scout", player="Cy"))
    approvals.ask(league.seen_by(Viewer("player", "Cy")), [order("sell", "Red", unit="Red Scout")], "k")
    assert kinds(league, RED)[:2] == ["request", "trade"]
    assert not {"request", "trade"} & {*kinds(league, BLUE), *kinds(league, GREEN)}
    assert sum(kinds(league, it).count("game") for it in (RED, BLUE, GREEN)) >= 2  # a challenger, and the bye


def test_a_contract_waits_to_be_signed(campaign):
    campaign.do(use_rules("hinterlands"), order("force-found", name="Red", owners=[RED.seat]))
    assert kinds(campaign, RED) == ["muster"]
    campaign.do(
        order("pilot-add", name="Voss", gunnery=4, piloting=5),
        order("unit-add", design="Locust LCT-1V", pilot="Voss"),
    )
    assert kinds(campaign, RED) == ["contract"]


def test_a_bid_waits_until_it_is_sealed(campaign):
    Play(campaign).muster().start()
    campaign.seen_by(Viewer("player", "Bravo")).war().seal("B", 10)
    assert campaign.waiting("Alpha") == [{"kind": "bid", "text": "A has still to seal a bid in Siege."}]
    assert campaign.waiting("Bravo") == campaign.waiting() == []


def test_the_gm_sees_an_applicant_before_anything_else(league, gm):
    league.seats().apply("Ann", "Hussars", Document("mine.csv", b"Design\nLocust LCT-1V\n"))
    page = gm.get("/")
    assert "Ann asks to join with Hussars." in card(page, "waiting")
    assert page.text.index('id="waiting"') < page.text.index('id="next"')


def test_the_news_stays_for_a_visit_and_follows_the_seat_through_a_restart(league, site, client, later):
    red = client(RED.seat)
    assert card(red.get("/"), "news") == ""
    later()
    gift(league, "Red", "Zq-own")
    gift(league, "Blue", "Zq-other")
    league.seen_by(RED).do(order("unit-edit", "Red", unit="Red Scout", name="Zq-by-myself"))
    for _reloaded in range(2):
        assert re.findall(r"Zq-[\w-]+|Elsewhere|Red Scout", card(red.get("/"), "news")) == [
            "Zq-own",
            "Elsewhere",
            "Zq-other",
        ]
    later()
    gift(league, "Red", "Zq-newer")
    restarted = Site(site.folder)
    other_phone = Client(make_app(restarted), "http://localhost", cookies=red.cookies)
    assert re.findall(r"Zq-\w+", card(other_phone.get("/"), "news")) == ["Zq-newer"]
    restarted.close()


def test_only_opening_the_page_is_a_look(league, client, gm, later, monkeypatch):
    red = client(RED.seat)
    red.get("/")
    later()
    gift(league, "Red", "Zq-unseen")
    their_view = re.search(r'href="([^"]*seat@[^"]*)"', gm.get("/seats").text)[1]
    assert "Zq-unseen" in card(gm.get(their_view), "news")
    assert "Zq-unseen" in card(red.get("/", headers={"Warchest-Turn": "tab"}), "news")
    with monkeypatch.context() as redrawing:
        redrawing.setattr("warchest.web.pages.between_meetings.is_the_scripts", lambda _: True)
        assert "Zq-unseen" in card(red.get("/"), "news")
        later()
        assert "Zq-unseen" in card(red.get("/"), "news")
    later()
    assert "Zq-unseen" in card(red.get("/"), "news")


def test_a_look_redraws_nothing_and_a_second_writes_nothing(league, site, client, later):
    red = client(RED.seat)
    gift(league, "Red", "A gift")
    revision, image = site.revision(league), league.image()
    red.get("/")
    [noted] = site.data_folder_of(site.latest).rglob("looks/*")
    written = noted.stat().st_ino
    later()
    red.get("/")
    assert (site.revision(league), league.image(), noted.stat().st_ino) == (revision, image, written)


def test_reading_the_news_leaves_what_came_after_the_page(league, client):
    red = client(RED.seat)
    red.get("/")
    gift(league, "Red", "Zq-read")
    page = red.get("/")
    gift(league, "Red", "Zq-after")
    assert re.findall(r"Zq-\w+", card(red.press(page, "I have read this"), "news")) == ["Zq-after"]


def test_the_news_holds_no_secret_nothing_undone_and_only_so_much(league, client):
    red = client(RED.seat)
    red.get("/")
    league.do(order("track-prepare", "Red", track="Raid"))
    league.do(
        order(
            "opfor-accept",
            "Red",
            units=[{"design": "Atlas AS7-D", "pilot": "Zq-secret", "gunnery": 4, "piloting": 5}],
        )
    )
    gift(league, "Red", "Zq-undone")
    league.undo()
    assert not re.search("Zq-|Atlas", card(red.get("/"), "news"))
    for number in range(30):
        gift(league, "Blue", f"Zq-{number}")
    news = card(red.get("/"), "news")
    assert (re.findall(r"Zq-(\d+)", news), "Raid" in news) == (["29", "28", "27", "26", "25"], True)
    assert "There is more in the journal" in news


def test_the_news_leads_with_the_readers_own_part_and_says_whose_each_entry_is(league, client, later):
    blue = client(BLUE.seat)
    blue.get("/")
    later()
    league.do(command("chaos.league-pair"))
    league.do(order("track-start", "Green", track="Raid"))
    league.do(order("track-start", "Red", track="Raid", against=["Blue"]))
    league.do(order("track-finish", "Red", victory="none", enemy_victory="total"))
    news = card(blue.get("/"), "news")
    assert news.index("Blue finished Raid with a total victory") < news.index("Red finished Raid")
    assert "Green: Started Raid" in news
    assert "Blue against Green" in news


def test_the_gms_debrief_warns_only_of_phones_that_are_in_the_battle(league, site, gm, monkeypatch):
    league.do(order("track-start", "Red", track="Raid", against=["Blue"]))
    monkeypatch.setattr(site.presence, "out_of_touch", lambda _: [BLUE.seat, GREEN.seat])
    words = gm.get("/debrief").words
    assert [f"{it.seat}'s phone" in words for it in (BLUE, GREEN)] == [True, False]


def test_the_news_never_leads_with_a_warning_that_was_meant_for_the_gm(league, client, later):
    league.do(command("chaos.league-pair"))
    league.do(order("unit-edit", "Blue", unit="Blue Lead", grade="destroyed"))
    blue = client(BLUE.seat)
    blue.get("/")
    later()
    league.do(command("chaos.league-pair", pairs=[{"force": "Red", "against": "Blue"}]))
    news = card(blue.get("/"), "news")
    assert ("Red against Blue" in news, "Blue against Green" in news) == (True, False)
