"""Service records in a campaign of 10,000 entries: against opening it, and against one a tenth as long."""

import tempfile
from functools import partial
from pathlib import Path

from benchmarks.long_campaign import make_long_campaign
from benchmarks.measure import Result, processor_time
from warchest import Campaign
from warchest.systems.chaos import SYSTEM


def _opened(path: Path, *, with_records: bool) -> None:
    with Campaign.open(path) as campaign:
        campaign.state(SYSTEM)
        if with_records:
            campaign.status()


def run() -> list[Result]:
    with tempfile.TemporaryDirectory() as folder:
        short, long = (make_long_campaign(Path(folder, f"{n}.warchest"), n) for n in (1_000, 10_000))
        tenth, whole = (processor_time(partial(_opened, it, with_records=True), 5) for it in (short, long))
        bare = processor_time(partial(_opened, long, with_records=False), 5)
    return [
        Result(
            "Opening 10,000 entries and giving `status` with its records, against opening alone",
            whole / bare,
            at_most=2,
            detail=f"{whole * 1000:.0f} ms against {bare * 1000:.0f} ms",
        ),
        Result("The same, against 1,000 entries", whole / tenth, at_most=12),
    ]
