"""Matching the names that people type. A near miss is only ever a suggestion."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from warchest.base.errors import Impossible, UnknownName


@lru_cache(maxsize=2**14)
def folded(name: str) -> str:
    """A key for comparing names, which ignores case, spacing and how their accents are encoded."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def nearest(name: str, choices: Iterable[str], limit: int = 3) -> list[str]:
    from rapidfuzz import process

    matches = process.extract(name, list(choices), processor=folded, limit=limit, score_cutoff=55)
    return [match for match, _score, _index in matches]


def pick(kind: str, name: str, names: Mapping[str, str]) -> str:
    """The id of the one `kind` of thing called `name`, among `names` by id. An id names itself."""
    if name in names:
        return name
    wanted = folded(name)
    matches = [id_ for id_, known in names.items() if folded(known) == wanted]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise UnknownName(f'More than one {kind} is called "{name}". Rename one of them.')
    if re.match(r"@\d+\.\d", name):  # an id, from a page that was drawn before the thing went
        raise UnknownName(f"That {kind} is no longer there.")
    suggestions = nearest(name, names.values()) or list(names.values())[:8]
    raise UnknownName(f'No {kind} is called "{name}".', suggestions)


def require_unused(
    kind: str, name: str, others: Mapping[str, Any], own_id: str = "", *, field: str = "name"
) -> None:
    """Refuse a name that one of the `others` has. They are things with a `name`, by id."""
    if any(folded(other.name) == folded(name) for id_, other in others.items() if id_ != own_id):
        raise Impossible(f"There is already a {kind} called {name}.", field=field)


def unused(name: str, taken: Iterable[str]) -> str:
    """`name`, or the first of `name #2`, `name #3`... that is free."""
    in_use = {folded(other) for other in taken}
    free, number = name, 1
    while folded(free) in in_use:
        number += 1
        free = f"{name} #{number}"
    return free
