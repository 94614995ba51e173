"""Reading zip files, workbooks among them, within the limits."""

import lzma
import zlib
from collections.abc import Callable, Iterator
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from warchest.base.errors import BadInput
from warchest.base.files import Document
from warchest.base.limits import ARCHIVE_BYTES, ARCHIVE_MEMBERS

# zipfile has no one error for a damaged file.
_DAMAGE = (BadZipFile, EOFError, OSError, RuntimeError, ValueError, lzma.LZMAError, zlib.error)


def is_archive(document: Document) -> bool:
    return document.data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def members(document: Document, wanted: Callable[[str], bool]) -> Iterator[tuple[str, bytes]]:
    """The path and contents of each file whose path is `wanted`."""
    try:
        with ZipFile(BytesIO(document.data)) as archive:
            listed = archive.infolist()
            if len(listed) > ARCHIVE_MEMBERS:
                raise BadInput(document.name, f"is over the limit of {ARCHIVE_MEMBERS:,} files in an archive")
            if sum(member.file_size for member in listed) > ARCHIVE_BYTES:
                raise BadInput(document.name, f"is over the limit of {ARCHIVE_BYTES // 2**20} MB unpacked")
            for member in listed:
                if not member.is_dir() and wanted(member.filename):
                    with archive.open(member) as file:
                        yield member.filename, file.read(member.file_size)
    except _DAMAGE:
        raise BadInput(document.name, "is damaged, cut short or locked with a password") from None
