"""The stored forms of things in a game's state, which let the state be reshaped without touching the file."""

from typing import Any, ClassVar, Generic, Self, TypeVar

from pydantic import ConfigDict

from warchest.base.records import Record

Live = TypeVar("Live")

_PLAIN = frozenset((str, int, bool, type(None)))  # most fields are, and opening restores thousands


class Snapshot(Record, Generic[Live]):
    """A thing as an effect stores it. Its fields and their defaults are kept for ever.

    Fields go to and from the `live` class by name. Where the two have parted, override `of` and `restored`.
    """

    model_config = ConfigDict(from_attributes=True)

    live: ClassVar[type[Any]]

    @classmethod
    def of(cls, thing: Live) -> Self:
        return cls.model_validate(thing)

    def restored(self) -> Live:
        """A new object each time, so the state may change it."""
        thing: Live = self.live(**restored(vars(self)))
        return thing


def restored(value: Any) -> Any:
    """The live form of any stored field: a snapshot, a tuple or dict of them, or a plain value."""
    if type(value) is tuple:
        return value if _PLAIN.issuperset(map(type, value)) else tuple(map(restored, value))
    if type(value) is dict:
        return {key: it if type(it) in _PLAIN else restored(it) for key, it in value.items()}
    return value.restored() if hasattr(type(value), "restored") else value
