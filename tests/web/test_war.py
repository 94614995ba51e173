"""The War page, and its calculator on the Odds page."""

import re
import threading

import pytest

from tests.conflict import oracle
from tests.conflict.test_lapses import closed_at_15_to_0
from tests.conflict.wars import ALPHA, BRAVO, Play
from warchest.analysis.conflict import background
from warchest.systems.conflict import SYSTEM
from warchest.web.api import routes as api
from warchest.web.panels.bid_picture import shades
from warchest.web.routing import all_pages


@pytest.fixture
def battle(campaign):
    return Play(campaign).muster().start()


@pytest.fixture(autouse=True)
def solves(monkeypatch):
    """Each test has its own, and waits for them however busy the machine is."""
    monkeypatch.setattr(background, "SOLVES", background.Solves())
    monkeypatch.setattr(background, "WAIT_SECONDS", 60)


def id_of(play, name):
    [war] = play.campaign.state(SYSTEM).wars.values()
    return next(id_ for id_, each in (war.commanders | war.sides).items() if each.name == name)


def bid_fields(play, **bids):
    return {f"bid.{id_of(play, name)}": bid for name, bid in bids.items()}


def confirmed(client, page, label, fields=None):
    return client.press(client.press(page, label, fields), "Confirm")


def test_the_worked_example_on_two_phones(battle, tab):
    from playwright.sync_api import expect

    gm, alpha, bravo = tab(), tab("Alpha", phone=True), tab("Bravo", phone=True)
    for page in gm, alpha, bravo:
        page.goto("/war")

    def press(page, name):
        page.get_by_role("button", name=name, exact=True).click()

    def roll(*dice):
        for count, die in enumerate(dice, 1):
            gm.get_by_label(re.compile("^Roll d100")).fill(str(die))
            press(gm, "Use my dice")
            expect(gm.locator("dialog [name=_dice]")).to_have_count(count)
        press(gm, "Confirm")

    def fight(number, bids, speciality, better_plan, chance, rolls):
        for phone, name, bid in zip((alpha, bravo), "AB", bids, strict=True):
            expect(phone.locator("#war-bids")).to_contain_text(f"Round {number}")
            phone.get_by_label(f"Bid for {name}").fill(str(bid))
            press(phone, "Seal my bid")
            expect(phone.locator("#war-bids")).to_contain_text(f"You bid {bid}")
        expect(bravo.locator("#envelope-1")).to_have_text("Sealed by Alpha")
        expect(gm.locator("#envelope-2")).to_have_text("Sealed by Bravo")
        gm.get_by_text("Real dice for initiative").click()
        gm.get_by_label("1d10 for Imperium").fill("8")
        gm.get_by_label("1d10 for Orks").fill("3")
        press(gm, "Show the bids")
        if number > 1:  # neither winner makes its Interception
            press(gm, "Go ahead")
        alpha.get_by_label("A's manoeuvre").fill(f"Feint {number}")
        press(alpha, "Give the order")
        expect(alpha.locator("blockquote")).to_have_text(f"Feint {number}")
        bravo.get_by_label(speciality).check()
        press(bravo, "Give the order")
        expect(bravo.get_by_role("button", name="Change the order")).to_be_visible()
        press(bravo, f"Vote {better_plan}")
        expect(gm.get_by_role("row", name=f"{better_plan} 1 vote")).to_contain_text(chance)
        press(gm, "Fight the round")
        roll(*rolls)

    fight(1, (5, 15), "Horde +10", "Imperium", "62.0%", (34, 65))
    press(gm, "Feat of A")
    gm.get_by_label("Clue", exact=True).fill("They will go round")
    gm.get_by_label("False clue").check()
    press(gm, "Preview")
    press(gm, "Confirm")
    press(gm, "Grant Triage to B")
    press(gm, "Preview")
    roll(90)
    fight(2, (15, 10), "Defence +0", "Orks", "55.5%", (89, 14))
    fight(3, (15, 30), "Horde +10", "Imperium", "59.4%", (88, 68))
    expect(alpha.locator("#war-aftermath")).to_contain_text("15 (forfeit 15, damage 30, but only 15 left")
    press(gm, "Close the battle")
    press(gm, "Confirm")
    expect(alpha.get_by_role("region", name="Imperium")).to_contain_text("30 in reserve")

    rounds = battle.status["battles"][0]["rounds"]
    assert [each["targets"] for each in rounds] == [[90, 70], [80, 75], [100, 85]]
    assert [each["forces"] for each in rounds] == [[40, 30], [15, 30], [0, 30]]
    for phone, knows in (alpha, True), (bravo, False):
        phone.goto("/war/report")
        assert "Feint 2" in phone.inner_text("main")
        assert ("A clue for Imperium: They will go round" in phone.inner_text("main")) == knows
        assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("seat", [("GM",), ("Bravo",), ("Gallery", "spectator")], ids=lambda seat: seat[0])
