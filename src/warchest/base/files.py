"""Getting at users' files, within the limits."""

import os
import re
import tomllib
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import Any, Self

from warchest.base.errors import BadInput, WayOut
from warchest.base.limits import FILE_BYTES
from warchest.base.memo import cached_property

# Left to guess among every code page, charset-normalizer garbles short Western rosters.
# Only with ASCII among them does it settle on sound UTF-8 before it tries the others.
_USUAL_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "cp1252"]
_WORD_PROCESSED = "“”„‘’«»"


class NotText(BadInput):
    """A file that another code page might read."""


@dataclass(frozen=True)
class Document:
    """A file's name and bytes, whether it came from a disk, an archive or an upload."""

    name: str
    data: bytes
    encoding: str | None = None

    def __post_init__(self) -> None:
        _check_size(self.name, len(self.data))

    @classmethod
    def read(cls, path: str | Path, encoding: str | None = None) -> Self:
        try:
            with Path(path).open("rb") as file:
                _check_size(path, os.fstat(file.fileno()).st_size)
                return cls(str(path), file.read(FILE_BYTES + 1), encoding)
        except OSError as error:
            raise BadInput(path, f"cannot be read: {error.strerror}") from None

    @classmethod
    def of(cls, file: "str | Path | Document", encoding: str | None = None) -> "Document":
        return file if isinstance(file, Document) else cls.read(file, encoding)

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()

    def text(self) -> str:
        return self._decoded[0]

    @property
    def code_page(self) -> str:
        """The one that the text is read in, as Python names it. Empty for Unicode, which needs none."""
        text, encoding = self._decoded
        return "" if encoding.startswith("utf") or text.isascii() else encoding

    def code_page_warnings(self) -> list[str]:
        """Nothing in a file tells one code page from another, so a person must look."""
        if self.encoding or not self.code_page:
            return []
        words = (word for word in re.split(r'[\s,;|"]+', self.text()) if not word.isascii())
        sample = ", ".join(f'"{word[:30]}"' for word in islice(dict.fromkeys(words), 3))
        return [
            f"The file was read as Windows-1252. If {sample or 'anything'} looks wrong, "
            "choose another code page, or save the file as UTF-8."
        ]

    @cached_property
    def _decoded(self) -> tuple[str, str]:
        from charset_normalizer import from_bytes

        encodings = [self.encoding] if self.encoding else _USUAL_ENCODINGS
        match = from_bytes(self.data, cp_isolation=encodings, threshold=1.0).best()
        if match is None:
            expected = self.encoding or "UTF-8, UTF-16 or Windows-1252"
            raise NotText(
                self.name, f"is not text in {expected}", WayOut("Save it again as UTF-8.", "encoding")
            )
        return str(match), match.encoding

    def toml(self) -> dict[str, Any]:
        return parse_toml(self.text(), self.name)


def parse_toml(text: str, source: object) -> dict[str, Any]:
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except ValueError as error:
        raise BadInput(source, f"is not valid TOML: {error}{_stray_character(text, str(error))}") from None
    except RecursionError:
        raise BadInput(source, "is nested too deeply") from None


def _stray_character(text: str, error: str) -> str:
    """Word processors and phones put in characters that look like TOML's own, or cannot be seen."""
    if not (place := re.search(r"line (\d+), column (\d+)", error)):
        return ""
    line = text.split("\n")[int(place[1]) - 1].rstrip("\r")
    # A string that a curly quote should have closed fails only at the end of its line.
    suspects = line[int(place[2]) - 1 :][:1] or [it for it in reversed(line) if it in _WORD_PROCESSED]
    if not (stray := next((it for it in suspects if not it.isascii()), "")):
        return ""
    name = unicodedata.name(stray, "character").lower()
    if stray in _WORD_PROCESSED:
        return f'. That line has a curly quotation mark, {stray}. Type a straight " in its place'
    if not stray.isprintable():
        return f". There is a {name} (U+{ord(stray):04X}) there. Delete it, or type an ordinary space"
    return f". The {name}, {stray}, can stand only between straight quotation marks"


def _check_size(name: object, size: int) -> None:
    if size > FILE_BYTES:
        raise BadInput(name, f"is over the limit of {FILE_BYTES // 2**20} MB for a file")


def data_folder() -> Path:
    """Where the catalogue, assignment tables and access tokens live."""
    from platformdirs import user_data_path

    return Path(os.environ.get("WARCHEST_HOME") or user_data_path("warchest", appauthor=False))


def campaigns_in(folder: Path) -> list[Path]:
    """The folder's campaigns, less hidden files: macOS leaves a `._` twin beside each on a USB stick."""
    return sorted(path for path in folder.glob("[!.]*.warchest") if path.is_file())


def write_whole(path: Path, data: bytes, *, private: bool = False) -> None:
    """Replace a file in one move, so that a crash leaves the old one or the new one."""
    partial = path.with_name(f".{path.name}.{os.urandom(4).hex()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.touch(0o600 if private else 0o666)
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise BadInput(path, f"cannot be written: {error.strerror}") from None
