"""Setting a campaign up and getting it to the table: Roster, Tracks, Briefing and Print."""

import re
from html import escape

import pytest

from warchest import command, command_models
from warchest.systems.chaos import SYSTEM
from warchest.web.templating import STATIC

ADD = "Add to the roster"
AWKWARD = ['A & "B" <b>x</b> / 9', "=SUM(1) Zoë 戦士 non_standard-armor"]


def track(campaign, name):
    return next(it for it in campaign.state(SYSTEM).tracks.values() if it.name == name)


def test_a_unit_and_its_pilot_join_in_one_step_by_name_or_by_hand(company, gm):
    page = gm.press("/roster", ADD, {"design": "atlas as7-d", "pilot": "Ash", "gunnery": "3"})
    figures = {"design": "Scrapper", "design.tons": "40", "design.cost": "3,000,000", "design.bv": "900"}
    gm.press(page, ADD, figures | {"lance": "Reserve"})
    units = [[it[key] for key in ("design", "tons", "pilot", "lance")] for it in company.status()["units"]]
    assert units[12:] == [["Atlas AS7-D", 100, "Ash", "Charlie lance"], ["Scrapper", 40, None, "Reserve"]]
    assert company.status()["pilots"][-1]["gunnery"] == 3


def test_a_refused_unit_keeps_what_was_typed_and_adds_no_pilot(company, gm):
    page = gm.press("/roster", ADD, {"design": "Atlus AS7-D", "pilot": "Ash"})
    assert page.status_code == 422
    assert "Did you mean: Atlas AS7-D" in page.words
    assert [page.html.form(ADD)[1][name] for name in ("design", "pilot")] == [["Atlus AS7-D"], ["Ash"]]
    assert len(company.status()["pilots"]) == 12


def test_after_the_first_transaction_a_lent_unit_joins_and_an_owned_one_takes_an_overrule(company, gm):
    company.do(command("chaos.convert", wp=1))
    gm.press(gm.press("/roster", ADD, {"design": "Atlas AS7-D"}), "Confirm")
    refused = gm.press("/roster", ADD, {"design": "Locust LCT-1V", "supplemental": []})
    assert "Starting roster" in refused.words
    gm.press(gm.press(refused, "Preview", {"_overrule": "A gift"}), "Confirm")
    assert [unit["supplemental"] for unit in company.status()["units"][12:]] == [True, False]


def test_two_machines_are_handed_to_another_player_who_can_then_report_them(company, ids, gm, player):
    gm.press("/roster", "Hand over", {"units": [ids["B1"], ids["B2"]], "to": "Alpha"})
    company.do(command("chaos.track-start", track="Depot Raid"))
    fields = player.get("/debrief").html.form("That is my report")[1]
    own = [name for name, id_ in ids.items() if f"unit.{id_}.seen" in fields]
    assert own == ["A1", "A2", "A3", "A4", "B1", "B2"]


def test_an_edit_changes_only_what_was_changed(company, ids, gm, player):
    def edit(client, address, button, fields):
        client.press(client.press(client.press(address, button), "Preview", fields), "Confirm")
        return company.log()[-1].lines[0].working

    unit, pilot = f"/roster/unit?id={ids['A1']}", f"/roster/pilot?id={ids['Pilot A1']}"
    assert edit(gm, "/roster", "Settings", {"tech_rating": "A"}) == ("tech rating: D → A",)
    assert edit(gm, unit, "Edit A1", {"grade": "heavy"}) == ("grade: intact → heavy",)
    assert edit(gm, pilot, "Edit Pilot A1", {"xp": "4"}) == ("xp: 0 → 4",)
    assert edit(player, unit, "Edit A1", {"name": "Anvil"}) == ("name: A1 → Anvil",)
    assert "Edit" not in player.get(f"/roster/unit?id={ids['B1']}").words


def test_a_prisoner_is_recruited_and_assigned(company, ids, gm):
    company.do(
        command("chaos.track-start", track="Depot Raid"),
        command("chaos.track-finish", victory="total", prisoners=["Cedar=3/4"]),
    )
    page = gm.press(gm.press("/roster", "Recruit Cedar"), "Confirm")
    gm.press(gm.press(gm.press(page, "Assign Cedar"), "Preview", {"unit": ids["C4"]}), "Confirm")
    assert company.status()["units"][-1]["pilot"] == "Cedar"


def test_a_second_force_keeps_its_own_books(company, gm):
    company.do(command("chaos.force-found", name="Rivals"))
    rivals = company.scope(SYSTEM, "Rivals")
    gm.press(f"/roster?force={rivals}", ADD, {"design": "Raider", "pilot": "Rival", "grade": "heavy"})
    gm.press(gm.press(f"/downtime?force={rivals}", "Mend everything"), "Confirm the basket")
    assert [company.status(name)["wp"] for name in ("Company", "Rivals")] == [1000, 975]


