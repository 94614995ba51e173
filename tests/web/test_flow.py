"""The one way from a form to an entry."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from warchest import command, command_models
from warchest.campaign import SYSTEMS
from warchest.gate import approvals
from warchest.systems.chaos import SYSTEM

AWKWARD = ['<b>&"/</b>', "Zoë 戦士 Ωμέγα", "=1+1", "3rd {{ 7 * 7 }}", "<script>alert(1)</script>"]


def button(client, kind, step="preview", **spec):
    """What a page's `ui.order` sends."""
    return client.post(
        f"/do/{kind}", data={"_spec": json.dumps(spec), "_once": "key", "_back": "/", "_step": step}
    )


def anvil(campaign):
    return next(iter(next(iter(campaign.state(SYSTEM).forces.values())).units.values()))


def test_every_command_has_a_form_that_survives_being_sent_blank(demo, gm):
    in_use = (kind for kind, it in command_models().items() if it.family in ("", "the 2009 edition"))
    for kind in set(in_use) - {"rules.adopt", "chaos.game-change"}:
        form = gm.get(f"/do/{kind}")
        assert form.status_code == 200, kind
        action, fields = form.html.forms[-1]["action"], form.html.forms[-1]["fields"]
        assert gm.post(action, data=fields).status_code in (200, 422), kind


def test_a_preview_shows_the_working_and_saves_nothing_until_confirmed(lancers, gm):
    preview = button(gm, "chaos.repair", given={"unit": "Anvil"})
    assert "300 SP" in preview.words  # heavy damage is 3 SP a ton
    assert "3 × 100 tons" in preview.words
    assert lancers.status()["wp"] == 1000
    assert "Repaired Anvil" in gm.press(preview, "Confirm").words
    assert (lancers.status()["wp"], anvil(lancers).grade) == (970, "intact")


def test_figures_can_be_typed_as_pages_show_them(lancers, gm):
    gm.press(gm.press("/do/chaos.adjust", "Preview", {"wp": "−1,250", "why": "A fine"}), "Confirm")
    assert lancers.status()["wp"] == -250


def test_a_double_tap_acts_once_however_close_together(lancers, client):
    preview = button(client(), "chaos.adjust", given={"wp": 5, "why": "Bonus"})
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda gm: gm.press(preview, "Confirm"), [client() for _ in range(6)]))
    assert all("Bonus" in answer.words for answer in answers)
    assert lancers.status()["wp"] == 1005


def test_a_second_tap_is_not_refused_for_what_the_first_did(lancers, gm):
    preview = button(gm, "chaos.repair", given={"unit": "Anvil"})
    assert [gm.press(preview, "Confirm").status_code for _ in range(2)] == [200, 200]
    assert lancers.status()["wp"] == 970


def test_a_form_that_is_changed_and_sent_again_acts_again(lancers, gm):
    form = gm.get("/do/chaos.adjust")
    for wp in "1", "20":
        gm.press(form, "Preview", {"wp": wp, "why": "Bonus", "_step": "now"})
    assert lancers.status()["wp"] == 1021


def test_a_price_that_changed_since_the_preview_is_shown_again(lancers, gm):
    preview = button(gm, "chaos.repair", given={"unit": "Anvil"})
    lancers.do(command("chaos.unit-edit", unit="Anvil", grade="minor"))
    again = gm.press(preview, "Confirm")
    assert (again.status_code, anvil(lancers).grade) == (409, "minor")
    assert "100 SP" in again.words
    gm.press(again, "Confirm")
    assert lancers.status()["wp"] == 990


def test_a_refused_form_keeps_what_was_typed_and_says_why_beside_each_field(lancers, gm):
    typed = {"name": "Ito <Jr>", "gunnery": "four", "piloting": "", "abilities": "Sniper\nDodge"}
    refused = gm.press("/do/chaos.pilot-add", "Preview", typed)
    assert refused.status_code == 422
    assert refused.problems == {
        "gunnery": 'Should be a whole number, not "four"',
        "piloting": "This is needed",
    }
    assert {name: refused.html.form("Preview")[1][name] for name in typed} == {
        k: [v] for k, v in typed.items()
    }


def test_rows_within_a_form_are_read_and_blamed_one_by_one(lancers, gm):
    rows = {"track.objectives.0.name": "", "track.objectives.4.name": "Hold", "track.objectives.4.wp": "x"}
    refused = gm.press("/do/chaos.track-add", "Preview", {"track.name": "Raid", "track.cost": "50", **rows})
    assert list(refused.problems) == ["track.objectives.0.wp"]
    gm.press(gm.press(refused, "Preview", {"track.objectives.0.wp": "150"}), "Confirm")
    [track] = lancers.state(SYSTEM).tracks.values()
    assert [(it.name, it.wp) for it in track.objectives] == [("Hold", 150)]
    assert track.salvage


