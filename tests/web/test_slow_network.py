"""A choice made in a real browser counts, in whatever order the script and the answers arrive."""

import re

import pytest

from tests.web.browsing import until
from warchest import command

expect = pytest.importorskip("playwright.sync_api").expect


def hold(page, address):
    """Keeps the next request for an address waiting. Gives a function that waits for it and returns it."""
    held = []
    page.route(address, lambda route: route.continue_() if held else held.append(route))

    return lambda: until(page, lambda: held, f"a request for {address}")[0]


def test_the_first_tick_counts_when_the_script_is_slow_to_arrive(ids, tab):
    page = tab()

    def dawdle(route):
        page.wait_for_timeout(1000)
        route.continue_()

    page.route("**/morph.js", dawdle)
    page.goto(f"/briefing?track={ids['Depot Raid']}", wait_until="commit")
    page.get_by_role("checkbox", name="Night").check()
    expect(page).to_have_url(re.compile("option=Night"))


def test_a_choice_made_before_the_script_has_run_counts(company, tab):
    page = tab()
    script = hold(page, "**/morph.js")
    page.goto("/odds", wait_until="commit")
    page.get_by_label("Compare with the rules").select_option("tukayyid")
    script().continue_()
    expect(page).to_have_url(re.compile("compare=tukayyid"))


def test_what_was_typed_before_the_script_has_run_outlasts_a_live_update(lancers, tab):
    page = tab()
    script = hold(page, "**/morph.js")
    page.goto("/seats", wait_until="commit")
    name = page.get_by_label("Name or call sign")
    name.fill("Bravo")
    name.blur()
    script().continue_()
    lancers.do(command("chaos.adjust", wp=234, why="Bonus"))
    expect(page.get_by_role("banner")).to_contain_text("1,234 WP")
    expect(name).to_have_value("Bravo")


def test_a_live_update_does_not_take_back_a_tick_that_is_on_its_way(company, ids, tab):
    page = tab()
    page.goto(f"/briefing?track={ids['Depot Raid']}")
    choice = hold(page, re.compile("/briefing.*option=Night"))
    night = page.get_by_role("checkbox", name="Night")
    night.check()
    choice()
    company.do(command("chaos.adjust", wp=1, why="Bonus"))
    expect(page.get_by_role("button", name="Pay and start")).to_be_disabled()
    choice().continue_()
    expect(page).to_have_url(re.compile("option=Night"))
    expect(page.get_by_role("banner")).to_contain_text("1,001 WP")
    expect(night).to_be_checked()
