"""Choosing a number of things whose sizes add up to a budget. Knows no game.

Rolling comes first, for variety: each is drawn by weight, and then one is swapped to close the gap. Only
where that keeps missing is every combination searched, so that a force which exists is found.
"""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from random import Random
from typing import Generic, TypeVar

from warchest.base.exact import Number
from warchest.base.memo import cached_property

Item = TypeVar("Item")
SizeInSlot = Callable[[Number], Number]  # what a size comes to in this seat; never less for a greater size

_ROLLS = 30
_DRAWS = 12
_SPREAD = 0.4  # of a unit's size about its share of what is left, in natural logarithms
_MAKEWEIGHT = 3  # times smaller than the mean
_SEARCH_STEPS = 150_000
_SEARCH_SEATS = 200


@dataclass(frozen=True, slots=True)
class Candidate(Generic[Item]):
    """Each of its `groups` may have a quota. Two groups are apart, or one lies within the other."""

    item: Item
    size: Number
    weight: float
    groups: tuple[str, ...] = ()


class Menu(Generic[Item]):
    def __init__(self, choices: Iterable[Candidate[Item]]) -> None:
        self.choices = sorted(choices, key=lambda choice: choice.size)
        self.sizes = [choice.size for choice in self.choices]
        self._edges = [0.0, *accumulate(choice.weight for choice in self.choices)]

    def draw(self, chance: Random, start: int = 0, stop: int | None = None) -> Candidate[Item]:
        stop = len(self.choices) if stop is None else stop
        point = self._edges[start] + chance.random() * (self._edges[stop] - self._edges[start])
        return self.choices[bisect_right(self._edges, point, start + 1, stop) - 1]

    @cached_property
    def mean(self) -> float:
        return sum(choice.size * choice.weight for choice in self.choices) / self._edges[-1]

    @cached_property
    def grain(self) -> int:
        """Every sum of sizes is a multiple of this; 0 where some size is not whole."""
        are_whole = all(size.denominator == 1 for size in self.sizes)
        return math.gcd(*map(int, self.sizes)) if are_whole else 0


@dataclass(frozen=True)
class Goal:
    """Any total within `slack` of the budget will do. Under a `ceiling`, none may pass it."""

    budget: Number
    slack: Number
    ceiling: bool

    def miss(self, total: Number) -> Number | float:
        return (
            math.inf
            if self.ceiling and total > self.budget
            else max(self.budget - total, total - self.budget)
        )

    def most(self, miss: Number | float) -> Number | float:
        return self.budget if self.ceiling else self.budget + miss


def fit(
    menu: Menu[Item], seats: Sequence[SizeInSlot], quotas: Mapping[str, int], goal: Goal, chance: Random
) -> list[Candidate[Item]] | None:
    """A choice for each seat, the largest first: within the goal's slack, or else the nearest there is.

    The seats that multiply most come first. None where the seats cannot be filled under the ceiling.
    """
    return _Fitting(menu, seats, quotas, goal, chance).run()


def _largest_first(picks: Iterable[Candidate[Item]]) -> list[Candidate[Item]]:
    return sorted(picks, key=lambda pick: pick.size, reverse=True)


