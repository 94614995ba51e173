"""The base of a state's immutable parts, which are never read from outside and so need no validation."""

from dataclasses import dataclass, replace
from typing import Any, Self


@dataclass(frozen=True)
class Value:
    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self  # immutable, so copies of the state can share it

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)
