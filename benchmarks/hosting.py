"""A shop's server under load: 20 campaigns of 10 forces, with 200 pages open and ten orders a second.

The server is a process of its own, asked on loopback as a proxy would ask it. Each force's owner keeps one of
five pages open, and follows it as the script does. Each order adds a different number of SP to a force chosen
at random, and every fifth is sent twice. All the while, the GM of one more campaign asks again and again for
the largest forecast allowed: 500 units over 100 tracks.

A page's time is taken by fetching those five pages, five times a second, as owners chosen at random: first on
the idle server, then under that load. Each kind of page has been drawn once before either. Memory is the
greatest sum over the server and its workers, from /proc.
"""

import asyncio
import html
import json
import os
import random
import re
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from benchmarks.measure import Result
from warchest import Campaign, command, use_rules
from warchest.base.limits import TRACKS_IN_A_FORECAST, UNITS_IN_A_FORECAST
from warchest.web.origins import LOOPBACK

CAMPAIGNS, FORCES = 20, 10
SECONDS = 30  # of each phase
ORDERS_A_SECOND, FETCHES_A_SECOND = 10, 5
PAGES = ("/", "/roster", "/contracts", "/downtime", "/journal")
HOST = "league.example"


@dataclass
class Table:
    path: Path
    gm: str
    owners: dict[str, str] = field(default_factory=dict)  # tokens, by force
    added: Counter[str] = field(default_factory=Counter)


def _make_table(path: Path) -> Table:
    with Campaign.create(path, use_rules("hinterlands")) as campaign:
        table = Table(path, campaign.seats().add("GM", "gm")["token"])
        terms = {"pay": 7, "support": 5, "transport": 7, "salvage": 6, "command": 8}
        campaign.do(command("chaos.contract-offer", name="Job", months=3, tracks=3, **terms))
        for force in (f"Force {number}" for number in range(FORCES)):
            campaign.do(command("chaos.force-found", name=force, owners=[force]))
            for design in "Wolverine WVR-6R", "Hunchback HBK-4G":
                campaign.do(
                    command("chaos.pilot-add", force=force, name=design[:4], gunnery=4, piloting=5),
                    command("chaos.unit-add", force=force, design=design, pilot=design[:4]),
                )
            campaign.do(command("chaos.contract-sign", force=force, contract="Job"))
            table.owners[force] = campaign.seats().add(force)["token"]
    return table


def _make_the_largest(path: Path) -> Table:
    orders = [use_rules("chaos"), command("chaos.force-found", name="Host", wp=100_000, sp_per_wp=10)]
    for name in (f"Unit {number}" for number in range(UNITS_IN_A_FORECAST)):
        orders.append(command("chaos.pilot-add", name=name, gunnery=4, piloting=5))
        orders.append(command("chaos.unit-add", design="Wolverine WVR-6R", name=name, pilot=name))
    track = {"name": "Again", "cost": 100, "next": ["Again"], "objectives": [{"name": "Win", "wp": 90_000}]}
    with Campaign.create(path, *orders, command("chaos.track-add", track=track)) as campaign:
        return Table(path, campaign.seats().add("GM", "gm")["token"])


