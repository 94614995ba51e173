"""The unit files of the user's MegaMek, and the copy of their figures that the data folder keeps."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from warchest.base.data_files import READINGS_KEPT, to_read, to_write
from warchest.base.errors import BadInput
from warchest.base.files import Document
from warchest.base.json_files import JsonFile
from warchest.base.names import folded
from warchest.catalog import load_catalog
from warchest.catalog.spellings import with_and_without_standard
from warchest.exchange.archives import documents_in
from warchest.exchange.megamek.unit_files import SUFFIXES, Blueprint, read_unit_file

_IN_AN_INSTALL = ("data/mekfiles", "data/mechfiles", "userdata/data/mekfiles", "userdata/data/mechfiles")


@dataclass(frozen=True)
class Blueprints:
    """Each is kept as JSON text under its folded name, since a battle needs twenty of ten thousand."""

    stored: Mapping[str, str] = field(default_factory=dict)
    skipped: tuple[str, ...] = ()  # why each file that could not be read was left out

    def __len__(self) -> int:
        return len(self.stored)

    def plus(self, newer: "Blueprints") -> "Blueprints":
        return Blueprints({**self.stored, **newer.stored}, self.skipped + newer.skipped)

    def all(self) -> Iterator[Blueprint]:
        return map(Blueprint.model_validate_json, self.stored.values())

    def get(self, name: str) -> Blueprint | None:
        keys = (key for known in self._names(name) for key in with_and_without_standard(folded(known)))
        found = next((self.stored[key] for key in keys if key in self.stored), None) if self.stored else None
        return Blueprint.model_validate_json(found) if found else None

    @staticmethod
    def _names(name: str) -> Iterator[str]:
        yield name
        if design := load_catalog().get(name):
            yield design.name


def read_blueprints(source: str | Path | Document) -> Blueprints:
    """`source` is a folder, a zip or one unit file. Of an install, only the unit folders are searched."""
    inside = [] if isinstance(source, Document) else [Path(source, it) for it in _IN_AN_INSTALL]
    places: list[str | Path | Document] = [folder for folder in inside if folder.is_dir()]
    stored, skipped = {}, []
    for document in (found for place in places or [source] for found in documents_in(place, SUFFIXES)):
        try:
            blueprint = read_unit_file(document)
        except BadInput as error:
            skipped.append(str(error))
        else:
            stored[folded(blueprint.name)] = blueprint.model_dump_json(exclude_defaults=True)
    if not stored:
        name = source.name if isinstance(source, Document) else source
        raise BadInput(name, "holds no .mtf or .blk unit file that can be read")
    return Blueprints(stored, tuple(skipped))


_FILE = JsonFile(
    format=1, build=lambda stored: Blueprints(dict(stored["units"])), remedy="name your MegaMek folder again"
)
_NAME = "unit-files.json"


def remembered() -> Blueprints:
    return _loaded(versions[-1]) if (versions := to_read(_NAME)) else Blueprints()


@lru_cache(maxsize=READINGS_KEPT)
def _loaded(version: tuple[Path, object]) -> Blueprints:
    return _FILE.read(Document.read(version[0]))


def remember(found: Blueprints) -> Blueprints:
    """Add to those remembered, and give back all of them."""
    whole = remembered().plus(found)
    _FILE.write(to_write(_NAME), units=whole.stored)
    return whole
