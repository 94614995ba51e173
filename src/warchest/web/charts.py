"""The geometry of charts, in percentages, so that one drawing fits a phone, a laptop and paper."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

Value = int | float | Fraction


class Series(NamedTuple):
    """`low` and `high` draw a band round the line, and `core` a narrower pair within it, as in a fan."""

    name: str
    values: Sequence[Value]
    low: Sequence[Value] = ()
    high: Sequence[Value] = ()
    core: tuple[Sequence[Value], Sequence[Value]] | None = None


@dataclass(frozen=True)
class Scale:
    """Round figures that span the values, and usually zero."""

    ticks: tuple[Fraction, ...]

    @classmethod
    def over(cls, values: Sequence[Value], steps: int = 4, *, with_zero: bool = True) -> "Scale":
        spanned = (0, *values) if with_zero else values
        low, high = Fraction(min(spanned)), Fraction(max(spanned))
        rough = (high - low or steps) / Fraction(steps)
        power = Fraction(10) ** math.floor(math.log10(rough))
        step = next(power * times for times in (1, 2, 5, 10) if power * times >= rough)
        first = math.floor(low / step)
        return cls(tuple(step * tick for tick in range(first, max(math.ceil(high / step), first + 1) + 1)))

    def y(self, value: Value) -> float:
        low, high = float(self.ticks[0]), float(self.ticks[-1])
        return round(100 * (high - float(value)) / (high - low), 2)


@dataclass(frozen=True)
class Plot:
    series: Sequence[Series]
    scale: Scale
    count: int

    def x(self, index: int) -> float:
        return round(100 * index / (self.count - 1), 2) if self.count > 1 else 50

    def points(self, values: Sequence[Value]) -> list[str]:
        return [f"{self.x(index)},{self.scale.y(value)}" for index, value in enumerate(values)]

    def band(self, series: Series) -> list[str]:
        """Between `low` and `high`; or, under a chart's only line, down to zero."""
        if series.low:
            return self.between(series.low, series.high)
        if len(self.series) > 1:
            return []
        return self.between([0] * len(series.values), series.values)

    def between(self, low: Sequence[Value], high: Sequence[Value]) -> list[str]:
        return self.points(high) + self.points(low)[::-1]


def plot(series: Sequence[Series]) -> Plot:
    values = [value for one in series for value in (*one.values, *one.low, *one.high)]
    return Plot(series, Scale.over(values), max((len(one.values) for one in series), default=0))


def share(value: Value, whole: Value) -> float:
    """As a percentage of a bar's length, kept within the bar."""
    return round(min(max(100 * float(value) / float(whole), 0), 100), 2) if whole else 0