def test_a_design_is_named_from_the_catalogue_or_typed_in(lancers, gm):
    assert (
        "Atlas AS7-D"
        in gm.press("/do/chaos.unit-add", "Preview", {"design": "Atlass AS7"}).problems["design"]
    )
    half = gm.press("/do/chaos.unit-add", "Preview", {"design": "Homebrew", "design.tons": "35"})
    assert half.problems == {"design.cost": "This is needed", "design.bv": "This is needed"}
    gm.press(gm.press(half, "Preview", {"design.cost": "2,000,000", "design.bv": "800"}), "Confirm")
    assert {"name": "Homebrew", "tons": 35, "bv": 800}.items() <= lancers.status()["units"][1].items()


def test_the_gm_overrules_a_refusal_and_sets_the_price(lancers, gm):
    lancers.do(command("chaos.adjust", wp=-995, why="Taxes"))
    refused = button(gm, "chaos.repair", given={"unit": "Anvil"})
    assert refused.status_code == 422
    assert "_overrule" in gm.press(refused, "Preview", {"_price": "20"}).problems
    gm.press(gm.press(refused, "Preview", {"_overrule": "A favour", "_price": "20"}), "Confirm")
    assert (lancers.status()["wp"], anvil(lancers).grade) == (3, "intact")
    assert lancers.log()[-1].lines[-1].text == "The GM overruled: A favour"


def test_real_dice_are_used_and_an_impossible_roll_is_refused(rolling, gm):
    prompt = button(gm, "chaos.recruit", given={"name": "Ito"})
    assert "Roll 2d6" in prompt.words
    refused = gm.press(prompt, "Use my dice", {"_die": "13"})
    assert "cannot show 13" in refused.problems["_die"]
    for die in "6+4", "1", "6":
        refused = gm.press(refused, "Use my dice", {"_die": die})
    assert len(rolling.status()["pilots"]) == 1
    gm.press(refused, "Confirm")
    assert [(roll.total, roll.typed) for roll in rolling.log()[-1].rolls] == [
        (10, True),
        (1, True),
        (6, True),
    ]
    recruit = rolling.status()["pilots"][1]
    assert (recruit["gunnery"], recruit["piloting"]) == (4, 3)  # a veteran's columns for 1 and 6


def test_the_product_rolls_whatever_is_not_typed(rolling, gm):
    prompt = gm.press(button(gm, "chaos.recruit", given={"name": "Ito"}), "Use my dice", {"_die": "7"})
    assert "So far: 7." in prompt.words
    gm.press(prompt, "Roll the rest for me")
    assert [roll.typed for roll in rolling.log()[-1].rolls] == [True, False, False]


def test_dice_go_to_the_order_that_needs_them(rolling, gm):
    recruits = [command("chaos.convert", wp=1), *(command("chaos.recruit", name=name) for name in "AB")]
    approvals.ask(rolling, recruits, "key")
    sheet = gm.press("/", "Review " + approvals.requests(rolling)[0].text)
    for die in "2", "3", "4", "5":
        sheet = gm.press(sheet, "Use my dice", {"_die": die})
    gm.press(sheet, "Roll the rest for me")
    assert [roll.total for roll in rolling.log()[-1].rolls if roll.typed] == [2, 3, 4, 5]


def test_one_tap_acts_at_once_but_never_rolls_unasked(rolling, gm):
    assert "Roll 2d6" in button(gm, "chaos.recruit", "now", given={"name": "Ito"}).words
    button(gm, "chaos.convert", "now", given={"wp": 3})
    assert (rolling.status()["sp"], len(rolling.status()["pilots"])) == (30, 1)


def test_a_player_asks_once_and_the_gm_approves(lancers, gm, player):
    preview = button(player, "chaos.repair", given={"unit": "Anvil"})
    for _ in range(2):
        assert "Your request is with the GM" in player.press(preview, "Ask the GM").words
    [request] = approvals.requests(lancers)
    assert anvil(lancers).grade == "heavy"
    gm.press(gm.press("/", f"Review {request.text}"), "Approve")
    assert (anvil(lancers).grade, approvals.requests(lancers)) == ("intact", [])


def test_a_declined_request_tells_its_player_alone(lancers, gm, player, client):
    player.press(button(player, "chaos.repair", given={"unit": "Anvil"}), "Ask the GM")
    [request] = approvals.requests(lancers)
    assert client("Bravo").post(f"/requests/{request.key}/withdraw").status_code == 409
    gm.press(f"/requests/{request.key}/decline", "Decline", {"answer": "Next week"})
    assert "Next week" in player.get("/").words
    assert "Next week" not in client("Bravo").get("/").words
    assert "Next week" not in player.press("/", f"Dismiss {request.text}").words
    assert anvil(lancers).grade == "heavy"