def test_a_sealed_bid_reaches_nobody_else_by_any_route(battle, client, site, monkeypatch, seat):
    """Every answer is the same whichever of two bids is in the envelope."""
    alpha, other = client("Alpha"), client(*seat)
    routes = [route for page in all_pages() for route in page.routes if route.method == "GET"]
    addresses = [re.sub(r"{.*?}", "1", route.path) for route in routes]
    addresses += [route.path for route in api.router.routes if "GET" in route.methods]
    addresses += ["/api/status?game=conflict", "/do/conflict.bids", "/rules?game=conflict"]
    own = bid_fields(battle, B=5)
    initiative = {"initiative": "3"}  # too few dice, so this gets as far as it can without showing the bids
    order = {"orders": [{"command": {"kind": "conflict.bids", "bids": {"B": 5}}}]}

    def everything():
        revision = re.escape(f".{battle.campaign.revision}")
        # These count changes, or are new in each drawing.
        counters = re.compile(
            rf'{revision}|name="seen[^>]*|data-(revision|digest)="\w*"|\d+-[0-9a-f]{{12}}|told=[\w-]+'
        )
        answers = [other.get(address) for address in addresses]
        answers += [
            other.post("/war/reveal", data=fields)
            for fields in ({}, own | initiative, bid_fields(battle, B=99))
        ]
        answers += [
            other.post("/war/seal", data=bid_fields(battle, A=99)),
            other.post("/api/preview", json=order),
        ]
        return [
            (counters.sub("", str(answer.url)), answer.status_code, counters.sub("", answer.text))
            for answer in answers
            # The campaign file and its full export hold everything, and are the GM's alone.
            if not (seat == ("GM",) and "attachment" in answer.headers.get("content-disposition", ""))
        ]

    other.get("/war/odds"), other.get("/odds/calculators")  # so that both solves are over
    monkeypatch.setattr(site, "refresh_pages", lambda campaign=None: None)
    seen = []
    for bid in 13, 29:
        assert f"You bid {bid}" in alpha.press("/war", "Seal my bid", bid_fields(battle, A=bid)).words
        seen.append(everything())
    assert len(seen[0]) > 20
    for one, another in zip(*seen, strict=True):
        assert one == another


def test_a_war_from_nothing_with_the_gm_entering_both_bids(campaign, gm):
    name = '<b>"Ash" & Ember</b>'
    confirmed(
        gm, gm.press("/war", "Begin a war"), "Preview", {"name": name, "first": "North", "second": "South"}
    )
    for side, commander in ("North", "A"), ("South", "B"):
        sheet = {
            "tactics.0.key": "Siege",
            "tactics.0.value": "10",
            "skills.0.key": "Logic",
            "skills.0.value": "40+10",
        }
        fields = {"name": commander, "intelligence": "40", "reserve": "30", **sheet}
        confirmed(gm, gm.press("/war", f"Add a commander to {side}"), "Preview", fields)
    confirmed(gm, "/war", "Start the battle", {"commits.0.value": "20", "commits.1.value": "25"})
    play = Play(campaign)
    assert "A bid comes from the pool" in gm.press("/war", "Show the bids", bid_fields(play, A=21, B=6)).words
    gm.press("/war", "Show the bids", bid_fields(play, A=5, B=6))
    page = confirmed(gm, "/war", "Fight the round", {"_dice": ["0:1", "0:99"]})
    assert play.forces == [20, 14]
    confirmed(gm, page, "Intercept: A", {"_dice": "0:50"})
    confirmed(gm, gm.press("/war", "Write the clue"), "Preview", {"text": "<i>Mines</i>"})
    confirmed(
        gm,
        gm.press("/war", "Another skill for Triage"),
        "Preview",
        {"commander": id_of(play, "B"), "skill": "30", "_dice": "0:30"},
    )
    confirmed(gm, gm.press("/war", "Edit B"), "Preview", {"forget": "Siege", "player": "Bravo"})
    assert (play.forces, play.each("tactics")["B"], play.each("player")["B"]) == ([20, 18], {}, "Bravo")
    page = gm.press("/war", "Show the bids", bid_fields(play, A=1, B=1))
    assert name in page.words
    assert "Clue for North: <i>Mines</i>" in page.words
    assert "<i>Mines" not in page.text + gm.get("/war/report").text


