"""One game night in a real browser: a GM's laptop and two phones, from nothing to the next track's choice."""

import pytest

from warchest import command

expect = pytest.importorskip("playwright.sync_api").expect

LANCES = {"Alpha": {"Anvil": "Ash", "Arrow": "Aspen"}, "Bravo": {"Bolt": "Birch", "Brand": "Beech"}}
# Under Taharqa's rules this buys for 400 SP; a heavy repair costs 25, and a crippled one 100.
RAIDER = {"design": "Raider", "design.tons": "50", "design.cost": "4000000", "design.bv": "1200"}


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def go(page, title):
    if not page.locator(".menu").get_by_role("link", name=title).is_visible():
        page.locator(".menu").get_by_role("link", name="More").click()
    page.get_by_role("navigation", name="Pages").get_by_role("link", name=title).click()
    expect(page.locator(".menu [aria-current]")).to_contain_text(title)
    page.wait_for_load_state()


def fill(within, fields):
    for name, text in fields.items():
        within.locator(f'[name="{name}"]').fill(text)


def confirm(page, label="Confirm"):
    press(page.get_by_role("dialog"), label)
    expect(page.get_by_role("dialog")).to_be_hidden()


def report_of(page, name):
    return page.get_by_role("group", name=name, exact=True)


def found_the_company(gm):
    gm.get_by_role("link", name="New campaign").click()
    gm.get_by_label("The force's name").fill("Night Shift")
    gm.get_by_label("Taharqa's track system").check()
    press(gm, "Make the campaign")
    gm.get_by_role("link", name="Muster the roster").click()
    muster = gm.locator("#muster")
    for player, units in LANCES.items():
        for unit, pilot in units.items():
            if unit == "Brand":
                muster.get_by_label("Design", exact=True).press_sequentially("locust lct-1v")
                gm.get_by_role("option", name="Locust LCT-1V").first.click()
            else:
                muster.locator("details").evaluate("it => it.open = true")
                fill(muster, RAIDER)
            fill(muster, {"name": unit, "pilot": pilot, "lance": f"{player} lance", "player": player})
            press(muster, "Add to the roster")
            expect(gm.get_by_role("link", name=unit, exact=True)).to_be_visible()


def enter_the_tracks(gm):
    go(gm, "Tracks")
    gm.get_by_role("link", name="Enter a track").click()
    fill(gm, {"name": "Depot Raid", "cost": "200", "deploy_percent": "90", "unwritten": "Long Retreat"})
    fill(gm, {"objectives.0.name": "Burn the depot", "objectives.0.wp": "150"})
    fill(gm, {"options.0.name": "Night", "options.0.wp": "50"})
    press(gm, "Save, and enter another")
    expect(gm.get_by_label("Depot Raid")).to_be_attached()
    fill(gm, {"name": "Long Retreat", "cost": "300"})
    press(gm, "Save the track")
    expect(gm.get_by_role("link", name="Long Retreat: closed")).to_be_visible()


def hand_a_machine_over(gm):
    go(gm, "Roster")
    gm.get_by_role("checkbox", name="Arrow").check()
    gm.get_by_label("To", exact=True).fill("Bravo")
    press(gm, "Hand over")
    expect(gm.get_by_role("row", name="Arrow")).to_contain_text("Bravo")


def deploy_and_pay(gm):
    """Three mediums and a light are 33 class points, so the cap is 29.7."""
    go(gm, "Tracks")
    gm.get_by_role("link", name="Briefing for Depot Raid").click()
    gm.get_by_role("checkbox", name="Brand").check()
    expect(gm.locator("#cap")).to_contain_text("over the cap33 / 29.7")
    gm.get_by_role("checkbox", name="Brand").uncheck()
    gm.get_by_role("checkbox", name="Night").check()
    gm.wait_for_url("**option=Night**")
    expect(gm.locator("#cap")).to_contain_text("3 units deployed27 / 29.7")
    press(gm, "Pay and start")
    confirm(gm)
    expect(gm.locator(".purse")).to_contain_text("800 WP")


