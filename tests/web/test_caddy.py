"""Hosting as the manual sets it up, behind real Caddy."""

import pytest
from playwright.sync_api import expect

from tests.web.browsing import BROWSER_TIMEOUT_MS, settle
from tests.web.caddy import proxied  # noqa: F401
from tests.web.shop import found
from tests.web.test_contracts_browser import confirm
from tests.web.test_rivals_browser import press, settled
from warchest import Campaign, command, use_rules
from warchest.base.limits import UPLOAD_BYTES

# ruff: noqa: F811


@pytest.fixture
def opened(proxied, browser):
    """Opens a link on a phone of its own. No request may have a token in its referrer."""
    contexts, referrers = [], []
    proxied.client()

    def opened(link):
        contexts.append(browser.new_context(viewport={"width": 360, "height": 740}, ignore_https_errors=True))
        contexts[-1].set_default_timeout(BROWSER_TIMEOUT_MS)
        contexts[-1].on("request", lambda request: referrers.append(request.headers.get("referer", "")))
        (page := contexts[-1].new_page()).goto(link)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert [it for it in referrers if "token" in it] == []


def join(phone, name, force, design):
    phone.get_by_label("Your name").fill(name)
    phone.get_by_label("Your force's name").fill(force)
    press(phone, "Found my force")
    phone.get_by_label("Search the catalogue").fill(design)
    press(phone, "Search", f"Add {design}", "Send to the GM")
    expect(phone.get_by_role("heading", name="Waiting for the GM")).to_be_visible()


def test_two_strangers_join_are_paired_report_and_spend_through_a_restart(proxied, opened):
    def go(page, path):
        page.goto(proxied.origin + path)

    job = {"months": 3, "travel_months": 0, "tracks": 3, "schedule": "111"}
    terms = {"pay": 7, "support": 5, "transport": 9, "salvage": 6, "command": 8}
    Campaign.create(
        path := proxied.folder / "Spring league.warchest",
        use_rules("hinterlands"),
        command("chaos.contract-offer", name="Border War", **job, **terms),
    ).close()
    with Campaign.open(path) as campaign:
        campaign.do(command("chaos.league-contract", contract="Border War"))
        campaign.do(command("chaos.league-tracks", tracks=["Strike"]))
    host = opened(proxied.hosts_link)
    press(host, "Hand to a GM Spring league")
    gm = opened(host.get_by_role("textbox", name="Link for GM").input_value())
    go(gm, "/seats")
    press(gm, "Make an invitation")
    invitation = gm.get_by_role("textbox", name="Link for the invitation").input_value()

    go(gm, "/applicants")
    red, blue = opened(invitation), opened(invitation)
    join(red, "Ada", "Reds", "Griffin GRF-1N")
    join(blue, "Ben", "Blues", "Hunchback HBK-4G")
    for phone, force in (red, "Reds"), (blue, "Blues"):
        press(gm, f"Approve {force}")
        expect(gm.get_by_role("button", name=f"Approve {force}")).to_be_hidden()
        phone.get_by_role("link", name="Look again").click()
        go(phone, "/contracts")
        phone.get_by_role("link", name="Negotiate Border War").click()
        confirm(phone, "Sign on these terms")
        go(phone, "/")

    go(gm, "/league/organiser")
    confirm(gm, "Begin month 1 for everyone")
    confirm(gm, "Pair round 1", "Preview")
    press(red, "We attack")
    confirm(red, "We are ready")
    blue.get_by_role("link", name="Answer").first.click()
    confirm(blue, "We are ready")
    for phone in red, blue:
        go(phone, "/debrief")
        settle(phone)

    proxied.stop_warchest()
    red.locator("#result").get_by_label("+100 points").check()
    red.locator('.report[id^="report-"] input[value="minor"]').check()
    proxied.start_warchest()
    for phone in red, blue:
        expect(phone.locator("#summary")).to_contain_text("100 to 0")
        expect(phone.locator("#summary")).to_contain_text("minor")
        settled(phone)
    press(red, "I agree to this")
    expect(blue.locator("#agreement")).to_contain_text("Ada agrees")
    press(blue, "I agree to this")
    expect(red.get_by_role("heading", name="the books are closed")).to_be_visible()

    # Base pay meets upkeep, and the employer all of the transport. Then combat pay of 500, and 28 for armour.
    go(gm, "/league")
    go(red, "/downtime")
    expect(red.locator(".purse")).to_contain_text("3,500 SP")
    press(red, "Mend everything", "Confirm the basket")
    expect(red.locator(".purse")).to_contain_text("3,494 SP")
    expect(gm.locator("main")).to_contain_text(f"{3494 // 3:,}")


def test_no_token_reaches_a_log_even_when_the_server_is_down(proxied):
    tokens, client = found(proxied.folder / "north.warchest", "North"), proxied.client()
    link = f"{proxied.origin}/?token={tokens['gm']}"
    assert "North Lancers" in client.get(link, follow_redirects=True).text
    forged = {"X-Forwarded-Proto": "http", "X-Forwarded-Host": "other.example"}
    assert client.get(f"{proxied.origin}/api/status", headers=forged).status_code == 200
    too_big = {"files": ("huge.csv", b" " * (UPLOAD_BYTES + 2**21))}
    assert "limit of 32 MB" in client.post(f"{proxied.origin}/catalogue/import", files=too_big).text

    proxied.stop_warchest()
    assert client.get(link, headers={"Referer": link}).status_code == 502
    proxied._wait_for("caddy", '"status":502')
    logs = proxied.log("caddy") + proxied.log("warchest")
    assert [line for line in logs.splitlines() if "token=" in line or tokens["gm"] in line] == [
        proxied.hosts_link
    ]
