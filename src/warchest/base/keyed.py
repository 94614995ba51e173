"""Rows that keep their identity when the list that holds them is corrected."""

from typing import Any, Protocol, Self, TypeVar


class _Row(Protocol):
    @property
    def key(self) -> str: ...

    def but(self, **changes: Any) -> Self: ...


Keyed = TypeVar("Keyed", bound=_Row)


def keyed(rows: tuple[Keyed, ...]) -> tuple[Keyed, ...]:
    keys = [row.key for row in rows if row.key]
    if len(set(keys)) < len(keys):
        raise ValueError("two rows have the same key")
    free = (str(number) for number in range(1, 2 * len(rows) + 1) if str(number) not in keys)
    return tuple(row if row.key else row.but(key=next(free)) for row in rows)
