"""Remembering what a pure function gave, for records that are slow to hash or cannot be."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

Given = ParamSpec("Given")
Result = TypeVar("Result")
_MOST = 4096


def by_identity(function: Callable[Given, Result]) -> Callable[Given, Result]:
    """The very same objects give the same result, so none of them may be mutable."""
    known: dict[tuple[int, ...], tuple[Result, Any]] = {}

    @wraps(function)
    def remembering(*given: Given.args, **named: Given.kwargs) -> Result:
        if named:
            return function(*given, **named)
        if (found := known.get(key := tuple(map(id, given)))) is None:
            if len(known) >= _MOST:
                known.clear()
            found = known[key] = function(*given, **named), given  # held, so that their ids are not reused
        return found[0]

    return remembering
