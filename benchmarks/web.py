"""The web app on loopback: pages in a long campaign, and many writers at once.

Pages: every page in the menu is fetched from the demo and from a campaign of 10,000 entries, 100 units and
200 tracks, as the GM and as a player, turn about. Each round writes an entry, which sets a forecast going
in the background, and then passes over the pages three times. A page's figure is the ratio of its quickest
times, for the role that fares worse. The pages of games that the long campaign does not play are left out.

Writers: 50 clients each send 10 orders at the same moment, half through the API and half as forms, and send
each one twice, as a double tap would. Every order adds a different number of WP.
"""

import json
import os
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch
from urllib.parse import urlencode

from benchmarks.long_campaign import SEATS, make_long_campaign
from benchmarks.measure import Result
from warchest import Campaign, command
from warchest.campaign.demo import make_demo
from warchest.systems.chaos.editions import CONTRACTS
from warchest.web.origins import LOOPBACK
from warchest.web.routing import all_pages
from warchest.web.server import listen, server_for
from warchest.web.site import Site
from warchest.workflows.seat_file import Seat

ROUNDS = 5
PASSES = 3
CLIENTS = 50
ORDERS_EACH = 10


class Served:
    def __init__(self, campaign: Campaign, port: int, tokens: dict[str, str]) -> None:
        self.campaign, self.port, self.tokens = campaign, port, tokens

    def ask(self, path: str, role: str = "GM", body: str | None = None) -> int:
        headers = {
            "Authorization": f"Bearer {self.tokens[role]}",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        with closing(HTTPConnection(LOOPBACK, self.port, timeout=120)) as connection:
            connection.request("POST" if body else "GET", path, body, headers)
            answer = connection.getresponse()
            answer.read()
            return answer.status

    def seconds_for(self, path: str, role: str) -> float:
        start = time.perf_counter()
        if (status := self.ask(path, role)) != 200:
            raise RuntimeError(f"{path} answered {status}")
        return time.perf_counter() - start


@contextmanager
def served(path: Path) -> Iterator[Served]:
    with closing(Site(path.parent)) as site, listen(0) as listener:
        campaign, server = site.open(path), server_for(site)
        tokens = {"GM": site.seats.gm_token, "player": site.seats.add(campaign, Seat(name=SEATS[0])).token}
        thread, port = threading.Thread(target=server.run, args=([listener],)), listener.getsockname()[1]
        thread.start()
        try:
            yield Served(campaign, port, tokens)
        finally:
            server.should_exit = True
            thread.join()


def run() -> list[Result]:
    with TemporaryDirectory() as folder, patch.dict(os.environ, WARCHEST_HOME=folder):
        make_demo(Path(folder, "demo.warchest")).close()
        with (
            served(Path(folder, "demo.warchest")) as demo,
            served(make_long_campaign(Path(folder, "long.warchest"))) as long,
        ):
            return [*_pages(demo, long), *_writers(demo)]


def _pages(demo: Served, long: Served) -> Iterator[Result]:
    pages = [
        page for page in all_pages() if page.order and page.game in ("", "chaos") and page.family != CONTRACTS
    ]
    views = [
        (page.path, role)
        for page in pages
        for role in ("GM", "player")
        if role == "GM" or page.who not in ("gm", "host")
    ]
    best: dict[tuple[Served, str, str], float] = {}
    for _ in range(ROUNDS):
        for table in demo, long:
            table.campaign.do(command("chaos.adjust", wp=1, why="A round of the benchmark"))
        for view in views * PASSES:
            for table in demo, long:
                best[table, *view] = min(table.seconds_for(*view), best.get((table, *view), float("inf")))
    for page in pages:
        times = [(best[long, *view], best[demo, *view], view[1]) for view in views if view[0] == page.path]
        slow, quick, role = max(times, key=lambda it: it[0] / it[1])
        detail = f"{slow * 1000:.0f} ms against {quick * 1000:.0f} ms, for the {role}"
        yield Result(
            f"{page.title} page at 10,000 entries, over the demo's", slow / quick, at_most=2, detail=detail
        )


def _writers(table: Served) -> Iterator[Result]:
    before, head = table.campaign.status()["wp"], table.campaign.journal.head()
    together = threading.Barrier(CLIENTS)

    def write(client: int) -> list[int]:
        together.wait()
        return [
            _send(table, client * ORDERS_EACH + order + 1)
            for order in range(ORDERS_EACH)
            for _tap in range(2)
        ]

    start = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as pool:
        statuses = Counter(status for answers in pool.map(write, range(CLIENTS)) for status in answers)
    detail = f"{statuses.total():,} requests in {time.perf_counter() - start:.1f} s"
    orders = range(1, CLIENTS * ORDERS_EACH + 1)
    with Campaign.open(table.campaign.path) as reopened:
        saved = Counter(entry.summary.rpartition(" ")[2] for entry in reopened.log(head + 1))
        is_balanced = reopened.status()["wp"] == before + sum(orders)
    wrong = sum(saved[str(order)] != 1 for order in orders) + (not is_balanced)
    failed = statuses.total() - statuses[200] - statuses[303]
    yield Result(f"Orders lost or doubled among {CLIENTS} writers", wrong, unit="", at_most=0, detail=detail)
    yield Result(f"Errors answered to {CLIENTS} writers", failed, unit="", at_most=0)


def _send(table: Served, order: int) -> int:
    fields = {"wp": order, "why": f"Order {order}"}
    if order % 2:
        body = {"command": {"kind": "chaos.adjust", **fields}, "once": str(order)}
        return table.ask("/api/commands", body=json.dumps(body))
    return table.ask("/do/chaos.adjust", body=urlencode(fields | {"_once": order, "_step": "now"}))
