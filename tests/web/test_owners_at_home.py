"""What an owner does with no GM, and what still takes the GM's word. Each force has 1,000 WP at 1 SP each."""

import re

import pytest

from tests.chaos.league import BLUE, GREEN, RAID, RED, force, founding, order, wealth
from warchest import Forbidden, use_rules
from warchest.base.errors import NeedsApproval
from warchest.catalog import load_catalog
from warchest.gate import approvals
from warchest.workflows.debrief.debriefs import Debrief

ENEMY = {"design": "Wasp WSP-1A", "pilot": "Zq-pilot", "gunnery": 3, "piloting": 4}
CHEAP = {"chassis": "Zed", "tons": 20, "cost": 10_000, "bv": 9000}


@pytest.fixture
def league(campaign):
    campaign.do(use_rules("chaos"), order("track-add", track=RAID))
    for name, viewer in ("Red", RED), ("Blue", BLUE), ("Green", GREEN):
        campaign.do(*founding(name, [viewer.seat]))
    return campaign


@pytest.fixture
def red(league, client):
    return client(RED.seat)


def names(campaign, whose):
    return [it.name for it in force(campaign, whose).units.values()]


def test_an_owner_imports_only_their_own_starting_roster(league, red):
    files = {"roster": ("mine.csv", b"Design,Unit name,Pilot,Gunnery,Piloting\nAtlas AS7-D,Anvil,Voss,4,5\n")}
    red.press(red.press("/roster", "Preview the import", files=files), "Add to the roster")
    assert names(league, "Red")[2:] == ["Anvil"]
    theirs = {"force": force(league, "Blue").id}
    assert red.post("/spreadsheets/import", data=theirs, files=files).status_code == 403
    league.do(order("sell", "Red", unit="Anvil"))
    assert red.post("/spreadsheets/import", files=files).status_code == 403


def test_an_imported_design_of_ones_own_goes_to_the_gm(league, red, gm):
    sheet = b"Design,Tons,Cost,BV,Pilot,Gunnery,Piloting\nAtlas AS7-D,100,5,9,Voss,4,5\n"
    page = red.press("/roster", "Preview the import", files={"roster": ("mine.csv", sheet)})
    assert "request is with the GM" in red.press(page, "Add to the roster").words
    assert len(names(league, "Red")) == 2
    review = gm.press("/", re.search(r"Review Add a pilot.*?(?= Decline)", gm.get("/").words)[0])
    assert "Atlas AS7-D were typed in" in review.words
    gm.press(review, "Approve")
    assert names(league, "Red")[2:] == ["Atlas AS7-D"]


@pytest.mark.parametrize("pack", ["chaos", "hinterlands"])
def test_an_owner_cannot_give_a_designs_figures(campaign, client, pack):
    campaign.do(use_rules(pack), order("force-found", name="Red", owners=[RED.seat]))
    campaign.do(order("unit-add", design="Locust LCT-1V", name="Midge"))
    locust = load_catalog().find("Locust LCT-1V").model_dump(mode="json")
    red, head = client(RED.seat), campaign.head()
    for design in CHEAP, locust | {"cost": 1}, locust | {"weapons": "4x Gauss Rifle"}:
        for kind, more in (
            ("buy", {}),
            ("unit-add", {}),
            ("unit-edit", {"unit": "Midge"}),
            ("unit-variant", {"unit": "Midge"}),
        ):
            answer = red.post(
                "/api/commands", json={"command": {"kind": f"chaos.{kind}", "design": design, **more}}
            )
            assert answer.json()["error"] == "needs-approval", kind
    assert campaign.head() == head
    assert red.post(
        "/api/commands", json={"command": {"kind": "chaos.unit-add", "design": locust}}
    ).is_success


