import pytest
from playwright.sync_api import expect

from warchest import command, use_rules
from warchest.catalog import load_catalog

PAGES = "/", "/briefing", "/print", "/journal", "/tracks", "/debrief", "/api/status", "/api/log"


@pytest.fixture
def raid(campaign):
    """Two 'Mechs of 3,196 BV, deployed."""
    campaign.do(use_rules("taharqa"), command("chaos.force-found", name="Lancers"))
    for pilot, design in ("One", "Atlas AS7-D"), ("Two", "Warhammer WHM-6R"):
        campaign.do(
            command("chaos.pilot-add", name=pilot, gunnery=4, piloting=5),
            command("chaos.unit-add", design=design, pilot=pilot, player="Alpha"),
        )
    track = {"name": "Raid", "cost": 100, "measure": "bv", "repeatable": True}
    campaign.do(command("chaos.track-add", track=track), command("chaos.track-prepare", track="Raid"))
    return campaign


def units(campaign, *keys):
    return [tuple(map(unit.get, keys)) for unit in campaign.opfor().as_data()["units"]]


def sheet(campaign, number):
    return f"/opfor/unit?number={number}&version={campaign.opfor().version}&_back=/briefing"


def test_from_a_roll_to_the_reveal(raid, gm, player):
    gm.press("/briefing", "Roll the OpFor", {"budget": "3,000", "dice": "7 12 1 1 6 6", "types": ["mech"]})
    assert units(raid, "gunnery", "piloting", "leader") == [(1, 2, True), (4, 6, False)]
    gm.press(sheet(raid, 1), "Use this design", {"design": "king crab kgc-000"})
    page = gm.press(sheet(raid, 1), "Save the pilot", {"name": "<b>Duke</b>", "gunnery": "2"})
    assert "2/2 <b>Duke</b>" in page.words
    assert "3,355" in page.words  # 1,906 × 1.76
    assert "a draft, not yet accepted" in gm.get("/print").words
    gm.press("/briefing", "Fit to the budget")
    assert "accepted" in gm.press("/briefing", "Accept the OpFor").words
    assert "King Crab" in gm.get("/print").words
    for address in PAGES:
        assert "King Crab" not in player.get(address).text, address
    for address in sheet(raid, 1), "/opfor/miniatures", "/opfor/tables":
        assert player.get(address).status_code == 403
    assert player.post("/opfor/roll").status_code == 403
    gm.press(gm.press("/briefing", "Reveal to the players"), "Confirm")
    assert "King Crab KGC-000 2/2 <b>Duke</b> leader" in player.get("/briefing").words


def test_the_form_comes_back_with_what_was_asked_for(raid, gm):
    asked = {"year": "3025", "slots": "1 heavy mech, 2 vehicles", "leader_bonus": "0", "skill": "elite"}
    gm.press("/briefing", "Roll the OpFor", asked)
    first = raid.opfor().lineup
    gm.press("/briefing", "Roll the OpFor")
    assert (raid.opfor().lineup.wishes, raid.opfor().lineup.seed == first.seed) == (first.wishes, False)
    assert (first.wishes.leader_bonus, len(first.slots)) == (0, 3)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"year": "soon"}, "year"),
        ({"dice": "13"}, "cannot show 13"),
        ({"budget": "5"}, "No force within 5 BV"),
    ],
)
def test_a_roll_that_cannot_be_says_why(raid, gm, fields, cause):
    answer = gm.press("/briefing", "Roll the OpFor", fields)
    assert (answer.status_code, cause in answer.words) == (422, True)


def test_a_button_on_an_old_page_changes_nothing(raid, gm):
    old = gm.press("/briefing", "Roll the OpFor")
    gm.press("/briefing", "Reroll all")
    before = units(raid, "design")
    for label in "Reroll unit 1", "Accept the OpFor":
        assert gm.press(old, label).status_code == 409
    assert (units(raid, "design"), raid.opfor().is_accepted) == (before, False)


def test_miniatures_and_tables_are_brought_in_from_the_page(raid, gm):
    assert "line 1" in gm.press("/opfor/miniatures", "Save the list", {"listed": "1.5 Atlas"}).words
    file = {"file": ("shelf.csv", b"Chassis;Qty\nMarauder;1\nWasp;4")}
    told = gm.press("/opfor/miniatures", "Save the list", {"listed": "Atlas\nAtlaz"}, file).words
    assert "6 miniatures listed" in told
    assert "Did you mean: Atlas" in told
    table = {"file": ("Militia.txt", b"Militia\nWasp WSP-1A,1\nLocust LCT-1V,5")}
    assert "Imported 1 table" in gm.press("/opfor/tables", "Import", files=table).words
    page = gm.press("/briefing", "Roll the OpFor", {"table": "militia", "miniatures": "true"})
    assert units(raid, "design") == [("Wasp WSP-1A",)] * 4
    assert "1,660 BV (51.9%) under the budget" in page.words


def test_a_damaged_list_leaves_the_briefing_standing(raid, gm, home):
    home.mkdir(exist_ok=True)
    (home / "tables.json").write_text("{")
    assert "is damaged" in gm.get("/briefing").words


def test_an_enemy_at_large_is_offered(raid, gm):
    enemy = {"design": load_catalog().find("Dragon DRG-1N"), "gunnery": 3, "piloting": 4}
    raid.do(command("chaos.opfor-accept", units=[enemy]), command("chaos.track-start", track="Raid"))
    raid.do(command("chaos.track-finish", victory="total", enemies={"Dragon DRG-1N": "escaped,heavy"}))
    raid.do(command("chaos.track-prepare", track="Raid"))
    page = gm.press("/briefing", "Bring back Dragon DRG-1N")
    assert "Still at large" not in page.words
    gm.press(page, "Fit to the budget")
    assert ("Dragon DRG-1N", "heavy", True) in units(raid, "design", "condition", "returning")


def test_in_a_browser_it_takes_a_few_taps(raid, tab):
    gm, phone = tab(phone=True), tab("Alpha", phone=True)
    for page in gm, phone:
        page.goto("/briefing")
    gm.get_by_role("button", name="Roll the OpFor").click()
    gm.get_by_role("link", name="Change unit 1").click()
    gm.get_by_label("Any other design").fill("King Crab KGC-000")
    gm.get_by_label("Any other design").press("Enter")
    expect(gm.get_by_role("button", name="Keep unit 1")).to_have_attribute("aria-pressed", "true")
    gm.get_by_role("button", name="Fit to the budget").click()
    expect(gm.get_by_text("Resized.")).to_be_visible()
    assert gm.evaluate("document.documentElement.scrollWidth") <= 360
    gm.get_by_role("button", name="Accept the OpFor").click()
    gm.get_by_role("button", name="Reveal to the players").click()
    gm.get_by_role("button", name="Confirm").click()
    expect(phone.get_by_role("rowheader", name="King Crab KGC-000")).to_be_visible()
