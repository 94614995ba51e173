"""From the invitation to a seat."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from httpx import Cookies

from tests.web.conftest import Client
from warchest import command, use_rules
from warchest.journal import Viewer
from warchest.systems.chaos import SYSTEM
from warchest.web.app import make_app
from warchest.web.site import Site
from warchest.workflows.battle_files.sending import mekbay_link

GRIFFIN, LOCUST, ATLAS = "Griffin GRF-1N", "Locust LCT-1V", "Atlas AS7-D"  # 1,272, 432 and 1,897 BV


@pytest.fixture
def invited(campaign, site, client):
    """A new browser that has opened the invitation."""
    token = site.seats.invite(campaign)

    def invited():
        browser = client(None)
        assert browser.get(f"/?token={token}").url.path.endswith("/join")
        return browser

    return invited


@pytest.fixture
def applicant(invited):
    def applicant(name="Ann", force="Hussars", *designs, send=True):
        browser = invited()
        page = browser.press("/join", "Found my force", {"name": name, "force": force})
        for design in designs or [GRIFFIN]:
            page = browser.press(page, "Save", {"add": design})
        if send:
            assert "Waiting for the GM" in browser.press(page, "Send to the GM").words
        return browser

    return applicant


def forces(campaign):
    return {force.name: force for force in campaign.state(SYSTEM).forces.values()}


def own_link(page):
    return re.search(r'id="link-own"[^>]* value="http://[^/]+([^"]+)"', page.text)[1]


def field(page, name):
    """The name of the first row's field."""
    return re.search(rf'name="([^"]+\.{name})"', page.text)[1]


def stages(campaign):
    return {it["name"]: it["stage"] for it in campaign.seats().applicants()}


@pytest.mark.parametrize(
    ("pack", "play", "skill", "money", "left"),
    [
        ("chaos", None, "gunnery", {"wp": 1000}, "1,272, with no limit"),
        ("hinterlands", None, "gunnery", {"sp": 3000}, "1,728 left of 3,000"),
        ("hinterlands", "alpha-strike", "skill", {"sp": 3000}, "PV"),
    ],
)
def test_a_player_joins_and_their_link_becomes_their_seat(
    campaign, invited, client, gm, pack, play, skill, money, left
):
    campaign.do(use_rules(pack, play=play))
    ann = invited()
    page = ann.press("/join", "Found my force", {"name": "Ann", "force": "Hussars", "wp": 9999, "sp": 9999})
    page = ann.press(ann.press(page, "Search", {"q": "grif 1n"}), f"Add {GRIFFIN}")
    assert left in page.words
    typed = {field(page, "pilot"): "Voss", field(page, skill): "3", field(page, "name"): "<b>Talon</b>"}
    link = own_link(ann.press(page, "Send to the GM", typed))
    assert forces(campaign) == {}

    assert re.search(r"<b>Talon</b> ?Griffin GRF-1N.*Voss ?3", gm.get("/applicants").words)
    gm.press("/applicants", "Approve Hussars")
    [hussars] = forces(campaign).values()
    [unit], [pilot] = hussars.units.values(), hussars.pilots.values()
    assert (hussars.owners, unit.name, unit.pilot, pilot.name, pilot.gunnery) == (
        ("Ann",),
        "<b>Talon</b>",
        pilot.id,
        "Voss",
        3,
    )
    assert {name: getattr(hussars, name) for name in money} == money
    assert "You are Ann" in ann.get("/join").words
    assert "You are Ann" in client(None).get(link).words
    assert link.partition("token=")[2].encode() not in campaign.image()


def test_an_approved_roster_is_closed_until_the_gm_opens_it(campaign, applicant):
    ann = applicant()
    campaign.seats().approve("Ann")
    assert ann.post("/roster/muster", data={"design": ATLAS}).status_code == 403
    campaign.do(command("chaos.force-edit", roster_approved=False))
    campaign.seen_by(Viewer("player", "Ann")).do(command("chaos.unit-add", design=ATLAS))
    assert len(forces(campaign)["Hussars"].units) == 2


