"""The Fleet page in mid-battle, with 10 ships a side and with 100. Every ship has a deed on record."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.growth import growth
from benchmarks.measure import Result
from warchest import Campaign, command


def make_battle(path: Path, ships: int) -> None:
    numbers = range(ships)
    with Campaign.create(path, command("fleet.add", name="Picket")) as campaign:
        for n in numbers:
            campaign.do(command("fleet.ship-add", name=f"Ship {n}", df=2 + n % 7))
        campaign.do(command("fleet.start", enemies={f"Enemy {n}": 2 + n % 5 for n in numbers}))
        for n in numbers:
            campaign.do(command("fleet.deed", ship=f"Ship {n}", enemy=f"Enemy {n}", harm="shaken"))


def run() -> Iterator[Result]:
    return growth("Fleet page at ten times the ships", make_battle, 10, "/fleet", "Enemy 9")
