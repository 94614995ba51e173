"""How much longer does the advice take than forecasting one set of terms?

A force of Scale 3 and Reputation 6 is offered a six-month contract with every term in the middle of its
table, which leaves the most negotiations to weigh. Both are timed whole, through the library, with equal
runs, in processor time.
"""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.measure import Result, processor_time
from warchest import Campaign, command, use_rules
from warchest.catalog import starter_catalog

UNITS = 8


def run() -> list[Result]:
    with TemporaryDirectory() as folder:
        return [_compared(Path(folder, f"{pack}.warchest"), pack) for pack in ("hinterlands", "draconis")]


def make_company(path: Path, pack: str) -> Campaign:
    mechs = [design for design in starter_catalog().designs() if design.type == "mech" and not design.is_clan]
    orders = [use_rules(pack), command("chaos.force-found", name="The Company", scale=3, reputation=6)]
    for number, design in enumerate(Random("company").sample(mechs, UNITS)):
        orders.append(command("chaos.pilot-add", name=f"Pilot {number}", gunnery=4, piloting=5))
        orders.append(command("chaos.unit-add", design=design, pilot=f"Pilot {number}"))
    steps = {"pay": 6, "support": 5, "transport": 7, "salvage": 6, "command": 7}
    length = {"type": "invasion", "months": 6, "tracks": 4, "schedule": "020101"}
    return Campaign.create(path, *orders, command("chaos.contract-offer", name="Job", **length, **steps))


def _compared(path: Path, pack: str) -> Result:
    with make_company(path, pack) as campaign:
        choices = len(campaign.advise("Job").choices)
        one, every = processor_time(campaign.forecast, 5), processor_time(lambda: campaign.advise("Job"))
    return Result(
        f"Advice's time, against a forecast of one set of terms ({pack})",
        every / one,
        at_most=10,
        detail=f"{1000 * every:,.0f} ms for {choices:,} negotiations, against {1000 * one:,.0f} ms",
    )
