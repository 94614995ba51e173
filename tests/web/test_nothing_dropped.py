"""What is typed on the Roster, Tracks, Planner and new-campaign pages is used, or its fate is shown first."""

import html
import re

import pytest

from warchest import command
from warchest.systems.chaos import SYSTEM
from warchest.workflows.downtime.baskets import Basket

ADD, SAVE, FILL = "Add to the roster", "Save the track", "Fill the Downtime basket"


def newest(campaign):
    """The last unit's pilot: name, skills, and whether they command."""
    status = campaign.status()
    [pilot] = [it for it in status["pilots"] if it["name"] == status["units"][-1]["pilot"]]
    return pilot["name"], pilot["gunnery"], pilot["piloting"], pilot["commander"]


def test_skills_mustered_with_no_name_go_to_a_pilot_called_after_the_unit(company, gm):
    gm.press("/roster", ADD, {"design": "Raider", "gunnery": "2"})
    assert newest(company) == ("Raider pilot", 2, 5, False)
    gm.press("/roster", ADD, {"design": "Raider", "commander": "true"})
    assert newest(company) == ("Raider pilot #2", 4, 5, True)


@pytest.mark.parametrize(
    ("typed", "record"),
    [({}, (3, 2, False)), ({"gunnery": "4"}, (4, 2, False)), ({"commander": "true"}, (3, 2, True))],
)
def test_a_spare_pilot_takes_what_is_typed_and_keeps_the_rest(company, gm, typed, record):
    company.do(command("chaos.pilot-add", name="Spare", gunnery=3, piloting=2))
    gm.press("/roster", ADD, {"design": "Raider", "pilot": "spare"} | typed)
    assert newest(company) == ("Spare", *record)


def test_some_of_a_designs_figures_are_not_dropped_for_want_of_the_rest(company, gm):
    page = gm.press("/roster", ADD, {"design": "Atlas AS7-D", "design.tech_base": "clan"})
    assert (page.status_code, len(company.status()["units"])) == (422, 12)
    assert "design.tons" in page.problems


@pytest.mark.parametrize("start", ["unit", "pilot"])
def test_taking_an_occupied_unit_offers_a_swap(company, ids, gm, start):
    if start == "unit":
        form, fields = (
            gm.press(f"/roster/unit?id={ids['A2']}", "Assign a pilot to A2"),
            {"pilot": ids["Pilot A1"]},
        )
    else:
        form = gm.press(f"/roster/pilot?id={ids['Pilot A1']}", "Change unit for Pilot A1")
        fields = {"unit": ids["A2"]}
    preview = gm.press(form, "Preview", fields)
    assert "Pilot A2 now has no unit" in preview.words
    assert "A1 now has no pilot" in preview.words

    swapped = gm.press(preview, "Swap instead: Pilot A2 takes A1")

    assert "Swap instead" not in swapped.words
    gm.press(swapped, "Confirm")
    assert [unit["pilot"] for unit in company.status()["units"][:2]] == ["Pilot A2", "Pilot A1"]


def test_a_pilot_and_then_the_only_force_are_removed_and_every_page_still_opens(company, ids, gm):
    gm.press(gm.press(f"/roster/pilot?id={ids['Pilot A1']}", "Strike off Pilot A1"), "Confirm")
    Basket.open(company).add(command("chaos.convert", wp=5))
    preview = gm.press("/roster", "Remove the force Company")
    assert "basket of 1 order goes too" in preview.words
    assert "12 units, 11 pilots and 1,000 WP" in preview.words
    page = gm.press(preview, "Confirm")
    assert (page.status_code, company.state(SYSTEM).forces) == (200, {})
    addresses = ("/", "/roster", "/tracks", "/downtime", "/journal", "/odds", "/print", "/seats")
    assert {gm.get(address).status_code for address in addresses} == {200}


def correcting(campaign, gm, name):
    [id_] = [
        id_
        for id_, it in SYSTEM.names(campaign.state(SYSTEM), "unit", campaign.scope(SYSTEM)).items()
        if it == name
    ]
    return gm.press(f"/roster/unit?id={id_}", "Correct its design")


def test_a_corrected_design_opens_filled_in_and_renames_a_unit_that_was_called_after_it(lancers, gm):
    lancers.do(command("chaos.unit-add", design="Atlas AS7-D"))
    for name in "Anvil", "Atlas AS7-D":
        form = correcting(lancers, gm, name)
        assert form.html.form("Preview")[1]["design"] == ["Atlas AS7-D"]
        gm.press(gm.press(form, "Preview", {"design": "Locust LCT-1V"}), "Confirm")
    assert [(it["name"], it["tons"]) for it in lancers.status()["units"]] == [
        ("Anvil", 20),
        ("Locust LCT-1V", 20),
    ]


