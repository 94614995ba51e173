"""Swiss pairs: from the top, each with the nearest below that it has not met, repeating as few as can be.

Going back a pair at a time is exponential where repeats cannot be avoided. The same pairs are the cheapest
perfect matching, once each consideration is made to outweigh all those after it.
"""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import TypeVar

Player = TypeVar("Player")
TimesMet = Callable[[Player, Player], int | None]  # None for two that may not be paired


def swiss_pairs(ranked: Sequence[Player], met: TimesMet[Player]) -> list[tuple[Player, Player]]:
    """`ranked` is from the top, and must be capable of being paired off."""
    pairs, going_back = _nearest_first(ranked, met), 1
    while going_back < len(pairs) and any(met(*pair) != 0 for pair in pairs):
        going_back *= 2  # the trouble is nearly always at the foot, where a matching is small and quick
        kept = pairs[:-going_back]
        if all(met(*pair) == 0 for pair in kept):
            paired = {player for pair in kept for player in pair}
            pairs = kept + _cheapest([it for it in ranked if it not in paired], met)
    return pairs


def _nearest_first(ranked: Sequence[Player], met: TimesMet[Player]) -> list[tuple[Player, Player]]:
    left, pairs = list(ranked), []
    while left:
        top = left.pop(0)
        pairs.append((top, left.pop(next((at for at, it in enumerate(left) if met(top, it) == 0), 0))))
    return pairs


def _cheapest(ranked: Sequence[Player], met: TimesMet[Player]) -> list[tuple[Player, Player]]:
    """Fewest forbidden pairs, then repeats, then past meetings; then the best for each from the top down."""
    import networkx

    size = len(ranked)
    times = {(high, low): met(ranked[high], ranked[low]) for high, low in combinations(range(size), 2)}
    base = size * (1 + max(it or 0 for it in times.values()))  # above the sum of any one consideration
    graph = networkx.Graph()
    for (high, low), count in times.items():
        considerations = count is None, bool(count), count or 0
        cost = sum(it * base ** (size + 2 - at) for at, it in enumerate(considerations))
        graph.add_edge(high, low, weight=cost + ((count or 0) * size + low) * base ** (size - 1 - high))
    matching = sorted(sorted(pair) for pair in networkx.min_weight_matching(graph))
    return [(ranked[high], ranked[low]) for high, low in matching]
