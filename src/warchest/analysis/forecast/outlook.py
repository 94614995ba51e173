"""What the futures come to, with the sampling error of each figure."""

import math
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

import numpy as np

from warchest.analysis.forecast.assumptions import POLICY
from warchest.analysis.forecast.draws import Flags, Ints
from warchest.analysis.forecast.record import Assumption
from warchest.analysis.forecast.simulation import Endings
from warchest.base.exact import counted

Z = 1.96  # every margin is half of a 95% interval
_WARNED_FROM = {"debt": ("debt", 0.4), "forced_sale": ("forced sales", 0.2), "retired": ("retirement", 0.1)}
RISKS = ("debt", "forced_sale", "refit", "retired")


@dataclass(frozen=True)
class Spread:
    """Percentiles in WP, and the widest of their margins."""

    p10: int
    p25: int
    p50: int
    p75: int
    p90: int
    error: int


@dataclass(frozen=True)
class Outlook:
    """Where one choice of track leads. The fans hold a spread for now, and one for after each track."""

    track: str
    debt: float
    forced_sale: float
    refit: float
    retired: float
    skill_steps: float  # bought for each billet that has or needs a pilot
    tracks_played: float
    error: dict[str, float]
    wp_fan: tuple[Spread, ...]
    worth_fan: tuple[Spread, ...]
    chances: dict[str, float]  # the assumptions, against this track's opposition
    note: str = ""

    @property
    def wp(self) -> Spread:
        return self.wp_fan[-1]

    @property
    def worth(self) -> Spread:
        return self.worth_fan[-1]

    @property
    def warning(self) -> str:
        """Empty unless the risk is high."""
        high = ", ".join(
            f"{chance if chance == 1 else min(chance, 0.99):.0%} chance of {what}"
            for key, (what, bar) in _WARNED_FROM.items()
            if (chance := getattr(self, key)) >= bar
        )
        return high and f"{high} within {counted(len(self.wp_fan) - 1, 'track')}"

    def margin(self, key: str) -> str:
        """A figure's error, rounded up so that it never reads as none. A chance's is in points."""
        if key in RISKS:
            return f"± {math.ceil(round(1000 * self.error[key], 1)) / 10:.1f}"
        return f"± {math.ceil(round(100 * self.error[key], 2)) / 100:.2f}"

    def as_data(self) -> dict[str, Any]:
        fans = {key: [asdict(spread) for spread in getattr(self, key)] for key in ("wp_fan", "worth_fan")}
        return (
            vars(self) | fans | {"wp": asdict(self.wp), "worth": asdict(self.worth), "warning": self.warning}
        )


@dataclass(frozen=True)
class Forecast:
    """An outlook for each open track. `compared` is the same under another pack, on the same draws."""

    force: str
    rules: str
    tracks: int
    runs: int
    seed: str
    choices: tuple[Outlook, ...]
    assumptions: tuple[Assumption, ...]
    notes: tuple[str, ...] = ()
    compared: "Forecast | None" = None
    policy: tuple[str, ...] = POLICY

    def as_data(self) -> dict[str, Any]:
        return vars(self) | {
            "choices": [choice.as_data() for choice in self.choices],
            "assumptions": [assumption._asdict() for assumption in self.assumptions],
            "notes": list(self.notes),
            "compared": self.compared and self.compared.as_data(),
            "policy": list(self.policy),
        }


class _Estimate(NamedTuple):
    value: float
    error: float


def outlook_of(track: str, endings: Endings, pilots: int, chances: dict[str, float], note: str) -> Outlook:
    figures = {risk: _share(getattr(endings, risk)) for risk in RISKS} | {
        "skill_steps": _mean(endings.skill_steps, max(pilots, 1)),
        "tracks_played": _mean(endings.played),
    }
    return Outlook(
        track=track,
        error={key: round(figure.error, 4) for key, figure in figures.items()},
        wp_fan=tuple(map(spread_of, endings.wp)),
        worth_fan=tuple(map(spread_of, endings.worth)),
        chances={key: round(chance, 4) for key, chance in chances.items()},
        note=note,
        **{key: round(figure.value, 6) for key, figure in figures.items()},
    )


def _share(happened: Flags) -> _Estimate:
    """With the far end of Wilson's interval, which still leaves room for what was never seen."""
    runs, share = len(happened), float(happened.mean())
    centre = (share + Z**2 / (2 * runs)) / (1 + Z**2 / runs)
    reach = Z * math.sqrt(share * (1 - share) / runs + (Z / (2 * runs)) ** 2) / (1 + Z**2 / runs)
    return _Estimate(share, abs(centre - share) + reach)


def _mean(counts: Ints, among: int = 1) -> _Estimate:
    return _Estimate(float(counts.mean()) / among, Z * float(counts.std()) / among / math.sqrt(len(counts)))


def spread_of(amounts: Ints) -> Spread:
    """A percentile's margin is how far the sorted amounts move within the margin of its rank."""
    ordered, shares = np.sort(amounts), np.array([0.1, 0.25, 0.5, 0.75, 0.9])
    reach = Z * np.sqrt(shares * (1 - shares) / len(ordered))
    low, middle, high = (
        ordered.take((ranks * len(ordered)).astype(np.intp), mode="clip")
        for ranks in (shares - reach, shares, shares + reach)
    )
    return Spread(*np.append(middle, np.maximum(middle - low, high - middle).max()).tolist())
