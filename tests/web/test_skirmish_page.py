"""The Skirmish page, without a browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.conftest import Html
from warchest import Order, command, use_rules

PAGES = ("/skirmish", "/skirmish/figures", "/skirmish/cards", "/skirmish/weapons")


def do(campaign, verb, dice=(), **fields):
    return campaign.do(Order(command(f"skirmish.{verb}", **fields), dice))


def card(campaign, name):
    return next(it for it in campaign.status(game="skirmish")["figures"] if it["name"] == name)


@pytest.fixture
def yard(campaign):
    """Alpha's figure is up. Lurker is hidden."""
    do(campaign, "new", name="Yard")
    do(campaign, "figure-add", name="<i>Ash</i>", side="Blue", archetype="Trooper", player="Alpha")
    do(campaign, "figure-add", name="Rex", side="Red", archetype="Trooper")
    do(campaign, "figure-add", name="Lurker", side="Red", archetype="Scout", hidden=True)
    do(campaign, "initiative", [9, 8, 7])
    return campaign


def lined_up(client, **tapped):
    [form] = [form for form in client.get("/skirmish").html.forms if "for" in form["fields"]]
    target = client.get("/skirmish").text.partition('name="target" value="')[2].partition('"')[0]
    return client.get("/skirmish", params={"for": form["fields"]["for"], "target": target} | tapped)


def test_the_gm_sets_one_up_by_form_and_by_file_with_no_force(campaign, gm):
    opened = gm.press("/skirmish", "Set up a skirmish")
    page = gm.press(gm.press(opened, "Preview", {"name": "Yard"}), "Confirm")
    own = {
        "attributes.0.value": "8",
        "skills.2.value": "5",
        "extra_weapons": ["Vibroblade", "Grenade", "Grenade"],
    }
    page = gm.press(page, "Add trooper", {"name": "Ash", "side": "Blue"} | own)
    ash = card(campaign, "Ash")
    assert (ash["attributes"]["STR"], ash["skills"]["Thrown"], ash["armour"]) == (8, 5, "Flak")
    carried = {it["name"]: it["carried"] for it in ash["weapons"]}
    assert (ash["hand"], carried["Vibroblade"], carried["Grenade"]) == ("TK assault rifle", 1, 2)

    faulty = gm.press(page, "Read the file", files={"file": ("red.toml", b'[[figure]]\narmour = "Flack"')})
    assert "red.toml has 3 problems" in faulty.words
    sound = b'[[figure]]\nname = "Rex"\nside = "Red"'
    page = gm.press(gm.press(page, "Read the file", files={"file": ("red.toml", sound)}), "Confirm")
    assert " is up" in gm.press(gm.press(page, "Roll initiative"), "Roll for me").words


def test_the_gm_edits_only_what_was_changed(yard, gm):
    form = gm.press("/skirmish/figures", "Edit Rex")
    done = gm.press(gm.press(form, "Preview", {"damage": "4", "player": "Bravo"}), "Confirm")
    assert done.status_code == 200
    assert yard.log()[-1].lines[0].working == ("player: Bravo", "damage: 4")
    assert (card(yard, "Rex")["damage"], card(yard, "Rex")["player"]) == (4, "Bravo")


def test_no_page_shows_a_hidden_enemy_or_reads_a_name_as_markup(yard, gm, player, spectator):
    for address in (*PAGES, "/journal"):
        for page in player.get(address), spectator.get(address):
            assert (page.status_code, "Lurker" in page.text, "<i>Ash" in page.text) == (200, False, False)
    assert "Lurker" in gm.get("/skirmish/cards").words
    assert "End activation" not in spectator.get("/skirmish").words


@pytest.mark.parametrize(
    ("pack", "working"),
    [
        ("scrapyard", "target 7 − 3 skill + 2 medium range + 1 light cover = 7"),
        ("atow", "− 1 light cover against 7"),
    ],
)
def test_the_page_shows_the_working_and_the_chances_before_any_die(yard, player, pack, working):
    yard.do(use_rules(pack))
    page = lined_up(player, range="medium", cover="light")
    assert working in page.words
    assert "Needs 7 on 2d6 To hit 58.3%" in page.words
    assert (
        f"Puts down {yard.shot_odds('<i>Ash</i>', 'Rex', range='medium', cover='light')['down']:.1%}"
        in page.words
    )


def test_firing_rolls_at_once_and_spends_edge_on_that_shot_alone(yard, player):
    page = player.press(lined_up(player, mode="accuracy:6", edge="1", modifier="30"), "Fire")
    ash = card(yard, "<i>Ash</i>")
    assert (ash["weapons"][0]["loaded"], ash["edge"]) == (14, 1)
    assert "Needs 3 on 2d6" in page.words  # 4, with recoil and 6 rounds


def test_edge_is_offered_to_whoever_may_spend_it(yard, gm, player):
    do(yard, "shoot", [3], figure="<i>Ash</i>", target="Rex")
    sheet = player.press("/skirmish", "Spend 1 Edge")
    sheet = player.press(sheet, "Use my dice", {"_die": "2"})
    player.press(sheet, "Confirm")
    assert card(yard, "Rex")["status"] == "unconscious"


def test_what_is_illegal_is_listed_under_its_rule_for_the_gm_to_overrule(yard, gm, player):
    do(yard, "hurt", [11], figure="<i>Ash</i>", damage=3)
    page = player.get("/skirmish")
    buttons = [" ".join(text.split()) for form in page.html.forms for [text], _button in form["buttons"]]
    assert [it in buttons for it in ("Clear stun", "Walk ≤10 m incidental", "Aim")] == [True, True, False]
    assert "Shoot at" not in page.words
    assert "Stun. <i>Ash</i> is stunned. Clear the stun first. Shoot, Aim" in page.words

    refusal = gm.press("/skirmish", "Aim by overruling")
    gm.press(gm.press(refusal, "Preview", {"_overrule": "grit"}), "Confirm")
    assert card(yard, "<i>Ash</i>")["conditions"] == ["stunned", "aiming ×1"]


