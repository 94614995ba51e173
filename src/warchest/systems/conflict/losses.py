"""What a round costs. The odds are counted with the same stakes."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, TypeVar

Verdict = Literal["won", "lost", "both failed"]
Bid = TypeVar("Bid", int, Any)  # or an array of bids


class Stakes(NamedTuple):
    """How many of its own bid a side forfeits, and how many of the enemy's it takes as damage."""

    forfeit: int
    damage: int

    def cost(self, own_bid: Bid, enemy_bid: Bid) -> Bid:
        return self.forfeit * own_bid + self.damage * enemy_bid


STAKES: dict[Verdict, Stakes] = {"won": Stakes(0, 0), "lost": Stakes(1, 1), "both failed": Stakes(1, 0)}


def apportioned(amount: int, weights: Mapping[str, int]) -> dict[str, int]:
    """Divide an amount into whole shares, none above its weight: largest remainders first, then in order."""
    total = sum(weights.values())
    if amount >= total:
        return dict(weights)
    shares = {key: amount * weight // total for key, weight in weights.items()}
    by_remainder = sorted(weights, key=lambda key: -(amount * weights[key] % total))
    for key in by_remainder[: amount - sum(shares.values())]:
        shares[key] += 1
    return shares


def losses(pools: Mapping[str, int], forfeits: Mapping[str, int], damage: int) -> dict[str, int]:
    """What each pool loses: its own bid, then a share of the damage in proportion to what it has left."""
    left = {pool: max(forces - forfeits.get(pool, 0), 0) for pool, forces in pools.items()}
    shares = apportioned(damage, left)
    return {pool: forces - left[pool] + shares[pool] for pool, forces in pools.items()}
