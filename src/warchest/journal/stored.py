"""The base of the records that a campaign file holds, which lets a later release reshape them."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Self

from warchest.base.errors import BadInput
from warchest.base.records import Record, validated

VERSION = "_version"  # no field's name can start with an underscore

Upgrade = Callable[[dict[str, Any]], dict[str, Any]]


class Stored(Record):
    """A record that is upgraded as it is read. Add a function to `upgrades` each time that it is reshaped.

    An upgrade sees only the fields that differed from their defaults, and mends any nested records too.
    """

    upgrades: ClassVar[tuple[Upgrade, ...]] = ()  # the first takes version 1 to version 2

    def as_stored(self) -> dict[str, Any]:
        """The fields that differ from their defaults, as JSON data, and the version if it is above 1."""
        fields = self.model_dump(mode="json", exclude_defaults=True)
        return {VERSION: len(self.upgrades) + 1, **fields} if self.upgrades else fields

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> Self:
        """The record that `as_stored` gave, in this release or an earlier one."""
        fields = dict(stored)
        version, newest = fields.pop(VERSION, 1), len(cls.upgrades) + 1
        name = getattr(cls, "kind", cls.__name__)
        if type(version) is not int or version < 1:
            raise BadInput(name, f"is damaged: {version!r} is not a version")
        if version > newest:
            versions = f"version {version}; this one reads {newest}"
            raise BadInput(name, f"comes from a newer Warchest ({versions}). Upgrade to open it")
        for upgrade in cls.upgrades[version - 1 :]:
            fields = upgrade(fields)
        return validated(cls, fields, name)
