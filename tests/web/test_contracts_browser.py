"""Two owners on phones, from founding through a pair of opposing contracts to their next signing."""

from playwright.sync_api import expect

from tests.web.test_contracts import force_of
from tests.web.test_rivals_browser import chip, press, settled
from warchest.systems.chaos.contracts.company import company_of

BOOK = {
    "Raid": {"Base pay": "100%", "Support": "Straight 40%", "Transport": "75%", "Salvage": "30%"},
    "Watch": {"Base pay": "110%", "Support": "Straight 100%", "Transport": "100%", "Salvage": "Exchange"},
}


def sheet(page):
    return page.get_by_role("dialog")


def confirm(page, *labels):
    press(page, *labels)
    sheet(page).locator("[data-confirm]").click()
    expect(sheet(page)).to_be_hidden()


def confirm_the_basket(page):
    press(page, "Confirm the basket")
    expect(page.get_by_role("button", name="Confirm the basket")).to_have_count(0)


def found_both(gm):
    gm.goto("/start/new")
    gm.get_by_label("The force's name").fill("Reds")
    gm.get_by_label("Its owner").fill("Ada")
    gm.locator('input[value="hinterlands"]').check()
    expect(gm.get_by_label("Starting WP")).to_be_hidden()
    press(gm, "Make the campaign")
    expect(gm.locator(".purse")).to_contain_text("3,000 SP")
    gm.goto("/roster")
    press(gm, "Found another force")
    sheet(gm).get_by_label("Name").fill("Blues")
    sheet(gm).get_by_label("Owners").fill("Ben")
    confirm(gm, "Preview")


def muster(phone, design, name):
    phone.goto("/roster")
    form = phone.locator("#muster")
    form.get_by_label("Design", exact=True).fill(design)
    form.get_by_label("Name", exact=True).fill(name)
    form.get_by_label("Pilot or crew").fill(f"{name} pilot")
    press(phone, "Add to the roster")
    expect(phone.get_by_role("link", name="On to the contracts")).to_be_visible()


def type_in(gm, name, opposes=""):
    gm.goto("/contracts/write")
    for label, text in {"Name": name, "Months": "3", "Tracks": "3"}.items():
        gm.get_by_label(label, exact=True).fill(text)
    for label, meaning in (BOOK[name] | {"Command rights": "Independent"}).items():
        choice = gm.get_by_role("combobox", name=label)
        choice.select_option(choice.locator("option", has_text=f"{meaning} (").last.get_attribute("value"))
    if opposes:
        gm.get_by_text("Travel, terrain, victory and the other side").click()
        gm.get_by_label("Opposes").select_option(label=opposes)
    press(gm, "Offer the contract")
    expect(gm.get_by_role("link", name=f"Negotiate {name}")).to_be_visible()


def sign(phone, name, move, worth):
    phone.goto("/contracts")
    phone.get_by_role("link", name=f"Negotiate {name}").click()
    expect(phone.locator("#tally")).to_contain_text("1 point left")
    chip(phone, move)
    expect(phone.locator("#tally")).to_contain_text(f"0 points left {worth} SP for certain")
    settled(phone)
    confirm(phone, "Sign on these terms")
    expect(phone.locator("#contract")).to_contain_text(name)


def next_month(phone):
    phone.goto("/")
    confirm(phone, "Begin the next month")


def with_dice(page, *dice):
    for die in dice:
        sheet(page).locator('[name="_die"]').fill(die)
        press(page, "Use my dice")
        settled(page)


def fight(red, blue, winner):
    """A Strike, in which Reds attack. The winner brings half of the enemy down, and is scratched."""
    red.goto("/briefing")
    press(red, "Roll the track")
    with_dice(red, "4", "6")
    confirm(red)
    red.get_by_role("link", name="Briefing for Strike").click()
    confirm(red, "We are ready")
    blue.goto("/")
    blue.get_by_role("link", name="Answer Reds").click()
    expect(blue.locator("#sides")).to_contain_text("Blues is the defender")
    expect(blue.locator("#support-points")).to_contain_text("For Scale 1")
    confirm(blue, "We are ready")
    for phone in red, blue:
        phone.goto("/debrief")
    winner.locator("#result").get_by_label("+100 points").check()
    winner.locator('.report[id^="report-"] input[value="minor"]').check()
    for phone in red, blue:
        expect(phone.locator("#summary")).to_contain_text("100 to 0")
        expect(phone.locator("#summary")).to_contain_text("minor")
        settled(phone)
    press(red, "I agree to this")
    expect(blue.locator("#agreement")).to_contain_text("Ada agrees")
    press(blue, "I agree to this")
    expect(red.get_by_role("heading", name="Strike: the books are closed")).to_be_visible()
    winner.goto("/downtime")
    press(winner, "Mend everything")
    confirm_the_basket(winner)


def train(phone, pilot, advance):
    phone.goto("/downtime")
    press(phone, f"Train {pilot}")
    sheet(phone).get_by_label("Advance").select_option(advance)
    confirm(phone, "Preview")
    confirm_the_basket(phone)


def test_two_owners_serve_opposing_contracts_train_and_sign_again(tab, site):
    gm = tab()
    found_both(gm)
    red, blue = tab("Ada", phone=True), tab("Ben", phone=True)
    muster(red, "Griffin GRF-1N", "Talon")
    muster(blue, "Hunchback HBK-4G", "Maul")
    type_in(gm, "Raid")
    type_in(gm, "Watch", opposes="Raid")
    sign(red, "Raid", "Pay 110%", "+125")  # four months at 50, less 75 for transport
    sign(blue, "Watch", "Pay 120%", "+400")

    for phone in red, blue:
        next_month(phone)
    for winner in red, blue, red:
        for phone in red, blue:
            next_month(phone)
        fight(red, blue, winner)

    for phone, verdict in (red, "Reds won Raid"), (blue, "Blues lost Watch"):
        phone.goto("/")
        confirm(phone, "End the contract")
        phone.goto("/contracts")
        expect(phone.locator("main")).to_contain_text(verdict)
        settled(phone)
    train(red, "Talon pilot", "gunnery")
    train(blue, "Maul pilot", "piloting")
    reds, blues = force_of(site.campaign, "Reds"), force_of(site.campaign, "Blues")
    # Each repair of 55 tons of armour costs 28, of which Straight 40 pays 11. Straight 100 pays all.
    assert reds.sp == 3000 + 125 + (500 + 250 + 500) - 2 * 17 - 200
    assert blues.sp == 3000 + 400 + (250 + 500 + 250) - 50
    assert [company_of(it).reputation for it in (reds, blues)] == [2, 0]

    red.goto("/contracts")
    press(red, "Roll an opposing pair")
    confirm(red, "Preview")
    for phone in red, blue:
        phone.goto("/contracts")
        phone.locator(".card", has_text="Lapses with this month").get_by_role("link").click()
        confirm(phone, "Sign on these terms")
        expect(phone.locator("#contract")).to_contain_text("under contract")
        phone.goto("/statement")
        settled(phone)
    red_tour, blue_tour = (company_of(force_of(site.campaign, it)).tour for it in ("Reds", "Blues"))
    assert (red_tour.contract.opposes, red_tour.schedule) == (blue_tour.id, blue_tour.primary_schedule)
