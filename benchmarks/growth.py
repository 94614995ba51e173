"""How a page's cost grows: its time and its bytes at ten times the usual size, for the GM, on loopback."""

from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from benchmarks.measure import Result, best_of
from benchmarks.web import served
from warchest.web.origins import LOOPBACK

Maker = Callable[[Path, int], None]  # writes a campaign of this size

RUNS = 5


def growth(what: str, make: Maker, usual: int, address: str, showing: str) -> Iterator[Result]:
    """`showing` is text that proves that the page has done its work."""
    (seconds, size), (longer, larger) = (_cost(make, n, address, showing) for n in (usual, 10 * usual))
    yield Result(
        f"{what}: time", longer / seconds, at_most=12, detail=f"{seconds:.3f} s, then {longer:.3f} s"
    )
    yield Result(
        f"{what}: bytes", larger / size, at_most=12, detail=f"{size // 1000} KB, then {larger // 1000} KB"
    )


def _cost(make: Maker, size: int, address: str, showing: str) -> tuple[float, int]:
    with TemporaryDirectory() as folder:
        make(path := Path(folder, "growth.warchest"), size)
        with served(path) as server, httpx.Client(timeout=120, trust_env=False) as client:
            client.headers["Authorization"] = f"Bearer {server.tokens['GM']}"
            page = client.get(f"http://{LOOPBACK}:{server.port}{address}", follow_redirects=True)
            if showing not in page.text:
                raise RuntimeError(f'{address} does not show "{showing}".')
            return best_of(RUNS, lambda: client.get(page.url)), len(page.content)