def test_after_a_refit_the_gm_imposes_an_option(company, ids, gm):
    options = [{"name": "Night", "wp": 50}, {"name": "Fog", "wp": 75}]
    retreat = {"name": "Long Retreat", "cost": 300, "options": options}
    company.do(
        command("chaos.track-edit", track="Long Retreat", to=retreat),
        command("chaos.refit", forfeit="Depot Raid"),
    )
    tried = {"track": ids["Long Retreat"], "trying": 1, "deploy": ids["A1"]}
    assert "Imposed option" in gm.press(gm.get("/briefing", params=tried), "Pay and start").words
    preview = gm.press(gm.get("/briefing", params=tried | {"impose": "Fog"}), "Pay and start")
    assert "option: Fog (imposed; pays nothing)" in preview.words


def test_a_track_is_entered_and_rewritten_without_losing_anything(company, ids, gm):
    typed = {"name": "Ford", "cost": "1,200", "objectives.1.name": "Convoy lost", "objectives.1.wp": "−50"}
    gm.press(
        "/tracks/write",
        "Save the track",
        typed | {"next": "Last Stand", "unwritten": "Unwritten", "salvage": "false"},
    )
    ford, before = track(company, "Ford"), track(company, "Depot Raid")
    assert (ford.cost, ford.next, ford.salvage) == (1200, ("Last Stand", "Unwritten"), False)
    assert [(it.name, it.wp) for it in ford.objectives] == [("Convoy lost", -50)]

    gm.press(gm.get("/tracks/write", params={"id": ids["Depot Raid"]}), "Save the track", {"cost": "250"})

    assert track(company, "Depot Raid") == before.but(cost=250)


def test_every_field_of_a_track_survives_the_editor(demo, gm):
    before = demo.state(SYSTEM).tracks
    for id_ in list(before)[::4]:
        gm.press(gm.get("/tracks/write", params={"id": id_}), "Save the track")
    assert demo.log()[-1].summary.startswith("Rewrote the track")
    assert demo.state(SYSTEM).tracks == before


def test_a_regiment_and_a_long_story_are_shown_in_parts_that_leave_nothing_out(company, gm):
    units = (command("chaos.unit-add", design="Raider", name=f"U{n}", lance=f"L{n // 4}") for n in range(30))
    tracks = (command("chaos.track-add", track={"name": f"T{n}", "cost": 1}) for n in range(30))
    company.do(*units, *tracks)
    leaves = [gm.get("/roster", params={"leaf": leaf}).text.count("/roster/unit") for leaf in (1, 2)]
    maps = [gm.get(address).text.count('class="stop') for address in ("/tracks", "/tracks?whole=1")]
    assert (leaves, maps) == ([36, 6], [30, 34])


def test_the_editor_says_what_is_wrong_and_keeps_the_rest(company, gm):
    page = gm.press("/tracks/write", "Save the track", {"name": "Ford", "objectives.2.name": "Cross"})
    assert page.status_code == 422
    assert page.text.count('aria-invalid="true"') == 2
    gm.press(page, "Save the track", {"cost": "100", "objectives.0.wp": "75"})
    assert [(it.name, it.wp) for it in track(company, "Ford").objectives] == [("Cross", 75)]


def test_a_track_rewritten_on_two_screens_tells_the_later(company, ids, gm):
    first, second = (gm.get("/tracks/write", params={"id": ids["Depot Raid"]}) for _ in range(2))
    gm.press(first, "Save the track", {"cost": "250"})
    assert gm.press(second, "Save the track", {"cost": "999"}).status_code == 409
    assert track(company, "Depot Raid").cost == 250


def test_tracks_come_from_a_file_and_from_the_built_in_arc(company, gm):
    bad = gm.press(
        "/tracks", "Read the file", files={"file": ("t.toml", b'[[track]]\nname = "Ford"\ncots = 1')}
    )
    assert 'did you mean "cost"' in bad.words
    good = gm.press(
        "/tracks", "Read the file", files={"file": ("t.toml", b'[[track]]\nname = "Ford"\ncost = 1')}
    )
    page = gm.press(gm.press(good, "Confirm"), "Add The Salt Road")
    assert track(company, "Ford").cost == 1
    assert 'aria-label="Landfall at Dry Harbour: open, 200 WP"' in page.text
    assert "Add The Salt Road" not in page.words


