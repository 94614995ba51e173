"""Do pictures slow a campaign down?

The baseline is a campaign of 2,000 entries with 100 units and 100 pilots. Its twin has 200 entries more, each
of which gives one of them a picture of about 150 kB. Opening is from the closed file to the force's status.
An entry is made as a server makes it, with the file open and mirrored. The two are timed in turn, each by its
quickest run.
"""

import shutil
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image

from benchmarks.long_campaign import make_long_campaign
from benchmarks.measure import Result, best_of
from warchest import Campaign, command
from warchest.base.files import Document
from warchest.systems.chaos import SYSTEM

ENTRIES = 2_000
PICTURES = 200


def run() -> list[Result]:
    with TemporaryDirectory() as folder, ExitStack() as stack:
        plain = make_long_campaign(Path(folder, "plain.warchest"), ENTRIES)
        pictured = _with_pictures(shutil.copy(plain, Path(folder, "pictured.warchest")))
        sizes = f"{pictured.stat().st_size / 2**20:.0f} MB against {plain.stat().st_size / 2**20:.0f} MB"
        opening = _compared("Opening", sizes, *(partial(_open, path) for path in (pictured, plain)))
        served = [stack.enter_context(Campaign.open(path)) for path in (pictured, plain)]
        gift = command("chaos.adjust", wp=1, why="A gift")
        return [opening, _compared("An entry", sizes, *(partial(it.do, gift) for it in served))]


def _compared(what: str, sizes: str, *works: Callable[[], object]) -> Result:
    rounds = [[best_of(1, work) for work in works] for _ in range(25)]
    pictured, plain = map(min, zip(*rounds, strict=True))
    detail = f"{pictured * 1000:.1f} ms against {plain * 1000:.1f} ms; {sizes}"
    return Result(
        f"{what} with {PICTURES} pictures, against none", pictured / plain, at_most=1.2, detail=detail
    )


def _open(path: Path) -> None:
    with Campaign.open(path) as campaign:
        campaign.status()


def _with_pictures(path: Path) -> Path:
    chance = Random(1)
    with Campaign.open(path) as campaign:
        [force] = campaign.state(SYSTEM).forces.values()
        subjects = [*(("unit", it) for it in force.units), *(("pilot", it) for it in force.pilots)]
        assert len(subjects) >= PICTURES
        for kind, id_ in subjects[:PICTURES]:
            # A little noise is as heavy as a whole photograph, and quicker to shrink.
            Image.frombytes("RGB", (520, 400), chance.randbytes(520 * 400 * 3)).save(file := BytesIO(), "BMP")
            key = campaign.add_picture(Document("noise.bmp", file.getvalue()))
            campaign.do(command(f"chaos.{kind}-edit", **{kind: id_}, picture=key))
    return path
