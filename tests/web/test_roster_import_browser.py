import pytest
from playwright.sync_api import expect

from tests.rosters.hobby import FILES, KELLS, force_of, mustered
from tests.web.test_catalogue import mekbay  # noqa: F401
from tests.web.test_roster_import import mustering  # noqa: F401

# ruff: noqa: F811


def opened(tab, phone):
    page = tab(phone=phone)
    page.goto("/roster")
    page.get_by_label("Import a roster").set_input_files(FILES / "roster-own-headings.xlsx")
    page.get_by_role("button", name="Preview the import").click()
    expect(page.get_by_role("heading", name="Which designs are these?")).to_be_visible()
    page.wait_for_load_state()
    return page


@pytest.mark.parametrize("phone", [True, False])
def test_a_gm_steers_an_import_from_two_tabs(mustering, tab, phone):
    page = opened(tab, phone)
    other = page.context.new_page()
    other.goto(page.url)
    saved, marauder = page.locator("#saved"), page.locator(".asked").first
    marauder.get_by_label("Leave it out").check()
    expect(saved).to_contain_text("only their pilots join: Marauder")
    marauder.get_by_label("Marauder MAD-3R").check()
    expect(saved).to_contain_text("Marauder MAD-3R")

    cost = other.locator(".asked").last.get_by_label("Cost in C-bills")
    cost.fill("4,500,000")
    cost.press("Enter")
    expect(saved).to_contain_text("4,500,000")
    cost.fill("")
    cost.blur()
    expect(saved).to_contain_text("lacks only its Cost")
    cost.fill("4000000")
    cost.blur()
    expect(saved).to_contain_text("4,000,000")

    page.get_by_label("Row 9 is taken as").select_option("Leave out")
    expect(saved).not_to_contain_text("Sam Oyo")
    page.get_by_label("Change the cells of row 4").click()
    page.get_by_role("dialog").get_by_label("XP").fill("8")
    page.get_by_role("button", name="Use these").click()
    expect(page.locator("#rows ins")).to_have_text("8")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("button", name="Add to the roster").dblclick()
    expect(other.get_by_text("has been imported")).to_be_visible()
    assert mustered(mustering) == [(*KELLS[0][:6], 8, 5), *KELLS[1:5]]


def test_a_search_that_finds_nothing_offers_the_full_catalogue_and_keeps_the_form(mustering, tab, mekbay):
    page = tab(phone=True)
    page.goto("/roster")
    form = page.locator("#muster")
    form.locator("[name=name]").fill("Blotter")
    form.get_by_label("Design", exact=True).fill("paperweight")
    page.get_by_role("option", name="Get the full catalogue").click()
    offer = page.get_by_role("dialog")
    offer.get_by_role("button", name="Download").click()
    expect(offer).to_contain_text("Accept the licence first.")
    offer.get_by_label("I accept this licence").check()
    offer.get_by_role("button", name="Download").dblclick()
    page.get_by_role("option", name="Paperweight PW-1").click()
    form.get_by_role("button", name="Add to the roster").click()
    expect(page.locator("#notices")).to_contain_text("joins")
    assert [(it.name, it.design.bv) for it in force_of(mustering).units.values()] == [("Blotter", 700)]
    assert mekbay.asked == 1
