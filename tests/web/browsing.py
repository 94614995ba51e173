"""Waiting on a browser by conditions, and putting its tabs to sleep."""

import time

import pytest

BROWSER_TIMEOUT_MS = 60_000

_HIDE = """(isHidden) => {
  Object.defineProperty(document, "hidden", { value: isHidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def until(page, condition, what):
    """Gives the condition's first true value."""
    deadline = time.monotonic() + BROWSER_TIMEOUT_MS / 1000
    while not (value := condition()):
        if time.monotonic() > deadline:
            pytest.fail(f"Waited in vain for {what() if callable(what) else what}")
        page.wait_for_timeout(50)
    return value


def settle(page):
    """Wait until all has been sent, and the page is listening."""
    page.locator("body[data-link=live]").wait_for()


def sleep(page):
    page.evaluate(_HIDE, True)


def wake(page):
    page.evaluate(_HIDE, False)
