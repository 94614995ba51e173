"""The miniatures that the GM owns. One figure stands for any model of its chassis."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from warchest.base.errors import UnknownName
from warchest.base.files import Document, data_folder, write_whole
from warchest.catalog import Catalog
from warchest.exchange.miniature_lists import Owned, parse_miniatures


def _stored_path() -> Path:
    return data_folder() / "miniatures.txt"


def as_text(owned: Owned) -> str:
    return "".join(f"{count} × {name}\n" for name, count in owned)


def load_miniatures() -> Owned:
    path = _stored_path()
    return parse_miniatures(Document.read(path).text().splitlines(), str(path)) if path.exists() else []


def save_miniatures(owned: Owned) -> None:
    """Names are kept as they were written, since a fuller catalogue may know more of them."""
    write_whole(_stored_path(), f"# The miniatures on the GM's shelf\n{as_text(owned)}".encode())


@dataclass(frozen=True)
class Shelf:
    by_chassis: Counter[str]
    warnings: tuple[str, ...]

    @classmethod
    def of(cls, owned: Owned, catalog: Catalog) -> Self:
        by_chassis, warnings = Counter[str](), []
        for name, count in owned:
            try:
                by_chassis[_chassis(name, catalog)] += count
            except UnknownName as error:
                warnings.append(f"Left out: {error}")
        return cls(+by_chassis, tuple(warnings))


def _chassis(name: str, catalog: Catalog) -> str:
    designs = catalog.variants(name) or list(filter(None, [catalog.get(name)]))
    meant = sorted({design.chassis for design in designs})
    if len(meant) == 1:
        return meant[0]
    if meant:
        raise UnknownName(f'more than one chassis is called "{name}".', meant)
    near = dict.fromkeys(design.chassis for design in catalog.search(name))
    raise UnknownName(f'no chassis in the catalogue is called "{name}".', list(near)[:3])
