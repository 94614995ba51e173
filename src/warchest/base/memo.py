"""Remembering what a function gave, where the standard library's ways will not do."""

import functools
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, ParamSpec, TypeVar

Given = ParamSpec("Given")
Result = TypeVar("Result")
_MOST = 4096


class cached_property(functools.cached_property[Result]):  # noqa: N801, TID251
    """Python 3.11's has one lock for all of a class's objects, so one slow page would hold up every other."""

    def __init__(self, function: Callable[[Any], Result]) -> None:
        super().__init__(function)
        self.lock = nullcontext()


def by_identity(function: Callable[Given, Result]) -> Callable[Given, Result]:
    """For records that are slow to hash or cannot be. None that it is given may be mutable."""
    known: dict[tuple[int, ...], tuple[Result, Any]] = {}

    @functools.wraps(function)
    def remembering(*given: Given.args, **named: Given.kwargs) -> Result:
        if named:
            return function(*given, **named)
        if (found := known.get(key := tuple(map(id, given)))) is None:
            if len(known) >= _MOST:
                known.clear()
            found = known[key] = function(*given, **named), given  # held, so that their ids are not reused
        return found[0]

    return remembering
