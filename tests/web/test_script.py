"""What the pages' script adds, in a real browser."""

import pytest

from warchest import command
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.editions import CONTRACTS
from warchest.web.routing import all_pages

expect = pytest.importorskip("playwright.sync_api").expect


def test_a_live_update_leaves_typing_focus_and_scroll_alone(lancers, tab, token):
    for number in range(6):
        token(f"Seat {number}")
    page = tab(phone=True)
    assert "token" not in page.url
    page.goto("/seats")
    name = page.get_by_label("Name or call sign")
    name.press_sequentially("Brav")
    page.keyboard.press("ArrowLeft")
    page.evaluate("scrollTo(0, 120)")
    lancers.do(command("chaos.adjust", wp=234, why="Bonus"))
    expect(page.get_by_role("banner")).to_contain_text("1,234 WP")
    assert page.evaluate("scrollY") == 120
    page.keyboard.type("-")
    expect(name).to_have_value("Bra-v")
    name.fill("GM")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("GM's own seat")
    page.get_by_role("heading", name="Seats").click()
    lancers.do(command("chaos.adjust", wp=1, why="Bonus"))
    expect(page.get_by_role("banner")).to_contain_text("1,235 WP")
    expect(name).to_have_value("GM")
    name.fill("Bra-v")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Bra-v")).to_be_visible()
    expect(name).to_have_value("")


def test_what_was_typed_in_a_form_that_has_gone_is_given_back(lancers, tab):
    page = tab()
    page.goto("/roster")
    page.get_by_label("Pilot or crew").fill("Half a na")
    lancers.undo()
    expect(page.get_by_role("heading", name="No force yet")).to_be_visible()
    expect(page.locator("#notices")).to_contain_text("was not sent. Pilot or crew: Half a na")


def test_an_order_goes_from_search_to_dice_to_the_page_by_keyboard(rolling, tab):
    page = tab()
    page.goto("/do")
    page.get_by_role("button", name="Search the market").click()
    sheet = page.get_by_role("dialog")
    expect(sheet.get_by_role("combobox", name="Design")).to_be_focused()
    page.keyboard.type("locust 1v")
    expect(sheet.get_by_role("listbox").get_by_role("option").first).to_contain_text("Locust LCT-1V")
    for key in "ArrowDown", "Enter", "Enter":
        page.keyboard.press(key)
    die = sheet.get_by_label("Roll 2d6")
    expect(die).to_be_focused()
    die.fill("13")
    die.press("Enter")
    expect(sheet.get_by_role("alert")).to_contain_text("cannot show 13")
    die.fill("12")
    die.press("Enter")
    expect(sheet).to_contain_text("is on offer")
    assert rolling.status()["offer"] is None
    sheet.get_by_role("button", name="Confirm").dblclick()
    expect(page.locator("#notices")).to_contain_text("Locust LCT-1V is on offer")
    assert [entry.summary[:8] for entry in rolling.log(3)] == ["Searched"]


def test_a_changed_order_must_be_previewed_again_and_rows_can_be_added(lancers, tab):
    page = tab()
    page.goto("/do/chaos.track-add")
    page.locator("[name='track.name']").fill("Raid")
    page.locator("[name='track.cost']").fill("50")
    for row, name in enumerate(["Hold", "Burn"]):
        page.locator(f"[name='track.objectives.{row}.name']").fill(name)
        page.locator(f"[name='track.objectives.{row}.wp']").fill("100")
        page.get_by_role("button", name="Another").first.click()
    page.get_by_role("button", name="Preview").click()
    sheet = page.get_by_role("main")
    sheet.get_by_text("Change the order").click()
    sheet.locator("[name='track.cost']").fill("75")
    expect(sheet.get_by_role("button", name="Confirm")).to_be_hidden()
    sheet.get_by_role("button", name="Preview").click()
    sheet.get_by_role("button", name="Confirm").click()
    expect(page.locator("#notices")).to_contain_text("Raid")
    [track] = lancers.state(SYSTEM).tracks.values()
    assert (track.cost, [objective.name for objective in track.objectives]) == (75, ["Hold", "Burn"])


def test_a_request_reaches_the_gm_live_and_a_revoked_phone_is_told(lancers, site, tab):
    gm, phone = tab(), tab("Alpha", phone=True)
    phone.get_by_role("button", name="Convert").click()
    phone.get_by_role("dialog").get_by_label("WP").first.fill("4")
    phone.get_by_role("button", name="Preview").click()
    phone.get_by_role("button", name="Ask the GM").click()
    gm.get_by_role("button", name="Review").click()
    gm.get_by_role("button", name="Approve").click()
    expect(phone.get_by_role("banner")).to_contain_text("40 SP")
    site.seats.revoke(lancers, "Alpha")
    expect(phone.get_by_text("your link is no longer good")).to_be_visible()


UNLABELLED = """
[...document.querySelectorAll("input:not([type=hidden]), select, textarea, button:not([aria-hidden])")]
  .filter((it) => !(it.labels.length || it.ariaLabel || it.getAttribute("aria-labelledby")))
  .filter((it) => !(it.matches("button") && it.textContent.trim()))
  .map((it) => it.outerHTML)
"""


def test_every_page_fits_a_phone_and_labels_its_controls(demo, tab):
    page = tab(phone=True)
    for path in (it.path for it in all_pages() if it.order and it.family != CONTRACTS):
        assert page.goto(path).ok, path
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
        assert page.evaluate(UNLABELLED) == [], path
