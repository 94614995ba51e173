"""How many troopers a unit has and how they move, where its table does not say."""

import re

from warchest.base.exact import Number

# The usual sizes, by words in the name. The first that fits decides.
_INFANTRY = {"clan.*squad": 5, "squad": 7, "jump.*point": 20, "point": 25, "jump": 21, "": 28}
_MOTIONS = {"foot": "Leg", "jump": "Jump", "motorized": "Motorized"}
_LARGEST_PLATOON = 30


def suits(name: str, tons: Number | None) -> int:
    """MegaMek puts the size in the name, and counts each suit as a ton."""
    named = re.search(r"\(Sqd ?([1-9])\)", name, re.IGNORECASE)
    return int(named[1]) if named else max(round(tons or 1), 1)


def likely_troopers(name: str, tons: Number | None) -> int:
    if "mechanized" in name.casefold() and tons and 1 <= tons <= _LARGEST_PLATOON:
        return round(tons)  # each counts as a ton
    return next(size for pattern, size in _INFANTRY.items() if re.search(pattern, name.casefold()))


def likely_motion(name: str) -> str | None:
    return next((motion for word, motion in _MOTIONS.items() if word in name.casefold().split()), None)