def test_a_player_is_offered_only_their_own_part(battle, player, spectator):
    page = player.get("/war")
    assert list(bid_fields(battle, A=1)) == [
        name for name in page.html.form("Seal my bid")[1] if "bid." in name
    ]
    assert "Withdraw Imperium" in page.words
    assert "Withdraw Orks" not in page.words
    assert player.post("/war/seal", data=bid_fields(battle, B=5)).status_code == 403
    assert player.post("/war/reveal", data=bid_fields(battle, A=1, B=5)).status_code == 403
    assert not any(form["buttons"] for form in spectator.get("/war").html.forms)


def test_the_seats_page_knows_who_runs_a_commander(battle, player, gm):
    assert "Runs 1 commander" in gm.press("/seats", "Bravo").words


def test_the_late_one_of_two_phones_is_told(battle, player):
    page = player.get("/war")
    battle.table.seal("A", 3)
    asked = player.press(page, "Seal my bid", bid_fields(battle, A=5))
    assert "replaces the bid that GM sealed" in asked.words
    assert "You bid 5" in player.press(asked, "Go ahead").words


def test_the_computer_takes_a_side(battle, gm):
    confirmed(gm, gm.press("/war", "Change the war"), "Preview", {"computer": id_of(battle, "Orks")})
    battle.as_(ALPHA).table.seal("A", 7)
    assert "Orks: bid 50" in gm.press("/war", "Show the bids").words


def test_each_side_sees_its_own_odds(battle, client):
    assert "Imperium 45.3% to win" in client("Alpha").get("/war/odds").words
    assert "Forces 50 against 40" in client("Bravo").get("/war/odds").words
    battle.do("commander-edit", commander="B", forces=201)
    assert "limit of 200 Forces a side" in client().get("/war/odds").words


def test_a_long_solve_shows_progress_and_holds_up_no_page(battle, gm, site, monkeypatch):
    half_done, may_finish, refreshed = (threading.Event() for _ in range(3))
    best_play = background.best_play

    def slowly(matchup, forces, progress):
        progress(0.5)
        half_done.set()
        may_finish.wait(60)
        return best_play(matchup, forces, progress)

    monkeypatch.setattr(background, "best_play", slowly)
    monkeypatch.setattr(background, "WAIT_SECONDS", 0)
    monkeypatch.setattr(background, "NEWS_SECONDS", 600)  # so that the only news is of the end
    monkeypatch.setattr(site, "refresh_pages", lambda campaign: refreshed.set())
    battle.do("war-edit", solo="Orks")
    try:
        gm.get("/war/odds")
        assert half_done.wait(60)
        assert "Solving every state of the battle: 50%" in gm.get("/war/odds").words
        assert "still working" in gm.press("/war", "Show the bids", bid_fields(battle, A=5)).words
    finally:
        may_finish.set()
    assert refreshed.wait(60)
    assert "45.3%" in gm.get("/war/odds").words


def test_the_calculator(campaign, gm):
    def asked(query=""):
        return gm.get(f"/odds/calculators?{query}").words

    assert "First side 45.3% to win" in asked()
    win = oracle.round_chances((65, 55), (40, 50))[0]
    assert f"First side wins {float(win):.2%}" in asked("battle_bid_a=40&battle_bid_b=50")
    assert "or neither for best play" in asked("battle_bid_a=4")
    assert "limit of 200" in asked("battle_forces_a=500")
    assert '"lots" is not a whole number' in asked("battle_forces_a=lots")


