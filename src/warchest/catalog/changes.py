"""What an import would do to the designs that the catalogue already has."""

from collections.abc import Iterator

from warchest.base.exact import exact, shown
from warchest.battletech.designs import TYPE_NAMES
from warchest.catalog.catalog import Catalog
from warchest.catalog.listings import Listing

# The figures that prices and rules depend on.
_FIGURES = {
    "type": "type",
    "tons": "tons",
    "cost": "cost",
    "bv": "BV",
    "tech_base": "tech base",
    "tech_level": "tech level",
    "omni": "Omni",
    "troopers": "troopers",
    "availability": "availability",
    "quirks": "quirks",
}


def changes_between(before: Catalog, after: Catalog) -> Iterator[str]:
    """A line for each design whose figures differ. A gap that is filled is no change."""
    earlier = {listing.name: listing for listing in before.listings()}
    for new in after.listings():
        old = earlier.get(new.name)
        if old is None and (design := before.get(new.name)):
            old = before.listing(design)
        if old is not None and old is not new and (differences := "; ".join(_differences(old, new))):
            yield f"{new.name}: {differences}"


def _differences(old: Listing, new: Listing) -> Iterator[str]:
    for field, name in _FIGURES.items():
        was, now = _worded(old, field), _worded(new, field)
        if was != now and field not in old.unstated:
            yield f"{name} from {was} to {now}"


def _worded(listing: Listing, field: str) -> str:
    value = listing.figure(field)
    match field:
        case "type":
            return TYPE_NAMES[value]
        case "tons" | "cost" | "bv" | "troopers":
            return shown(exact(value))
        case "omni":
            return "yes" if value else "no"
        case "quirks":
            return ", ".join(sorted(value)) or "none"
        case "tech_base":
            return str(value).replace("-", " ").title()
    return str(value or "none")
