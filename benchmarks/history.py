"""Do long campaigns open and retcon with no wait to speak of?

The baseline is beancount loading a ledger of 10,000 four-posting transactions with its cache off, which is
the nearest thing to replaying a journal of accounts. Each side has its modules imported already, and is timed
in turn with the other, by its quickest run. Opening is from the closed file to the force's books. Its
`status` also has each pilot's honours and victims, which take a second pass, and is timed apart. The retcon
changes prices that nearly every entry rests on, from the first entry; its time includes tracing each
difference to its first entry. Each run starts with no price or command remembered.
Memory is the peak of a process that does nothing but open the campaign.
"""

import subprocess
import sys
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from beancount import loader

from benchmarks.long_campaign import make_long_campaign
from benchmarks.measure import Result, best_of
from warchest import Campaign, Retcon
from warchest.packs import formulas, loading
from warchest.systems.chaos import SYSTEM

ENTRIES = 10_000
DEARER = {"repair.heavy": "1.5 * cost / 160000", "upkeep.heal": "40 * wounds", "training.gunnery.5.sp": 40}
_PEAK_MEMORY = """
import sys, warchest
warchest.Campaign.open(sys.argv[1]).status()
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""


def run() -> list[Result]:
    with TemporaryDirectory() as folder:
        ledger = _write_ledger(Path(folder, "ledger.beancount"))
        long = make_long_campaign(Path(folder, "long.warchest"), ENTRIES)
        loader.initialize(use_cache=False)
        with Campaign.open(long) as campaign:
            dearer = Retcon().set_figures(DEARER)
            theirs, opening, recounting, retconning = _in_turn(
                lambda: _load(ledger),
                lambda: _open(long),
                lambda: _status(long),
                lambda: campaign.preview_retcon(dearer),
            )
            preview = campaign.preview_retcon(dearer)
        longer = make_long_campaign(Path(folder, "longer.warchest"), 10 * ENTRIES)
        short, tenfold = _in_turn(lambda: _status(long), lambda: _status(longer))
        peak = subprocess.run([sys.executable, "-c", _PEAK_MEMORY, longer], check=True, capture_output=True)
    found = f"{len(preview.differences)} differences, {len(preview.conflicts)} conflicts"
    return [
        Result(
            "Opening 10,000 entries, against beancount",
            opening / theirs,
            at_most=1 / 8,
            detail=f"{opening:.3f} s against {theirs:.2f} s",
        ),
        Result(
            "The same with every service record",
            recounting / theirs,
            at_most=1 / 3,
            detail=f"{recounting:.3f} s against {theirs:.2f} s",
        ),
        Result(
            "Previewing a retcon of all 10,000, against beancount",
            retconning / theirs,
            at_most=1,
            detail=f"{retconning:.2f} s against {theirs:.2f} s; {found}",
        ),
        Result(
            "Opening 100,000 entries, against 10,000",
            tenfold / short,
            at_most=15,
            detail=f"{tenfold:.2f} s against {short:.3f} s",
        ),
        Result("Memory to open 100,000 entries", int(peak.stdout) / 1024, "MB", at_most=500),
    ]


def _in_turn(*works: Callable[[], object]) -> list[float]:
    rounds = [[_afresh(work) for work in works] for _ in range(5)]
    return [min(times) for times in zip(*rounds, strict=True)]


def _afresh(work: Callable[[], object]) -> float:
    loading._saved.cache_clear()
    formulas._formula.cache_clear()
    return best_of(1, work)


def _open(path: Path) -> None:
    with Campaign.open(path) as campaign:
        SYSTEM.report(campaign.state(SYSTEM), campaign.rules(SYSTEM), campaign.scope(SYSTEM))


def _status(path: Path) -> None:
    with Campaign.open(path) as campaign:
        campaign.status()


def _load(ledger: Path) -> None:
    entries, errors, _options = loader.load_file(str(ledger))
    assert len(entries) > ENTRIES
    assert not errors


def _write_ledger(path: Path) -> Path:
    chance, start = Random(1), date(2000, 1, 1)
    lines = [f"{start} open {name}" for name in ("Assets:WP", "Assets:SP", "Equity:Sold", "Expenses:Repairs")]
    for number in range(ENTRIES):
        wp, sp = chance.randint(1, 50), chance.randint(1, 500)
        lines += [
            f'{start + timedelta(days=number // 50)} * "Repair {number}"',
            f"  Assets:WP -{wp} WP",
            f"  Equity:Sold {wp} WP",
            f"  Assets:SP -{sp} SP",
            f"  Expenses:Repairs {sp} SP",
        ]
    path.write_text("\n".join([*lines, ""]))
    return path
