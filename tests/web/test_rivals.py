"""Three owned forces in the pages. Each has 1,000 WP at 1 SP each, and the Raid costs 100."""

import html
import re

import pytest

from tests.campaign.test_shared_debriefs import machine
from tests.chaos.league import BLUE, GREEN, MACHINES, RAID, RED, force, founding, grades, order, wealth
from tests.megamek.muls import LEFT_ARM, at, record
from tests.web.test_access import assert_self_contained, crawl, forms_on, readable
from warchest import Forbidden, Order, export_mul, mekbay_link, use_rules
from warchest.gate import approvals
from warchest.systems.chaos import SYSTEM
from warchest.workflows.debrief.reports import EnemyReport
from warchest.workflows.downtime.baskets import Basket


@pytest.fixture
def league(campaign):
    campaign.do(use_rules("chaos"), order("track-add", track=RAID))
    for name, viewer in ("Red", RED), ("Blue", BLUE), ("Green", GREEN):
        campaign.do(*founding(name, [viewer.seat]))
    return campaign


@pytest.fixture
def red(league, client):
    return client(RED.seat)


@pytest.fixture
def blue(league, client):
    return client(BLUE.seat)


def id_of(campaign, name):
    state = campaign.state(SYSTEM)
    tables = (
        state.tracks,
        state.forces,
        *(it for one in state.forces.values() for it in (one.units, one.pilots)),
    )
    return next(id_ for table in tables for id_, it in table.items() if it.name == name)


def confirm(who, page, label, fields=None):
    sheet = who.press(page, label)
    sheet = who.press(sheet, "Preview", fields) if fields else sheet
    assert "Ask the GM" not in sheet.words
    return who.press(sheet, "Confirm")


def briefing(who, campaign, **query):
    return who.get("/briefing", params={"track": id_of(campaign, "Raid"), **query})


def test_the_gm_names_an_owner_whose_link_opens_their_force(league, gm, client):
    newcomer = client("Ann")
    gm.press("/seats", "Save what Ann owns", {"forces": [id_of(league, "Blue")]})
    assert force(league, "Blue").owners == (BLUE.seat, "Ann")
    assert "Owns Blue" in gm.get("/seats").words
    assert "Blue Lead" in newcomer.get("/").words
    gm.press("/seats", "Save what Ann owns", {"forces": []})
    assert force(league, "Blue").owners == (BLUE.seat,)


def test_an_owner_musters_and_plays_a_track_without_asking(league, blue):
    blue.press("/roster", "Add to the roster", {"design": "Atlas AS7-D", "name": "Anvil", "pilot": "Voss"})
    confirm(blue, briefing(blue, league), "Pay and start")
    assert len(force(league, "Blue").sortie.deployed) == 3
    assert wealth(league, "Red", "Blue") == [1000, 900]
    assert "Anvil" in re.findall(r"<h3>(.*?)</h3>", blue.get("/debrief").text)


def test_an_owner_fills_and_confirms_a_basket_that_rivals_cannot_see(league, red, blue):
    league.do(use_rules("taharqa"), order("unit-edit", "Red", unit="Red Scout", grade="minor"))
    basket = Basket.open(league.seen_by(RED), "Red")
    basket.add(
        order("recruit", name="Zq-rolled"), Order(order("recruit", name="Zq-typed"), dice=[7], roll_rest=True)
    )
    red.press("/downtime", "Mend everything")
    theirs = blue.get("/downtime", params={"force": id_of(league, "Red")})
    assert "Zq-" not in theirs.text
    assert not any("/do" in form["action"] for form in theirs.html.forms)
    action, fields = red.get("/downtime").html.form("Confirm the basket")
    assert blue.post(action, data=fields).status_code == 403
    assert "ask" not in red.get("/downtime").words.lower().replace("basket", "")
    red.post(action, data=fields)
    assert {"Zq-rolled", "Zq-typed"} <= {it.name for it in force(league, "Red").pilots.values()}
    assert grades(league, "Red")["Red Scout"] == "intact"
    assert league.log(league.head())[0].seat == RED.seat


def test_a_basket_gives_an_owner_no_right_that_they_lack(league):
    basket = Basket.open(league.seen_by(RED), "Red")
    with pytest.raises(Forbidden):
        basket.add(order("adjust", wp=500, why="Found it"))
    basket = basket.add(order("unit-edit", unit="Red Lead", grade="intact"))  # free while mustering
    league.do(order("track-start", "Red", track="Raid"))
    league.do(order("track-finish", "Red", victory="none", damage={"Red Lead": "heavy"}))
    with pytest.raises(Forbidden):
        basket.confirm()
    assert grades(league, "Red")["Red Lead"] == "heavy"


