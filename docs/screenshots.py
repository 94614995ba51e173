"""Takes the manual's pictures from the demos, into docs/images.

    python docs/screenshots.py [SCENE...]     every scene, or only those named

It needs Warchest's test packages, and Chromium on the PATH.
"""

import io
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Locator, Page, sync_playwright

from warchest import Campaign, command, use_rules
from warchest.campaign.demo import make_demo

IMAGES = Path(__file__).parent / "images"
LAPTOP, PHONE = (1280, 1000), (360, 740)
ROSTER = b"Mech,Pilot,Skills,Player\nMarauder,Ash,3/4,Ann\nGriffin GRF-1N,Birch,4/5,Bo\n"
# The rivals' demo has two companies, and a league needs more.
NEWCOMERS = {
    "Ninth Column": "Warhammer WHM-6R",
    "Dust Devils": "Jenner JR7-D",
    "Kite Company": "Archer ARC-2R",
}

Shots = Iterator[tuple[str, bytes]]


def found(campaign: Campaign, force: str, *designs: str) -> None:
    campaign.do(command("chaos.force-found", name=force))
    for design in designs:
        campaign.do(
            command("chaos.pilot-add", force=force, name=f"{design} pilot", gunnery=4, piloting=5),
            command("chaos.unit-add", force=force, design=design, pilot=f"{design} pilot"),
        )


def make_campaigns(folder: Path) -> None:
    make_demo(folder / "demo.warchest").close()
    make_demo(folder / "rivals.warchest", contracts=True).close()
    with Campaign.create(folder / "newcomer.warchest", seed="newcomer") as newcomer:
        newcomer.do(use_rules("hinterlands"))
        found(newcomer, "Hussars", "Griffin GRF-1N", "Hunchback HBK-4G")
        newcomer.do(command("chaos.contract-roll"))
    with make_demo(folder / "league.warchest", contracts=True) as league:
        for force, design in NEWCOMERS.items():
            found(league, force, design)
        league.do(command("chaos.league-pair"))


@contextmanager
def served(folder: Path) -> Iterator[str]:
    """Gives the host's link."""
    words = sys.executable, "-m", "warchest", "serve", str(folder), "--no-browser", "--port", "0"
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(line.strip() for line in server.stdout if "token=" in line)
        finally:
            server.terminate()


def tab(browser: Browser, link: str, size: tuple[int, int]) -> Page:
    viewport = {"width": size[0], "height": size[1]}
    page = browser.new_page(viewport=viewport, base_url=link.partition("/?")[0], reduced_motion="reduce")
    page.goto(link)
    return page


def press(page: Page, label: str, role: str = "button") -> None:
    page.get_by_role(role, name=label).first.click()
    page.wait_for_timeout(1500)
    page.locator("body:not([data-link=sending])").wait_for()


def crop(part: Locator, height: int = 760) -> bytes:
    """The top of one part of a page."""
    part.wait_for()
    part.page.evaluate("scrollTo(0, 0)")
    box = part.bounding_box()
    clip = box | {"height": min(height, box["height"])}
    return part.page.screenshot(full_page=clip["y"] + clip["height"] > LAPTOP[1], clip=clip)


def card(page: Page, title: str) -> Locator:
    return page.locator("section.card", has=page.get_by_role("heading", name=title)).first


def game_night(gm: Page) -> Shots:
    gm.goto("/c/demo/")
    yield "command-post", gm.screenshot(clip={"x": 0, "y": 0, "width": 1280, "height": 800})
    gm.goto("/c/demo/tracks")
    yield "tracks", crop(card(gm, "The campaign"))
    gm.goto("/c/demo/downtime")
    press(gm, "Mend everything")
    yield "downtime", crop(gm.locator("main"), 940)
    press(gm, "Confirm the basket")
    gm.goto("/c/demo/briefing")
    press(gm, "Briefing for The Toll Gate", "link")
    yield "briefing", crop(gm.locator("main"))
    press(gm, "Prepare")
    press(gm, "Roll the OpFor")
    yield "opfor", crop(gm.locator("#opfor"))
    press(gm, "Accept the OpFor")
    press(gm, "Pay and start")
    press(gm, "Confirm")
    gm.goto("/c/demo/seats")
    gm.get_by_label("Name or call sign").fill("Command lance")
    press(gm, "Add seat")
    player = tab(gm.context.browser, gm.locator("input[value*=token]").first.input_value(), PHONE)
    player.goto("/debrief")
    player.get_by_label("Heavy damage").first.check(force=True)
    player.wait_for_timeout(1500)
    yield "debrief", player.screenshot()


def the_story(gm: Page) -> Shots:
    gm.goto("/c/demo/roster")
    press(gm, "Dmitri Vale", "link")
    yield "pilot", crop(gm.locator("main"))
    gm.goto("/c/demo/chronicle/read")
    gm.locator("#chapter-1").evaluate("it => scrollBy(0, it.getBoundingClientRect().top - 30)")
    yield "chronicle", gm.screenshot(clip={"x": 220, "y": 0, "width": 840, "height": 830})


def contracts(gm: Page) -> Shots:
    gm.goto("/c/rivals/briefing")
    press(gm, "Briefing for", "link")
    yield "rivals", crop(gm.locator("main"))
    gm.goto("/c/league/league")
    yield "league", crop(gm.locator("main"), 770)
    gm.goto("/c/newcomer/contracts")
    press(gm, "Negotiate", "link")
    gm.wait_for_timeout(5000)
    yield "negotiation", crop(gm.locator("main"))


def the_rest(gm: Page) -> Shots:
    gm.goto("/c/demo/war")
    yield "war", crop(gm.locator("main"))
    gm.goto("/c/demo/rules/figure?among=repair.heavy")
    gm.locator("[name=figure]").fill("2 * tons")
    press(gm, "Apply to the past")
    gm.wait_for_url("**/retcon")
    yield "retcon", crop(gm.locator("main"))
    gm.goto("/c/demo/roster")
    gm.get_by_label("Import a roster").set_input_files(
        {"name": "roster.csv", "mimeType": "text/csv", "buffer": ROSTER}
    )
    press(gm, "Preview the import")
    yield "import", crop(gm.locator("main"))


# The game night comes last, since it changes the demo.
SCENES = the_story, contracts, the_rest, game_night


def main(wanted: list[str]) -> None:
    with tempfile.TemporaryDirectory() as made, sync_playwright() as playwright:
        os.environ["WARCHEST_HOME"] = str(Path(made, "home"))
        make_campaigns(Path(made))
        with (
            served(Path(made)) as link,
            playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser,
        ):
            gm = tab(browser, link, LAPTOP)
            for scene in (it for it in SCENES if it.__name__ in wanted or not wanted):
                for name, taken in scene(gm):
                    picture = Image.open(io.BytesIO(taken)).convert("RGB")
                    picture.quantize(128, Image.Quantize.FASTOCTREE).save(
                        IMAGES / f"{name}.png", optimize=True
                    )


if __name__ == "__main__":
    main(sys.argv[1:])
