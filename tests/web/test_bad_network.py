"""What is lit on a screen is what is saved, or is plainly marked as not."""

import re

import pytest

from tests.conflict.wars import BRAVO, Play
from tests.web.browsing import settle, sleep, until, wake
from warchest import Campaign, Order, command
from warchest.systems.chaos import SYSTEM
from warchest.workflows.debrief.debriefs import Debrief
from warchest.workflows.debrief.reports import UnitReport

expect = pytest.importorskip("playwright.sync_api").expect


def opened(page, address):
    page.goto(address)
    settle(page)
    return page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def row(page, unit):
    return page.get_by_role("group", name=unit, exact=True)


def mark(page, unit):
    return row(page, unit).locator(".field", has_text="Grade")


@pytest.fixture
def battle(company):
    company.do(command("chaos.track-start", track="Depot Raid"))
    return company


def grade_of(campaign, unit):
    return Debrief.open(campaign).reports.get(unit, UnitReport()).grade


def test_a_tap_on_a_dead_link_is_marked_unsent_and_the_gm_is_warned_until_it_arrives(battle, tab):
    gm, phone = opened(tab(), "/debrief"), opened(tab("Alpha", phone=True, linked=True), "/debrief")
    row(phone, "A1").get_by_label("Minor").check()
    expect(mark(phone, "A1")).to_have_attribute("data-state", "saved")
    phone.link.down()
    row(phone, "A1").get_by_label("Crippled").check()
    expect(mark(phone, "A1")).to_have_attribute("data-state", "unsent")
    expect(row(phone, "A1").get_by_text("saved")).to_be_hidden()
    expect(phone.locator("#link-state")).to_contain_text("One change is not sent yet")
    expect(gm.locator("#summary")).to_contain_text("Alpha's phone is out of touch")

    phone.link.up()
    expect(mark(phone, "A1")).to_have_attribute("data-state", "saved")
    expect(row(gm, "A1").get_by_label("Crippled")).to_be_checked()
    expect(gm.get_by_text(re.compile("out of touch", re.I))).to_have_count(0)
    button(gm, "Close the books").click()
    until(gm, lambda: battle.status()["units"][0]["grade"] == "crippled", "the books to close")


def test_unsent_changes_outlast_a_reload_and_arrive_in_order(battle, ids, tab):
    phone = opened(tab("Alpha", phone=True, linked=True), "/debrief")
    phone.route(
        "**/debrief", lambda route: route.abort() if route.request.method == "POST" else route.continue_()
    )
    for grade in "Heavy", "Destroyed", "Minor":
        row(phone, "A1").get_by_label(grade).check()
    phone.reload()
    expect(phone.locator("#link-state")).to_contain_text("3 changes are not sent yet")
    phone.unroute("**/debrief")
    expect(row(phone, "A1").get_by_label("Minor")).to_be_checked()
    settle(phone)
    assert grade_of(battle, ids["A1"]) == "minor"
    expect(phone.locator("#notices .warning")).to_have_count(0)


def test_a_copy_of_an_old_change_that_turns_up_late_does_not_act(battle, ids, player):
    page, name = player.get("/debrief"), f"unit.{ids['A1']}.ammo_spent"
    action, fields = page.html.form("")
    ticked, unticked = {name: "true", "_was": f'{{"{name}": []}}'}, {"_was": f'{{"{name}": ["true"]}}'}
    for number, change in (1, ticked), (2, unticked), (1, ticked):
        player.post(action, data=fields | change, headers={"Warchest-Turn": f"tab.{number}"})
    assert not Debrief.open(battle).reports[ids["A1"]].ammo_spent


