"""A short game night in Safari's engine, which is every iPhone's: a GM's laptop and one phone."""

import os
import shutil
import signal
import subprocess
from contextlib import ExitStack

import pytest
from selenium.common.exceptions import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver import Remote, WebKitGTKOptions
from selenium.webdriver.common.by import By
from selenium.webdriver.common.utils import is_connectable
from selenium.webdriver.support.ui import Select, WebDriverWait

from warchest.web.origins import LOOPBACK
from warchest.web.server import listen
from warchest.workflows.seats import link

PATIENCE_SECONDS = 60
# Kept in the tab's storage, which outlasts the page.
NOTE_FAULTS = """
for (const type of ["error", "unhandledrejection", "securitypolicyviolation"])
  addEventListener(type, (it) => (sessionStorage.faults = `${type}: ${it.message ?? it.reason}`));
"""


def until(condition, awaited):
    passing = StaleElementReferenceException, ElementClickInterceptedException
    return WebDriverWait(None, PATIENCE_SECONDS, 0.05, passing).until(lambda _: condition(), awaited)


class Screen:
    def __init__(self, driver):
        self.driver, self.run = driver, driver.execute_script

    def find(self, path):
        def shown():
            return next((it for it in self.driver.find_elements(By.XPATH, path) if it.is_displayed()), None)

        return until(shown, path)

    def tap(self, path):
        """Waits, as a thumb would, while a button is dimmed."""

        def tapped():
            target = self.find(f"{path}[not(@aria-disabled or @disabled)]")
            self.run("arguments[0].scrollIntoView({block: 'center'})", target)
            target.click()
            return True

        until(tapped, path)

    def press(self, label, within=""):
        self.tap(f'{within}//button[normalize-space()="{label}"]')

    def follow(self, path):
        self.run("document.body.id = 'left'")
        self.tap(path)
        self.arrive()

    def go(self, title):
        self.follow(f'//nav[@aria-label="Pages"]//a[contains(., "{title}")]')

    def arrive(self):
        self.find('//body[@data-link="live"][not(@id)]')
        self.run(NOTE_FAULTS)

    def sees(self, text, within="//main"):
        self.find(f'{within}[contains(normalize-space(), "{text}")]')

    def overflow(self):
        return self.run("const it = document.documentElement; return it.scrollWidth - it.clientWidth")


@pytest.fixture
def screen(port, token, tmp_path):
    """Opens a link in a WebKit of its own. A script error or a breach of the CSP fails the test."""
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("needs webkit2gtk-driver and xvfb")
    screens = []
    with ExitStack() as stack:

        def screen(seat, width):
            with listen(0) as free:
                driver_port = free.getsockname()[1]
            line = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={driver_port}"]
            environment = {"PATH": os.environ["PATH"], "HOME": tmp_path, "TMPDIR": tmp_path}
            environment |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}  # no GPU, no desktop
            process = stack.enter_context(subprocess.Popen(line, env=environment, start_new_session=True))
            stack.callback(os.killpg, process.pid, signal.SIGTERM)  # xvfb-run passes no signal on
            until(lambda: is_connectable(driver_port, LOOPBACK), "WebKitWebDriver")
            driver = stack.enter_context(
                Remote(f"http://{LOOPBACK}:{driver_port}", options=WebKitGTKOptions())
            )
            driver.set_window_size(width, 900)
            driver.get(link(f"http://{LOOPBACK}:{port}", token(seat)))
            screens.append(Screen(driver))
            screens[-1].arrive()
            return screens[-1]

        yield screen
        assert [it.run("return sessionStorage.faults") for it in screens] == [None] * len(screens)


def test_a_short_game_night(company, ids, screen):
    gm, alpha = screen("GM", 1200), screen("Alpha", 360)
    purse, report = '//*[@class="purse"]', f'//*[@id="report-{ids["A1"]}"]'
    alpha.go("Debrief")
    gm.go("Tracks")
    gm.follow('//a[contains(normalize-space(), "Briefing for Depot Raid")]')
    gm.tap('//input[@name="option"]')
    gm.press("Pay and start")
    gm.press("Confirm", "//dialog")
    alpha.sees("800 WP", purse)

    gm.go("Debrief")
    alpha.tap(f'{report}//label[contains(., "Crippled")]')
    Select(alpha.find(f'{report}//select[contains(@name, ".wounds")]')).select_by_value("2")
    alpha.press("That is my report")
    alpha.sees("Your report is with the GM", '//*[@id="notices"]')
    assert alpha.overflow() == 0
    until(lambda: gm.run("return document.querySelector('[value=crippled]:checked')"), "the phone's report")
    gm.tap('//label[contains(., "Burn the depot")]')
    gm.sees("+200 WP", '//*[@id="summary"]')
    gm.press("Close the books")
    alpha.sees("Depot Raid: the books are closed")

    gm.go("Downtime")
    gm.press("Mend everything")
    gm.sees("Healed Pilot A1", '//*[@id="basket"]')
    gm.press("Confirm the basket")
    # 1,000 − 200 + 150 + 50 WP. The repair is 100 SP and two wounds 60; three lances pay 1 WP for each.
    alpha.sees("840 WP", purse)
    [unit] = (it for it in company.status()["units"] if it["name"] == "A1")
    assert unit["grade"] == "intact"
