"""Where a campaign's backups go, and what their names say about them."""

import re
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from warchest.base.files import write_whole

BEFORE_UPGRADE = "before upgrade"
RESCUED = "rescued"
FOR_GOOD = (BEFORE_UPGRADE, RESCUED)  # the occasions whose backups never rotate out

NAME = re.compile(
    r"(?P<day>\d{4}-\d\d-\d\d)-(?P<time>\d{6})-entry-(?P<entry>\d+)-(?P<occasion>[a-z-]+)(\.\w+)?\.warchest"
)


def folder_of(campaign: Path) -> Path:
    return campaign.with_name(f"{campaign.name}-backups")


def backed_up_in(folder: Path) -> list[Path]:
    """The campaigns that have backups in this folder, whether or not they are still there themselves."""
    return [path.with_suffix(".warchest") for path in sorted(folder.glob("*.warchest-backups"))]


def write_backup(campaign: Path, image: bytes, entry: int, occasion: str) -> Path:
    """Put a whole campaign file, whose newest entry is `entry`, among the backups."""
    name = f"{datetime.now(UTC):%Y-%m-%d-%H%M%S}-entry-{entry}-{occasion.replace(' ', '-')}"
    if occasion in FOR_GOOD:
        # Two in one second then differ, and release 1.0.0 does not take the file for one of its five.
        name += f".{sha256(image).hexdigest()[:8]}"
    path = folder_of(campaign) / f"{name}.warchest"
    write_whole(path, image, private=True)
    return path
