"""Does an OpFor meet its budget, and does it vary?

From the real catalogue: 1,000 seeds for each of 2 to 12 units, at 600 to 2,400 BV a unit. From each real
table: 2 to 12 units at budgets from the least that they can cost to past the most, against every total that
the table can reach.
"""

import os
from collections.abc import Iterator
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.measure import SAMPLES, Result
from warchest.base.files import Document
from warchest.catalog import import_catalog, load_catalog
from warchest.opfor.builder import OpForBuilder
from warchest.opfor.tables import import_tables, load_tables
from warchest.systems.chaos import SYSTEM

FILES = ["Units.csv", "mekbay_meks_2026-01.csv", "name_changes_0.49.12.txt"]
COUNTS = range(2, 13)
SEEDS = 1000


def run() -> list[Result]:
    with TemporaryDirectory() as home, patch.dict(os.environ, WARCHEST_HOME=home):
        import_catalog([Document.read(SAMPLES / "units" / name) for name in FILES])
        import_tables([SAMPLES / "rat"])
        builder = OpForBuilder(SYSTEM.load_pack())
        return [*_from_the_catalogue(builder), _from_tables(builder)]


def _budget(count: int, seed: int) -> int:
    return count * Random(seed).randint(600, 2400)


def _total(builder: OpForBuilder) -> int:
    return sum(slot.design.bv for slot in builder.lineup.slots)


def _from_the_catalogue(builder: OpForBuilder) -> Iterator[Result]:
    over, near, forces = 0, dict.fromkeys(COUNTS, 0), set()
    for count in COUNTS:
        for seed in range(SEEDS):
            builder.roll(budget=(budget := _budget(count, seed)), units=count, seed=f"{count}/{seed}")
            over += _total(builder) > budget
            near[count] += 100 * _total(builder) >= 99 * budget
            forces.add(tuple(slot.design.name for slot in builder.lineup.slots))
    yield Result("OpFors over their BV budget", over, "", at_most=0, detail=f"of {len(COUNTS) * SEEDS:,}")
    worst, detail = 100 * min(near.values()) / SEEDS, f"{len(forces):,} different forces"
    yield Result(
        "OpFors within 1% of it, at the worst number of units", worst, "%", at_least=99, detail=detail
    )


def _from_tables(builder: OpForBuilder) -> Result:
    tables, catalog, possible, missed = load_tables(), load_catalog(), 0, 0
    for table in tables.by_path.values():
        chosen = tables.find(table.path)
        names = (tables.by_path[path].rows[row].name for path, row in tables.chances(chosen))
        bvs = {design.bv for design in map(catalog.get, names) if design and design.bv}
        totals = bvs
        for count in COUNTS:
            totals = {total + bv for total in totals for bv in bvs}
            for budget in range(min(totals), max(totals) * 11 // 10, max(totals) // 15):
                builder.roll(budget=budget, units=count, table=[table.path], seed=str(budget))
                if not totals.isdisjoint(range(-(-97 * budget // 100), budget + 1)):
                    possible += 1
                    missed += not 97 * budget <= 100 * _total(builder) <= 100 * budget
    what = "OpFors from tables that miss 3% where an exhaustive search meets it"
    return Result(what, missed, "", at_most=0, detail=f"of {possible:,}")
