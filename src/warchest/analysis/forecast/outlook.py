"""What the futures come to, with the sampling error of each figure."""

import math
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from warchest.analysis.forecast.assumptions import POLICY
from warchest.analysis.forecast.draws import Flags, Ints
from warchest.analysis.forecast.record import Assumption
from warchest.analysis.forecast.sampling import Spread, Z, in_points, share_error, spread_of, warning_of
from warchest.analysis.forecast.simulation import Endings
from warchest.base.exact import counted
from warchest.systems.chaos.rules import ChaosRules

RISKS = ("debt", "forced_sale", "refit", "retired")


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
    def name(self) -> str:
        return self.track

    @property
    def wp(self) -> Spread:
        return self.wp_fan[-1]

    @property
    def worth(self) -> Spread:
        return self.worth_fan[-1]

    @property
    def warning(self) -> str:
        """Empty unless the risk is high."""
        high = warning_of({risk: getattr(self, risk) for risk in RISKS})
        return high and f"{high} within {counted(len(self.wp_fan) - 1, 'track')}"

    @property
    def title(self) -> str:
        return f"{self.track}, looking {counted(len(self.wp_fan) - 1, 'track')} ahead"

    def figures(self) -> dict[str, str]:
        """In words, by their labels."""
        risks = {"Debt": "debt", "Forced sales": "forced_sale", "Refit": "refit", "Retirement": "retired"}
        return {label: f"{getattr(self, key):.1%} {self.margin(key)}" for label, key in risks.items()} | {
            "Warchest in WP (10% / 50% / 90%)": self.wp.told,
            "Worth in WP (10% / 50% / 90%)": self.worth.told,
            "Skill steps a pilot": f"{self.skill_steps:.2f} {self.margin('skill_steps')}",
            "Tracks played": f"{self.tracks_played:.1f}",
        }

    def margin(self, key: str) -> str:
        """A figure's error, rounded up so that it never reads as none. A chance's is in points."""
        if key in RISKS:
            return in_points(self.error[key])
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
    share = float(happened.mean())
    return _Estimate(share, share_error(share, len(happened)))


def _mean(counts: Ints, among: int = 1) -> _Estimate:
    return _Estimate(float(counts.mean()) / among, Z * float(counts.std()) / among / math.sqrt(len(counts)))


def time_left_out(rules: ChaosRules) -> tuple[str, ...]:
    note = "The forecast leaves out the days that repairs and healing take: whatever is paid for is ready."
    return (note,) if rules.time.repairs_take_time else ()
