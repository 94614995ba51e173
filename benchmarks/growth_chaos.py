"""The Planner, the whole track map and their neighbours, at their usual size and at ten times that.

Planner: 40 and 400 units of the starter catalogue, damaged at random, with money for about half of the
repairs; and again in debt, so that it must sell. An exact answer takes longer for one force than for
another of its size, so each of three is timed.

Roster and Downtime: the first of those, with its plan in the basket. Map: 30 and 300 tracks, each leading to
three at random.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.growth import growth
from benchmarks.measure import Result
from warchest import Campaign, command, use_rules
from warchest.catalog import load_catalog
from warchest.workflows.downtime.baskets import Basket

GRADES = ("intact", "minor", "heavy", "crippled", "destroyed")


def make_force(path: Path, units: int, wp_each: int, seed: int = 1) -> None:
    chance, designs = Random(seed), [it for it in load_catalog().designs() if it.type == "mech"]
    orders = [
        use_rules("taharqa"),
        command("chaos.force-found", name="Regiment", wp=wp_each * units, sp_per_wp=3),
    ]
    for n in range(units):
        pilot = {
            "name": f"Pilot {n}",
            "gunnery": chance.randint(2, 5),
            "piloting": 5,
            "wounds": chance.randint(0, 4),
        }
        unit = {"name": f"Unit {n}", "design": chance.choice(designs), "grade": chance.choice(GRADES)}
        orders += [
            command("chaos.pilot-add", **pilot),
            command("chaos.unit-add", pilot=pilot["name"], **unit),
        ]
    Campaign.create(
        path, *orders, command("chaos.track-add", track={"name": "Raid", "cost": 5 * units})
    ).close()


def make_basket(path: Path, units: int) -> None:
    make_force(path, units, 30)
    with Campaign.open(path) as campaign:
        Basket.open(campaign).add(*campaign.plan().commands)


def make_arc(path: Path, tracks: int) -> None:
    chance, names = Random(1), [f"Track {n}" for n in range(tracks)]
    written = (
        {"name": it, "cost": 100, "next": chance.sample(names, 3), "start": it == names[0]} for it in names
    )
    orders = (command("chaos.track-add", track=track) for track in written)
    Campaign.create(path, command("chaos.force-found", name="Company"), *orders).close()


def run() -> Iterator[Result]:
    for how, wp_each in ("", 30), (" in debt", -100):
        for seed in 1, 2, 3:
            make = partial(make_force, wp_each=wp_each, seed=seed)
            what = f"Planner{how} at ten times the units, force {seed}"
            yield from growth(what, make, 40, "/odds/planner", "step by step")
    yield from growth("Downtime at ten times the units", make_basket, 40, "/downtime", "Confirm the basket")
    yield from growth("Roster at ten times the units", make_basket, 40, "/roster", "Unit 39")
    yield from growth("Whole track map at ten times the tracks", make_arc, 30, "/tracks?whole=1", "Track 29")