def _has_a_makeweight(picks: Sequence[Candidate[Item]]) -> bool:
    """No one wants a jet ski in a lance because it happened to fit. A battalion can carry a few."""
    sizes = sorted(pick.size for pick in picks)
    return sizes[len(sizes) // 20] * len(sizes) * _MAKEWEIGHT < sum(sizes)


class _Room:
    """What is left of the quotas."""

    def __init__(self, quotas: Mapping[str, int], used: Mapping[str, int] | None = None) -> None:
        self.quotas, self.used = quotas, Counter(used)

    def allows(self, choice: Candidate[Item]) -> bool:
        return all(self.used[group] < self.quotas[group] for group in choice.groups if group in self.quotas)

    def take(self, choice: Candidate[Item], times: int = 1) -> None:
        for group in choice.groups:
            if group in self.quotas:
                self.used[group] += times

    def first(self, count: int, choices: Iterable[Candidate[Item]]) -> list[Candidate[Item]]:
        """Greedily, and without taking them. As groups nest, these are the extremes, seat for seat."""
        room, picks = _Room(self.quotas, self.used), list[Candidate[Item]]()
        for choice in choices:
            while len(picks) < count and room.allows(choice):
                room.take(choice)
                picks.append(choice)
            if len(picks) == count:
                break
        return picks


@dataclass
class _Fitting(Generic[Item]):
    menu: Menu[Item]
    seats: Sequence[SizeInSlot]
    quotas: Mapping[str, int]
    goal: Goal
    chance: Random

    def total(self, sizes: Iterable[Number], first_seat: int = 0) -> Number:
        largest_first = sorted(sizes, reverse=True)
        return sum(seat(size) for seat, size in zip(self.seats[first_seat:], largest_first, strict=False))

    def miss(self, picks: Sequence[Candidate[Item]]) -> Number | float:
        return self.goal.miss(self.total(pick.size for pick in picks))

    def run(self) -> list[Candidate[Item]] | None:
        count, room = len(self.seats), _Room(self.quotas)
        least, most = room.first(count, self.menu.choices), room.first(count, reversed(self.menu.choices))
        if min(len(least), len(most)) < count or self.miss(least) == math.inf:
            return None
        best = min(least, most, key=self.miss)
        low, high = (self.total(pick.size for pick in picks) for picks in (least, most))
        if not low - self.goal.slack <= self.goal.budget <= high + self.goal.slack:
            return self._varied(best)
        aim = float(self.goal.budget * sum(pick.size for pick in most) / high) if high else 0.0
        for _ in range(_ROLLS):
            if not (picks := self._rolled(aim)):
                continue
            if total := self.total(pick.size for pick in picks):
                aim *= self.goal.budget / total  # learns what the seats do to a spread of sizes
            picks = self._closed(picks)
            if self.miss(picks) <= self.goal.slack and not _has_a_makeweight(picks):
                return _largest_first(picks)
            best = min(picks, best, key=lambda it: max(self.miss(it), self.goal.slack))
        return self._varied(_Search(self, best).run() if count <= _SEARCH_SEATS else best)

    def _draw(self, room: _Room, start: int = 0, stop: int | None = None) -> Candidate[Item] | None:
        for _ in range(_DRAWS):
            if room.allows(choice := self.menu.draw(self.chance, start, stop)):
                return choice
        allowed = Menu(filter(room.allows, self.menu.choices[start:stop]))
        return allowed.draw(self.chance) if allowed.choices else None

    def _rolled(self, left: float) -> list[Candidate[Item]]:
        """Sizes far from a seat's share of what is left are mostly rolled again. Empty at a dead end."""
        room, picks = _Room(self.quotas), list[Candidate[Item]]()
        for waiting in range(len(self.seats), 0, -1):
            share, drawn = max(left / waiting, self.menu.sizes[0]), []
            for _ in range(_DRAWS):
                if (choice := self._draw(room)) is None:
                    return []
                liking = math.exp(-((math.log(choice.size / share) / _SPREAD) ** 2) / 2)
                if self.chance.random() < liking:
                    break
                drawn.append((liking, choice))
            else:
                _, choice = max(drawn, key=lambda pair: pair[0])
            room.take(choice)
            picks.append(choice)
            left -= choice.size
        return picks

    def _closed(self, picks: list[Candidate[Item]]) -> list[Candidate[Item]]:
        """Swap one at a time, the last rolled first, for one that meets the goal or comes nearer."""
        room, goal, sizes = _Room(self.quotas), self.goal, self.menu.sizes
        for pick in picks:
            room.take(pick)
        for _ in range(min(len(picks), _DRAWS)):
            if self.miss(picks) <= goal.slack:
                break
            old = picks.pop()
            room.take(old, -1)
            total_with = partial(self._total_with, [pick.size for pick in picks])
            start = bisect_left(sizes, goal.budget - goal.slack, key=total_with)
            stop = bisect_right(sizes, goal.most(goal.slack), key=total_with)
            if start < stop:
                new = self._draw(room, start, stop)
            else:
                new = self._draw(room, max(stop - _DRAWS, 0), max(stop, 1))
            kept = min(new or old, old, key=lambda choice: goal.miss(total_with(choice.size)))
            room.take(kept)
            picks.insert(0, kept)
        return picks

    def _total_with(self, others: list[Number], size: Number) -> Number:
        return self.total([*others, size])

    def _varied(self, picks: list[Candidate[Item]]) -> list[Candidate[Item]]:
        """Each drawn again among those of its own size, since a search always finds the same."""
        room, varied = _Room(self.quotas), []
        for pick in picks:
            room.take(pick)
        for pick in picks:
            room.take(pick, -1)
            same = bisect_left(self.menu.sizes, pick.size), bisect_right(self.menu.sizes, pick.size)
            varied.append(self._draw(room, *same) or pick)
            room.take(varied[-1])
        return _largest_first(varied)


class _Search(Generic[Item]):
    """Branch and bound over every combination, each tried once, with its largest choice first."""

    def __init__(self, fitting: _Fitting[Item], best: list[Candidate[Item]]) -> None:
        self.fitting, self.goal, self.room = fitting, fitting.goal, _Room(fitting.quotas)
        self.best, self.miss = best, fitting.miss(best)
        distinct = {
            (it.size, *filter(fitting.quotas.__contains__, it.groups)): it for it in fitting.menu.choices
        }
        self.choices = list(distinct.values())
        self.lowest = {group: at for at, it in reversed(list(enumerate(self.choices))) for group in it.groups}
        self.seen: set[object] = set()
        self.steps = _SEARCH_STEPS

    def run(self) -> list[Candidate[Item]]:
        self._extend([], len(self.choices) - 1, 0)
        return self.best

    def _extend(self, picks: list[Candidate[Item]], top: int, total: Number) -> None:
        seat, waiting = len(picks), len(self.fitting.seats) - len(picks)
        if not waiting:
            if self.goal.miss(total) < self.miss:
                self.best, self.miss = picks, self.goal.miss(total)
            return
        used = frozenset((group, n) for group, n in self.room.used.items() if n and self.lowest[group] <= top)
        if (state := (seat, top, total, used)) in self.seen:
            return
        self.seen.add(state)
        scale, floor = self.fitting.seats[seat], self._sum(self.choices[:1] * (waiting - 1), seat + 1)
        spare = self.goal.most(self.miss) - total - floor
        for at in reversed(
            range(bisect_right(self.choices, spare, hi=top + 1, key=lambda it: scale(it.size)))
        ):
            if self.miss <= self.goal.slack or self.steps <= 0:
                return
            if not self.room.allows(choice := self.choices[at]):
                continue
            self.steps -= 1
            most = self.room.first(waiting, map(self.choices.__getitem__, range(at, -1, -1)))
            if len(most) < waiting or total + self._sum(most, seat) <= self.goal.budget - self.miss:
                return
            self.room.take(choice)
            least = self.room.first(waiting - 1, map(self.choices.__getitem__, range(at + 1)))
            if total + self._sum([choice, *least], seat) <= self.goal.most(self.miss):
                self._extend([*picks, choice], at, total + scale(choice.size))
            self.room.take(choice, -1)

    def _sum(self, picks: Iterable[Candidate[Item]], first_seat: int) -> Number:
        return self.fitting.total((pick.size for pick in picks), first_seat)