@pytest.mark.parametrize(
    ("pack", "terms", "refusal"),
    [
        ("hinterlands", {}, "3,000 BV at most, and has 3,169"),
        ("chaos", {"most_value": 3000}, "3,000 BV at most, and Hussars has 3,169"),
        ("chaos", {"most_units": 1}, "1 unit at most, and Hussars has 2"),
    ],
)
def test_a_force_over_a_limit_cannot_be_sent(campaign, applicant, gm, pack, terms, refusal):
    campaign.do(use_rules(pack))
    gm.press("/applicants", "Save the terms", terms)
    ann = applicant("Ann", "Hussars", GRIFFIN, ATLAS, send=False)
    answer = ann.press("/join", "Send to the GM")
    assert (answer.status_code, refusal in answer.words, stages(campaign)) == (
        422,
        True,
        {"Ann": "mustering"},
    )
    ann.press(ann.press(answer, f"Remove {ATLAS}"), "Send to the GM")
    assert stages(campaign) == {"Ann": "waiting"}


def test_what_is_approved_is_what_the_gm_was_shown(campaign, applicant, gm):
    ann = applicant()
    shown = gm.get("/applicants")
    page = ann.press(ann.press("/join", "Take it back to change it"), "Save", {"add": ATLAS})
    assert gm.press(shown, "Approve Hussars").status_code == 409
    ann.press(page, "Send to the GM")
    assert "has changed since it was shown" in gm.press(shown, "Approve Hussars").words
    shown = gm.get("/applicants")
    campaign.seats().terms(wp=400)
    assert "has changed since it was shown" in gm.press(shown, "Approve Hussars").words
    shown = gm.get("/applicants")
    for _double_tap in range(2):
        assert gm.press(shown, "Approve Hussars").status_code == 200
    assert [(it.wp, len(it.units)) for it in forces(campaign).values()] == [(400, 2)]


def test_a_spreadsheet_and_a_link_bring_no_past_and_no_figures_of_their_own(campaign, invited):
    ann = invited()
    page = ann.press("/join", "Found my force", {"name": "Ann", "force": "Hussars"})
    sheet = f"Design,Pilot,Gunnery,Piloting,XP,BV,Player\n{GRIFFIN},Voss,3,4,50,1,Bo\nZed Z-1,Lark,4,5,0,,\n"
    page = ann.press(page, "Add these", files={"roster": ("mine.csv", sheet.encode())})
    for warning in "XP", "Player", "Zed Z-1", "the catalogue's figures":
        assert warning in page.words
    campaign.do(command("chaos.force-found", name="Lent"), command("chaos.unit-add", design=LOCUST))
    url = mekbay_link(campaign, "roster").url
    ann.press(ann.press(page, "Add these", {"pasted": url}), "Send to the GM")
    campaign.seats().approve("Ann")
    hussars = forces(campaign)["Hussars"]
    assert [(it.design.bv, it.player) for it in hussars.units.values()] == [(1272, ""), (432, "")]
    assert [(it.name, it.gunnery, it.xp) for it in hussars.pilots.values()][:2] == [
        ("Voss", 3, 0),
        ("Lark", 4, 0),
    ]


def test_a_name_that_is_taken_cannot_be_claimed(lancers, spectator, applicant, invited):
    lancers.do(command("chaos.force-edit", owners=["Owner"]))
    lancers.on_behalf_of("Gone").do(command("chaos.adjust", wp=1, why="A gift"))
    applicant("Bo", "Raiders", send=False)
    page = (ann := invited()).get("/join")
    for name in "gm", "Gallery", "ALPHA", "Al\u200bpha", "Owner", "Bo", "Gone":
        answer = ann.press(page, "Found my force", {"name": name, "force": "Hussars"})
        assert "is taken" in answer.problems["name"], name
    for force in "lancers", "Raiders", "@1.2", " ":
        answer = ann.press(page, "Found my force", {"name": "Ann", "force": force})
        assert list(answer.problems) == ["force"], force
    assert list(stages(lancers)) == ["Bo"]


