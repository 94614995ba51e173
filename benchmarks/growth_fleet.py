"""The Fleet page in mid-battle, with 10 ships a side and with 100. Every ship has a deed on record."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from benchmarks.measure import Result, best_of
from benchmarks.web import served
from warchest import Campaign, command
from warchest.web.server import LOOPBACK

USUAL = 10
RUNS = 15


def make_battle(path: Path, ships: int) -> None:
    numbers = range(ships)
    with Campaign.create(path, command("fleet.add", name="Picket")) as campaign:
        for n in numbers:
            campaign.do(command("fleet.ship-add", name=f"Ship {n}", df=2 + n % 7))
        campaign.do(command("fleet.start", enemies={f"Enemy {n}": 2 + n % 5 for n in numbers}))
        for n in numbers:
            campaign.do(command("fleet.deed", ship=f"Ship {n}", enemy=f"Enemy {n}", harm="shaken"))


def page_cost(ships: int) -> tuple[float, int]:
    """Seconds and bytes, for the GM, who runs every ship."""
    with TemporaryDirectory() as folder:
        make_battle(path := Path(folder, "navy.warchest"), ships)
        with served(path) as server:
            headers = {"Authorization": f"Bearer {server.tokens['GM']}"}
            with httpx.Client(
                base_url=f"http://{LOOPBACK}:{server.port}", headers=headers, trust_env=False
            ) as client:
                page = client.get("/fleet", follow_redirects=True)
                if f"Enemy {ships - 1}" not in page.text:
                    raise RuntimeError("The page does not show the battle.")
                return best_of(RUNS, lambda: client.get(page.url)), len(page.content)


def run() -> Iterator[Result]:
    (seconds, size), (more_seconds, more_size) = page_cost(USUAL), page_cost(10 * USUAL)
    what = "Fleet page at ten times the ships"
    yield Result(
        f"{what}: time",
        more_seconds / seconds,
        at_most=12,
        detail=f"{seconds:.3f} s, then {more_seconds:.3f} s",
    )
    yield Result(
        f"{what}: bytes",
        more_size / size,
        at_most=12,
        detail=f"{size // 1000} KB, then {more_size // 1000} KB",
    )