def test_the_picture_has_the_lowest_bids_at_the_bottom_left():
    drawn = {(shade.favours_rows, shade.strength): shade.path for shade in shades([[1, 1, 0], [0.75, 0, 0]])}
    assert drawn == {
        (True, 1): "M0 1h2v1H0z",
        (True, 0.5): "M0 0h1v1H0z",
        (False, 1): "M1 0h2v1H1zM2 1h1v1H2z",
    }


def test_showing_the_bids_asks_before_a_triage_lapses(battle, gm):
    battle.round(5, 15, 34, 65)
    battle.do("intercept", 90, commander="A")
    asked = gm.press("/war", "Show the bids", bid_fields(battle, A="3", B="4"))
    assert "The Triage for Orks has not been rolled, and would lapse." in asked.words
    assert (battle.status["stage"], battle.status["sides"][1]["triages"]) == ("bidding", 1)
    gm.press(asked, "Go ahead")
    assert (battle.last_round["bids"], battle.status["sides"][1]["triages"]) == ([3, 4], 0)


@pytest.mark.parametrize(("answer", "bid"), [("Use the secret bids", 33), ("Go ahead", 7)])
def test_a_number_left_in_the_gms_box_replaces_a_sealed_bid_only_when_asked(battle, gm, answer, bid):
    drawn = gm.get("/war")
    battle.as_(ALPHA).table.seal("A", 33)
    asked = gm.press(drawn, "Show the bids", bid_fields(battle, A="7", B="9"))
    assert "The 7 typed for A replaces the bid that Alpha sealed." in asked.words
    assert ("33" in asked.words, battle.status["stage"]) == (False, "bidding")
    gm.press(asked, answer)
    assert battle.last_round["bids"] == [bid, 9]


def test_an_answer_covers_only_what_was_asked(battle, gm):
    battle.as_(ALPHA).table.seal("A", 33)
    asked = gm.press("/war", "Show the bids", bid_fields(battle, A="7", B="9"))
    battle.as_(BRAVO).table.seal("B", 20)
    assert "the bid that Bravo sealed" in gm.press(asked, "Go ahead").words
    assert battle.status["stage"] == "bidding"


def test_sealing_over_anothers_bid_asks(battle, gm):
    alpha = battle.as_(ALPHA).table
    alpha.seal("A", 33)
    asked = gm.press("/war", "Seal", bid_fields(battle, A="7"))
    assert alpha.bids()[0]["bid"] == 33
    gm.press(asked, "Go ahead")
    assert battle.table.bids()[0]["bid"] == 7


def test_a_war_against_the_computer_asks_only_for_the_persons_part_even_past_its_limit(campaign, gm):
    fields = {"name": "Siege", "first": "Imperium", "second": "Orks", "against_computer": "true"}
    preview = gm.press(gm.press("/war", "Begin a war"), "Preview", fields)
    assert "up to 200 Forces a side" in preview.words
    gm.press(preview, "Confirm")
    play = Play(campaign)
    play.add("A", "Imperium", reserve=300)
    play.add("B", "Orks", reserve=500)
    assert "B, up to" not in gm.get("/war").words
    confirmed(gm, "/war", "Start the battle", {"commits.0.value": "150"})
    assert play.forces == [150, 250]
    assert "Bid for B" not in gm.get("/war").words
    gm.press("/war", "Show the bids", bid_fields(play, A="10") | {"initiative": "7"})
    rolled = gm.press(gm.press("/war", "Fight the round"), "Use my dice", {"_die": "100"})
    assert "Roll d100" not in rolled.words
    gm.press(rolled, "Confirm")
    assert (play.last_round["bids"], play.last_round["rolls"][0]) == ([10, 250], 100)


def test_the_chart_ends_where_the_battle_did(campaign, gm):
    play = Play(campaign).muster()
    closed_at_15_to_0(play)
    before = re.search(r"(?s)<figure.*?</figure>", gm.get("/war/report").text)[0]
    play.do("triage", 45, commander="A")
    assert before in gm.get("/war/report").text


def test_a_player_is_told_why_a_sealed_bid_is_asked_for_again(battle, player):
    battle.as_(ALPHA).table.seal("A", 5)
    battle.do("feat", commander="B", forces={"A": -10})
    assert "This pool has changed since its bid was sealed" in player.get("/war").words
    battle.round(5, 5, 100, 100)
    assert "This pool has changed" not in player.get("/war").words
