"""Percentiles and chances over many futures, with their sampling error."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from warchest.analysis.forecast.draws import Ints
from warchest.base.exact import shown

Z = 1.96  # every margin is half of a 95% interval
_WARNED_FROM = {"debt": ("debt", 0.4), "forced_sale": ("forced sales", 0.2), "retired": ("retirement", 0.1)}


@dataclass(frozen=True)
class Spread:
    """Percentiles, and the widest of their margins."""

    p10: int
    p25: int
    p50: int
    p75: int
    p90: int
    error: int

    @property
    def told(self) -> str:
        return f"{shown(self.p10)} / {shown(self.p50)} / {shown(self.p90)} ± {shown(self.error)}"

    def shifted(self, by: int) -> "Spread":
        return Spread(self.p10 + by, self.p25 + by, self.p50 + by, self.p75 + by, self.p90 + by, self.error)


def spread_of(amounts: Ints) -> Spread:
    """A percentile's margin is how far the sorted amounts move within the margin of its rank."""
    ordered, shares = np.sort(amounts), np.array([0.1, 0.25, 0.5, 0.75, 0.9])
    reach = Z * np.sqrt(shares * (1 - shares) / len(ordered))
    low, middle, high = (
        ordered.take((ranks * len(ordered)).astype(np.intp), mode="clip")
        for ranks in (shares - reach, shares, shares + reach)
    )
    return Spread(*np.append(middle, np.maximum(middle - low, high - middle).max()).tolist())


def share_error(share: float, runs: int) -> float:
    """To the far end of Wilson's interval, which still leaves room for what was never seen."""
    centre = (share + Z**2 / (2 * runs)) / (1 + Z**2 / runs)
    reach = Z * math.sqrt(share * (1 - share) / runs + (Z / (2 * runs)) ** 2) / (1 + Z**2 / runs)
    return abs(centre - share) + reach


def in_points(error: float) -> str:
    """A chance's error, rounded up so that it never reads as none."""
    return f"± {math.ceil(round(1000 * error, 1)) / 10:.1f}"


def warning_of(risks: Mapping[str, float]) -> str:
    """Those that are high, in words."""
    return ", ".join(
        f"{chance if chance == 1 else min(chance, 0.99):.0%} chance of {what}"
        for key, (what, bar) in _WARNED_FROM.items()
        if (chance := risks.get(key, 0)) >= bar
    )