def test_an_owners_changes_keep_the_gms_private_note(league):
    gift = Order(order("buy", design="Atlas AS7-D"), overrule="Zq-bribe", price=0, private_note=True)
    Basket.open(league, "Red").add(gift)
    own = Basket.open(league.seen_by(RED), "Red").add(order("sell", unit="Red Scout"))
    assert "Zq-bribe" not in repr((own.items, own.reckon().items, own.confirm()))
    assert "Zq-bribe" in repr(league.log(league.head()))


def test_a_challenge_is_declined_sent_again_and_answered_unseen(league, red, blue):
    against = {
        "against": id_of(league, "Blue"),
        "role": "defender",
        "trying": 1,
        "deploy": id_of(league, "Red Scout"),
    }
    page = briefing(red, league, **against)
    assert "Hold the depot" in page.words
    assert "Burn the depot" not in page.words
    red.press(page, "Send the challenge")
    assert "Red challenges Blue" in blue.get("/").words
    confirm(blue, "/", "Decline Red")
    assert force(league, "Red").battle is None

    confirm(red, briefing(red, league, **against), "We are ready")
    answer = briefing(blue, league)
    assert "Blue is the attacker" in answer.words
    assert "Red Scout" not in answer.words
    for export in export_mul, mekbay_link:
        with pytest.raises(Forbidden, match="secret"):
            export(league.seen_by(BLUE), "deployed", "Red")
    red.press("/briefing", "Stand down")
    confirm(blue, briefing(blue, league), "We are ready")
    assert wealth(league, "Red", "Blue") == [1000, 1000]
    assert "Blue Lead" not in red.get("/print").words
    confirm(red, "/briefing", "We are ready")
    assert wealth(league, "Red", "Blue", "Green") == [900, 900, 1000]
    pack = blue.get("/print").words
    for told in "Red against Blue. Blue is the attacker", "Burn the depot", "Red Scout":
        assert told in pack
    assert "Hold the depot" not in pack


def test_a_dispute_reaches_the_command_post_and_the_gm_rules(league, red, blue, gm):
    league.do(order("track-start", "Blue", track="Raid", against=["Green"]))
    league.seen_by(GREEN).shared_debrief("Green").state(victory="partial").claim(
        "Blue Scout", fate="salvaged"
    )
    assert "Battles to close" not in gm.get("/").words
    link = re.search(r'href="([^"]*/dispute[^"]*)"', blue.get("/debrief").text)[1]
    blue.press(link, "Send it to the GM", {"dispute": "It <b>walked</b> off"})
    post = gm.get("/")
    assert "calls for the GM's ruling: It <b>walked</b> off" in post.words
    assert "walked" not in red.get("/").words
    page = gm.press(gm.get(re.search(r'href="([^"]*)">Rule on it', post.text)[1]), "Rule for Green")
    gm.press(page, "Close the books")
    assert grades(league, "Green")["Blue Scout"] == "destroyed"
    closed = blue.get("/debrief").words
    assert "Blue finished Raid with no victory" in closed
    assert "Green finished" not in closed


def test_an_old_shared_battle_is_corrected_on_the_debriefs_form(league, gm):
    league.do(order("track-start", "Red", track="Raid", against=["Blue"]))
    entry = league.do(order("track-finish", "Red", victory="partial")).entry
    page = gm.get(f"/journal/correct/{entry}.1")
    blues = gm.get(re.search(r'href="([^"]*rivals)"', page.text)[1])
    preview = gm.press(blues, "See what it changes", {f"unit.{id_of(league, 'Blue Lead')}.grade": "heavy"})
    assert "Blue Lead" in preview.words
    gm.press(preview, "Accept the retcon")
    assert grades(league, "Blue")["Blue Lead"] == "heavy"


def test_owners_trade_and_ransom(league, red, blue):
    unit = f"/roster/unit?id={id_of(league, 'Red Scout')}"
    offer = {"to": id_of(league, "Blue"), "sp": "150"}
    confirm(red, unit, "Offer to another force", offer)
    red.press("/", "Take it back Red Scout")
    confirm(red, unit, "Offer to another force", offer)
    confirm(blue, "/roster", "Decline Red Scout")
    assert "On offer" not in red.get("/").words
    confirm(red, unit, "Offer to another force", offer)
    assert "Accept" not in red.get("/").words
    confirm(blue, "/", "Accept Red Scout")
    assert wealth(league, "Red", "Blue") == [1150, 850]
    assert "Red Scout" in grades(league, "Blue")

    league.do(order("track-start", "Red", track="Raid", against=["Blue"]))
    league.do(order("track-finish", "Red", victory="partial", enemies={"Blue Lead": "captured,crippled"}))
    confirm(red, "/roster", "Ask a ransom for Blue Lead pilot", {"sp": "40"})
    confirm(blue, "/", "Pay the ransom Blue Lead pilot")
    assert wealth(league, "Red", "Blue") == [1090, 710]
    assert "Blue Lead pilot" in [it.name for it in force(league, "Blue").pilots.values()]


