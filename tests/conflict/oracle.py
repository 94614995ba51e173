"""The rule page read again from scratch, by brute force, with none of the product's code."""

from fractions import Fraction
from functools import cache

DEGREES = {
    "black-crusade": lambda target, roll: max(1, 1 + (target - roll) // 10),
    "rogue-trader": lambda target, roll: max(0, (target - roll) // 10),
    "dark-heresy-2": lambda target, roll: max(1, 1 + target // 10 - roll // 10),
}


def verdict(skills, bids, rolls, edition="black-crusade"):
    """0 if the first side wins, 1 if the second does, 2 if both fail, None to roll again."""
    targets = [skill + min(bid, 60) for skill, bid in zip(skills, bids, strict=True)]
    passes = [
        roll == 1 or (roll <= target and roll != 100) for roll, target in zip(rolls, targets, strict=True)
    ]
    if passes != [True, True]:
        return passes.index(True) if any(passes) else 2
    for one, other in (map(DEGREES[edition], targets, rolls), bids, rolls[::-1]):
        if one != other:
            return 0 if one > other else 1
    return None


@cache
def round_counts(skills, bids, edition="black-crusade"):
    verdicts = [verdict(skills, bids, (x, y), edition) for x in range(1, 101) for y in range(1, 101)]
    return [verdicts.count(which) for which in range(3)]


def round_chances(skills, bids, edition="black-crusade"):
    counts = round_counts(skills, bids, edition)
    return [Fraction(count, sum(counts)) for count in counts]


def following(a, b, i, j):
    """The Forces after each verdict."""
    return (a, max(b - i - j, 0)), (max(a - i - j, 0), b), (a - i, b - j)


def chain(dice, bids):
    """One round of a battle at steady bids, for icepool. `dice` gives the verdicts' die for two bids."""

    def step(a, b):
        if not (a and b):
            return a, b
        i, j = min(bids[0], a), min(bids[1], b)
        return dice(i, j).map(dict(enumerate(following(a, b, i, j))))

    return step


def outcomes(ended):
    """Win, loss and draw, from icepool's die of the final Forces."""
    alive = ended.map(lambda a, b: (a > 0, b > 0), star=True)
    return [alive.probability(pair) for pair in ((True, False), (False, True), (False, False))]