def test_a_typed_in_purchase_is_a_request_that_only_the_gm_grants(league, red, client):
    typed = {"design": "Zed", **{f"design.{name}": CHEAP[name] for name in ("tons", "cost", "bv")}}
    red.press(red.press(red.press("/downtime", "Buy a unit"), "Preview", typed), "Ask the GM")
    [request] = approvals.requests(league)
    league.do(order("force-edit", "Red", owners=[RED.seat, "Partner"]))
    for owner in red, client("Partner"):
        assert owner.post(f"/requests/{request.key}/approve", data={"_step": "confirm"}).status_code == 403
    approvals.approve(league, request.key, request.commands)
    assert (names(league, "Red")[2:], wealth(league, "Red")) == (["Zed"], [600])  # 20 SP a ton


def test_an_owner_answers_their_own_players(league, red, client):
    league.do(order("unit-edit", "Red", unit="Red Scout", player="Cy", grade="minor"))
    cy, blue = client("Cy"), client(BLUE.seat)

    def ask():
        page = cy.get("/downtime")
        label = next(
            " ".join(text.split())
            for it in page.html.forms
            for [text], _ in it["buttons"]
            if text.strip().startswith("Repair")
        )
        assert "Waiting for Red seat" in cy.press(cy.press(page, label), "Ask Red seat").words
        return approvals.to_answer(league.seen_by(RED))[0]

    request = ask()
    assert request.text not in blue.get("/").words
    for action in "approve", "decline", "withdraw":
        assert blue.post(f"/requests/{request.key}/{action}", data={"_step": "confirm"}).status_code in (
            403,
            409,
        )
    assert red.post(f"/requests/{request.key}/withdraw").status_code == 403
    red.press(f"/requests/{request.key}/decline", "Decline", {"answer": "Not now"})
    assert "Declined Not now" in cy.get("/").words
    red.press(red.press("/downtime", f"Approve {ask().text}"), "Confirm the basket")
    assert "Red seat approved it" in cy.get("/").words
    assert {it.grade for it in force(league, "Red").units.values()} == {"intact"}


def test_an_owner_reports_against_the_gm_and_settles_the_prisoners(league, red, gm):
    league.do(order("track-start", "Red", track="Raid"))
    league.do(
        order("opfor-accept", "Red", units=[ENEMY, ENEMY | {"pilot": "Sable"}]), order("opfor-reveal", "Red")
    )
    fates = {
        f"enemy.{id_}.{name}": it
        for id_ in force(league, "Red").enemies
        for name, it in (("fate", "surrendered"), ("prisoner", "true"))
    }
    page = red.get("/debrief")
    bloodied = "result.objectives.1.value"  # the attacker's second
    red.press(page, "That is my report", {**fates, bloodied: "1", "result.victory": "partial"})
    assert [it["kind"] for it in league.waiting()] == ["closing"]
    assert league.waiting(RED.seat) == []
    with pytest.raises(Forbidden):
        Debrief.open(league.seen_by(RED), "Red").confirm()
    gm.press("/debrief", "Close the books")
    assert wealth(league, "Red") == [950]  # the fee of 100, and 50 for the objective

    with pytest.raises(NeedsApproval):
        league.seen_by(RED).do(order("prisoner-ransom", "Red", prisoner="Sable", sp=5000))
    red.press(red.press(red.press("/roster", "Ransom Sable"), "Preview"), "Confirm")
    red.press(red.press("/roster", "Recruit Zq-pilot"), "Confirm")
    assert wealth(league, "Red") == [1150]  # a regular pilot is hired for 200
    assert "Zq-pilot" in [it.name for it in force(league, "Red").pilots.values()]


def test_an_owners_report_neither_shows_nor_wipes_a_secret_enemy(league, red):
    league.do(order("track-start", "Red", track="Raid"), order("opfor-accept", "Red", units=[ENEMY]))
    sheet = Debrief.open(league, "Red")
    sheet = sheet.with_enemies([sheet.sheet.enemies[0].but(fate="salvaged")])
    sheet.with_sheet(sheet.sheet.but(notes=("Zq-note",))).save()
    answer = red.press("/debrief", "That is my report", {"result.victory": "total"})
    assert not re.search("Zq-|Wasp", answer.text)
    kept = Debrief.open(league, "Red").sheet
    assert (kept.victory, kept.notes, [it.fate for it in kept.enemies]) == (
        "total",
        ("Zq-note",),
        ["salvaged"],
    )
