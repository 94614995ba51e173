"""The picture of every bid against every bid, as a few SVG paths however many bids there are."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

STEPS = 10  # shades between an even chance and a certainty


class Shade(NamedTuple):
    favours_rows: bool
    strength: float
    path: str


def shades(chances: Sequence[Sequence[float]]) -> list[Shade]:
    """A unit square for each pair of bids, with the lowest bids at the bottom left."""
    runs: dict[int, list[str]] = defaultdict(list)
    for y, row in enumerate(reversed(chances)):
        x = 0
        for step, cells in groupby(round((2 * chance - 1) * STEPS) for chance in row):
            width = len(list(cells))
            runs[step].append(f"M{x} {y}h{width}v1H{x}z")
            x += width
    return [Shade(step > 0, abs(step) / STEPS, "".join(paths)) for step, paths in runs.items()]
