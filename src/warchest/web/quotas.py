"""Limits that keep one person, or one campaign, from spoiling a server for the others."""

import shutil
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.exceptions import HTTPException

from warchest.base import limits
from warchest.base.errors import Impossible
from warchest.systems.chaos.state import Force

_MB = 2**20
_SLOW_DOWN = "That is more than the limit of {:,} {} in a minute. Wait a minute, and try again."
_BUSY = "This campaign is too busy to answer just now. This page will come back by itself."


class Rates:
    """Wrong links are counted apart, so that one guesser on a shop's Wi-Fi shuts nobody else out."""

    def __init__(self) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def count_request(self, sender: str) -> None:
        self._count(RateLimitItemPerMinute(limits.REQUESTS_IN_A_MINUTE), "requests", sender)

    def count_wrong_link(self, address: str) -> None:
        self._count(RateLimitItemPerMinute(limits.WRONG_LINKS_IN_A_MINUTE), "wrong links", address)

    def _count(self, limit: RateLimitItem, what: str, sender: str) -> None:
        if not self._limiter.hit(limit, what, sender):
            raise HTTPException(429, _SLOW_DOWN.format(limit.amount, what), {"Retry-After": "60"})


class InFlight:
    """Counts each campaign's unanswered requests. Each has a thread, and a locked file keeps them all."""

    def __init__(self) -> None:
        self._counts = Counter[str]()

    @contextmanager
    def one_more(self, slug: str) -> Iterator[None]:
        if self._counts[slug] >= limits.REQUESTS_AT_ONCE:
            raise HTTPException(503, _BUSY, {"Retry-After": "3"})
        self._counts[slug] += 1
        try:
            yield
        finally:
            self._counts[slug] -= 1


def too_big(most: int) -> HTTPException:
    return HTTPException(413, f"That is over the limit of {most // _MB} MB for a file.")


def check_plan(force: Force) -> None:
    if len(force.units) > limits.UNITS_IN_A_PLAN:
        raise Impossible(
            f"{force.name} is over this server's limit of {limits.UNITS_IN_A_PLAN} units in a plan. "
            "Warchest on your own computer has no such limit."
        )


def check_disk(campaign: Path, *folders: Path) -> None:
    """Refuse a write once the campaign and its folders are at their limit, or the disk is all but full."""
    size = 0
    for path in campaign, *(path for folder in folders for path in folder.glob("*")):
        with suppress(OSError):  # an old backup may have just gone
            size += path.stat().st_size
    if size > limits.CAMPAIGN_BYTES:
        cause = f"This campaign and its backups are over the limit of {limits.CAMPAIGN_BYTES // _MB:,} MB"
    elif shutil.disk_usage(campaign.parent).free < limits.SPARE_DISK_BYTES:
        cause = "The server's disk is nearly full"
    else:
        return
    raise HTTPException(507, f"{cause}, so nothing was changed. Tell whoever runs the server.")