def test_a_player_can_neither_overrule_nor_ask_for_anothers_unit(lancers, player, client):
    assert button(client("Bravo"), "chaos.repair", "confirm", given={"unit": "Anvil"}).status_code == 403
    preview = button(player, "chaos.repair", given={"unit": "Anvil"})
    assert player.press(preview, "Ask the GM", {"_overrule": "Because", "_price": "0"}).status_code == 403
    assert (anvil(lancers).grade, approvals.requests(lancers)) == ("heavy", [])


@pytest.mark.parametrize("step", ["preview", "now", "confirm"])
def test_of_two_edits_from_one_version_the_late_one_is_told(lancers, gm, player, step):
    form = {
        "given": {"unit": anvil(lancers).id},
        "ask": ["name", "lance"],
        "was": {"name": "Anvil", "lance": ""},
    }
    early, late = (button(who, "chaos.unit-edit", "open", **form) for who in (player, gm))
    player.press(player.press(early, "Preview", {"name": "Hammer"}), "Confirm")
    told = gm.press(late, "Preview", {"name": "Tongs", "_step": step})
    assert (told.status_code, anvil(lancers).name) == (409, "Hammer")
    assert "Alpha changed this while you had it open" in told.words
    gm.press(gm.press(told, "Preview"), "Confirm")
    assert anvil(lancers).name == "Tongs"


def test_an_edit_states_only_what_was_changed_and_can_empty_a_field(lancers, gm):
    was = {"name": "Anvil", "player": "Alpha", "grade": "heavy", "troopers_lost": 0, "ammo_spent": False}
    form = button(gm, "chaos.unit-edit", "open", given={"unit": anvil(lancers).id}, ask=list(was), was=was)
    gm.press(gm.press(form, "Preview", {"player": ""}), "Confirm")
    assert lancers.log()[-1].lines[0].working == ("player: Alpha → none",)


def test_a_button_for_a_unit_that_has_gone_shows_no_id(lancers, gm):
    gone = anvil(lancers).id
    lancers.do(command("chaos.unit-remove", unit=gone))
    words = button(gm, "chaos.repair", given={"unit": gone}).words
    assert "That unit is no longer there" in words
    assert gone not in words


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_names_stay_text(lancers, gm, client, name):
    for kind, fields in [
        ("chaos.pilot-edit", {"pilot": "Voss", "name": name}),
        ("chaos.unit-edit", {"unit": "Anvil", "name": name, "player": name}),
        ("chaos.force-edit", {"name": name}),
    ]:
        gm.press(gm.press(f"/do/{kind}", "Preview", fields), "Confirm")
    status = gm.get("/api/status").json()
    assert {status["force"], status["units"][0]["name"], status["pilots"][0]["name"]} == {name}
    for page in gm.get("/journal"), gm.get("/seats"), gm.get("/do/chaos.sell"), client(name).get("/"):
        assert name in page.words
        assert "<b>&" not in page.text
        assert "<script>" not in page.text


@pytest.mark.parametrize(
    "back", ["//elsewhere.example", "/\\elsewhere.example", "http://elsewhere.example", "/\n"]
)
def test_a_form_returns_only_to_a_page_of_ours(lancers, gm, back):
    fields = {"wp": "1", "why": "x", "_step": "now", "_back": back}
    assert (
        gm.post("/do/chaos.adjust", data=fields, follow_redirects=False)
        .headers["location"]
        .startswith("/c/test/force@1.2/?told=")
    )


def test_the_chosen_force_is_the_one_that_pays(lancers, gm):
    lancers.do(command("chaos.force-found", name="Dragoons", wp=70))
    form = gm.get("/force", params={"force": lancers.scope(SYSTEM, "Dragoons"), "_back": "/do/chaos.adjust"})
    gm.press(gm.press(form, "Preview", {"wp": "7", "why": "Bonus"}), "Confirm")
    assert [lancers.status(name)["wp"] for name in ("Lancers", "Dragoons")] == [1000, 77]


def test_a_refusal_on_a_page_quotes_no_flag(company, gm):
    company.do(command("chaos.track-add", track={"name": "Scouting", "cost": 0, "deploy_percent": 10}))
    words = gm.post("/do/chaos.track-start", data={"track": "Scouting", "_step": "preview"}).words
    assert "Choose fewer or lighter units." in words
    assert "--" not in words


def test_no_form_explains_how_to_type_on_the_command_line():
    commands = [model for game in SYSTEMS.names for model in SYSTEMS[game].commands.values()]
    helps = [field.description or "" for model in commands for field in model.model_fields.values()]
    assert [text for text in helps if re.search(r'\w=|""|`|--', text)] == []
