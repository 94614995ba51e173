"""The starter list, and the file in the user's data folder that keeps what they imported."""

from dataclasses import dataclass, field
from functools import cache, lru_cache, reduce
from importlib.resources import files
from pathlib import Path
from typing import Any

from warchest.base.data_files import READINGS_KEPT, Versions, to_read, to_write
from warchest.base.files import Document
from warchest.base.garbage import uncollected
from warchest.base.json_files import JsonFile
from warchest.catalog.catalog import Catalog
from warchest.catalog.listings import SOURCES, Listing, Listings, by_name, merged


@dataclass(frozen=True)
class Shelf:
    listings: Listings = field(default_factory=dict)
    renames: dict[str, str] = field(default_factory=dict)  # folded names, old to new

    def plus(self, newer: "Shelf") -> "Shelf":
        return Shelf(merged(self.listings, newer.listings), self.renames | newer.renames)


def _shelf(stored: Any) -> Shelf:
    listings = [Listing(source, tuple(gaps), *figures) for source, gaps, *figures in stored["designs"]]
    if not all(listing.source in SOURCES and "tons" in listing.figures for listing in listings):
        raise ValueError
    return Shelf(by_name(listings), dict(stored["renames"]))


_FILE = JsonFile(format=2, build=_shelf, remedy="import your designs again")


_NAME = "catalog.json"


def stored_path() -> Path:
    return to_write(_NAME)


def load_catalog() -> Catalog:
    """The starter list with whatever has been imported. It is read again only when that changes."""
    versions = to_read(_NAME)
    return _catalog(versions) if versions else starter_catalog()


def shelf_beneath() -> Shelf:
    """What has been imported elsewhere than at `stored_path`: for a hosted campaign, the host's."""
    return _together([path for path, _ in to_read(_NAME) if path != stored_path()])


@cache
def starter_catalog() -> Catalog:
    return catalog_of(Shelf())


@lru_cache(maxsize=READINGS_KEPT)
def _catalog(versions: Versions) -> Catalog:
    return catalog_of(_together([path for path, _ in versions]))


def _together(paths: list[Path]) -> Shelf:
    return reduce(Shelf.plus, map(read_shelf, paths)) if paths else Shelf()


def catalog_of(imported: Shelf) -> Catalog:
    whole = _starter().plus(imported)
    famous = {listing.identity for listing in _starter().listings.values()}
    chassis = {listing.chassis for listing in _starter().listings.values()}
    well_known = {
        key
        for key, it in whole.listings.items()
        if it.figures["chassis"] in chassis and it.identity in famous
    }
    return Catalog(whole.listings, whole.renames, well_known)


@cache
def _starter() -> Shelf:
    return _FILE.read(Document("The starter list", files(__package__).joinpath("starter.json").read_bytes()))


def read_shelf(path: Path) -> Shelf:
    with uncollected():
        return _FILE.read(Document.read(path)) if path.exists() else Shelf()


def write_shelf(path: Path, shelf: Shelf) -> None:
    _FILE.write(path, designs=[it.repacked() for it in shelf.listings.values()], renames=shelf.renames)
