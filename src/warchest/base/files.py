"""Getting at users' files, within the limits."""

import os
import tomllib
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any, Self

from warchest.base.errors import BadInput, WayOut
from warchest.base.limits import FILE_BYTES

# Left to guess among every code page, charset-normalizer garbles short Western rosters.
_USUAL_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "cp1252"]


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
        from charset_normalizer import from_bytes

        encodings = [self.encoding] if self.encoding else _USUAL_ENCODINGS
        match = from_bytes(self.data, cp_isolation=encodings, threshold=1.0).best()
        if match is None:
            expected = self.encoding or "UTF-8, UTF-16 or Windows-1252"
            raise BadInput(
                self.name, f"is not text in {expected}", WayOut("Save it again as UTF-8.", "encoding")
            )
        return str(match)

    def toml(self) -> dict[str, Any]:
        return parse_toml(self.text(), self.name)


def parse_toml(text: str, source: object) -> dict[str, Any]:
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except ValueError as error:
        raise BadInput(source, f"is not valid TOML: {error}") from None
    except RecursionError:
        raise BadInput(source, "is nested too deeply") from None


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