def test_a_stored_unit_is_left_out_of_the_forecast_and_the_plan(league, red):
    league.do(
        order("unit-edit", "Red", unit="Red Lead", grade="heavy"),
        order("unit-remove", "Blue", unit="Blue Lead"),
    )
    league.do(order("pilot-remove", "Blue", pilot="Blue Lead pilot"))
    assert any("Red Lead" in it.text for it in league.plan("Red").actions)
    confirm(red, f"/roster/unit?id={id_of(league, 'Red Lead')}", "Put it in storage")
    assert not league.plan("Red").actions
    league.do(order("pilot-remove", "Red", pilot="Red Lead pilot"))
    stored, without = (league.forecast(it, tracks=2, runs=50, seed="one").choices for it in ("Red", "Blue"))
    assert stored == without


def test_a_variants_price_is_shown_before_it_is_paid(league, red, gm):
    sheet = red.press(f"/roster/unit?id={id_of(league, 'Red Scout')}", "Change its variant")
    variant = {"design": "Locust LCT-9", "design.tons": "20", "design.cost": "1600000", "design.bv": "500"}
    preview = red.press(sheet, "Preview", variant)
    price = int(
        re.search(r"Rebuilt Red Scout as a Locust LCT-9: ([\d,]+) SP", preview.words)[1].replace(",", "")
    )
    red.press(preview, "Ask the GM")  # as its figures were typed in
    assert wealth(league, "Red") == [1000]
    gm.press(gm.press("/", f"Review {approvals.requests(league)[0].text}"), "Approve")
    assert wealth(league, "Red") == [1000 - price] != [1000]


@pytest.mark.parametrize("moment", ["deploying", "reporting"])
def test_a_rival_learns_no_secret_and_changes_nothing_of_anothers(league, gm, client, moment):
    """Blue is challenged by Red, and then Green looks on while they report."""
    league.do(order("unit-edit", "Red", unit="Red Scout", name="Zq-scout"))
    Basket.open(league.seen_by(RED), "Red").add(order("recruit", name="Ash", level="regular"))
    ready = order(
        "track-ready", "Red", track="Raid", against=["Blue"], deploy=["Zq-scout"], options=["Night"]
    )
    league.seen_by(RED).do(ready)
    viewer, secrets = (
        BLUE,
        ["Basket: 1 order", "deployed: Zq-scout", "Deployed:</b> Zq-scout", "option: Night"],
    )
    if moment == "reporting":
        league.seen_by(BLUE).do(order("track-ready", "Blue", track="Raid"))
        debrief = league.seen_by(RED).shared_debrief("Red").dispute("Zq-dispute").own
        debrief.with_enemies([EnemyReport(key="one", name="Zq-claim")]).save()
        viewer, secrets = GREEN, ["Basket: 1 order", "Zq-dispute", "Zq-claim"]
    rival, owner, revision = client(viewer.seat), client(RED.seat), league.revision
    pages = crawl(owner)
    assert [it for it in secrets if not any(it in readable(page) for page in pages.values())] == []
    for address, page in pages.items():
        assert_self_contained(address, page)
    reds = {"force": id_of(league, "Red")}
    answers = {address: rival.get(address, params=None if "?" in address else reds) for address in pages}
    for action, fields in [*forms_on(pages), *forms_on(crawl(gm))]:
        answers[action] = rival.post(action, data=fields | {"_step": "confirm"}, follow_redirects=False)
    for address, answer in answers.items():
        assert answer.status_code < 500, address
        assert [it for it in secrets if it in readable(answer)] == [], address
        if moment == "deploying" and re.search("briefing|deployed", address):
            assert "Zq-scout" not in readable(answer), address
    assert league.revision == revision


def test_allies_meet_the_gms_opfor_and_one_of_them_takes_the_wreck(league, red, blue, gm, spectator):
    red.press(briefing(red, league, **{"with": id_of(league, "Blue")}), "Ask the allies")
    assert "Red asks Blue to fight beside it" in blue.get("/briefing").words
    blue.press(briefing(blue, league), "Accept, and deploy later")
    league.do(order("opfor-accept", "Red", units=[{"design": "Atlas AS7-D", "gunnery": 4, "piloting": 5}]))
    confirm(gm, "/briefing", "Start for all")
    blue.press("/debrief", "That is my report", {f"unit.{id_of(league, 'Blue Lead')}.grade": "heavy"})
    for who in gm, red, spectator:
        assert all(page.status_code < 500 for page in crawl(who).values())
    assert "Atlas" not in red.get("/debrief").words
    [atlas] = force(league, "Red").enemies
    taken = {f"enemy.{atlas}.fate": "salvaged", f"enemy.{atlas}.taken_by": id_of(league, "Blue")}
    gm.press(
        gm.press("/debrief", "Update the summary", taken | {"result.victory": "partial"}), "Close the books"
    )
    assert grades(league, "Blue") == {
        "Blue Lead": "heavy",
        "Blue Scout": "intact",
        "Atlas AS7-D": "destroyed",
    }


