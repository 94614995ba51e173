"""The story arc laid out as a map that reads downwards, narrow enough for a phone."""

import textwrap
from collections import Counter
from collections.abc import Mapping
from heapq import heappop, heappush
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from warchest.systems.chaos.arc import leads_to
from warchest.systems.chaos.tracks import Track

ABREAST, LEAST_WIDTH = 3, 330
BOX_WIDTH, BOX_HEIGHT = 112, 62
LANE_WIDTH = 4  # of a road that passes between the boxes of a row
GAP, ROW_HEIGHT = 10, 108
NAME_WIDTH, NAME_LINES = 14, 2
LONGEST_ROAD = 5  # in rows. Each takes a lane in every row that it passes, so long ones swamp the map

Road = tuple[str, str]
Stop = str | Road  # what holds a place in a row: a track, or a road on its way past


class Box(NamedTuple):
    """`x` is its middle and `y` its top. `far` names where its roads that are too long to draw lead."""

    track: str
    x: float
    y: int
    name: list[str]
    far: list[str]


class Route(NamedTuple):
    source: str
    target: str
    points: list[tuple[float, int]]

    @property
    def leads_back(self) -> bool:
        return self.points[0][1] > self.points[-1][1]

    @property
    def path(self) -> str:
        """As SVG: it leaves and meets every row upright."""
        bends = (
            f"C{x:g} {(y + to_y) / 2:g} {to_x:g} {(y + to_y) / 2:g} {to_x:g} {to_y}"
            for (x, y), (to_x, to_y) in pairwise(self.points)
        )
        return "M{:g} {}".format(*self.points[0]) + "".join(bends)


class TrackMap(NamedTuple):
    width: int
    height: int
    boxes: list[Box]
    routes: list[Route]


def lay_out(tracks: Mapping[str, Track]) -> TrackMap:
    onward = leads_to(tracks)
    every_road = [(id_, to) for id_, targets in onward.items() for to in targets]
    row_of = _rows(_story_order(tracks, onward), every_road)
    roads, far = list[Road](), {id_: list[str]() for id_ in tracks}
    for source, target in every_road:
        if abs(row_of[source] - row_of[target]) > LONGEST_ROAD:
            far[source].append(tracks[target].name)
        else:
            roads.append((source, target))
    rows = _arranged(row_of, roads)
    width = max([LEAST_WIDTH, *(sum(_width(stop) + GAP for stop in row) + GAP for row in rows)])
    places = [_spread(row, width) for row in rows]
    boxes = [
        Box(id_, places[row][id_], _top(row), _wrapped(tracks[id_].name), far[id_])
        for id_, row in row_of.items()
    ]
    routes = [_route(road, row_of, places) for road in roads]
    return TrackMap(width, _top(max(len(rows) - 1, 0)) + BOX_HEIGHT + GAP, boxes, routes)


def _story_order(tracks: Mapping[str, Track], onward: Mapping[str, list[str]]) -> list[str]:
    """Each track after those that lead to it. A loop is entered at its first written track."""
    ready, reached, unreached = range(3)
    place = {id_: at for at, id_ in enumerate(tracks)}
    waiting = Counter(to for targets in onward.values() for to in targets)
    queue = sorted(
        (unreached if waiting[id_] and not it.start else ready, place[id_], id_) for id_, it in tracks.items()
    )
    order: dict[str, None] = {}
    while queue:
        if (id_ := heappop(queue)[-1]) not in order:
            order[id_] = None
            for to in onward[id_]:
                waiting[to] -= 1
                heappush(queue, (reached if waiting[to] else ready, place[to], to))
    return list(order)


def _rows(order: list[str], roads: list[Road]) -> dict[str, int]:
    neighbours: dict[str, list[str]] = {id_: [] for id_ in order}
    for source, target in roads:
        neighbours[source].append(target)
        neighbours[target].append(source)
    row_of: dict[str, int] = {}
    abreast = Counter[int]()
    for id_ in order:
        row = 1 + max((row_of[other] for other in neighbours[id_] if other in row_of), default=-1)
        while abreast[row] >= ABREAST:
            row += 1
        row_of[id_] = row
        abreast[row] += 1
    return row_of


def _stops(road: Road, row_of: Mapping[str, int]) -> list[tuple[int, Stop]]:
    """From its upper end to its lower."""
    upper, lower = sorted(road, key=row_of.__getitem__)
    between: list[tuple[int, Stop]] = [(row, road) for row in range(row_of[upper] + 1, row_of[lower])]
    return [(row_of[upper], upper), *between, (row_of[lower], lower)]


def _arranged(row_of: Mapping[str, int], roads: list[Road]) -> list[list[Stop]]:
    """Each row is sorted by where its roads come from, so that few cross."""
    sources: list[dict[Stop, list[Stop]]] = [{} for _ in range(max(row_of.values(), default=-1) + 1)]
    for id_, row in row_of.items():
        sources[row][id_] = []
    for road in roads:
        for (_, above), (row, stop) in pairwise(_stops(road, row_of)):
            sources[row].setdefault(stop, []).append(above)
    rows: list[list[Stop]] = []
    for stops in sources:
        place = {stop: index for index, stop in enumerate(rows[-1] if rows else ())}
        pull = {stop: fmean([place[s] for s in above] or [len(place)]) for stop, above in stops.items()}
        rows.append(sorted(stops, key=pull.__getitem__))
    return rows


def _spread(row: list[Stop], width: int) -> dict[Stop, float]:
    gap = (width - sum(map(_width, row))) / (len(row) + 1)
    places, left = {}, gap
    for stop in row:
        places[stop] = round(left + _width(stop) / 2, 1)
        left += _width(stop) + gap
    return places


def _route(road: Road, row_of: Mapping[str, int], places: list[dict[Stop, float]]) -> Route:
    ends = (
        (places[row][stop], _top(row) + down)
        for row, stop in _stops(road, row_of)
        for down in (0, BOX_HEIGHT)
    )
    points = list(ends)[1:-1]
    return Route(*road, points if row_of[road[0]] < row_of[road[1]] else points[::-1])


def _width(stop: Stop) -> int:
    return BOX_WIDTH if isinstance(stop, str) else LANE_WIDTH


def _top(row: int) -> int:
    return GAP + row * ROW_HEIGHT


def _wrapped(name: str) -> list[str]:
    return textwrap.wrap(name, NAME_WIDTH, max_lines=NAME_LINES, placeholder="…")