def report_from_the_phones(gm, alpha, bravo):
    go(gm, "Debrief")
    press(gm, "Name enemy units")
    gm.get_by_role("dialog").locator('[name="enemies.0.design"]').fill("Raider")
    gm.get_by_role("dialog").get_by_role("heading").click()
    confirm(gm, "Add to the debrief")

    report_of(alpha, "Anvil").get_by_label("Crippled").check()
    report_of(bravo, "Bolt").get_by_label("Heavy").check()
    report_of(alpha, "Anvil").get_by_label("Wounds").select_option("2")
    report_of(alpha, "Anvil").get_by_label("Raider").check()
    report_of(bravo, "Bolt").get_by_label("Raider").check()
    report_of(bravo, "Bolt").get_by_label("Other kills").select_option("1")
    for phone in alpha, bravo:
        press(phone, "That is my report")
        expect(phone.get_by_text("Your report is with the GM")).to_be_visible()
        assert phone.evaluate("document.documentElement.scrollWidth") <= 360
    expect(report_of(alpha, "Arrow")).to_have_count(0)


def close_the_books(gm):
    summary, enemy = gm.locator("#summary"), report_of(gm, "Enemy Raider")
    expect(summary).to_contain_text("Anvil and Bolt claim the Raider")
    expect(gm.get_by_role("button", name="Close the books")).to_be_disabled()
    gm.get_by_label("Burn the depot").check()
    enemy.get_by_label("Disabled by").select_option(label="Bolt")
    enemy.get_by_label("Fate").select_option(label="Salvaged")
    enemy.get_by_label("Grade").select_option(label="Crippled")
    expect(summary).to_contain_text("The reports come to 2 kills")
    gm.get_by_label("There were other victims").check()
    for told in "total victory: +200 WP", "Salvaged Raider (crippled)", "225 SP", "+4 XP":
        expect(summary).to_contain_text(told)
    expect(gm.locator("#debrief[aria-busy]")).to_have_count(0)
    press(gm, "Close the books")
    expect(gm.locator(".purse")).to_contain_text("1,000 WP")


def spend_the_downtime(gm, bravo):
    go(bravo, "Downtime")
    press(bravo, "Train Birch")
    bravo.get_by_label("Advance").select_option("edge")
    press(bravo, "Preview")
    confirm(bravo, "Ask the GM")

    go(gm, "Downtime")
    gm.get_by_role("button", name="Approve").click()
    expect(gm.locator("#basket")).to_contain_text("Birch trained Edge")
    press(gm, "Mend everything")
    expect(gm.locator("#basket")).to_contain_text("Healed Ash")
    press(gm, "Repair and sell +300 Raider")
    expect(gm.locator("#basket")).to_contain_text("Sold Raider")
    press(gm, "Confirm the basket")


def test_a_game_night(site, tab):
    gm = tab()
    found_the_company(gm)
    enter_the_tracks(gm)
    alpha, bravo = tab("Alpha", phone=True), tab("Bravo", phone=True)
    for phone in alpha, bravo:
        go(phone, "Debrief")
    hand_a_machine_over(gm)
    deploy_and_pay(gm)

    report_from_the_phones(gm, alpha, bravo)
    close_the_books(gm)
    expect(alpha.get_by_role("heading", name="Depot Raid: the books are closed")).to_be_visible()
    spend_the_downtime(gm, bravo)

    # Edge 50; repairs 100 and 25; two wounds 60; the wreck's repair 100. One lance converts at 1 SP a WP.
    expect(alpha.locator(".purse")).to_contain_text("665 WP 400 SP")
    go(alpha, "Tracks")
    expect(alpha.get_by_role("link", name="Depot Raid: played")).to_be_visible()
    alpha.get_by_role("link", name="Briefing for Long Retreat").click()
    expect(alpha.get_by_text("765 WP would be left")).to_be_visible()
    pilots = {it["name"]: (it["kills"], it["xp"], it["edge"]) for it in site.campaign.status()["pilots"]}
    assert pilots == {"Ash": (0, 1, 1), "Aspen": (0, 1, 1), "Birch": (2, 0, 2), "Beech": (0, 0, 1)}


def test_a_long_name_never_pushes_a_page_off_a_phone(company, tab):
    name = "Donaudampfschifffahrtsgesellschaftskapitänswitwenrente"
    company.do(
        command("chaos.force-edit", name=name),
        command("chaos.unit-edit", unit="A1", name=name, lance=name),
        command("chaos.track-start", track="Depot Raid"),
    )
    phone, widths = tab(phone=True), {}
    for path in "/roster", "/briefing", "/debrief", "/print":
        phone.goto(path)
        widths[path] = phone.evaluate("document.documentElement.scrollWidth")
    assert widths == dict.fromkeys(widths, 360)
    tables = phone.locator(".paper .scroller")
    assert tables.count() > 3
    assert (
        tables.evaluate_all(
            "all => all.filter(it => it.scrollWidth > it.clientWidth + 1).map(it => it.ariaLabel)"
        )
        == []
    )