def test_a_name_that_is_given_away_meanwhile_stops_the_approval(lancers, applicant, gm):
    applicant()
    shown = gm.get("/applicants")
    lancers.do(command("chaos.unit-edit", unit="Anvil", player="Ann"))
    assert "The name Ann is taken" in gm.press(shown, "Approve Hussars").words
    assert (list(forces(lancers)), lancers.seats().all()) == (["Lancers"], [])


def test_an_applicant_reaches_nothing_else_and_sees_no_other_force(lancers, applicant):
    applicant("Bo", "Raiders")
    ann, head = applicant(), lancers.head()
    for path in "/", "/roster", "/journal", "/applicants", "/seats":
        page = ann.get(path)
        assert "Waiting for the GM" in page.words
        assert not re.search("Lancers|Anvil|Raiders", page.text)
    adjust = {"command": {"kind": "chaos.adjust", "wp": 5, "why": "Theft"}}
    refused = ann.get("/api/status"), ann.get("/events?tab=1"), ann.post("/api/commands", json=adjust)
    assert ([it.status_code for it in refused], lancers.head()) == ([401] * 3, head)


def test_a_dropped_answer_and_a_restart_lose_nothing_and_double_nothing(campaign, site, invited):
    ann, typed = invited(), {"name": "Ann", "force": "Hussars"}
    before = Cookies(ann.cookies)
    link = own_link(ann.press("/join", "Found my force", typed))

    def restarted(cookies):
        return Client(
            make_app(sites.append(Site(site.folder)) or sites[-1]), "http://localhost", cookies=cookies
        )

    sites = []
    ann = restarted(before)
    page = ann.press("/join", "Found my force", typed)
    assert own_link(page) == link
    for _sent_again in range(2):
        restarted(Cookies(ann.cookies)).press(page, "Save", {"add": GRIFFIN})
    page = ann.get("/join")
    for _sent_again in range(2):
        answer = restarted(Cookies(ann.cookies)).press(page, "Send to the GM", {field(page, "pilot"): "Voss"})
        assert answer.status_code == 200
    [applied] = campaign.seats().applicants()
    assert (applied["stage"], [it["pilot"] for it in applied["roster"]]) == ("waiting", ["Voss"])
    for it in sites:
        it.close()


def test_a_second_tab_undoes_nothing_and_sends_nothing_unseen(campaign, applicant):
    ann = applicant(send=False)
    first = second = ann.get("/join")
    ann.press(first, "Save", {field(first, "pilot"): "Voss", "add": LOCUST})
    answer = ann.press(second, "Send to the GM", {field(first, "name"): "Talon"})
    assert "changed in another window" in answer.words
    ann.press(answer, "Send to the GM")
    [applied] = campaign.seats().applicants()
    assert [tuple(it.values()) for it in applied["roster"]] == [
        (GRIFFIN, "Talon", "Voss", "4/5"),
        (LOCUST, "", "", "4/5"),
    ]
    assert applied["stage"] == "waiting"


def test_the_gms_word_reaches_the_applicant_even_once_the_invitation_is_closed(campaign, site, applicant, gm):
    ann, bo = applicant(), applicant("Bo", "Raiders")
    site.seats.invite(campaign, is_open=False)
    assert "Say what they should change" in gm.press("/applicants", "Send back Hussars").words
    gm.press("/applicants", "Send back Hussars", {"word": "No Griffins"})
    gm.press("/applicants", "Decline Raiders", {"word": "We are full"})
    assert "We are full" in bo.get("/").words
    assert bo.post("/join/begin", data={"name": "Bo", "force": "Raiders"}).status_code == 403
    assert "No Griffins" in ann.get("/").words
    ann.press("/join", "Send to the GM", {"name": "Bo"})
    assert stages(campaign) == {"Bo": "waiting"}


