"""The miniatures that the GM owns. One figure stands for any model of its chassis."""

from collections import Counter
from dataclasses import dataclass
from typing import Self

from warchest.base.data_files import to_read, to_write
from warchest.base.errors import UnknownName
from warchest.base.files import Document, write_whole
from warchest.catalog import Catalog
from warchest.exchange.miniature_lists import Owned, parse_miniatures

_NAME = "miniatures.txt"


def as_text(owned: Owned) -> str:
    return "".join(f"{count} × {name}\n" for name, count in owned)


def load_miniatures() -> Owned:
    for path, _ in reversed(to_read(_NAME)):
        return parse_miniatures(Document.read(path).text().splitlines(), str(path))
    return []


def save_miniatures(owned: Owned) -> None:
    """Names are kept as they were written, since a fuller catalogue may know more of them."""
    write_whole(to_write(_NAME), f"# The miniatures on the GM's shelf\n{as_text(owned)}".encode())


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