def test_one_figure_of_a_design_typed_by_hand_is_corrected_without_the_others(company, gm):
    preview = gm.press(correcting(company, gm, "A1"), "Preview", {"design.bv": "1,250"})
    assert "BV: 1,200 → 1,250" in preview.words
    gm.press(preview, "Confirm")
    assert [company.status()["units"][0][key] for key in ("name", "design", "tons", "bv")] == [
        "A1",
        "Raider",
        50,
        1250,
    ]


def test_a_take_over_asks_for_the_wp_in_hand(site, gm):
    page = gm.press("/start/new?under_way=1", "Make the campaign", {"name": "Veterans"})
    assert "how many WP" in page.problems["wp"]
    assert list(site.folder.glob("*.warchest")) == []
    assert "Warchest 0 WP" in gm.press(page, "Make the campaign", {"wp": "0"}).words


def test_a_mark_shows_what_it_gives_up_and_is_taken_back(company, ids, gm):
    company.do(command("chaos.track-prepare", track="Depot Raid"))
    address = f"/tracks/track?id={ids['Last Stand']}"
    preview = gm.press(gm.press(address, "Mark as played"), "Preview")
    assert "prepared for Depot Raid is given up" in preview.words
    assert "Last Stand is out of order" in preview.words
    gm.press(preview, "Confirm")
    gm.press(gm.press(address, "Take back the mark"), "Confirm")
    assert [it["standing"] for it in company.status()["tracks"]] == ["open", "closed", "closed", "closed"]


def test_the_gm_is_asked_to_enter_the_track_that_comes_next(company, gm):
    company.do(
        command("chaos.track-edit", track="Home", to={"name": "Home", "cost": 0, "next": ["Bread & Salt"]}),
        command("chaos.track-mark", track="Home", standing="played"),
    )
    page = gm.get("/tracks")
    assert "arc is complete" not in page.words + gm.get("/").words
    [address] = re.findall(r'href="([^"]+)">Enter Bread', page.text)
    gm.press(html.unescape(address), SAVE, {"cost": "5"})
    assert company.status()["tracks"][-1] == {"name": "Bread & Salt", "cost": 5, "standing": "open"}


def tied(campaign):
    state = campaign.state(SYSTEM)
    [(id_, track)] = [it for it in state.tracks.items() if it[1].name == "The Toll Gate"]
    return id_, {it.name: bool(state.ties.get((id_, it.name))) for it in track.objectives}


def test_an_objective_renamed_in_the_editor_keeps_its_tie_when_another_is_removed(demo, gm):
    id_, before = tied(demo)
    at = list(before).index("Break the gate")
    others = [f"objectives.{row}" for row in range(len(before)) if row != at]
    gm.press(f"/tracks/write?id={id_}", SAVE, {f"objectives.{at}.name": "Force the gate", "remove": others})
    assert tied(demo)[1] == {"Force the gate": True}


def test_removing_a_tied_objective_asks_first(demo, gm):
    id_, before = tied(demo)
    at = list(before).index("Break the gate")
    asked = gm.press(f"/tracks/write?id={id_}", SAVE, {"remove": f"objectives.{at}"})
    assert "its tie to a battle lapses" in asked.words
    assert tied(demo)[1] == before
    gm.press(asked, SAVE)
    assert list(tied(demo)[1]) == [name for name in before if name != "Break the gate"]


@pytest.mark.parametrize(
    ("asked", "sales"), [({}, 2), ({"track": "-"}, 1), ({"fee": "0"}, 1), ({"track": "-", "fee": "1,000"}, 4)]
)
def test_the_planner_keeps_any_fee_or_none(company, gm, asked, sales):
    company.do(
        command("chaos.adjust", wp=-1300, why="A fine")
    )  # 300 owed; each sells for 400; the fee is 200
    gm.press(gm.get("/odds/planner", params=asked), FILL)
    assert [item.command["kind"] for item in Basket.open(company).items] == ["chaos.sell"] * sales


@pytest.mark.parametrize("fee", ["lots", "-5"])
def test_a_fee_that_is_no_sum_is_explained_beside_its_field(company, gm, fee):
    page = gm.get("/odds/planner", params={"fee": fee})
    assert list(page.problems) == ["fee"]
    assert "Strength now" not in page.words


def test_a_plan_that_changed_after_it_was_shown_does_not_fill_the_basket(company, gm):
    company.do(command("chaos.adjust", wp=-1300, why="A fine"))
    page = gm.get("/odds/planner")
    company.do(command("chaos.adjust", wp=-400, why="Another"))
    assert gm.press(page, FILL).status_code == 409
    assert Basket.open(company).items == ()


@pytest.mark.parametrize(("typed", "wp"), [("1.000", 1000), ("1.500", 1500), ("1 000", 1000), ("1.0", 1)])
def test_a_point_between_thousands_is_no_decimal_in_a_whole_number(company, gm, typed, wp):
    gm.press(gm.press("/do/chaos.adjust", "Preview", {"wp": typed, "why": "A gift"}), "Confirm")
    assert company.status()["wp"] == 1000 + wp