def test_a_hidden_figures_side_is_asked_whether_a_new_zone_reaches_it(yard, gm, player):
    do(yard, "suppress", figure="<i>Ash</i>", zone="the reeds")
    assert "hiding in" not in player.get("/skirmish").words
    sheet = gm.press("/skirmish", "Yes, in this cover")
    gm.press(gm.press(sheet, "Use my dice", {"_die": "2"}), "Confirm")
    assert card(yard, "Lurker")["conditions"] == ["hidden", "suppressed"]
    assert "Lurker" not in player.get("/skirmish").text


def test_a_player_takes_back_a_slip(yard, player):
    player.press(player.press("/skirmish", "Go prone"), "Undo the last")
    assert card(yard, "<i>Ash</i>")["conditions"] == []


def test_the_picture_is_on_the_odds_page_too(campaign, gm):
    for address in "/skirmish/weapons", "/odds/calculators":
        page = gm.get(address, params={"weapon": "Magnum auto-pistol", "armour": "Flak"}).text
        assert 'aria-label="Book: 3 damage, 1 fatigue"' in page
        assert 'aria-label="House: 1 damage, 3 fatigue"' in page


def test_the_demo_has_one_ready_to_play(demo, gm):
    assert "Tamsin is up" in gm.get("/skirmish").words


@pytest.mark.parametrize(("typed", "moved"), [("", 21), ("7", 7)])
def test_a_move_is_one_tap_for_the_metres_typed_or_all_of_them(yard, player, typed, moved):
    player.press("/skirmish", "Run ≤21 m simple", {"metres": typed})  # 10 + STR 5 + RFL 5 + Running 1
    assert yard.log()[-1].summary == f"<i>Ash</i> runs {moved} m"


def test_the_gm_is_still_asked_who_hid_in_a_zone_after_the_shooter_is_done(yard, gm, player):
    do(yard, "suppress", figure="<i>Ash</i>", zone="the gate")
    player.press("/skirmish", "End activation")
    do(yard, "done", figure="Rex")
    page = gm.get("/skirmish")
    assert "Was Lurker hiding in the gate" in page.words
    assert ("End activation" in page.words, "Lurker" in player.get("/skirmish").text) == (False, False)
    assert "End activation" in gm.press(page, "No, somewhere else").words


def test_a_one_tap_button_asks_before_it_declines_edge(yard, player):
    miss_by_one(yard)
    asked = player.press("/skirmish", "End activation")
    assert "loses the chance to spend 1 Edge to hit Rex" in asked.words
    assert yard.status(game="skirmish")["up"] == "<i>Ash</i>"
    assert "loses the chance" in player.press(lined_up(player), "Fire").words
    assert card(yard, "<i>Ash</i>")["weapons"][0]["loaded"] == 19


def miss_by_one(campaign):
    shot = {"figure": "<i>Ash</i>", "target": "Rex"}
    do(campaign, "shoot", [campaign.shot_odds(**shot, range="long")["needed"] - 1], **shot, range="long")


def test_the_offer_of_edge_is_on_a_phones_screen_from_the_fire_button(yard, tab):
    phone = tab("Alpha", phone=True)
    phone.goto("/skirmish")
    phone.get_by_role("button", name="End activation").evaluate("it => it.scrollIntoView({block: 'center'})")
    miss_by_one(yard)
    expect(phone.get_by_role("button", name="Spend 1 Edge")).to_be_in_viewport(ratio=1)
    assert phone.evaluate("scrollY") > 300


def test_spare_magazines_are_on_the_table_and_the_cards(yard, player):
    assert "20/20, 2 spare magazines" in player.get("/skirmish").words
    assert '<td class="num">20</td><td class="num">2</td>' in player.get("/skirmish/cards").text


def test_the_weapons_calculator_clears_and_takes_piercing_rounds(campaign, gm, cli):
    assert "Tick the weapons to compare." in gm.get("/skirmish/weapons?compared=yes").words
    # 3B/5 becomes 5B/4, which Flak's BAR of 5 does not stop at all. Lasers fire no bullets.
    ticked = {"weapon": ["Magnum auto-pistol", "Laser rifle"], "armour": "Flak", "piercing": "true"}
    page = gm.get("/skirmish/weapons", params=ticked)
    assert ("Magnum auto-pistol 5B/4" in page.words, "Laser rifle 4E/4" in page.words) == (True, True)
    assert (
        campaign.compare_weapons(["Magnum auto-pistol"], ["Flak"], piercing=True)[0]["house"]["standard"] == 4
    )
    assert "deals 4 damage" in cli("odds shot --base 3 --ap 3 --bd 5 --bar 5 --piercing --rules atow")


@pytest.mark.parametrize("path", ["", "/figures", "/cards", "/weapons"])
def test_no_page_says_figure_or_seat(yard, gm, path):
    main = Html(gm.get(f"/skirmish{path}").text.partition("<main")[2].partition("</main>")[0]).words
    assert re.findall(r"(?i)\b(?<!\[)(?:figure|seat|archetype)", main) == []


def test_clear_unticks_the_weapons_in_a_browser(campaign, tab):
    page = tab()
    page.goto("/skirmish/weapons")
    page.get_by_role("link", name="Clear the weapons").click()
    expect(page.locator("[name=weapon]:checked")).to_have_count(0)
    page.get_by_label("Sniper rifle").check()
    page.get_by_label("Armour-piercing rounds").check()
    expect(page.locator(".sk-match h3")).to_have_text(["Sniper rifle 7B/3"])
