"""How soon a change shows on another open page, in Chromium on loopback.

Two browsers show the demo's Roster. One runs the pages' script. The other runs release 1.0.0's method in its
place: ask for the revision every 1.5 seconds, and fetch the page when that has changed. Changes are written
through a connection of their own, as by the command line, at moments spread evenly over that interval. Each
is timed from the start of the write until its figure is in the page.

Then the fleet is changed, which the Roster does not show. Whatever the page asks for or is sent meanwhile is
counted, but for the renewal of its event stream every ten seconds.
"""

import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.measure import Result
from benchmarks.web import Served, served
from warchest import Campaign, command
from warchest.campaign.demo import make_demo
from warchest.web.origins import LOOPBACK
from warchest.workflows.seats import link

CHANGES = 15
UNSHOWN_CHANGES = 10
POLL_SECONDS = 1.5

_POLLING = f"""
const revision = async () => (await (await fetch("/api/revision")).json()).revision;
let shown = await revision();
document.body.dataset.link = "live";
for (;;) {{
  await new Promise((later) => setTimeout(later, {POLL_SECONDS * 1000}));
  const newest = await revision();
  if (newest === shown) continue;
  const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  document.getElementById("shell").replaceWith(page.getElementById("shell"));
  document.dispatchEvent(new Event("warchest:updated"));
  shown = newest;
}}"""
_TIMING = """() => {
  window.updates = [];
  const purse = () => document.querySelector(".purse").textContent;
  document.addEventListener("warchest:updated", () => updates.push([purse(), Date.now() / 1000]));
}"""


def run() -> list[Result]:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        make_demo(path := Path(folder, "demo.warchest")).close()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with served(path) as table, Campaign.open(path) as writer:
            live, polling = _roster(browser, table, polls=False), _roster(browser, table, polls=True)
            results = [_delay(writer, live, polling), *_unshown(writer, live)]
            browser.close()
            return results


def _roster(browser: Browser, table: Served, *, polls: bool) -> Page:
    page = browser.new_context().new_page()
    if polls:
        page.route("**/warchest.js*", lambda it: it.fulfill(content_type="text/javascript", body=_POLLING))
    page.goto(link(f"http://{LOOPBACK}:{table.port}", table.tokens["GM"]).replace("/?", "/roster?"))
    page.locator("body[data-link=live]").wait_for()
    page.unroute_all()
    page.evaluate(_TIMING)
    return page


def _seconds_to_show(writer: Campaign, *pages: Page) -> list[float]:
    start = time.time()
    writer.do(command("chaos.adjust", wp=1, why="A round of the benchmark"))
    figure = f"{writer.status()['wp']:,} WP"
    for page in pages:
        page.locator(".purse", has_text=figure).wait_for()
    return [next(at for text, at in page.evaluate("updates") if figure in text) - start for page in pages]


def _delay(writer: Campaign, live: Page, polling: Page) -> Result:
    _seconds_to_show(writer, live, polling)
    times = []
    for change in range(CHANGES):
        polled_at = polling.evaluate("updates")[-1][1]
        due = polled_at + POLL_SECONDS * (1 + (change + 0.5) / CHANGES)
        time.sleep(max(due - time.time(), 0))
        times.append(_seconds_to_show(writer, live, polling))
    told, polled = map(mean, zip(*times, strict=True))
    detail = f"{told * 1000:.0f} ms against {polled * 1000:.0f} ms"
    return Result("A change shows on another page, over polling", told / polled, at_most=1 / 3, detail=detail)


def _unshown(writer: Campaign, live: Page) -> Iterator[Result]:
    asked: list[str] = []
    live.on("request", lambda request: asked.append(request.url))
    live.evaluate("updates.length = 0")
    for number in range(UNSHOWN_CHANGES):
        writer.do(command("fleet.ship-add", name=f"Tender {number}", df=2))
        live.wait_for_timeout(500)
    fetched = sum("/events?" not in address for address in asked) + live.evaluate("updates.length")
    _seconds_to_show(writer, live)  # it was listening all along
    yield Result(f"Fetches and updates for {UNSHOWN_CHANGES} changes not shown", fetched, unit="", at_most=0)