def test_only_so_many_wait_and_one_who_withdraws_makes_room(campaign, applicant, invited, monkeypatch):
    monkeypatch.setattr("warchest.workflows.joining.applications.APPLICANTS_WAITING", 1)
    ann, bo, typed = applicant(), invited(), {"name": "Bo", "force": "Raiders"}
    assert "which is the limit" in bo.press("/join", "Found my force", typed).words
    ann.press("/join", "Withdraw")
    bo.press(bo.press("/join", "Found my force", typed), "Withdraw")
    assert GRIFFIN in ann.press("/join", "Found my force").words
    assert stages(campaign) == {"Ann": "mustering"}


def test_two_applicants_at_once_cannot_share_a_name(campaign, invited):
    def begin(number):
        return browsers[number].press("/join", "Found my force", {"name": "Ann", "force": f"Force {number}"})

    browsers = [invited() for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        assert sorted(it.status_code for it in pool.map(begin, range(4))) == [200, 422, 422, 422]
    assert len(campaign.seats().applicants()) == 1


def test_a_crash_between_the_entry_and_the_seat_is_mended_by_the_next_visit(campaign, applicant, monkeypatch):
    ann = applicant()
    with monkeypatch.context() as crashing:
        crashing.setattr("warchest.workflows.joining.answers.take_seat", lambda *_: None)
        campaign.seats().approve("Ann")
    assert campaign.seats().all() == []
    assert "You are Ann" in ann.get("/").words


def test_an_approval_that_is_undone_waits_again(campaign, applicant):
    campaign.do(use_rules("chaos"))
    ann, seats = applicant(), campaign.seats()
    seats.approve("Ann")
    campaign.undo()
    assert stages(campaign) == {"Ann": "waiting"}
    seats.approve("Ann")
    assert list(forces(campaign)) == ["Hussars"]
    campaign.undo()
    seats.send_back("Ann", "One moment")
    assert (seats.all(), "One moment" in ann.get("/").words) == ([], True)


@pytest.mark.parametrize("answer", ["send_back", "decline"])
def test_an_approval_that_is_redone_seats_the_applicant_again(campaign, applicant, answer):
    campaign.do(use_rules("chaos"))
    ann, seats = applicant(), campaign.seats()
    seats.approve("Ann")
    campaign.undo()
    getattr(seats, answer)("Ann", "One moment")
    campaign.redo()
    assert "Hussars" in ann.get("/").words
    assert ([it["name"] for it in seats.all()], seats.applicants()) == (["Ann"], [])
    assert ann.get("/roster").url.path.endswith("/roster")


def test_a_seat_that_was_taken_away_cannot_be_had_back_by_applying_again(campaign, invited):
    ann, typed = invited(), {"name": "Ann", "force": "Hussars"}
    before = Cookies(ann.cookies)
    ann.press(
        ann.press(ann.press("/join", "Found my force", typed), "Save", {"add": LOCUST}), "Send to the GM"
    )
    campaign.seats().approve("Ann")
    campaign.seats().revoke("Ann")
    ann.cookies = before
    assert "answered already" in ann.press("/join", "Found my force", typed).words
    assert ("You are Ann" in ann.get("/").words, campaign.seats().all()) == (False, [])


def test_the_gms_word_goes_with_an_approval_to_that_player_alone(applicant, gm):
    ann, bo = applicant(), applicant("Bo", "Raiders")
    gm.press("/applicants", "Approve Hussars", {"word": "Tuesday at seven"})
    gm.press("/applicants", "Approve Raiders")
    assert ["Tuesday at seven" in it.get("/").words for it in (ann, bo)] == [True, False]


def test_a_player_whose_link_is_replaced_is_told_so_while_the_invitation_is_open(campaign, site, applicant):
    ann = applicant()
    campaign.seats().approve("Ann")
    site.seats.renew(campaign, "Ann")
    checked = ann.get("/roster", headers={"Warchest-Turn": "tab"})
    assert (checked.status_code, "link has been replaced" in checked.words) == (401, True)
    assert "You joined as Ann, and that link is no longer good" in ann.get("/").words