def test_untouched_fields_follow_whatever_has_the_focus(battle, ids, tab):
    gm, phone = opened(tab(), "/debrief"), opened(tab("Alpha", phone=True), "/debrief")
    for page, unit in (gm, "B1"), (phone, "A2"):
        row(page, unit).get_by_label("Wounds").focus()
        row(page, unit).get_by_label("Wounds").select_option("2")
        settle(page)
    row(phone, "A1").get_by_label("Heavy").check()
    expect(row(gm, "A1").get_by_label("Heavy")).to_be_checked()
    expect(row(gm, "B1").get_by_label("Wounds")).to_be_focused()

    row(phone, "A2").get_by_label("Wounds").focus()
    row(gm, "A2").get_by_label("Wounds").select_option("3")
    expect(row(phone, "A2").get_by_label("Wounds")).to_have_value("3")
    enemy = {"design": "Locust LCT-1V", "gunnery": 4, "piloting": 5}
    battle.do(command("chaos.opfor-accept", units=[enemy]), command("chaos.opfor-reveal"))
    expect(row(phone, "A1").get_by_label("Locust")).to_be_attached()


def test_a_mini_campaigns_form_moves_on_to_the_next_battle(company, tab):
    company.do(
        command("chaos.track-edit", track="Depot Raid", to={"name": "Depot Raid", "cost": 0, "battles": 2}),
        command("chaos.track-start", track="Depot Raid"),
    )
    phone = opened(tab("Alpha", phone=True), "/debrief")
    row(phone, "A1").get_by_label("Wounds").focus()
    row(phone, "A1").get_by_label("Wounds").select_option("2")
    settle(phone)
    Debrief.open(company).confirm()
    expect(phone.locator("#main")).to_contain_text(re.compile("battle 2", re.I))
    expect(phone.locator("[data-state], option:checked:text-is('2')")).to_have_count(0)


@pytest.fixture
def yard(campaign):
    """Alpha's Ash is up, then Alpha's Birch, then the GM's Rex and Ruin."""
    figures = [("Ash", "Blue", "Alpha"), ("Birch", "Blue", "Alpha"), ("Rex", "Red", ""), ("Ruin", "Red", "")]
    campaign.do(command("skirmish.new", name="Yard"))
    for name, side, player in figures:
        campaign.do(command("skirmish.figure-add", name=name, side=side, archetype="Trooper", player=player))
    campaign.do(Order(command("skirmish.initiative"), [10, 9, 8, 7]))
    return campaign


def orders(campaign, kind):
    given = (it for entry in range(1, campaign.head() + 1) for it in campaign.commands(entry).values())
    return [it for it in given if it.kind == f"skirmish.{kind}"]


def light(page, group, chip):
    page.get_by_role("group", name=group).get_by_role("radio", name=chip).check()


def test_fire_takes_the_shot_that_is_lit_though_its_odds_never_arrived(yard, tab):
    phone = opened(tab("Alpha", phone=True, linked=True), "/skirmish")
    light(phone, "Shoot at", "Rex")
    expect(phone.locator("#odds")).to_be_visible()
    phone.link.down()
    for group, chip in ("Shoot at", "Ruin"), ("Range", "Long"), ("Cover", "Heavy"):
        light(phone, group, chip)
    phone.get_by_text("Edge and other modifiers").click()
    phone.get_by_label("Add to the number needed").fill("2")
    button(phone, "Fire").click()
    phone.link.next_mishap = "answer lost"
    phone.link.up()
    expect(phone.locator("#notices")).to_contain_text("at Ruin")
    assert [(it.range, it.cover, it.modifier) for it in orders(yard, "shoot")] == [("long", "heavy", 2)]


# The second tap comes as soon as the first is answered, on whatever is then under the finger.
DOUBLE_TAP = """async (button) => {
  button.scrollIntoView({ block: "center" });
  const { x, y, width, height } = button.getBoundingClientRect();
  const tap = () => document.elementFromPoint(x + width / 2, y + height / 2)
    .dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 }));
  const now = performance.now();
  performance.now = () => now; // so that a slow machine is no excuse
  tap();
  await new Promise((answered) => document.addEventListener("warchest:updated", answered, { once: true }));
  await new Promise((then) => setTimeout(then));
  tap();
}"""


