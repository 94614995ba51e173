"""What every pack holds besides its game's tables: its name, and where each figure comes from."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Literal, Self, TypeVar

from warchest.base.errors import Impossible
from warchest.base.records import Label, Name, Prose, Record

Mark = Literal["source", "secondary", "ruling", "default", "house"]

MEANINGS: dict[Mark, str] = {
    "source": "The source's own rule",
    "secondary": "From a later edition or another implementation, not seen in the book",
    "ruling": "The source is silent or contradicts itself; this is Warchest's decision",
    "default": "The source's table was not available; the number is Warchest's own",
    "house": "Your group's own rule",
}


Family = TypeVar("Family", bound="Pack")


class Source(Record):
    mark: Mark = "source"
    text: Prose = ""


_UNSTATED = Source(mark="default")


class Pack(Record):
    """A game's tables and formulas.

    Each system's rules are a subclass. A field added later must default to the behaviour before it.
    """

    listed_first: ClassVar[tuple[str, ...]] = ()  # dotted keys, where the fields' own order will not do

    family: ClassVar[str] = ""  # its edition in words, where a game has several
    family_description: ClassVar[str] = ""  # one sentence, for whoever is choosing an edition

    name: Name
    title: Label = ""
    description: Prose = ""  # one sentence, for whoever is choosing a pack
    sources: dict[str, Source] = {}  # by dotted key; each covers every key beneath it

    @classmethod
    def model_for(cls, flat: Mapping[str, Any]) -> type[Self]:
        """The subclass that reads this pack, where a game has several editions."""
        return cls

    def of_family(self, model: type[Family]) -> Family:
        """This pack, for something that only `model`'s edition has."""
        if not isinstance(self, model):
            raise Impossible(f"That is part of {model.family}, and this campaign plays {self.family}.")
        return self

    @property
    def label(self) -> str:
        """What people call it."""
        return self.title or self.name

    def following(self, in_force: Self) -> Self:
        """This pack as it takes over from another, with whatever choice of the campaign's it leaves open."""
        return self

    def source(self, key: str) -> Source:
        while key and key not in self.sources:
            key = key.rpartition(".")[0]
        return self.sources.get(key, _UNSTATED)

    def marked(self, key: str, text: str) -> str:
        """`text`, followed by the mark of the figure at `key` unless that is the source's own."""
        mark = self.source(key).mark
        return text if mark == "source" else f"{text} [{mark}]"

    def figures(self) -> dict[str, Any]:
        """Every figure, formula and switch, by dotted key."""
        found = dict(leaves(self.model_dump(mode="json", exclude=set(Pack.model_fields))))
        first = (key for start in self.listed_first for key in found if f"{key}.".startswith(f"{start}."))
        return dict.fromkeys(first) | found


def leaves(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from leaves(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def figure_told(value: Any) -> str:
    """A figure as a person reads it, with no brackets or quotation marks."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return ", ".join(f"{key.replace('_', ' ')} {figure_told(item)}" for key, item in value.items())
    if isinstance(value, list):
        is_plain = not any(isinstance(item, list | dict) or "," in str(item) for item in value)
        return (", " if is_plain else "; ").join(map(figure_told, value)) or "none"
    return "none" if value in (None, "") else str(value)
