"""What one source says of a design, and which source to believe."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple, Self, get_args

from pydantic_core import from_json

from warchest.base.names import folded
from warchest.battletech.designs import PARTICULARS, Design
from warchest.catalog.spellings import STANDARD, clan_names, full_name

# The more trusted last: MegaMek's table leaves ammunition out of its prices.
Source = Literal["megamek", "mekbay"]
SOURCES: tuple[Source, ...] = get_args(Source)
SOURCE_NAMES = {"megamek": "MegaMek, whose prices leave out ammunition", "mekbay": "MekBay"}
MIXED = "mixed"  # unstated by a table that gives every design its chassis's tech base


class Listing(NamedTuple):
    """A design as plain data, since building thousands of models would slow every command."""

    source: Source
    unstated: tuple[str, ...]  # the fields that the source lacks, which hold a default or an estimate
    figures: Mapping[str, Any]
    packed: str = ""  # more figures as JSON text, which costs next to nothing until the design is wanted

    @classmethod
    def of(cls, design: Design, source: Source, unstated: Iterable[str] = ()) -> Self:
        figures = design.model_dump(mode="json", exclude_defaults=True)
        return cls(source, tuple(sorted(set(unstated).difference(PARTICULARS))), figures)

    def unpacked(self) -> "Listing":
        return Listing(self.source, self.unstated, {**self.figures, **from_json(self.packed or "{}")})

    def repacked(self) -> "Listing":
        """With its particulars out of the way of a search."""
        figures = dict(self.figures)
        if not (particulars := {field: figures.pop(field) for field in PARTICULARS if field in figures}):
            return self
        packed = json.dumps(from_json(self.packed or "{}") | particulars, separators=(",", ":"))
        return Listing(self.source, self.unstated, figures, packed)

    def figure(self, field: str) -> Any:
        return self.figures[field] if field in self.figures else Design.model_fields[field].default

    @property
    def chassis(self) -> str:
        return str(self.figures["chassis"])

    @property
    def model(self) -> str:
        return str(self.figures.get("model", ""))

    @property
    def type(self) -> str:
        return str(self.figures.get("type", "mech"))

    @property
    def name(self) -> str:
        return full_name(self.chassis, self.model)

    @property
    def identity(self) -> tuple[object, ...]:
        """The same in tables that differ over `(Standard)` or over giving a Clan 'Mech both its names."""
        chassis, model, unit_type = self.chassis, self.model, self.type
        first_name = (*clan_names(chassis, unit_type), chassis)[0]
        return first_name, "" if model == STANDARD else model, unit_type, self.figures["tons"]


Listings = dict[str, Listing]  # by folded name


def by_name(listings: Iterable[Listing]) -> Listings:
    return {folded(listing.name): listing for listing in listings}


def merged(older: Listings, newer: Listings) -> Listings:
    """Both together, each design once."""
    result = dict(older)
    unmatched = {listing.identity: name for name, listing in older.items() if name not in newer}
    weights = {identity[-1] for identity in unmatched}  # far quicker to look at than a whole identity
    for name, listing in newer.items():
        known = name if name in older else None
        if known is None and listing.figures["tons"] in weights:
            known = unmatched.pop(listing.identity, None)
        if known is None:
            result[name] = listing
        else:
            better = _better(result.pop(known).unpacked(), listing.unpacked())
            result[folded(better.name)] = better
    return result


def _better(older: Listing, newer: Listing) -> Listing:
    """The more trusted listing, or else the newer, with its gaps filled from the other."""
    worse, better = sorted((older, newer), key=lambda listing: SOURCES.index(listing.source))
    if worse.type != better.type:
        return better
    settled = set(better.unstated).difference(worse.unstated)
    filled = {field: worse.figure(field) for field in sorted(settled - {MIXED})}
    if MIXED in better.unstated and worse.figure("tech_base") == "mixed":
        filled["tech_base"] = "mixed"
    filled |= {
        it: worse.figures[it] for it in PARTICULARS if it in worse.figures and it not in better.figures
    }
    if clan_names(worse.chassis, worse.type) and not clan_names(better.chassis, better.type):
        filled |= {"chassis": worse.chassis, "model": worse.model}
    unstated = tuple(field for field in better.unstated if field not in settled)
    return Listing(better.source, unstated, {**better.figures, **filled})
