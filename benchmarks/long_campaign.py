"""A long campaign for benchmarks and tests: 100 units, and a track for every 50 entries.

Every entry is a real order, resolved and decided as `Campaign.do` would. Only the saving is quicker: the
whole campaign is one transaction, and one scratch world serves throughout.
"""

from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from random import Random
from typing import Any

from warchest import Campaign, command, use_rules
from warchest.catalog import load_catalog
from warchest.journal import GM, Command
from warchest.journal.journal import EntryWriter
from warchest.journal.world import World
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.training import skill_step

UNITS = 100
DEPLOYED = 24
ENTRIES_A_TRACK = 49  # what is left of 50 once the roster is entered
SEATS = ("Alpha lance", "Bravo lance", "Charlie lance", "Delta lance")


def make_long_campaign(path: Path, entries: int = 10_000, seed: str = "long") -> Path:
    """The same `entries` and `seed` always give the same story, and a shorter one begins a longer one."""
    with Campaign.create(path, seed=seed) as campaign, campaign.journal.store.writing():
        world = World(campaign.journal.systems)
        for id_, order in enumerate(islice(_Story(world, Random(seed)).orders(), entries), 1):
            builder = campaign.entry_builder(world, id_, previewing=False)
            builder.decide([order])
            EntryWriter(campaign.journal.store, id_, world).do(GM.seat, builder.steps)
    return path


def _chaos(what: str, /, **fields: Any) -> Command:
    return command(f"chaos.{what}", **fields)


class _Story:
    """Each order is made up only once the one before it has been carried out."""

    def __init__(self, world: World, chance: Random) -> None:
        self.world = world
        self.chance = chance
        self.designs = [design for design in load_catalog().designs() if design.type == "mech"]
        self.serials = count(1)

    @property
    def force(self) -> Force:
        return next(iter(self.world.state(SYSTEM).forces.values()))

    def orders(self) -> Iterator[Command]:
        yield use_rules("taharqa")
        yield _chaos("force-found", name="The Long Company", wp=5000)
        for number in range(UNITS):
            pilot, seat = f"Pilot {next(self.serials)}", SEATS[number % len(SEATS)]
            yield _chaos("pilot-add", name=pilot, gunnery=5, piloting=6)
            design, lance = self.chance.choice(self.designs), f"Lance {number // 4 + 1}"
            yield _chaos("unit-add", design=design, pilot=pilot, lance=lance, player=seat)
        for number in count(1):
            yield from islice(self._game_night(number), ENTRIES_A_TRACK)

    def _game_night(self, number: int) -> Iterator[Command]:
        name, chance = f"Track {number}", self.chance
        objectives = [{"name": "Hold the line", "wp": 400}, {"name": "Raiders", "wp": 25, "each": True}]
        track = {"name": name, "cost": 300, "objectives": objectives, "next": [f"Track {number + 1}"]}
        yield _chaos("track-add", track=track | {"options": [{"name": "Night", "wp": 50}]})
        ready = [u for u in self.force.units.values() if u.pilot and u.grade == "intact"]
        units = chance.sample(ready, DEPLOYED)
        yield _chaos("track-prepare", track=name, deploy=[unit.id for unit in units], options=["Night"])
        yield _chaos("track-start", track=name)
        grades = ["minor", "minor", "heavy", "heavy", "crippled"]
        yield _chaos(
            "track-finish",
            victory="total",
            objectives={"Hold the line": 1, "Raiders": chance.randint(1, 6)},
            damage={unit.id: chance.choice(grades) for unit in units[:14]},
            wounds={unit.pilot: chance.randint(1, 2) for unit in units[:4]},
            kills={unit.pilot: chance.randint(1, 2) for unit in units[-8:]},
            ammo_spent=[unit.id for unit in units[8:20]],
            salvage=[{"design": chance.choice(self.designs), "grade": "crippled"}],
        )
        yield from self._put_right()
        yield from self._improve(number)
        while True:
            yield self._housekeeping()

    def _put_right(self) -> Iterator[Command]:
        for unit in list(self.force.units.values()):
            if not unit.pilot:
                yield _chaos("sell", unit=unit.id)
                continue
            if unit.grade != "intact":
                yield _chaos("repair", unit=unit.id)
            if unit.ammo_spent:
                yield _chaos("rearm", unit=unit.id)
            if self.force.pilots[unit.pilot].wounds:
                yield _chaos("heal", pilot=unit.pilot)

    def _improve(self, number: int) -> Iterator[Command]:
        force, rules = self.force, self.world.rules(SYSTEM)
        yield _chaos("market-search", design=self.chance.choice(self.designs))
        replaced = self.chance.choice(list(force.units.values()))
        if force.offer:
            yield _chaos("sell", unit=replaced.id)
            yield _chaos("market-accept", pilot=replaced.pilot, lance=replaced.lance, player=replaced.player)
        elif number % 4 == 0:
            recruit = f"Pilot {next(self.serials)}"
            yield _chaos("pilot-edit", pilot=replaced.pilot, status="dismissed")
            yield _chaos("recruit", name=recruit)
            yield _chaos("pilot-assign", pilot=recruit, unit=replaced.id)
        lessons = (
            _chaos("train", pilot=pilot.id, advance=skill)
            for pilot in force.pilots.values()
            for skill in ("gunnery", "piloting")
            if (price := skill_step(skill, getattr(pilot, skill), rules)[1])
            and price.xp <= pilot.xp
            and pilot.status == "active"
        )
        yield from islice(lessons, 8)

    def _housekeeping(self) -> Command:
        unit = self.chance.choice(list(self.force.units.values()))
        return self.chance.choice(
            [
                _chaos("convert", wp=self.chance.randint(1, 5)),
                _chaos("adjust", wp=self.chance.randint(1, 20), why="The employer's bonus"),
                _chaos("unit-edit", unit=unit.id, lance=f"Lance {self.chance.randint(1, UNITS // 4)}"),
            ]
        )
