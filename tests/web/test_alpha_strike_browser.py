"""One person on a phone plays an Alpha Strike contract from founding to its end."""

from playwright.sync_api import expect

from tests.web.test_contracts import force_of
from tests.web.test_contracts_browser import confirm, next_month, type_in, with_dice
from tests.web.test_rivals_browser import chip, press, settled


def muster(phone, design, pilot, skill):
    phone.goto("/roster")
    form = phone.locator("#muster")
    form.get_by_label("Design", exact=True).fill(design)
    form.get_by_label("Pilot or crew").fill(pilot)
    form.get_by_label("Skill", exact=True).select_option(skill)
    press(phone, "Add to the roster")
    expect(phone.get_by_role("link", name=pilot)).to_be_visible()


def mark(phone, row, **choices):
    for label, value in choices.items():
        row.get_by_label(label.replace("_", " ")).first.select_option(value)
        settled(phone)


def start_a_strike(phone):
    phone.goto("/briefing")
    press(phone, "Roll the track")
    with_dice(phone, "4", "6")
    confirm(phone)
    phone.get_by_role("link", name="Briefing for Strike").click()
    press(phone, "Prepare", "Roll the OpFor")
    expect(phone.locator("#opfor")).to_contain_text("of 100 PV")
    settled(phone)
    phone.get_by_role("button", name="Accept the OpFor").click()
    expect(phone.locator("#opfor")).to_contain_text("accepted")
    phone.get_by_role("button", name="Start").first.click()
    with_dice(phone, "1")
    confirm(phone)
    phone.goto("/debrief")


def test_a_solo_contract(tab, site):
    phone = tab(phone=True)
    phone.goto("/start/new")
    phone.get_by_label("The force's name").fill("Reds")
    phone.locator('input[value="hinterlands"]').check()
    chip(phone, "Alpha Strike")
    press(phone, "Make the campaign")
    expect(phone.locator(".purse")).to_contain_text("3,000 SP")
    muster(phone, "Archer ARC-2R", "Ada", "3")
    muster(phone, "Locust LCT-1V", "Bo", "4")
    type_in(phone, "Raid")
    phone.get_by_role("link", name="Negotiate Raid").click()
    confirm(phone, "Sign on these terms")
    next_month(phone)
    for month in range(3):
        next_month(phone)
        start_a_strike(phone)
        phone.locator("#result").get_by_role("checkbox").first.check()
        archer, locust = (phone.locator('.report[id^="report-"]').nth(at) for at in (0, 1))
        mark(phone, archer, Armour_lost="3")
        if not month:
            mark(phone, locust, Armour_lost="2", Structure_lost="2")
            expect(phone.locator("#summary")).to_contain_text("waits for a roll")
            mark(phone, phone.locator('.report[id^="enemy-"]').first, Fate="salvaged")
            settled(phone)
            mark(phone, locust, for_the_wreck="8", for_the_crew="4")
            expect(phone.locator("#summary")).to_contain_text("Bo was wounded")
        expect(phone.locator("#summary")).to_contain_text("3 armour and 0 structure lost")
        settled(phone)
        press(phone, "Close the books")
        expect(phone.get_by_role("heading", name="Strike: the books are closed")).to_be_visible()
        if not month:
            for page in "roster", "downtime":
                phone.goto(f"/{page}")
                settled(phone)
            phone.get_by_role("button", name="Repair").last.click()
            expect(phone.locator("#basket")).to_contain_text("Repaired Locust")
        phone.goto("/downtime")
        press(phone, "Mend everything")
        expect(phone.locator("#basket")).to_contain_text("Rearmed Archer")
        press(phone, "Confirm the basket")
        expect(phone.locator("#basket")).not_to_contain_text("Rearmed Archer")
    phone.goto("/")
    confirm(phone, "End the contract")
    phone.goto("/contracts")
    expect(phone.locator("main")).to_contain_text("Reds won Raid")
    reds = force_of(site.campaign, "Reds")
    assert [(it.grade, it.ammo_spent) for it in reds.units.values()] == [("intact", False)] * 2
