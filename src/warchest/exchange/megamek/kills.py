"""Pairing a record's kill rows with its units. A row has a display name, which is no id."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from warchest.exchange.megamek.entities import Entity, Kill, is_on_foot

_OWNER = r"(?: #([0-9]{1,4}))?(?: \(.*\))?"


class Pairing(NamedTuple):
    kill: Kill
    victim: int | None  # among the suspects; None where the file does not list it
    sure: bool = True  # false where a like wreck has no row, so that either may be an ally's


def design_in(kill: Kill, names: Collection[str] = ()) -> tuple[str, int]:
    """The design and the number of `Dragon DRG-1N #2 (Owner)`. Designs' names and players' hold brackets."""
    text = kill.killed
    ends = [match.start() for match in re.finditer(r" [#(]", text)]
    for end in reversed([*ends, len(text)]):
        if text[:end] in names and (match := re.fullmatch(_OWNER, text[end:])):
            return text[:end], int(match[1] or 1)
    bare = re.sub(r"( #[0-9]+)?( \([^()]*\))?$", "", text)
    return bare, 1


def pair(
    kills: Sequence[Kill], suspects: Sequence[Entity], wrecks: Collection[int], known: Collection[int] = ()
) -> list[Pairing]:
    """`suspects` may have been the saver's opponents, and those `known` were. `wrecks` look out of action."""
    alike, rows = defaultdict(list), defaultdict(list)
    for index in sorted(range(len(suspects)), key=lambda index: suspects[index].game_id or 0):
        alike[suspects[index].name].append(index)
    for kill in kills:
        name, number = design_in(kill, alike)
        if name in alike or not is_on_foot(name):
            rows[name].append((kill, number))
    pairings = []
    for name, named in rows.items():
        group = alike.get(name, [])
        fallen = [index for index in group if index in wrecks]
        standing = [
            index for index in group if index not in wrecks and suspects[index].section != "retreated"
        ]
        pool = fallen if len(named) <= len(fallen) else fallen + standing
        opponents = [index for index in pool if index in known]
        sure = len(named) >= len(fallen) or len(opponents) >= len(named)
        victims = _victims(
            [number for _kill, number in named], group, opponents if len(opponents) >= len(named) else pool
        )
        pairings += [
            Pairing(kill, victim, sure) for (kill, _number), victim in zip(named, victims, strict=True)
        ]
    return pairings


def _victims(numbers: list[int], group: list[int], pool: list[int]) -> list[int | None]:
    """Each row takes the unit with its number where that is in the pool, and otherwise the next one left."""
    free, numbered = dict.fromkeys(pool), dict(enumerate(group, 1))
    first: list[int | None] = []
    for number in numbers:
        first.append(numbered[number] if numbered.get(number) in free else None)
        free.pop(numbered.get(number, -1), None)
    rest = iter(free)
    return [next(rest, None) if victim is None else victim for victim in first]
