"""The JSON API, whose routes and keys are kept for ever."""

import re
import shutil
from pathlib import Path

import pytest

from tests.skirmish.playing import figure
from warchest import Order, command, command_models, use_rules
from warchest.web.api import models as api
from warchest.web.guard import FORM_BYTES

REPAIR = {"command": {"kind": "chaos.repair", "unit": "anvil"}}
BONUS = {"command": {"kind": "chaos.adjust", "wp": 5, "why": "Bonus"}}


@pytest.fixture
def script(lancers, client, token):
    script = client(None)
    script.headers["Authorization"] = f"Bearer {token()}"
    return script


def test_a_command_is_previewed_done_undone_and_redone(script):
    preview = api.Preview(**script.post("/api/preview", json=REPAIR).json())
    assert (preview.entry, script.get("/api/status").json()["wp"]) == (None, 1000)
    done = api.Outcome(**script.post("/api/commands", json=REPAIR | {"shown": preview.shown}).json())
    assert (done.entry, done.lines, script.get("/api/status").json()["wp"]) == (2, preview.lines, 970)
    assert script.post("/api/undo").json()["summary"].startswith("Undid entry 2")
    assert script.get("/api/status?name=lancers").json()["wp"] == 1000
    script.post("/api/redo", json={"entry": 2})
    log = api.Log(**script.get("/api/log?first=2").json())
    assert [(entry.id, entry.kind) for entry in log.entries] == [(2, "do"), (3, "undo"), (4, "redo")]


def test_the_same_key_acts_once_and_the_revision_moves_once(script, lancers):
    revisions = set()
    for _ in range(3):
        revisions.add(script.get("/api/revision").json()["revision"])
        assert script.post("/api/commands", json=BONUS | {"once": "a"}).json()["entry"] == 2
    assert (lancers.status()["wp"], len(revisions)) == (1005, 2)


def test_several_orders_are_all_or_nothing(script, lancers):
    assert script.post("/api/commands", json={"orders": [BONUS, REPAIR, REPAIR]}).status_code == 422
    assert lancers.status()["wp"] == 1000
    script.post("/api/commands", json={"orders": [BONUS, REPAIR | {"overrule": "A favour", "price": 10}]})
    assert lancers.status()["wp"] == 1004


def test_dice_are_asked_for_and_taken(rolling, script):
    recruit = {"command": {"kind": "chaos.recruit", "name": "Ito"}}
    assert script.post("/api/preview", json=recruit).json()["needs"]["dice"] == "2d6"
    assert script.post("/api/commands", json=recruit | {"dice": [13, 1, 1]}).json()["error"] == "bad-dice"
    rolls = script.post("/api/commands", json=recruit | {"dice": [[6, 4], 1, 6]}).json()["rolls"]
    assert [roll["total"] for roll in rolls] == [10, 1, 6]


@pytest.mark.parametrize(
    ("body", "status", "error", "cause"),
    [
        (b"{", 422, "bad-input", "is not JSON"),
        (b"[]", 422, "bad-input", "a table"),
        (b"[" * 5000, 422, "bad-input", "is not JSON"),
        (b'{"command": {"kind": "chaos.repiar"}}', 422, "impossible", "chaos.repair"),
        (b'{"command": {"kind": "chaos.repair", "unti": "Anvil"}}', 422, "bad-input", 'did you mean "unit"'),
        (b'{"command": {"kind": "chaos.repair", "unit": "Anvl"}}', 422, "impossible", "Anvil"),
        (b'{"command": {"kind": "chaos.convert", "wp": 5000}}', 422, "refused", "1,000 WP"),
        (b'{"command": {"kind": "chaos.convert", "wp": 1}, "shown": "1=0"}', 409, "stale", "changed"),
        (b'{"command": {"unit": "Anvil"}}', 422, "bad-input", "command.kind"),
        (b'{"orders": []}', 422, "impossible", "nothing to do"),
    ],
)
def test_an_error_has_a_kind_and_a_cause(script, lancers, body, status, error, cause):
    answer = script.post(
        "/api/commands", content=body, headers={"Content-Type": "application/x-www-form-urlencoded"}
    )
    told = api.Error(**answer.json())
    assert (answer.status_code, told.error, len(lancers.log())) == (status, error, 1)
    assert cause in told.message


