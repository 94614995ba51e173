from playwright.sync_api import expect

from tests.chaos.league import BLUE, RED, force, grades, wealth
from tests.web.test_rivals import league  # noqa: F401


def press(phone, *labels):
    for label in labels:
        phone.get_by_role("button", name=label, exact=True).click()


def chip(scope, label):
    scope.get_by_label(label, exact=True).check()


def settled(phone):
    expect(phone.locator("body")).to_have_attribute("data-link", "live")
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360


def test_two_owners_on_phones_fight_disagree_agree_and_close_the_books(league, tab):  # noqa: F811
    red, blue = tab(RED.seat, phone=True), tab(BLUE.seat, phone=True)
    red.goto("/briefing")
    red.get_by_role("link", name="Briefing for Raid").click()
    chip(red.get_by_role("group", name="Against"), "Blue")
    press(red, "We are ready", "Confirm")

    blue.get_by_role("link", name="Answer Red").click()
    expect(blue.locator("#sides")).to_contain_text("secret until all are ready")
    settled(blue)
    press(blue, "We are ready", "Confirm")
    expect(red.locator("#sides")).to_contain_text("Blue Lead, Blue Scout")
    for phone in red, blue:
        phone.goto("/debrief")

    red.get_by_label("Burn the depot").check()
    claim = red.get_by_role("group", name="Enemy Blue Scout")
    claim.get_by_label("Fate").select_option("salvaged")
    claim.get_by_label("Disabled by").select_option(label="Red Lead")
    scout = blue.get_by_role("group", name="Blue Scout", exact=True)
    chip(scout, "Heavy damage")
    for phone in red, blue:
        expect(phone.locator("#summary")).to_contain_text(
            "Red says that it was brought down, but Blue says that it is heavily damaged"
        )
        expect(phone.get_by_role("button", name="I agree to this")).to_be_disabled()
        settled(phone)

    chip(scout, "Crippled")
    expect(red.locator("#summary")).to_contain_text("Red takes Blue Scout (crippled) from Blue")
    press(red, "I agree to this")
    expect(blue.locator("#agreement")).to_contain_text("Red seat agrees")
    blue.get_by_label("Bloody them").check()
    expect(red.locator("#agreement")).not_to_contain_text("agrees")
    press(blue, "I agree to this")
    expect(red.locator("#agreement")).to_contain_text("Blue seat agrees")
    settled(red)
    press(red, "I agree to this")

    for phone in red, blue:
        expect(phone.get_by_role("heading", name="Raid: the books are closed")).to_be_visible()
        settled(phone)
    assert wealth(league, "Red", "Blue") == [900 + 300, 900 + 50]
    assert grades(league, "Red")["Blue Scout"] == "crippled"
    assert [it.by.name for it in force(league, "Red").takedowns] == ["Red Lead"]
    assert [entry.seat for entry in league.log(league.head() - 2)] == [
        RED.seat,
        BLUE.seat,
        "Red seat and Blue seat",
    ]
