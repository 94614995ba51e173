"""Finding files of a kind in folders and zips, as MegaMek keeps its unit files and tables."""

import os
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from warchest.base.archives import ArchiveBudget, is_archive, members
from warchest.base.errors import BadInput
from warchest.base.files import Document
from warchest.base.limits import ARCHIVE_DEPTH

_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".ods")


def documents_in(source: str | Path | Document, suffixes: Collection[str]) -> Iterator[Document]:
    """Every file under a folder or in a zip whose name ends in one of `suffixes`, such as ".txt".

    A file inside a zip is named as if the zip were a folder. A lone file is its own answer.
    """
    search = _Search((*suffixes, ".zip"))
    if isinstance(source, Document):
        return search.within(source)
    if Path(source).is_dir():
        return search.under(Path(source))
    return search.within(Document.read(source))


def unzipped(document: Document, suffixes: Collection[str]) -> list[Document]:
    """The files of these kinds in a zip, whatever the zip is called; or a lone file itself."""
    if not is_archive(document) or document.suffix in _WORKBOOKS:
        return [document]
    return list(_Search((*suffixes, ".zip")).inside(document, ArchiveBudget(), 1))


@dataclass(frozen=True)
class _Search:
    endings: tuple[str, ...]

    def wants(self, path: str) -> bool:
        # A Mac leaves "._name" beside each file that it zips or copies.
        return path.lower().endswith(self.endings) and not path.rpartition("/")[2].startswith(".")

    def under(self, folder: Path) -> Iterator[Document]:
        for parent, folders, files in os.walk(folder):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            for path in (Path(parent, name) for name in sorted(files) if self.wants(name)):
                if path.is_file():
                    yield from self.within(Document.read(path))

    def within(self, document: Document) -> Iterator[Document]:
        return self._unpacked(document, ArchiveBudget(), 1)

    def _unpacked(self, document: Document, allowance: ArchiveBudget, depth: int) -> Iterator[Document]:
        is_zip = document.name.lower().endswith(".zip")
        return self.inside(document, allowance, depth) if is_zip else iter([document])

    def inside(self, document: Document, allowance: ArchiveBudget, depth: int) -> Iterator[Document]:
        if depth > ARCHIVE_DEPTH:
            raise BadInput(document.name, f"is over the limit of {ARCHIVE_DEPTH} archives inside one another")
        for path, data in members(document, self.wants, allowance):
            yield from self._unpacked(Document(f"{document.name}/{path}", data), allowance, depth + 1)
