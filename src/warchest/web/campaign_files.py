"""The campaigns on this computer that the Start page offers: those in its folder, and those opened lately."""

import os
from hashlib import sha256
from pathlib import Path

from warchest.base.files import campaigns_in, data_folder, write_whole
from warchest.base.names import unused
from warchest.web.downloads import file_name

SUFFIX = ".warchest"
_REMEMBERED = 12
_LONGEST_NAME = 50  # in characters, of up to four bytes each


def demo_path(*, contracts: bool = False) -> Path:
    return data_folder().resolve() / f"{'contracts-demo' if contracts else 'demo'}{SUFFIX}"


def mark_of(path: Path) -> str:
    """Tells one campaign from another, without saying where it is kept."""
    return sha256(bytes(path)).hexdigest()[:12]


def campaigns(folder: Path) -> list[Path]:
    """The last changed first."""
    found = {path.resolve() for path in (*campaigns_in(folder), *_recent()) if path.is_file()}
    return sorted(found - {demo_path(), demo_path(contracts=True)}, key=lambda path: -path.stat().st_mtime)


def note_opened(path: Path) -> None:
    recent = list(dict.fromkeys([path, *_recent()]))[:_REMEMBERED]
    write_whole(_recent_list(), b"\0".join(map(bytes, recent)))


def _recent_list() -> Path:
    return data_folder() / "recent-campaigns"


def _recent() -> list[Path]:
    listed = _recent_list().read_bytes() if _recent_list().exists() else b""
    return [Path(os.fsdecode(name)) for name in listed.split(b"\0") if name]


def free_path(folder: Path, name: str) -> Path:
    """A place for a new campaign, which never replaces an old one."""
    taken = (path.stem for path in folder.glob(f"*{SUFFIX}"))
    return folder / f"{unused(file_name(name[:_LONGEST_NAME]), taken)}{SUFFIX}"
