"""What every benchmark shares. Speeds are ratios to a baseline measured in the same run."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

SAMPLES = Path(__file__).resolve().parents[2] / "shared" / "samples"


@dataclass(frozen=True)
class Result:
    what: str
    figure: float
    unit: str = "×"
    at_most: float | None = None
    at_least: float | None = None
    detail: str = ""

    @property
    def target(self) -> str:
        return f"≤ {self.at_most:g}" if self.at_most is not None else f"≥ {self.at_least:g}"

    @property
    def met(self) -> bool:
        return (
            self.figure <= self.at_most if self.at_most is not None else self.figure >= (self.at_least or 0)
        )


def best_of(runs: int, work: Callable[[], object]) -> float:
    """Seconds for the quickest run, which is the one least disturbed by the rest of the machine."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def processor_time(work: Callable[[], object], runs: int = 3) -> float:
    times = []
    for _ in range(runs):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)