def test_the_briefing_begins_within_the_cap_and_follows_what_is_ticked(company, ids, gm):
    halved = track(company, "Depot Raid").but(deploy_percent=50, opfor_percent=125)
    company.do(command("chaos.track-edit", track="Depot Raid", to=halved))
    address = {"track": ids["Depot Raid"]}
    assert "6 units deployed54 / 54" in gm.get("/briefing", params=address).words  # 9 points each
    seven = address | {"trying": 1, "deploy": list(ids.values())[:7]}
    assert "7 units: over the cap63 / 54" in gm.get("/briefing", params=seven).words
    assert "Deployment cap" in gm.press(gm.get("/briefing", params=seven), "Pay and start").words

    tried = {"trying": 1, "deploy": [ids["B1"], ids["C4"]], "option": "Night", "measure": "bv"}
    prepared = gm.press(gm.get("/briefing", params=address | tried), "Prepare")
    assert "Opposition 3,000" in prepared.words
    gm.press(gm.press(prepared, "Pay and start"), "Confirm")

    sortie = company.state(SYSTEM).force(company.scope(SYSTEM)).sortie
    assert (sortie.deployed, sortie.options, sortie.started) == ((ids["B1"], ids["C4"]), ("Night",), True)


def test_the_gms_pack_has_four_sheets_and_any_can_be_left_out(company, gm):
    company.do(command("chaos.track-prepare", track="Depot Raid"))
    assert gm.get("/print").text.count('class="paper"') == 4
    assert "SECRET notes" in gm.get("/print").words
    assert "SECRET" not in gm.get("/print", params={"chosen": 1, "sheet": ["briefing", "results"]}).words


@pytest.mark.parametrize("name", AWKWARD)
def test_names_stay_text_on_every_page(company, gm, name):
    unit = {"design": "Atlas AS7-D", "name": name, "pilot": name, "lance": name, "player": name}
    gm.press("/roster", ADD, unit)
    named = ("name", "objectives.0.name", "options.0.name", "opfor_faction")
    figures = {"cost": "1", "objectives.0.wp": "5", "options.0.wp": "5", "start": "true"}
    gm.press("/tracks/write", "Save the track", dict.fromkeys(named, name) | figures)
    company.do(
        command("chaos.force-edit", name=name), command("chaos.track-start", track=name, options=[name])
    )
    force = company.state(SYSTEM).force(company.scope(SYSTEM))
    unit, pilot = list(force.units)[-1], list(force.pilots)[-1]
    own = (f"/roster/unit?id={unit}", f"/roster/pilot?id={pilot}", f"/tracks/track?id={force.sortie.track}")
    pages = [gm.get(address) for address in ("/roster", "/tracks", "/briefing", "/print", "/downtime", *own)]
    pages.append(gm.press("/debrief", "", {"result.objectives.0.value": "1", f"unit.{unit}.grade": "minor"}))
    pages += [gm.press(pages[-1], "Close the books"), gm.get("/downtime")]

    for page in pages:
        assert escape(name).replace("&quot;", "&#34;") in page.text.partition("<main")[2], page.url
        assert "<b>x" not in page.text
    assert company.status()["wp"] == 1000 - 1 + 5 + 5
    assert "<b>x" not in gm.get("/print/recap").text + gm.get("/print/recap.md").text


def test_every_chaos_command_is_offered_by_a_page():
    templates = "".join(path.read_text("utf-8") for path in (STATIC.parent / "templates").rglob("*.html"))
    offered = set(re.findall(r'(?:"chaos\.|spend\(")([a-z-]+)"', templates))
    by_their_own_routes = {
        "unit-add",
        "track-add",
        "track-edit",
        "track-finish",
        "track-battle",
        "opfor-accept",
        "game-change",
        "contract-offer",
        "report-file",
        "league-tracks",
        "league-sit-out",  # part of the league's month
    }
    kinds = {kind.removeprefix("chaos.") for kind in command_models() if kind.startswith("chaos.")}
    assert kinds - offered - by_their_own_routes == set()


def test_the_first_deployment_leaves_no_lance_at_home(company, ids, gm):
    company.do(command("chaos.track-add", track={"name": "Scouting", "cost": 0, "deploy_percent": 50}))
    [track] = (id_ for id_, it in company.state(SYSTEM).tracks.items() if it.name == "Scouting")
    gm.press(gm.get("/briefing", params={"track": track}), "Prepare")
    [force] = company.state(SYSTEM).forces.values()
    assert force.sortie.deployed == tuple(ids[name] for name in ("A1", "A2", "B1", "B2", "C1", "C2"))


def test_tracks_marked_as_played_are_counted(company, gm):
    company.do(command("chaos.track-mark", track="Depot Raid", standing="played"))
    assert "1 track played" in gm.get("/").words
    company.do(command("chaos.track-start", track="Long Retreat"))
    company.do(command("chaos.track-finish", victory="none"))
    assert "2 played" in gm.get("/tracks").words
    assert "Track 2 ended" in company.recap()
