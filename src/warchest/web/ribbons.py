"""An honour's ribbon, which its name alone decides, so that a house rule's honour has one too."""

from hashlib import sha256
from random import Random
from typing import NamedTuple

from warchest.base.names import folded

WIDTH = 48
_DARK = ("#8e1b1b", "#1c3f78", "#1f5c36", "#4b2a73", "#262626", "#0f5f68")
_BRIGHT = ("#e8b631", "#f1ede0", "#d9661f", "#8fb8dc")


class Stripe(NamedTuple):
    """Each is centred, and lies over the wider ones before it."""

    left: int
    width: int
    colour: str


def stripes(name: str) -> list[Stripe]:
    chance = Random(sha256(folded(name).encode()).digest())
    edges = sorted(chance.sample(range(3, WIDTH // 2 - 1, 3), chance.randint(2, 4)))
    colours = (chance.choice(_BRIGHT if at % 2 else _DARK) for at in range(len(edges) + 1))
    return [Stripe(left, WIDTH - 2 * left, colour) for left, colour in zip((0, *edges), colours, strict=True)]