@pytest.mark.parametrize(
    ("address", "status", "error", "cause"),
    [
        ("/api", 404, "not-found", "no such"),
        ("/api/commands", 405, "wrong-method", "Method"),
        ("/api/status?fleet=Home", 422, "bad-input", "fleet: unknown key; the keys here are name, game"),
        ("/api/log?first=one", 422, "bad-input", "first"),
        ("/api/rules?pack=ours.toml", 422, "impossible", "No built-in pack"),
    ],
)
def test_so_has_an_error_in_the_address(script, address, status, error, cause):
    answer = script.get(address)
    assert (answer.status_code, answer.json()["error"]) == (status, error)
    assert cause in answer.json()["message"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_body_is_read_as_windows_saves_it_too(script, encoding):
    body = '{"command": {"kind": "chaos.adjust", "wp": 5, "why": "Zoë 戦士"}}\r\n'.encode(encoding)
    assert script.post("/api/commands", content=body).json()["summary"].endswith("Zoë 戦士")


def test_a_log_up_to_entry_0_is_empty(script):
    assert script.get("/api/log?last=0").json() == {"entries": []}


def test_an_undo_that_names_a_game_stays_within_it(script, lancers):
    lancers.do(use_rules("fleet"))
    lancers.do(command("fleet.add", name="Home"))
    script.post("/api/commands", json=BONUS)
    assert script.post("/api/undo", json={"game": "fleet"}).json()["summary"].startswith("Undid entry 3")
    assert lancers.status()["wp"] == 1005


def test_a_script_can_tell_which_campaign_is_open_and_keep_to_it(script, lancers, site, player):
    about, revision = api.About(**script.get("/api/campaign").json()), script.get("/api/revision").json()
    assert (about.name, about.role, about.holds) == ("test", "gm", [api.Held(game="chaos", name="Lancers")])
    assert player.get("/api/campaign").json()["seat"] == "Alpha"
    other = site.open(Path(shutil.copy(lancers.path, site.folder / "other.warchest")))
    assert script.get("/api/revision").json() != revision
    assert script.post("/api/commands", json=BONUS | {"campaign": about.id}).json()["error"] == "stale"
    assert script.post("/api/undo", json={"campaign": about.id}).json()["error"] == "stale"
    site.open(lancers.path)
    script.post("/api/commands", json=BONUS | {"campaign": about.id})
    assert (other.status()["wp"], lancers.status()["wp"]) == (1000, 1005)


def test_the_rules_are_read_changed_and_adopted(script, lancers):
    rules = script.get("/api/rules?pack=Taharqa").json()
    rules["pack"]["repair"]["heavy"] = "2 * tons"
    script.post("/api/commands", json={"command": {"kind": "rules.adopt", **rules}})
    assert script.get("/api/rules").json() == rules
    assert script.post("/api/preview", json=REPAIR).json()["summary"].endswith(": 200 SP")


def test_a_player_has_the_same_rights_as_on_the_pages(lancers, player):
    assert player.post("/api/preview", json=REPAIR).status_code == 200
    assert player.post("/api/commands", json=REPAIR).json()["error"] == "needs-approval"
    assert player.post("/api/commands", json=BONUS).json()["error"] == "forbidden"


def test_a_request_over_the_limit_is_refused(script, monkeypatch):
    monkeypatch.setattr("warchest.base.limits.FILE_BYTES", 100 - FORM_BYTES)
    assert script.post("/api/commands", content=b" " * 101).status_code == 413
    assert script.post("/catalogue/import", files={"files": ("a.csv", b" " * 101)}).status_code == 413


def test_openapi_describes_every_route_and_every_command(script):
    answer = script.get("/openapi.json")
    paths, schemas = answer.json()["paths"], answer.json()["components"]["schemas"]
    names = (
        "commands",
        "preview",
        "pictures",
        "undo",
        "redo",
        "campaign",
        "status",
        "rules",
        "log",
        "revision",
        "league",
        "pictures",
    )
    assert set(paths) == {f"/api/{it}" for it in names}
    assert set(re.findall(r'"#/components/schemas/([^"]+)"', answer.text)) <= set(schemas)
    by_kind = schemas["Single"]["properties"]["command"]["discriminator"]["mapping"]
    assert set(by_kind) == set(command_models())
    assert schemas[by_kind["chaos.repair"].rpartition("/")[2]]["required"] == ["kind", "unit"]


@pytest.fixture
def shooter(campaign, client):
    """Alpha's Ash is up, and has Rex in sight."""
    figures = figure("Ash", "Blue", player="Alpha"), figure("Rex", "Red")
    campaign.do(
        command("skirmish.new", name="Yard", initiative="figure"),
        *(command("skirmish.figure-add", **each) for each in figures),
        Order(command("skirmish.initiative"), [11, 3]),
    )
    return client("Alpha")


def test_a_refusal_never_tells_how_the_dice_will_fall(campaign, shooter):
    """Trying each total's `shown` in turn would otherwise find the one that Warchest is about to roll."""
    look = {"command": {"kind": "skirmish.look", "figure": "Ash"}}
    campaign.do(use_rules("scrapyard"))
    head = campaign.journal.head()
    for dice in *([total] for total in range(2, 12)), *([12, extra] for extra in range(1, 6)):
        shown = shooter.post("/api/preview", json=look | {"dice": dice}).json()["shown"]
        assert shooter.post("/api/commands", json=look | {"shown": shown}).json()["error"] == "stale"
    then_fail = {"orders": [look, {"command": {"kind": "skirmish.reveal", "figure": "Ash"}}]}
    assert "last order" in shooter.post("/api/commands", json=then_fail).json()["message"]
    assert campaign.journal.head() == head

    shown = shooter.post("/api/preview", json=look).json()["shown"]
    assert shooter.post("/api/commands", json=look | {"shown": shown}).json()["entry"] == head + 1


@pytest.mark.parametrize(("typed", "wp"), [("1.000", 1000), ("1,000", 1000), ("1 000", 1000), ("1.0", 1)])
def test_a_whole_number_in_text_is_read_as_the_forms_read_it(script, typed, wp):
    script.post("/api/commands", json={"command": BONUS["command"] | {"wp": typed}})
    assert script.get("/api/status").json()["wp"] == 1000 + wp