def test_the_gm_answers_and_closes_for_a_force_with_no_owner(league, red, gm):
    league.do(order("force-edit", "Green", owners=[]))
    confirm(red, briefing(red, league, against=id_of(league, "Green")), "We are ready")
    answer = html.unescape(re.search(r'href="([^"]*)">Answer', gm.get("/").text)[1])
    confirm(gm, answer, "We are ready")
    red.press("/debrief", "I agree to this")
    post = gm.get("/").words
    assert "Red seat has agreed" in post
    assert "Green has no owner, so the GM closes the books" in post
    gm.press("/debrief", "Close the books")
    assert [len(force(league, it).history) for it in ("Red", "Green")] == [1, 1]


def test_owners_agree_each_battle_of_a_mini_campaign(league, red, blue):
    league.do(order("track-edit", track="Raid", to=RAID | {"battles": 2}))
    league.do(order("track-start", "Red", track="Raid", against=["Blue"]))
    late = red.get("/debrief")
    blue.press("/debrief", "Update the summary", {f"unit.{id_of(league, 'Blue Scout')}.grade": "crippled"})
    assert "your agreement was not saved" in red.press(late, "I agree to this").words
    red.press("/debrief", "Update the summary", {"result.last_battle": "true"})
    assert "Red says that the track ends here, but Blue does not" in blue.get("/debrief").words
    red.press("/debrief", "Take their word")
    for who in red, blue:
        who.press("/debrief", "I agree to this")
    assert "closed since this was shown" in red.press(late, "I agree to this").words

    second = red.press("/debrief", "Update the summary", {"result.objectives.0.value": "1"})
    assert "battle 2 of 2" in second.words
    assert "Enemy Blue Scout" not in second.words
    assert "Enemy Blue Lead" in second.words
    assert "agrees" not in second.words
    for who in red, blue:
        who.press("/debrief", "I agree to this")
    assert wealth(league, "Red", "Blue") == [1200, 900]


def test_the_gms_upload_fills_in_both_sides_and_an_owners_only_their_own(league, red, blue, gm):
    league.do(order("track-start", "Red", track="Raid", against=["Blue"]))
    machines = [machine(f"{it} {role}", at(LEFT_ARM, armor=1)) for it in ("Red", "Blue") for role in MACHINES]
    file = {"mul": ("game.mul", record(survivors=machines[:2], retreated=machines[2:]))}

    def reported():
        return [len(side.reports) for side in league.shared_debrief("Red").sides]

    blue.press("/debrief", "Fill in the debrief", files=file)
    assert reported() == [0, 2]
    assert "Blue says that it is lightly damaged, but Red has not reported" in red.get("/debrief").words
    blue.press("/debrief", "Discard the files")
    assert (reported(), league.shared_debrief("Red").disagreements) == ([0, 0], [])
    gm.press("/debrief", "Fill in the debrief", files=file)
    assert (reported(), league.shared_debrief("Red").disagreements) == ([2, 2], [])


@pytest.mark.parametrize("verb", ["sell", "unit-remove", "prisoner-release", "prisoner-recruit"])
def test_an_offer_goes_when_what_was_offered_does(league, blue, verb):
    league.do(order("track-start", "Red", track="Raid", against=["Blue"]))
    league.do(order("track-finish", "Red", victory="partial", enemies={"Blue Lead": "captured,crippled"}))
    field, name = ("prisoner", "Blue Lead pilot") if "prisoner" in verb else ("unit", "Red Scout")
    league.do(order("trade-offer", "Red", what=name, to="Blue", sp=5))
    assert "On offer" in blue.get("/").words
    league.do(order(verb, "Red", **{field: name}))
    post = blue.get("/")
    assert (post.status_code, "On offer" in post.words) == (200, False)


def test_a_rival_is_not_handed_the_owners_forecast(league, red, blue):
    league.do(order("track-add", track={"name": "Far off", "cost": 50, "objectives": RAID["objectives"]}))
    league.do(order("track-mark", "Red", track="Far off", standing="open"))
    guessed = "Each track that is not yet revealed is taken to be like"
    pages = (who.get("/odds", params={"force": id_of(league, "Red"), "tracks": 1}) for who in (red, blue))
    assert [guessed in page.words for page in pages] == [False, True]