@pytest.mark.parametrize(("label", "kind"), [("Fire", "shoot"), ("End activation", "done")])
def test_a_double_tap_acts_once_however_quick_the_answer(yard, tab, label, kind):
    phone = opened(tab("Alpha", phone=True), "/skirmish")
    for group, chip in ("Shoot at", "Rex"), ("Range", "Extreme"), ("Cover", "Heavy"):
        light(phone, group, chip)
    settle(phone)
    expect(button(phone, label)).to_be_enabled()
    button(phone, label).evaluate(DOUBLE_TAP)
    settle(phone)
    assert len(orders(yard, kind)) == 1
    expect(phone.get_by_role("dialog")).to_be_hidden()


def test_of_two_people_who_fire_one_figure_the_later_is_shown_the_new_state(yard, gm, player):
    target = {"target": re.search(r'name="target" value="([^"]+)"', gm.get("/skirmish").text)[1]}
    far = target | {"range": "extreme", "cover": "heavy"}
    laptop, phone = gm.get("/skirmish"), player.get("/skirmish")
    gm.press(laptop, "Fire", far)
    late = player.press(phone, "Fire", far)
    assert (late.status_code, len(orders(yard, "shoot"))) == (409, 1)
    assert "That moment has passed, so nothing was done. The latest: Ash fires" in late.words
    player.press(late, "Roll for me")
    assert len(orders(yard, "shoot")) == 2


def test_overwatch_dice_are_not_used_once_the_activation_that_they_interrupt_has_ended(yard, player):
    yard.do(command("skirmish.hold", figure="Ash"))
    yard.do(command("skirmish.done", figure="Birch"))
    sheet = player.press(player.press("/skirmish", "Interrupt with Ash"), "Use my dice", {"_die": "11"})
    yard.do(command("skirmish.done", figure="Rex"))
    late = player.press(sheet, "Use my dice", {"_die": "3"})
    assert "That moment has passed" in late.words
    assert "Your dice were not used" in late.words
    assert ('name="_dice"' in sheet.text, 'name="_dice"' in late.text) == (True, False)


def seal(page, bid):
    page.get_by_label("Bid for A").fill(str(bid))
    page.keyboard.press("Enter")


def test_a_phone_that_slept_through_a_round_seals_its_next_bid_at_the_first_try(campaign, tab):
    war = Play(campaign).muster().start()
    phone = opened(tab("Alpha", phone=True, linked=True), "/war")
    seal(phone, 5)
    expect(phone.locator("#war-bids")).to_contain_text("You bid 5")
    settle(phone)
    sleep(phone)
    until(phone, lambda: not phone.link.streams, "the hidden tab to give up its connection")
    war.table.reveal({"B": 3})
    war.do("fight", 99, 99)
    wake(phone)
    expect(phone.locator("#war-bids")).to_contain_text("Round 2")
    seal(phone, 7)
    expect(phone.locator("#war-bids")).to_contain_text("You bid 7")


@pytest.fixture
def delayed_bid(campaign, tab):
    """A war in which Bravo shares Alpha's pool, and Alpha's phone, which holds a bid of 7 unsent."""
    war = Play(campaign).muster()
    war.add("Mate", "Imperium", shares="A", player=BRAVO.seat)
    war.start()
    phone = opened(tab("Alpha", phone=True, linked=True), "/war")
    phone.link.down()
    seal(phone, 7)
    return war, phone


def test_a_bid_that_a_pool_mate_has_overtaken_is_sealed_at_the_second_tap(delayed_bid):
    war, phone = delayed_bid
    war.as_(BRAVO).table.seal("A", 9)
    phone.link.up()
    expect(phone.get_by_role("dialog")).to_contain_text("replaces the bid that Bravo sealed")
    button(phone, "Go ahead").click()
    expect(phone.locator("#war-bids")).to_contain_text("You bid 7")


def test_a_bid_that_missed_its_round_is_refused_and_can_be_sealed_for_the_next(delayed_bid):
    war, phone = delayed_bid
    war.round(2, 3, 99, 99)
    phone.link.up()
    expect(phone.get_by_role("alert")).to_contain_text("That moment has passed")
    expect(phone.get_by_label("Bid for A")).to_have_value("7")
    button(phone, "Seal my bid").click()
    expect(phone.locator("#war-bids")).to_contain_text("You bid 7")
    expect(phone.get_by_role("alert")).to_have_count(0)


