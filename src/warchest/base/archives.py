"""Reading zip files, workbooks among them, within the limits."""

import lzma
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from io import BytesIO
from zipfile import BadZipFile, ZipFile, ZipInfo

from warchest.base.errors import BadInput
from warchest.base.files import Document
from warchest.base.limits import ARCHIVE_BYTES, ARCHIVE_MEMBERS

# zipfile has no one error for a damaged file.
_DAMAGE = (BadZipFile, EOFError, OSError, RuntimeError, ValueError, lzma.LZMAError, zlib.error)


def is_archive(document: Document) -> bool:
    return document.data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


@dataclass
class ArchiveBudget:
    """What is left of the limits. An archive shares them with the archives inside it."""

    files: int = ARCHIVE_MEMBERS
    size: int = ARCHIVE_BYTES

    def spend(self, name: str, listed: list[ZipInfo]) -> None:
        self.files -= len(listed)
        self.size -= sum(member.file_size for member in listed)
        if self.files < 0:
            raise BadInput(name, f"is over the limit of {ARCHIVE_MEMBERS:,} files in an archive")
        if self.size < 0:
            raise BadInput(name, f"is over the limit of {ARCHIVE_BYTES // 2**20} MB unpacked")


def members(
    document: Document, wanted: Callable[[str], bool], allowance: ArchiveBudget | None = None
) -> Iterator[tuple[str, bytes]]:
    """The path and contents of each file whose path is `wanted`."""
    try:
        with ZipFile(BytesIO(document.data)) as archive:
            listed = archive.infolist()
            (allowance or ArchiveBudget()).spend(document.name, listed)
            for member in listed:
                if not member.is_dir() and wanted(member.filename):
                    with archive.open(member) as file:
                        yield member.filename, file.read(member.file_size)
    except _DAMAGE:
        raise BadInput(document.name, "is damaged, cut short or locked with a password") from None
