"""The search, against brute force."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement
from random import Random

from warchest.opfor.fitting import Candidate, Goal, Menu, fit


def problem(seed):
    """A few sizes, with figures of each chassis in short supply, within two kinds that may be too."""
    chance = Random(seed)
    unit = chance.choice([1, 5, Fraction(1, 2), 1009])
    chassis = [chance.randrange(6) for _ in range(chance.randint(1, 9))]
    choices = [
        Candidate(n, unit * chance.randint(2, 60), 1, (f"chassis {it}", f"kind {it % 2}"))
        for n, it in enumerate(chassis)
    ]
    count = chance.randint(1, 5)
    quotas = {f"chassis {it}": chance.randint(0, 3) for it in chassis if chance.random() < 0.6}
    quotas |= {f"kind {it}": chance.randint(1, count) for it in (0, 1) if chance.random() < 0.4}
    factors = sorted((chance.choice([100, 100, 132, 168, 86]) for _ in range(count)), reverse=True)
    seats = [lambda size, factor=factor: (size * factor + 50) // 100 for factor in factors]
    return choices, seats, quotas, Goal(unit * chance.randint(5, 70 * count), 0, chance.random() < 0.7)


def total(picks, seats):
    return sum(
        seat(size) for seat, size in zip(seats, sorted((it.size for it in picks), reverse=True), strict=True)
    )


def is_allowed(picks, quotas):
    used = Counter(group for pick in picks for group in pick.groups)
    return all(used[group] <= most for group, most in quotas.items())


def test_with_no_slack_it_finds_the_very_nearest():
    for seed in range(250):
        choices, seats, quotas, goal = problem(seed)
        forces = combinations_with_replacement(choices, len(seats))
        totals = [total(force, seats) for force in forces if is_allowed(force, quotas)]
        misses = [abs(it - goal.budget) for it in totals if it <= goal.budget or not goal.ceiling]
        picks = fit(Menu(choices), seats, quotas, goal, Random(seed))
        if not misses:
            assert picks is None, seed
            continue
        assert is_allowed(picks, quotas), seed
        assert abs(total(picks, seats) - goal.budget) == min(misses), seed
        assert total(picks, seats) <= goal.budget or not goal.ceiling, seed