def test_two_tabs_of_one_browser_add_units_to_their_own_forces(lancers, tab):
    lancers.do(command("chaos.force-found", name="Dragoons"))
    first = opened(tab(), "/roster")
    second = opened(first.context.new_page(), "/roster")
    second.get_by_label("Force", exact=True).select_option(label="Dragoons")
    expect(second).to_have_url(re.compile(f"/c/test/force{lancers.scope(SYSTEM, 'Dragoons')}/roster$"))
    for count in 2, 3:
        first.get_by_role("combobox", name="Design").first.fill("Locust LCT-1V")
        first.get_by_label("Pilot or crew").fill(f"Pilot {count}")
        first.keyboard.press("Enter")
        expect(first.get_by_role("link", name=f"Pilot {count}").first).to_be_visible()
    assert [len(lancers.status(name)["units"]) for name in ("Lancers", "Dragoons")] == [3, 0]


PACK = {"name": "ours.toml", "mimeType": "text/plain", "buffer": b'extends = "taharqa"\n[market]\nfee = 5\n'}
MAKE = "Make the campaign"


def test_an_uploaded_pack_outlasts_a_refusal_of_another_field(site, tab):
    page = opened(tab(), "/start/new")
    page.get_by_text("Or upload your group's own").click()
    page.get_by_label("Your house rules").set_input_files(PACK)
    button(page, MAKE).click()
    expect(page.locator("[name=name]")).to_have_attribute("aria-invalid", "true")
    page.locator("[name=name]").fill("Ours")
    button(page, MAKE).click()
    expect(page).to_have_url(re.compile("/c/ours/"))
    assert site.campaign.status()["rules"] == "ours"


def test_an_uploaded_pack_outlasts_a_refusal_without_the_script_too(site, gm):
    refused = gm.press("/start/new", MAKE, files={"pack_file": (PACK["name"], PACK["buffer"])})
    assert "Use ours.toml" in refused.words
    gm.press(gm.press(refused, MAKE), MAKE, {"name": "Ours"})
    assert site.campaign.status()["rules"] == "ours"


def test_an_open_phone_comes_back_by_itself_after_a_restart_with_two_campaigns(battle, ids, site, tab):
    Campaign.create(site.folder / "other.warchest").close()
    phone = opened(tab("Alpha", phone=True, linked=True), "/debrief")
    phone.link.down()
    row(phone, "A1").get_by_label("Heavy").check()
    site.close()
    site.__init__(site.folder)
    phone.link.up()
    expect(mark(phone, "A1")).to_have_attribute("data-state", "saved")
    with Campaign.open(battle.path) as reopened:
        assert grade_of(reopened, ids["A1"]) == "heavy"
        reopened.do(command("chaos.unit-edit", unit="A2", name="Hammer"))
    expect(row(phone, "Hammer")).to_be_visible()


def test_rows_that_were_added_and_filled_in_outlast_an_update_and_a_refusal(lancers, tab):
    page = opened(tab(), "/tracks/write")
    page.get_by_role("button", name="Another objective").click()
    page.keyboard.type("Burn")
    lancers.do(command("chaos.adjust", wp=1, why="Bonus"))
    expect(page.get_by_role("banner")).to_contain_text("1,001 WP")
    page.keyboard.type(" it")
    button(page, "Save the track").click()
    expect(page.locator("[name=name]")).to_have_attribute("aria-invalid", "true")
    lancers.do(command("chaos.adjust", wp=1, why="Bonus"))
    expect(page.get_by_role("banner")).to_contain_text("1,002 WP")
    expect(page.locator(".problem").first).to_be_visible()
    for name, value in ("name", "Raid"), ("cost", "50"), ("objectives.0.wp", "100"):
        page.locator(f"[name='{name}']").fill(value)
    button(page, "Save the track").click()
    [track] = until(page, lambda: lancers.state(SYSTEM).tracks.values(), "the track")
    assert [(it.name, it.wp) for it in track.objectives] == [("Burn it", 100)]
