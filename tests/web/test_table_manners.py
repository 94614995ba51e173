"""On the Chaos Campaign's pages, players and spectators see no secret and do only what is theirs."""

import pytest

from warchest import Order, Retcon, command
from warchest.web.pages import briefing, debrief, downtime, print_pack, roster, tracks
from warchest.workflows.debrief.debriefs import Debrief
from warchest.workflows.debrief.reports import Question, UnitReport
from warchest.workflows.downtime.baskets import Basket

SECRET_MECH = {"chassis": "SECRET machine", "tons": 50, "cost": 4_000_000, "bv": 1200}
OPFOR = command("chaos.opfor-accept", units=[{"design": SECRET_MECH, "gunnery": 4, "piloting": 5}])


def routes(method):
    pages = (module.page for module in (roster, tracks, briefing, debrief, downtime, print_pack))
    return [route for page in pages for route in page.routes if route.method == method]


def everything_shown(client, ids):
    """Each route is asked about the open track, and those that take one about a closed track too."""
    raid, retreat = ids["Depot Raid"], ids["Long Retreat"]
    subjects = {"/roster/unit": ids["A1"], "/roster/pilot": ids["Pilot A1"]}
    asked = [(route.path, {"id": subjects.get(route.path, raid), "track": raid}) for route in routes("GET")]
    asked += [(path, {"id": retreat, "track": retreat}) for path in ("/tracks/track", "/briefing", "/print")]
    asked += [("/print", {"chosen": 1, "sheet": "gm"})]
    answers = [client.get(path, params=query) for path, query in asked]
    assert all(answer.status_code < 500 for answer in answers)
    return "".join(answer.text for answer in answers)


@pytest.mark.parametrize("role", ["player", "spectator"])
def test_no_page_tells_a_secret_before_during_or_after_a_track(company, ids, client, gm, role):
    guest = client("Alpha", role)
    company.do(command("chaos.track-prepare", track="Depot Raid"), OPFOR)
    shown = everything_shown(guest, ids)

    company.do(command("chaos.track-start", track="Depot Raid"))
    sheet = Debrief.open(company)
    [enemy] = sheet.sheet.enemies
    private = {"questions": (Question(key="q", text="SECRET question"),), "overrule": "SECRET reason"}
    sheet = sheet.with_sheet(sheet.sheet.but(**private)).with_enemies([enemy.but(fate="escaped")])
    sheet.with_report("A1", UnitReport(claims=(enemy.key,))).save()
    shown += everything_shown(guest, ids)

    assert "SECRET" not in shown
    assert "HIDDEN" not in shown
    assert all(secret in gm.get("/debrief").text for secret in ("SECRET machine", "SECRET question"))
    company.do(command("chaos.track-finish", victory="none"))
    assert "SECRET notes" not in everything_shown(guest, ids)


def test_a_good_roll_in_the_basket_shows_players_nothing_until_it_is_confirmed(company, gm, player):
    Basket.open(company).add(Order(command("chaos.market-search"), [12]))
    assert "is on offer at" in gm.get("/downtime").words
    assert "is on offer at" not in player.get("/downtime").words


def test_only_the_gm_posts_to_these_pages_but_for_a_players_own_report(company, player, spectator):
    company.do(command("chaos.track-start", track="Depot Raid"))
    before = company.revision
    for route in routes("POST"):
        address = route.path.format(kind="chaos.convert", key="any")
        assert spectator.post(address).status_code == 403, address
        assert address == "/debrief" or player.post(address).status_code == 403, address
    assert player.get("/tracks/write").status_code == 403
    assert company.revision == before


def test_the_gms_form_sent_by_a_player_changes_only_that_players_own(company, ids, gm, player):
    company.do(command("chaos.track-start", track="Depot Raid"), OPFOR)
    [enemy] = Debrief.open(company).sheet.enemies
    action, fields = gm.get("/debrief").html.form("Close the books")
    fields |= {
        key: it for key, it in player.get("/debrief").html.form("")[1].items() if key.endswith(".seen")
    }
    fields |= {"result.victory": "total", f"enemy.{enemy.key}.fate": "salvaged"}
    fields |= {f"unit.{ids[name]}.grade": "minor" for name in ("A1", "B1")}
    fields |= {f"unit.{ids['A1']}.ruling": "recovered"}

    assert player.post(action, data=fields).status_code == 403
    for button in {"then": "name"}, {"then": "", "strike": enemy.key}:
        assert player.post(action, data=fields | button).status_code == 403

    after = Debrief.open(company)
    assert after.reports == {ids["A1"]: UnitReport(grade="minor")}
    assert (after.sheet.victory, after.sheet.enemies[0].fate) == (None, None)


def test_a_player_keeps_a_claim_that_the_gm_made_for_them_on_a_secret_enemy(company, ids, player):
    company.do(command("chaos.track-start", track="Depot Raid"), OPFOR)
    sheet = Debrief.open(company)
    claims = (sheet.sheet.enemies[0].key,)
    sheet.with_report("A1", UnitReport(claims=claims)).save()
    player.press("/debrief", "That is my report", {f"unit.{ids['A1']}.wounds": "1"})
    assert Debrief.open(company).reports[ids["A1"]] == UnitReport(wounds=1, claims=claims)


@pytest.mark.parametrize("how", ["undo", "retcon"])
@pytest.mark.parametrize(
    ("order", "headline"),
    [
        (command("chaos.opfor-reveal"), "now for the GM alone"),
        (Order(command("chaos.market-search", design=SECRET_MECH | {"chassis": "Found"}), [12]), "Searched"),
    ],
)
def test_what_is_taken_back_is_secret_again(company, gm, player, how, order, headline):
    def is_told(client):
        journal = client.get("/journal").text + client.get("/api/log").text
        return "SECRET machine" in journal or "Rolled 12" in journal or '"total":12' in journal

    company.do(command("chaos.track-prepare", track="Depot Raid"), OPFOR)
    assert not is_told(player)
    entry = company.do(order).entry
    assert is_told(player)
    company.undo() if how == "undo" else company.retcon(Retcon().remove(entry))
    assert (is_told(player), is_told(gm)) == (False, True)
    assert headline in player.get("/api/log", params={"first": entry}).json()["entries"][0]["summary"]