@contextmanager
def _serving(folder: str) -> Iterator[tuple[int, int]]:
    """The server's process and port."""
    line = [sys.executable, "-m", "warchest", "serve", folder, "--origin", f"https://{HOST}", "--port", "0"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            *_, last = (server.stdout.readline() for _ in range(3))
            yield server.pid, int(re.findall(r"port (\d+)", last)[0])
        finally:
            server.terminate()


def _megabytes(pid: int) -> float:
    with suppress(OSError):
        own = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20
        lists = (it.read_text() for it in Path(f"/proc/{pid}/task").glob("*/children"))
        return own + sum(_megabytes(int(child)) for listed in lists for child in listed.split())
    return 0


class Load:
    """Speaks HTTP/1.0 by hand, since a client library would take as much of the machine as the server."""

    def __init__(self, port: int, tables: list[Table]) -> None:
        self.port, self.tables, self.chance = port, tables, random.Random(1)
        self.statuses = Counter[int]()
        self.shown: dict[str, tuple[str, str]] = {}  # each open page's address and digest, by token
        self.forecasts = 0

    @asynccontextmanager
    async def _asking(self, token: str, path: str, body: str = "") -> AsyncIterator[asyncio.StreamReader]:
        reader, writer = await asyncio.open_connection(LOOPBACK, self.port, limit=2**24)
        head = f"Host: {HOST}\r\nX-Forwarded-Proto: https\r\nAuthorization: Bearer {token}"
        asked = f"{'POST' if body else 'GET'} {path} HTTP/1.0"
        writer.write(f"{asked}\r\n{head}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
        try:
            self.statuses[int((await reader.readuntil(b"\r\n\r\n")).split()[1])] += 1
            yield reader
        finally:
            writer.close()

    async def ask(self, token: str, path: str, body: str = "") -> str:
        async with self._asking(token, path, body) as reader:
            return (await reader.read()).decode()

    async def keep_open(self, token: str, path: str) -> None:
        page, revision = await self.ask(token, path), ""
        await asyncio.sleep(self.chance.random() * 5)
        while True:
            address, digest = self.shown[token] = _attribute(page, "address"), _attribute(page, "digest")
            revision = revision or _attribute(page, "revision")
            query = urlencode({"tab": "one", "page": address, "digest": digest, "revision": revision})
            async with self._asking(token, f"/events?{query}") as reader:
                while event := (await reader.readline()).strip():
                    data = json.loads((await reader.readuntil(b"\n\n"))[6:])
                    if event == b"event: page":
                        page, self.shown[token] = data, (address, _attribute(data, "digest"))
                    elif event == b"event: renew":
                        revision = data

    async def order(self, number: int) -> None:
        table = self.chance.choice(self.tables)
        force = self.chance.choice(list(table.owners))
        table.added[force] += number
        adjust = {"kind": "chaos.adjust", "force": force, "sp": number, "why": f"Order {number}"}
        body = json.dumps({"command": adjust, "once": str(number)})
        await asyncio.gather(
            *(self.ask(table.gm, "/api/commands", body) for _ in range(1 + (number % 5 == 0)))
        )

    async def orders(self) -> None:
        async with asyncio.TaskGroup() as sent:
            start = time.perf_counter()
            for number in range(1, SECONDS * ORDERS_A_SECOND + 1):
                await asyncio.sleep(start + number / ORDERS_A_SECOND - time.perf_counter())
                sent.create_task(self.order(number))

    async def forecast(self, table: Table) -> None:
        for number in count(1):
            adjust = {"command": {"kind": "chaos.adjust", "wp": number, "why": "For a new forecast"}}
            await self.ask(table.gm, "/api/commands", json.dumps(adjust))
            while "fill itself in" in await self.ask(table.gm, f"/odds?tracks={TRACKS_IN_A_FORECAST}"):
                pass
            self.forecasts += 1

    async def page_times(self) -> list[float]:
        async def timed(token: str, path: str) -> float:
            start = time.perf_counter()
            await self.ask(token, path)
            return time.perf_counter() - start

        tokens, fetches = [token for table in self.tables for token in table.owners.values()], []
        for number in range(SECONDS * FETCHES_A_SECOND):
            await asyncio.sleep(self.chance.uniform(0.5, 1.5) / FETCHES_A_SECOND)
            fetches.append(asyncio.create_task(timed(self.chance.choice(tokens), PAGES[number % len(PAGES)])))
        return await asyncio.gather(*fetches)

    async def stale_pages(self) -> int:
        shown = dict(self.shown)
        now = {
            token: _attribute(await self.ask(token, address), "digest")
            for token, (address, _) in shown.items()
        }
        return sum(now[token] not in (digest, self.shown[token][1]) for token, (_, digest) in shown.items())


def _attribute(page: str, name: str) -> str:
    return html.unescape(re.findall(f'data-{name}="([^"]*)"', page)[0])


def _p95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20)[-1]


async def _measure(pid: int, load: Load, largest: Table) -> list[Result]:
    tokens = [token for table in load.tables for token in table.owners.values()]
    for token in tokens:
        for path in PAGES:
            await load.ask(token, path)
    await load.ask(largest.gm, "/odds?tracks=1")
    await asyncio.sleep(10)  # for the forecasts that those pages have set going
    idle, memory = await load.page_times(), [0.0]

    async def watch_memory() -> None:
        while True:
            memory.append(_megabytes(pid))
            await asyncio.sleep(0.5)

    async with asyncio.TaskGroup() as group:
        pages = (load.keep_open(token, PAGES[at % len(PAGES)]) for at, token in enumerate(tokens))
        lasting = [group.create_task(it) for it in (*pages, watch_memory())]
        await asyncio.sleep(12)  # until every page is open
        forecasting = group.create_task(load.forecast(largest))
        busy, _ = await asyncio.gather(load.page_times(), load.orders())
        forecasting.cancel()
        await asyncio.sleep(5)
        stale = await load.stale_pages()
        for task in lasting:
            task.cancel()
    times = f"{_p95(busy) * 1000:.0f} ms against {_p95(idle) * 1000:.0f} ms; {load.forecasts} forecasts made"
    errors = load.statuses.total() - load.statuses[200]
    return [
        Result(
            "A page's 95th percentile under load, over idle", _p95(busy) / _p95(idle), at_most=3, detail=times
        ),
        Result("Errors answered", errors, "", at_most=0, detail=f"of {load.statuses.total():,} requests"),
        Result("Open pages out of date 5 seconds after the last order", stale, "", at_most=0),
        Result("Memory", max(memory), "MB", at_most=1024),
    ]


def _balances(table: Table) -> dict[str, int]:
    with Campaign.open(table.path) as campaign:
        return {force: campaign.status(force)["sp"] for force in table.owners}


def run() -> list[Result]:
    with TemporaryDirectory() as folder:
        tables = [_make_table(Path(folder, f"table {number}.warchest")) for number in range(CAMPAIGNS)]
        largest, before = _make_the_largest(Path(folder, "largest.warchest")), list(map(_balances, tables))
        with _serving(folder) as (pid, port):
            results = asyncio.run(_measure(pid, Load(port, tables), largest))
        wrong = sum(
            sp != was[force] + table.added[force]
            for table, was in zip(tables, before, strict=True)
            for force, sp in _balances(table).items()
        )
    detail = f"{SECONDS * ORDERS_A_SECOND} orders"
    return [*results, Result("Forces with an order lost or doubled", wrong, "", at_most=0, detail=detail)]
